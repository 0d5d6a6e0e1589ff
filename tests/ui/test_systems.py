"""What differs on Windows and macOS. Nappy is told that it is there, and given what Qt would give it."""

import re
import sys
from types import SimpleNamespace

import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QAction, QInputDevice, QPointingDevice, QWheelEvent
from PySide6.QtWidgets import QApplication, QLabel, QWidget
from pytest import approx

from nappy import catalog
from nappy.ui.shell import app
from nappy.ui.shell.manual import Manual
from nappy.ui.widgets import keys, zoomable
from tests.tables import game_of, get, piece
from tests.ui.hands import CTRL, NO_KEYS, SHIFT

GAMES = [scenario.id for scenario in catalog.scenarios() if scenario.id != "russia-1812"]
PC_KEYS = re.compile(r"\b(Ctrl|Alt|Backspace)\b|(press |and |\+)Enter")


@pytest.fixture
def be_on(monkeypatch):
    def be_on(platform):
        for module in (app, keys, zoomable):
            monkeypatch.setattr(module, "sys", SimpleNamespace(**vars(sys) | {"platform": platform}))

    return be_on


def words_in(window):
    return [
        words
        for widget in window.findChildren(QWidget)
        for name in ("text", "toolTip", "placeholderText")
        if isinstance(words := widget.property(name), str)
    ]


@pytest.mark.parametrize("id", GAMES)
def test_on_a_mac_no_hint_names_a_key_of_a_pc(be_on, hands, id):
    be_on("darwin")
    hands.open(catalog.new_game(id))
    words = set(words_in(hands.window))
    for tool in hands.screen.tools:
        hands.screen.use(tool)
        words.add(hands.screen.status.hint.text())
    hands.menu("Game", "Correct the map")
    editor = hands.window.editor_controller.editor
    for tool in editor.tools:
        editor.use(tool)
        words.add(editor.hint.text())
    words.update(words_in(editor))
    assert "What happens is logged here. Command+Z undoes anything." in words
    assert [each for each in words if PC_KEYS.search(each)] == []


def test_on_a_mac_help_names_its_keys_and_a_players_names_stay(be_on, hands):
    be_on("darwin")
    hands.open(game_of(piece("Alt Breisach", "infantry", 10)))
    hands.click(get(hands.game, "Alt Breisach").at)
    assert any("Alt Breisach" in words for words in words_in(hands.window))
    hands.key(Qt.Key.Key_F1, SHIFT)
    labels = [label.text() for label in hands.window.findChildren(QLabel)]
    assert "Move the selection; Option keeps it off the road" in labels
    hands.menu("Help", "The manual")
    manual = hands.window.findChild(Manual)
    manual.open_at("window.md")
    assert "(Option+O)" in manual.page.toPlainText()
    assert not PC_KEYS.search(manual.page.toPlainText())


@pytest.mark.parametrize("id", ["russia-1812-niemen", "neutrality"])
def test_only_quit_and_about_go_to_a_macs_application_menu(hands, id):
    hands.open(catalog.new_game(id))
    menus = hands.window.menus.menus
    assert not menus["Piece"].isEmpty()
    hands.click(hands.counter("US infantry 1") if id == "neutrality" else get(hands.game, "Friant").at)
    for _ in range(2):
        menus["Piece"].popup(QPoint())
        menus["Piece"].hide()
    assert [action.text() for action in menus["Piece"].actions()].count("Remove from the game") == 1
    roles = {action.text(): action.menuRole() for menu in menus.values() for action in menu.actions()}
    assert {text: role for text, role in roles.items() if role != QAction.MenuRole.NoRole} == {
        "&Quit": QAction.MenuRole.QuitRole,
        "&About Nappy": QAction.MenuRole.AboutRole,
    }


@pytest.mark.parametrize(
    ("platform", "setting", "expected"),
    [
        ("win32", "", ["-platform", "windows:fontengine=freetype"]),
        ("win32", "windows:darkmode=0", ["-platform", "windows:darkmode=0:fontengine=freetype"]),
        ("win32", "offscreen", []),
        ("darwin", "", []),
    ],
)
def test_windows_gets_the_font_engine_that_writes_text(be_on, monkeypatch, platform, setting, expected):
    be_on(platform)
    monkeypatch.setenv("QT_QPA_PLATFORM", setting)
    assert app._platform_arguments() == expected


@pytest.mark.parametrize(
    ("platform", "steps", "held", "zoom", "slide"),
    [
        pytest.param("win32", [(0, 0, 120), (20, 0, 120)], NO_KEYS, 1.5625, (0, 0), id="wheel"),
        pytest.param("win32", [(0, 0, -7), (9, 0, 120), (18, 30, 0)], NO_KEYS, 1, (30, 113), id="swipe"),
        pytest.param("win32", [(0, 0, 8), (9, 0, -8), (900, 0, 120)], NO_KEYS, 1.25, (0, 0), id="then-wheel"),
        pytest.param("win32", [(0, 0, 50), (9, 0, 70)], CTRL, 1.25, (0, 0), id="pinch"),
        pytest.param("linux", [(0, 0, 60), (9, 0, 60)], NO_KEYS, 1.25, (0, 0), id="fine-wheel"),
        pytest.param("linux", [(0, -120, 0)], NO_KEYS, 1, (-120, 0), id="tilt"),
    ],
)
def test_a_touchpad_that_passes_for_a_mouse(be_on, hands, platform, steps, held, zoom, slide):
    """Each step is the time in milliseconds, and the angle across and up."""
    hands.open(game_of())
    be_on(platform)
    canvas = hands.screen.canvas
    before, middle = canvas.view, canvas.view.rect().center()
    for time, *angle in steps:
        event = wheel(middle, QPoint(), QPoint(*angle), held)
        event.setTimestamp(time)
        QApplication.sendEvent(canvas, event)
    assert canvas.view.scale / before.scale == approx(zoom)
    assert (canvas.view.to_screen(before.to_table(middle)) - middle).toTuple() == approx(slide, abs=0.01)


def test_a_touchpad_that_says_what_it_is_pans_by_its_pixels(hands):
    hands.open(game_of())
    canvas, kind = hands.screen.canvas, QInputDevice.DeviceType.TouchPad
    pad = QPointingDevice(
        "pad", 9, kind, QPointingDevice.PointerType.Finger, QInputDevice.Capability.Scroll, 2, 2
    )
    before = canvas.view
    QApplication.sendEvent(canvas, wheel(QPointF(99, 99), QPoint(5, -60), QPoint(10, -120), NO_KEYS, pad))
    moved = canvas.view.to_screen((0, 0)) - before.to_screen((0, 0))
    assert (canvas.view.scale, *moved.toTuple()) == approx((before.scale, 5, -60))


def wheel(at, pixels, angle, held, device=None):
    phase, source = Qt.ScrollPhase.NoScrollPhase, Qt.MouseEventSource.MouseEventNotSynthesized
    device = device or QPointingDevice.primaryPointingDevice()
    return QWheelEvent(at, at, pixels, angle, Qt.MouseButton.NoButton, held, phase, False, source, device)
