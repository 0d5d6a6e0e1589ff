from PySide6.QtTest import QTest

from tests.ui.editor.pen import Key, near
from tests.ui.hands import ALT, CTRL, LEFT, SHIFT


def points(pen):
    return [list(road.line.coords) for road in pen.table.roads]


def test_a_drag_is_one_step_and_escape_gives_it_up(pen):
    pen.line("Road", (10, 10), (30, 10))
    drawn = pen.table
    pen.press("Select")
    pen.drag((14, 10), (15, 15), (19, 20))
    assert near(points(pen), [[(15, 20), (35, 20)]])
    moved = pen.table
    pen.key(Key.Key_Z, CTRL)
    assert pen.table is drawn
    pen.key(Key.Key_Y, CTRL)
    pen.pull((19, 20), (25, 30))
    pen.key(Key.Key_Escape)
    pen.let_go((25, 30))
    assert pen.table is moved


def test_a_road_moved_whole_snaps_by_its_end(pen):
    pen.line("Road", (10, 10), (30, 10))
    pen.line("Road", (40, 20), (60, 20))
    pen.press("Select")
    pen.drag((44, 20), (40, 15), (34.3, 10.3))
    assert points(pen)[1][0] == points(pen)[0][1]


def test_points_are_added_moved_and_removed(pen):
    pen.line("Road", (10, 10), (30, 10))
    pen.press("Select")
    pen.drag((20, 10), (20, 15), (20, 20))
    assert near(points(pen), [[(10, 10), (20, 20), (30, 10)]])
    pen.double_click((12, 12))
    assert len(points(pen)[0]) == 4
    pen.double_click((20, 20))
    pen.right_click((12, 12), "Remove this point")
    assert near(points(pen), [[(10, 10), (30, 10)]])
    pen.double_click((10, 10))
    assert "needs at least 2 points" in pen.notice


def test_a_junction_moves_with_its_roads_and_its_town_unless_alt_is_held(pen):
    pen.line("Road", (10, 10), (30, 10))
    pen.line("Road", (30, 10), (30, 30))
    pen.place((30, 10), "Minsk")
    pen.press("Select")
    pen.drag((30, 10), (35, 12), (40, 15))
    at = pen.table.places[0].at
    assert near(at, (40, 15))
    assert points(pen)[0][1] == points(pen)[1][0] == at
    pen.drag(at, (45, 15), (50, 15), keys=ALT)
    assert points(pen)[0][1] == at != pen.table.places[0].at


def test_a_box_selects_and_the_selection_is_copied_nudged_and_deleted(pen):
    pen.line("Road", (10, 10), (20, 10))
    pen.place((15, 15), "Riga")
    pen.line("River", (40, 5), (40, 40))
    pen.press("Select")
    pen.click((60, 30))
    pen.drag((5, 5), (15, 15), (45, 20), keys=SHIFT)
    pen.key(Key.Key_C, CTRL)
    pen.hover((55, 32.5))
    pen.key(Key.Key_V, CTRL)
    pen.key(Key.Key_Up, SHIFT)
    assert near([place.at for place in pen.table.places], [(15, 15), (55, 36)])
    assert (len(pen.table.roads), len(pen.table.rivers)) == (2, 1)
    pen.key(Key.Key_A, CTRL)
    pen.key(Key.Key_Delete)
    assert not (pen.table.roads or pen.table.places or pen.table.rivers)


def test_a_right_click_cuts_and_pastes_where_it_falls(pen):
    pen.place((15, 15), "Riga")
    pen.press("Select")
    pen.right_click((15, 15), "Cut")
    assert not pen.table.places
    pen.right_click((50, 30), "Paste here")
    (riga,) = pen.table.places
    assert riga.name == "Riga" and near(riga.at, (50, 30))


def test_the_space_bar_pans_with_a_drawing_tool_in_hand(pen):
    canvas = pen.editor.canvas
    left = canvas.view.left
    QTest.keyPress(canvas, Key.Key_Space)
    pen.drag((30, 20), (20, 20))
    QTest.keyRelease(canvas, Key.Key_Space)
    assert canvas.view.left > left
    assert not pen.table.roads


def test_the_check_list_shows_the_spot_and_mends_it(pen):
    pen.line("Road", (10, 10), (30, 10))
    pen.click((20, 30))
    pen.click((20, 10.5), ALT)
    pen.key(Key.Key_Return)
    (entry,) = pen.editor.check.entries
    assert "short of another road" in entry.finding.words
    view = pen.editor.canvas.view
    QTest.mouseClick(entry, LEFT)
    close_up = pen.editor.canvas.view
    assert close_up.scale > 2 * view.scale
    assert near(close_up.to_table(close_up.rect().center()), (20, 10.5))
    pen.press("Join")
    assert not pen.findings
    assert points(pen)[1][-1] == points(pen)[0][1]
