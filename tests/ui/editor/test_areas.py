import pytest
from PySide6.QtGui import QColor
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QColorDialog

from nappy.draw.common.photo import read_photo
from nappy.formats.folders import maps_folder
from nappy.formats.maps.files import load_board
from nappy.mapedit.areas.links import links
from nappy.ui.editor.areas.backdrop_dialog import BackdropDialog
from nappy.ui.editor.areas.new_dialog import NewMapDialog
from tests.scans import SIZE, scan_of
from tests.ui.editor.pen import Key, Pen
from tests.ui.hands import CTRL, LEFT, SHIFT


class Mapper(Pen):
    @property
    def area_map(self):
        return self.editor.document.map

    @property
    def links(self):
        return {"-".join(link) for link in links(self.area_map.areas)}

    def name(self, name):
        self.write(name)
        self.key(Key.Key_Return)

    def area(self, name, west, south, east, north):
        for at in ((west, south), (east, south), (east, north), (west, north), (west, south)):
            self.click(at)
        self.name(name)


@pytest.fixture
def mapper(hands):
    """West and East, side by side."""
    mapper = Mapper(hands)
    mapper.menu("File", "Draw a map of areas")
    mapper.press("Start drawing", mapper.dialog(NewMapDialog))
    mapper.focus()
    mapper.area("West", 200, 400, 700, 800)
    mapper.area("East", 600, 400, 1200, 800)
    return mapper


@pytest.mark.slow
def test_a_small_map_is_built_with_the_mouse(mapper):
    editor = mapper.editor
    mapper.pick(editor.draw.terrain, "Sea")
    mapper.drag((100, 500), (100, 100), (700, 80), (1400, 100), (1400, 500), (700, 520))
    mapper.name("Gulf <b>&")
    mapper.press("Port, city")
    mapper.click((300, 400))
    mapper.name("Керчь")
    mapper.press("Split")
    mapper.drag((1050, 850), (1050, 600), (1050, 370))
    mapper.name("Cape")
    assert mapper.links == {
        *("East-West", "Cape-East", "West-Керчь"),
        *("Gulf <b>&-West", "East-Gulf <b>&", "Cape-Gulf <b>&", "Gulf <b>&-Керчь"),
    }

    mapper.press("Select")
    mapper.click((400, 600))
    mapper.type(editor.inspector.traits["owner"].box, "Union", enter=True)
    mapper.type(editor.inspector.new_note.box, "Income")
    mapper.type(editor.inspector.new_value, "3", enter=True)
    mapper.type(editor.inspector.notes["income"], "4", enter=True)
    mapper.press("Brush")
    mapper.pick(editor.paint_box.trait, "Owner")
    mapper.type(editor.paint_box.words.box, "Rebels", enter=True)
    mapper.drag((800, 600), (1150, 600))
    mapper.press("Pieces")
    mapper.click((300, 700))
    assert mapper.findings == []

    editor.document.save(mapper.folder / "small.geojson")
    saved = load_board(mapper.folder / "small.geojson").area_map
    assert [area.owner for area in saved.areas] == ["Union", "Rebels", "", "", "Rebels"]
    assert [area.terrain for area in saved.areas] == ["land", "land", "sea", "port", "land"]
    assert saved["West"].notes == {"income": 4}
    assert saved["West"].at == pytest.approx((300, 700), abs=3)


@pytest.mark.slow
def test_borders_are_reshaped_merged_and_undone(mapper):
    before = mapper.area_map
    mapper.press("Select")
    mapper.drag((700, 600), (750, 600), (800, 600))
    assert mapper.area_map["West"].shape.bounds[2] == pytest.approx(800, abs=3)
    assert (mapper.area_map["West"].shape & mapper.area_map["East"].shape).area == 0
    mapper.double_click((800, 600))
    assert mapper.area_map["West"].shape.equals(before["West"].shape)
    mapper.press("Grow")
    mapper.drag((1300, 500), (1400, 500), (1400, 600), (1300, 600))
    assert len(mapper.area_map["East"].shape.geoms) == 2
    mapper.press("Select")
    mapper.click((300, 600), SHIFT)
    mapper.key(Key.Key_M)
    assert list(mapper.area_map.by_name) == ["East"]
    mapper.key(Key.Key_Delete)
    assert mapper.area_map.areas == ()
    for _ in range(5):
        mapper.key(Key.Key_Z, CTRL)
    assert mapper.area_map is before


def test_undo_takes_back_an_area_that_is_still_waiting_for_its_name(mapper):
    mapper.drag((1300, 100), (1500, 100), (1500, 300), (1300, 300))
    assert mapper.findings == ["Area 1 has no neighbours."]
    mapper.key(Key.Key_Z, CTRL)
    assert list(mapper.area_map.by_name) == ["West", "East"]


def test_a_name_that_is_taken_is_refused(mapper):
    mapper.key(Key.Key_F2)
    mapper.name("west")
    assert mapper.notice == "Another area is already named west."
    assert mapper.editor.inspector.name.text() == "East"


def test_links_are_corrected_by_hand_and_kept_in_a_draft(mapper, launch):
    mapper.area("Isle", 1350, 100, 1500, 250)
    mapper.press("Link")
    mapper.drag((400, 600), (900, 600))
    mapper.click((900, 600))
    mapper.click((1400, 200))
    assert mapper.links == {"East-Isle"}
    assert (len(mapper.editor.canvas.links.added), len(mapper.editor.canvas.links.cut)) == (1, 1)
    mapper.editor.document.draft.release()

    again = Mapper(launch())
    again.press("Carry on")
    again.focus()
    assert again.links == {"East-Isle"}
    again.right_click((900, 600), "Link by the borders")
    assert again.links == {"East-West"}


def test_a_side_is_given_a_colour(mapper):
    mapper.type(mapper.editor.inspector.traits["owner"].box, "Union", enter=True)
    mapper.key(Key.Key_Escape)
    mapper.press("Union")
    dialog = mapper.dialog(QColorDialog)
    dialog.setCurrentColor(QColor("#102030"))
    mapper.press("OK", dialog)
    assert mapper.area_map.colours == {"Union": "#102030"}


def test_a_new_map_takes_the_size_of_its_picture(hands, tmp_path):
    mapper = Mapper(hands)
    scan_of(None, []).save(tmp_path / "scan.png")
    mapper.window.editor_controller.ask_new_areas()
    mapper.press("Over a picture…", mapper.dialog(NewMapDialog))
    dialog = mapper.dialog(BackdropDialog)
    dialog.load(tmp_path / "scan.png")
    mapper.settle()
    mapper.press("Use this picture", dialog)
    assert (mapper.area_map.width, mapper.area_map.height) == SIZE
    assert mapper.area_map.underlay.data == (tmp_path / "scan.png").read_bytes()


def test_a_photo_is_squared_to_a_map_that_is_already_drawn(mapper, tmp_path):
    scan_of(None, []).save(tmp_path / "photo.jpg")
    mapper.menu("Map", "Picture under the map")
    dialog = mapper.dialog(BackdropDialog)
    dialog.load(tmp_path / "photo.jpg")
    mapper.settle()
    for corner in ((100, 150), (900, 100), (950, 700), (60, 650)):
        QTest.mouseClick(dialog.photo, LEFT, pos=dialog.photo.to_screen(corner).toPoint())
    mapper.press("Use this picture", dialog)
    assert mapper.area_map.underlay.bounds == (0, 0, 1600, 1000)
    width, height = read_photo(mapper.area_map.underlay.data).size
    assert width / height == pytest.approx(1.6, abs=0.01)


def test_a_game_is_started_on_the_map_and_its_map_corrected(mapper):
    mapper.press("Start a game")
    assert list(load_board(maps_folder() / "My map.geojson").area_map.by_name) == ["West", "East"]
    assert mapper.game.position.board.area_map["West"].neighbours == ("East",)
    mapper.menu("Game", "Correct the map")
    mapper.press("Link")
    mapper.drag((400, 600), (900, 600))
    mapper.press("Use this map")
    assert mapper.editor is None
    assert mapper.game.position.board.area_map["West"].neighbours == ()


def test_the_panel_is_filled_in_by_keyboard(mapper):
    mapper.key(Key.Key_F2)
    for word in ("Ohio", "Dayton", "Deep Woods", "Union", "", "", "income", "2"):
        mapper.write(word)
        mapper.key(Key.Key_Return if word == "2" else Key.Key_Tab)
    area = mapper.area_map["Ohio"]
    assert (area.place, area.terrain, area.owner) == ("Dayton", "deep-woods", "Union")
    assert area.notes == {"income": 2}
    mapper.editor.inspector.traits["front"].setFocus()
    mapper.key(Key.Key_Tab)
    assert mapper.window.focusWidget() is mapper.editor.inspector.notes["income"]
