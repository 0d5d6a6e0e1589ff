"""Checks that Qt can start on this machine, and if not says what to install or do.

Qt's own answer is an ImportError that names one library at a time, or an abort that blames
libxcb-cursor0 whatever is wrong. So the check comes first, and must not import Qt.
"""

import ctypes
import os
import shutil
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from nappy.errors import NappyError


class Library(NamedTuple):
    """A shared library, and the package that holds it on Debian and on Fedora."""

    file: str
    apt: str
    dnf: str


# What PySide6's modules and platform plugins link against but do not bring, less the C and C++ runtimes.
ALWAYS = (
    Library("libdbus-1.so.3", "libdbus-1-3", "dbus-libs"),
    Library("libEGL.so.1", "libegl1", "libglvnd-egl"),
    Library("libfontconfig.so.1", "libfontconfig1", "fontconfig"),
    Library("libfreetype.so.6", "libfreetype6", "freetype"),
    Library("libGL.so.1", "libgl1", "libglvnd-glx"),
    Library("libglib-2.0.so.0", "libglib2.0-0", "glib2"),
    Library("libgthread-2.0.so.0", "libglib2.0-0", "glib2"),
    Library("libX11.so.6", "libx11-6", "libX11"),
    Library("libxkbcommon.so.0", "libxkbcommon0", "libxkbcommon"),
    Library("libzstd.so.1", "libzstd1", "libzstd"),
)
FOR_PLATFORM = {
    "xcb": (
        Library("libX11-xcb.so.1", "libx11-xcb1", "libX11-xcb"),
        Library("libxcb.so.1", "libxcb1", "libxcb"),
        Library("libxcb-cursor.so.0", "libxcb-cursor0", "xcb-util-cursor"),
        Library("libxcb-icccm.so.4", "libxcb-icccm4", "xcb-util-wm"),
        Library("libxcb-image.so.0", "libxcb-image0", "xcb-util-image"),
        Library("libxcb-keysyms.so.1", "libxcb-keysyms1", "xcb-util-keysyms"),
        Library("libxcb-randr.so.0", "libxcb-randr0", "libxcb"),
        Library("libxcb-render.so.0", "libxcb-render0", "libxcb"),
        Library("libxcb-render-util.so.0", "libxcb-render-util0", "xcb-util-renderutil"),
        Library("libxcb-shape.so.0", "libxcb-shape0", "libxcb"),
        Library("libxcb-shm.so.0", "libxcb-shm0", "libxcb"),
        Library("libxcb-sync.so.1", "libxcb-sync1", "libxcb"),
        Library("libxcb-util.so.1", "libxcb-util1", "xcb-util"),
        Library("libxcb-xfixes.so.0", "libxcb-xfixes0", "libxcb"),
        Library("libxcb-xkb.so.1", "libxcb-xkb1", "libxcb"),
        Library("libxkbcommon-x11.so.0", "libxkbcommon-x11-0", "libxkbcommon-x11"),
    ),
    "wayland": (
        Library("libwayland-client.so.0", "libwayland-client0", "libwayland-client"),
        Library("libwayland-cursor.so.0", "libwayland-cursor0", "libwayland-cursor"),
    ),
}
_FIND_A_DISPLAY = (
    "Start Nappy from a desktop, or connect with ssh -X. The other commands, such as show, report "
    "and measure, need no display."
)


def check_qt(*, window: bool) -> None:
    """Raise a NappyError unless Qt can draw and, if a window is wanted, open one."""
    if sys.platform != "linux":
        return  # Elsewhere Qt brings all that it needs.
    needed = list(ALWAYS)
    problems = []
    if window:
        # Qt takes the first platform that works, so advise on the one nearest to working.
        platforms = [platform for platform in _platforms() if _has_display(platform)]
        if platforms:
            lacking = [_missing(FOR_PLATFORM.get(platform, ())) for platform in platforms]
            fewest = min(lacking, key=len)
            needed += fewest
        else:
            problems.append(f"{_why_no_display()} {_FIND_A_DISPLAY}")
    if advice := advice_on(needed):
        problems.append(advice)
    if problems:
        raise NappyError(" ".join(problems))


def advice_on(libraries: Iterable[Library]) -> str | None:
    """None if they are all there."""
    missing = _missing(libraries)
    return f"Qt needs system libraries that are missing. {_how_to_install(missing)}" if missing else None


def _platforms() -> list[str]:
    """The plugins that Qt will try. The setting is a list such as "wayland-egl;xcb:option"."""
    on_wayland = "WAYLAND_DISPLAY" in os.environ or os.environ.get("XDG_SESSION_TYPE") == "wayland"
    setting = os.environ.get("QT_QPA_PLATFORM") or ("wayland;xcb" if on_wayland else "xcb")
    return [entry.split(":")[0].split("-")[0].lower() for entry in setting.split(";") if entry]


def _has_display(platform: str) -> bool:
    if platform == "xcb":
        return bool(os.environ.get("DISPLAY")) and not _x_refuses()
    if platform == "wayland":
        socket = os.environ.get("WAYLAND_DISPLAY") or "wayland-0"
        return Path(os.environ.get("XDG_RUNTIME_DIR", ""), socket).exists()
    return True


def _x_refuses() -> bool:
    """Is DISPLAY left over from an old login, or another user's, as it is under sudo?"""
    xcb = _load("libxcb.so.1")
    if xcb is None:
        return False
    xcb.xcb_connect.restype = ctypes.c_void_p
    # The connection is left open: a bare X server restarts when its last client leaves.
    connection = ctypes.c_void_p(xcb.xcb_connect(None, None))
    return bool(xcb.xcb_connection_has_error(connection))


def _why_no_display() -> str:
    settings = [
        f"{name}={os.environ[name]}"
        for name in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
        if os.environ.get(name)
    ]
    if settings:
        return f"No display can be opened with {' and '.join(settings)}."
    return "There is no display to open the window on."


def _missing(libraries: Iterable[Library]) -> list[Library]:
    return [library for library in libraries if _load(library.file) is None]


def _load(file: str) -> ctypes.CDLL | None:
    try:
        return ctypes.CDLL(file)
    except OSError:
        return None


def _how_to_install(missing: list[Library]) -> str:
    if shutil.which("apt"):
        command, names = "sudo apt install", {library.apt for library in missing}
    elif shutil.which("dnf"):
        command, names = "sudo dnf install", {library.dnf for library in missing}
    else:
        return f"Install the packages that hold: {' '.join(library.file for library in missing)}"
    return f"Install them with: {command} {' '.join(sorted(names))}"
