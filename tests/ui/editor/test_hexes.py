import math

import pytest
from PySide6.QtTest import QTest

from nappy.mapedit.areas.plans import Axis, HexPlan
from nappy.ui.editor.areas.grid_dialog import GridDialog
from nappy.ui.editor.areas.new_dialog import NewMapDialog
from tests.scans import SIZE, crooked, scan_of
from tests.ui.editor.pen import Key, Pen
from tests.ui.hands import ALT, CTRL, LEFT


class Hexer(Pen):
    @property
    def area_map(self):
        return self.editor.document.map

    def centre(self, label):
        return self.area_map[label].centre

    def having(self, trait, word):
        return {area.name for area in self.area_map.areas if getattr(area, trait) == word}

    def dip(self, trait, word):
        self.pick(self.editor.paint_box.trait, trait)
        self.type(self.editor.paint_box.words.box, word, enter=True)

    def pin(self, plan, *places):
        """Opens a crooked scan of that plan, and clicks and labels these hexes of it."""
        grid, dialog = crooked(plan.grid()), self.dialog(GridDialog)
        scan_of(grid, plan.cells()).save(self.folder / "scan.jpg")
        dialog.load(self.folder / "scan.jpg")
        self.settle()
        for cell in (plan.cell(*place) for place in places):
            x, y = grid.centre(cell)
            QTest.mouseClick(dialog.photo, LEFT, pos=dialog.photo.to_screen((x, SIZE[1] - y)).toPoint())
            QTest.keyClicks(dialog.focusWidget(), grid.numbering.label(cell).lower())
        return grid, dialog


@pytest.fixture
def hexer(hands):
    hexer = Hexer(hands)
    hexer.menu("File", "Draw a map of hexes")
    return hexer


def start(hexer):
    dialog = hexer.dialog(NewMapDialog)
    hexer.type(dialog.columns.count, "14")
    hexer.type(dialog.rows.count, "11")
    hexer.press("Start drawing", dialog)
    hexer.focus()


def test_the_sample_follows_the_numbering(hexer):
    dialog = hexer.dialog(NewMapDialog)
    assert dialog.corners.text() == "The corners are 0101, 3001, 3020 and 0120."
    hexer.pick(dialog.columns.style, "A … Z, AA, BB")
    hexer.press("From the bottom", dialog)
    assert dialog.corners.text() == "The corners are A20, DD20, DD01 and A01."
    hexer.type(dialog.rows.count, "700")
    assert dialog.corners.text() == "That is 21,000 hexes, past the limit of 20,000."
    hexer.press("Start drawing", dialog)
    assert hexer.editor is None


@pytest.mark.slow
def test_a_grid_is_fitted_to_a_crooked_scan_and_painted(hexer):
    hexer.press("Fit to a scan…", hexer.dialog(NewMapDialog))
    plan = HexPlan(Axis(13, "1"), Axis(12, "A"), pointed=True, row_first=True, slant=-1)
    grid, dialog = hexer.pin(plan, (0, 0), (12, 1), (5, 11))
    assert dialog.advice.text().startswith("Pointed, numbered obliquely. The hexes are 60.")
    hexer.press("Use this grid", dialog)
    for cell in plan.cells():
        assert math.dist(hexer.centre(grid.numbering.label(cell)), grid.centre(cell)) < 3

    hexer.focus()
    hexer.dip("Front", "eastern")
    hexer.drag(hexer.centre("C8"), hexer.centre("C11"))
    assert hexer.having("front", "eastern") == {"C8", "C9", "C10", "C11"}
    hexer.key(Key.Key_BracketRight)
    hexer.dip("Terrain", "Woods")
    hexer.click(hexer.centre("H8"))
    assert hexer.having("terrain", "woods") == {"H8", *hexer.area_map["H8"].neighbours}


@pytest.mark.slow
def test_a_scan_goes_under_a_painted_map(hexer):
    start(hexer)
    hexer.drag(hexer.centre("0301"), hexer.centre("0311"))
    hexer.press("Fill")
    hexer.dip("Owner", "Axis")
    hexer.click(hexer.centre("0101"))
    held = {f"{column:02}{row:02}" for column in (1, 2) for row in range(1, 12)}
    assert hexer.having("owner", "Axis") == held

    hexer.menu("Map", "Fit the grid")
    grid, dialog = hexer.pin(HexPlan(Axis(14), Axis(11)), (0, 0), (13, 1), (6, 10))
    hexer.type(dialog.labels[2], "0703")
    assert dialog.advice.text().startswith("Those labels do not fit") and not dialog.use.isEnabled()
    hexer.type(dialog.labels[2], "0711")
    first = dialog.photo.to_screen(dialog.photo.pins[0]).toPoint()
    QTest.mouseClick(dialog.photo, LEFT, pos=first)
    QTest.keyClick(dialog.photo, Key.Key_Delete)
    assert [box.text() for box in dialog.labels] == ["1402", "0711", ""]
    QTest.mouseClick(dialog.photo, LEFT, pos=first)
    hexer.type(dialog.labels[2], "0101")
    hexer.press("Use this grid", dialog)
    assert len(hexer.area_map.areas) == 14 * 11
    assert hexer.having("owner", "Axis") == held
    assert math.dist(hexer.centre("0211"), grid.centre((1, 10))) < 3
    hexer.press("Undo")
    assert hexer.area_map.underlay is None


@pytest.mark.slow
def test_labels_that_fit_two_grids_leave_the_choice_to_the_user(hexer):
    hexer.press("Fit to a scan…", hexer.dialog(NewMapDialog))
    grid, dialog = hexer.pin(HexPlan(Axis(14), Axis(11), first_set_in=True), (0, 0), (12, 1), (6, 10))
    assert "These labels fit 2 grids" in dialog.advice.text()
    hexer.pick(dialog.choice, "2. Flat, odd columns lower")
    hexer.press("Use this grid", dialog)
    assert math.dist(hexer.centre("0205"), grid.centre((2, 4))) < 3


@pytest.mark.slow
def test_hexes_are_removed_added_named_and_found(hexer):
    start(hexer)
    editor, spot = hexer.editor, hexer.centre("0505")
    hexer.click(hexer.centre("0909"), ALT)
    assert editor.paint_box.words.typed == "land"
    hexer.press("Hexes")
    hexer.drag(spot, hexer.centre("0506"))
    assert {"0505", "0506"}.isdisjoint(hexer.area_map.by_name)
    hexer.pick(editor.hexes.way, "Add")
    hexer.click(spot)
    assert len(hexer.area_map["0505"].neighbours) == 5
    hexer.press("Town")
    hexer.click(spot)
    hexer.write("Caen")
    hexer.key(Key.Key_Return)
    for typed, found in (("1210", "1210"), (" caen", "0505")):
        hexer.key(Key.Key_F, CTRL)
        hexer.write(typed)
        hexer.key(Key.Key_Return)
        assert editor.document.selected == (found,)
        assert editor.canvas.view.rect().contains(editor.canvas.view.to_screen(hexer.centre(found)))
    hexer.type(editor.go_to, "Caan", enter=True)
    assert hexer.notice == "There is no hex or town 'Caan'; did you mean 'Caen'?"
