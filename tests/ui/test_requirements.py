import os
import subprocess
import sys
from types import SimpleNamespace

import pytest

from nappy.errors import NappyError
from nappy.ui.shell import requirements
from nappy.ui.shell.requirements import check_qt


@pytest.fixture
def machine(monkeypatch, tmp_path):
    """A Debian machine with every library and no display, for a test to alter."""
    machine = SimpleNamespace(absent=set(), manager="apt", x_error=0)
    library = SimpleNamespace(
        xcb_connect=lambda display, screen: 1, xcb_connection_has_error=lambda connection: machine.x_error
    )

    def load(file):
        if file in machine.absent:
            raise OSError(f"{file}: cannot open shared object file")
        return library

    monkeypatch.setattr(requirements, "sys", SimpleNamespace(platform="linux"))
    monkeypatch.setattr(requirements.ctypes, "CDLL", load)
    monkeypatch.setattr(requirements.shutil, "which", lambda name: name == machine.manager)
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM", "XDG_SESSION_TYPE"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("XDG_RUNTIME_DIR", str(tmp_path))
    return machine


@pytest.fixture
def x11(monkeypatch, machine):
    monkeypatch.setenv("DISPLAY", ":7")


@pytest.fixture
def wayland(monkeypatch, machine, tmp_path):
    (tmp_path / "wayland-1").touch()
    monkeypatch.setenv("WAYLAND_DISPLAY", "wayland-1")


def advice(*, window):
    try:
        check_qt(window=window)
    except NappyError as error:
        return str(error)
    return None


@pytest.mark.parametrize(
    ("manager", "ending"),
    [
        ("apt", ": sudo apt install libegl1 libglib2.0-0"),
        ("dnf", ": sudo dnf install glib2 libglvnd-egl"),
        ("pacman", ": libEGL.so.1 libglib-2.0.so.0 libgthread-2.0.so.0"),
    ],
)
def test_names_just_the_missing_packages(machine, manager, ending):
    machine.manager = manager
    machine.absent = {"libEGL.so.1", "libglib-2.0.so.0", "libgthread-2.0.so.0"}
    assert advice(window=False).endswith(ending)


def test_only_the_window_needs_a_display(machine):
    assert advice(window=False) is None
    assert "There is no display" in advice(window=True)
    assert "need no display" in advice(window=True)


def test_a_bare_server_hears_of_both_problems_in_one_line(machine):
    machine.absent = {"libGL.so.1"}
    message = advice(window=True)
    assert "no display" in message
    assert message.endswith("sudo apt install libgl1")
    assert "\n" not in message


def test_only_the_window_needs_the_xcb_libraries(machine, x11):
    assert advice(window=True) is None
    machine.absent = {"libxcb-icccm.so.4", "libxcb.so.1"}
    assert advice(window=False) is None
    assert advice(window=True).endswith("sudo apt install libxcb-icccm4 libxcb1")


def test_a_display_that_refuses_is_named(machine, x11):
    machine.x_error = 1
    assert "No display can be opened with DISPLAY=:7." in advice(window=True)


@pytest.mark.parametrize("platform", ["offscreen", "minimal", "offscreen:configfile=a.json", "xcb;offscreen"])
def test_off_screen_needs_neither_display_nor_xcb(machine, monkeypatch, platform):
    machine.absent = {"libxcb-cursor.so.0"}
    monkeypatch.setenv("QT_QPA_PLATFORM", platform)
    assert advice(window=True) is None


def test_wayland_needs_its_own_libraries(machine, wayland):
    machine.absent = {"libxcb-cursor.so.0"}
    assert advice(window=True) is None
    machine.absent.add("libwayland-cursor.so.0")
    assert advice(window=True).endswith("sudo apt install libwayland-cursor0")


def test_either_of_two_displays_will_do_unless_one_is_chosen(machine, wayland, x11, monkeypatch):
    machine.absent = {"libwayland-client.so.0"}
    assert advice(window=True) is None
    monkeypatch.setenv("QT_QPA_PLATFORM", "wayland-egl")
    assert advice(window=True).endswith("libwayland-client0")


def test_choosing_a_platform_with_no_display_is_named(machine, wayland, monkeypatch):
    monkeypatch.setenv("QT_QPA_PLATFORM", "xcb")
    assert "QT_QPA_PLATFORM=xcb" in advice(window=True)


@pytest.mark.parametrize("system", ["win32", "darwin"])
def test_other_systems_need_nothing(machine, system):
    requirements.sys.platform = system
    machine.absent = {"libGL.so.1"}
    assert advice(window=True) is None


def test_this_machine_passes_without_loading_qt():
    script = (
        "import sys; from nappy.ui.shell.requirements import check_qt; check_qt(window=True);"
        "sys.exit('PySide6' in sys.modules)"
    )
    offscreen = {**os.environ, "QT_QPA_PLATFORM": "offscreen"}
    assert subprocess.run([sys.executable, "-c", script], env=offscreen).returncode == 0
