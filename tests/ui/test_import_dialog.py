import threading

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QFileDialog

from nappy.formats.folders import maps_folder
from nappy.formats.maps.files import load_board
from nappy.ui.dialogs import import_map
from nappy.ui.dialogs.import_map import ImportDialog
from tests.foreign import DUEL, as_folder, as_zip, board, hexes, triplea, vassal


@pytest.fixture
def pick(hands, monkeypatch):
    """Opens the dialog, and answers the system's file chooser with this path."""

    def pick(path):
        monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_: (str(path), ""))
        monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: str(path))
        hands.menu("File", "Import a TripleA or VASSAL map")
        dialog = hands.dialog(ImportDialog)
        hands.press("Choose a folder…" if path.is_dir() else "Choose a file…", dialog)
        return dialog

    return pick


def test_a_lone_board_opens_at_once_and_never_replaces_a_map(hands, pick, tmp_path):
    source = as_zip(tmp_path / "a.vmod", vassal(board(hexes())))
    pick(source)
    pick(source)
    assert hands.window.windowTitle().startswith("Skirmish")
    names = {path.name for path in maps_folder().glob("*.geojson")}
    assert names == {"Skirmish Main.geojson", "Skirmish Main (2).geojson"}


def test_a_game_is_picked_by_keyboard_and_the_remarks_are_shown(hands, pick, tmp_path):
    dialog = pick(as_folder(tmp_path / "marks", triplea() | {"duel.xml": DUEL}))
    assert dialog.focusWidget() is dialog.boards and dialog.boards.item(1).text().startswith("Duel")
    QTest.keyClick(dialog.boards, Qt.Key.Key_Down)
    QTest.keyClick(dialog.boards, Qt.Key.Key_Return)
    hands.settle()
    assert "2 areas" in dialog.words.text() and "Остмарк & Co" in dialog.remarks.text()
    assert len(load_board(maps_folder() / "Duel.geojson").area_map.areas) == 2
    hands.press("Open the map", dialog)
    assert hands.window.windowTitle().startswith("Duel")


def test_a_refusal_is_shown_and_another_file_can_be_chosen(hands, pick, tmp_path, monkeypatch):
    dialog = pick(as_zip(tmp_path / "bad.zip", triplea() | {"../evil": ""}))
    assert "leads outside the archive" in dialog.trouble.text() and not maps_folder().exists()
    good = as_zip(tmp_path / "good.zip", triplea())
    monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_: (str(good), ""))
    hands.press("Choose a file…", dialog)
    assert dialog.trouble.isHidden() and "5 areas" in dialog.words.text()


def test_cancelling_writes_nothing(hands, pick, tmp_path, monkeypatch):
    begun, cancelled, workers = threading.Event(), threading.Event(), []
    convert = import_map.import_map

    def slowly(*arguments):
        workers.append(threading.current_thread())
        begun.set()
        cancelled.wait()
        return convert(*arguments)

    monkeypatch.setattr(import_map, "import_map", slowly)
    dialog = pick(as_zip(tmp_path / "a.zip", triplea() | {"duel.xml": DUEL}))
    QTest.keyClick(dialog.boards, Qt.Key.Key_Return)
    begun.wait()
    QTest.keyClick(dialog, Qt.Key.Key_Escape)
    cancelled.set()
    workers[0].join()
    hands.settle()
    assert not maps_folder().exists() and hands.window.editor_controller.editor is None
