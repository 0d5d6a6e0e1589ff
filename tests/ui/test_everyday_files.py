"""Files from other programs and other countries, wherever the window reads them."""

import json

import pytest
from PySide6.QtWidgets import QFileDialog

from nappy import catalog
from nappy.formats.folders import maps_folder
from nappy.formats.maps.files import load_board
from nappy.shipped import RESOURCES
from nappy.ui.dialogs.import_map import ImportDialog
from nappy.ui.play.roster_dialog import RosterDialog
from tests.foreign import as_folder, triplea
from tests.tables import HIGHWAY, game_of, place
from tests.ui.encodings import answer

FROM_A_GIS = {"type": "FeatureCollection", "features": [HIGHWAY, place("Łódź", 30, 48)]}


@pytest.fixture
def chosen(tmp_path, monkeypatch):
    """Writes the file that the system's file chooser is to answer with."""

    def chosen(name, document):
        path = tmp_path / name
        path.write_bytes(json.dumps(document, ensure_ascii=False).encode("cp1250"))
        monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_: (str(path), ""))
        return path

    return chosen


def test_a_map_is_asked_about_once_and_its_size_is_said(hands, chosen):
    chosen("club.geojson", FROM_A_GIS)
    hands.menu("File", "Open a map")
    answer(hands.qtbot, hands.window, "£ódŸ")
    hands.settle()
    hands.press("Choose another encoding")
    answer(hands.qtbot, hands.window, "Łódź")
    hands.settle()
    hands.menu("File", "Close the map")
    hands.menu("File", "Open a map")
    assert [town.name for town in hands.window.editor_controller.editor.document.map.places] == ["Łódź"]
    assert hands.window.notices.isVisible()
    assert "Took the map to be 144 × 48" in hands.window.notices.words.text()


def test_orders_are_asked_about_and_their_maps_size_is_said(hands, chosen):
    hands.open(game_of())
    chosen("orders.jsonl", {"order": "set-map", "file": str(chosen("łódź.geojson", FROM_A_GIS))})
    hands.menu("File", "Play a file of orders")
    answer(hands.qtbot, hands.window, "łódź")
    hands.settle()
    assert [town.name for town in hands.game.position.board.map.places] == ["Łódź"]
    assert hands.window.notices.isVisible()
    assert "Took the map to be 144 × 48" in hands.window.notices.words.text()


def test_a_map_to_play_on_is_asked_about(hands, chosen):
    document = json.loads(catalog.find_scenario("neutrality").map.read_bytes())
    del document["bbox"]
    hands.window.opener.start_again("neutrality", chosen("world.geojson", document | {"name": "Świat"}))
    answer(hands.qtbot, hands.window, "Świat")
    hands.settle()
    assert hands.game.position.board.map.name == "Świat"
    assert hands.window.notices.isVisible() and "Took the map to be" in hands.window.notices.words.text()


def test_an_import_is_asked_about(hands, tmp_path):
    files = {
        name: text.replace("Остмарк", "Śląsk").encode("cp1250", "ignore") for name, text in triplea().items()
    }
    hands.menu("File", "Import a TripleA or VASSAL map")
    hands.dialog(ImportDialog).choose(as_folder(tmp_path / "marks", files))
    answer(hands.qtbot, hands.window, "Śląsk")
    hands.settle()
    (saved,) = maps_folder().glob("*.geojson")
    assert "Śląsk & Co" in [area.name for area in load_board(saved).area_map.areas]


def test_a_picture_is_not_taken_for_text(hands):
    hands.open(game_of())
    hands.menu("File", "Import a roster")
    dialog = hands.dialog(RosterDialog)
    dialog.load(RESOURCES / "samples" / "photo.heic")
    hands.settle()
    assert dialog.verdict.text().endswith("photo.heic: this is not a text file in UTF-8")
