import io
import shutil

import pytest
from PIL import Image

from nappy import catalog
from nappy.formats.folders import games_folder, maps_folder, scenarios_folder
from nappy.formats.maps.files import board_of, load_board
from nappy.host.game_host import save_scenario
from nappy.plane import Underlay
from nappy.table.tabletop import Tabletop
from nappy.ui.dialogs.picture import PictureDialog
from nappy.ui.dialogs.printing import SetUpDialog
from nappy.ui.editor.common import document
from nappy.ui.editor.common.drafts import waiting_drafts
from nappy.ui.editor.table.sizes import NewTableDialog, ResizeDialog
from tests.ui.editor.pen import Key, Pen
from tests.ui.hands import CTRL


def test_a_new_table_in_centimetres_and_within_the_limit(hands):
    pen = Pen(hands)
    pen.menu("File", "Draw your own table")
    dialog = pen.dialog(NewTableDialog)
    pen.type(dialog.across, "254")
    pen.type(dialog.deep, "127")
    pen.press("Start drawing", dialog)
    assert "limit of 150,000" in dialog.trouble.text()
    pen.pick(dialog.unit, "centimetres")
    pen.press("Start drawing", dialog)
    assert (pen.table.width, pen.table.height) == (100, 50)
    assert pen.editor.map_panel.measures.text() == "254 × 127 cm"


def test_resizing_can_stretch_the_map(pen):
    pen.line("Road", (0, 10), (72, 10))
    pen.menu("Map", "Resize")
    dialog = pen.dialog(ResizeDialog)
    pen.type(dialog.across, "9")
    dialog.stretch.click()
    pen.press("Resize", dialog)
    assert pen.table.width == pen.table.roads[0].line.coords[-1][0] == 108


def test_a_photo_sizes_the_table_and_can_be_removed(hands):
    pen = Pen(hands)
    pen.press("Draw your own table")
    pen.press("From a photo…", pen.dialog(NewTableDialog))
    data = io.BytesIO()
    Image.new("RGB", (60, 40), "green").save(data, "PNG")
    pen.dialog(PictureDialog).fitted.emit(Underlay(data.getvalue(), (0, 0, 60, 40)), (60, 40))
    pen.settle()
    assert load_board(pen.editor.document.draft.map).tabletop.underlay.data == data.getvalue()
    pen.menu("View", "The picture")
    assert pen.editor.canvas.ground.underlay is None is not pen.table.underlay
    pen.menu("Map", "Remove the picture")
    assert (pen.table.width, pen.table.height, pen.table.underlay) == (60, 40, None)


def test_a_map_saves_itself_starts_a_game_and_opens_again(pen):
    pen.type(pen.editor.map_panel.name, "../Club <b>night")
    pen.give_edge("French", "South")
    pen.give_edge("Russian", "North")
    pen.line("Road", (30, 0), (30, 30))
    pen.press("Start a game")
    pen.press("Start the game")
    table = pen.game.position.board.tabletop
    assert (len(table.roads), table.edges) == (1, {"French": "south", "Russian": "north"})
    assert pen.screen.client.path.parent == games_folder()
    assert not waiting_drafts()
    pen.key(Key.Key_N, CTRL)
    pen.press("Club b night")
    pen.line("Road", (10, 10), (20, 10))
    pen.key(Key.Key_S, CTRL)
    assert len(load_board(maps_folder() / "Club b night.geojson").tabletop.roads) == 2
    pen.menu("File", "Print the set-up sheet")
    pen.dialog(SetUpDialog).close()


def test_closing_the_window_keeps_even_a_line_under_way(pen, launch):
    pen.click((10, 10))
    pen.click((20, 10))
    assert pen.window.close()
    again = Pen(launch())
    again.press("Carry on")
    assert len(again.table.roads) == 1
    again.press("Close", again.editor)
    again.press("Discard")
    assert not waiting_drafts()


def test_a_draft_outlives_a_crash_but_is_not_offered_while_in_use(pen, launch):
    pen.line("Road", (10, 10), (20, 10))
    assert not waiting_drafts()
    folder = pen.editor.document.draft.folder
    shutil.copytree(folder, folder.with_name("crashed"), ignore=shutil.ignore_patterns("lock"))
    again = Pen(launch())
    again.press("Carry on")
    assert again.table.roads == pen.table.roads


def test_the_editor_stays_open_if_no_draft_can_be_kept(pen):
    folder = pen.editor.document.draft.folder.parent
    folder.write_text("in the way")
    pen.line("Road", (10, 10), (20, 10))
    assert not pen.window.close()
    assert "No draft of the map could be kept" in pen.notice
    folder.unlink()


@pytest.fixture
def correcting(hands):
    pen = Pen(hands)
    pen.open(catalog.blank_game(board_of(Tabletop(72, 48))))
    pen.key(Key.Key_E, CTRL)
    pen.line("Road", (0, 10), (20, 10))
    return pen


@pytest.mark.slow
def test_the_game_in_hand_takes_a_correction_as_one_order(correcting):
    pen = correcting
    pen.press("Use this map")
    assert pen.editor is None
    assert len(pen.screen.canvas.ground.roads) == 1
    assert not waiting_drafts()
    pen.key(Key.Key_Z, CTRL)
    assert not pen.screen.canvas.ground.roads


@pytest.mark.slow
def test_a_correction_put_aside_is_taken_up_with_its_game(correcting):
    pen = correcting
    pen.press("Back to the game")
    assert not pen.game.position.board.tabletop.roads
    pen.key(Key.Key_N, CTRL)
    pen.press("Carry on")
    pen.press("Use this map")
    assert len(pen.game.position.board.tabletop.roads) == 1


def test_a_shipped_map_opens_as_a_copy_and_a_bad_one_is_explained(hands):
    pen = Pen(hands)
    (pen.folder / "bad.geojson").write_text("{")
    pen.window.editor_controller.open(pen.folder / "bad.geojson")
    pen.settle()
    assert "bad.geojson" in pen.notice
    assert "not valid JSON" in pen.notice
    pen.window.editor_controller.open(catalog.scenarios()[1].map)
    pen.settle()
    assert pen.table.places
    assert pen.editor.document.path is None


def test_the_limit_on_features_is_kept(pen, monkeypatch):
    monkeypatch.setattr(document, "MOST_FEATURES", 1)
    pen.line("Road", (10, 10), (20, 10))
    pen.line("Road", (10, 20), (20, 20))
    assert "limit of 1 features" in pen.notice
    assert len(pen.table.roads) == 1


def test_the_first_screen_starts_a_saved_scenario(launch):
    scenarios_folder().mkdir(parents=True)
    save_scenario(catalog.blank_game(board_of(Tabletop(30, 20))), scenarios_folder() / "R&R.nappy")
    pen = Pen(launch())
    pen.press("R&R")
    assert (pen.game.title, pen.game.position.board.tabletop.width) == ("R&R", 30)
