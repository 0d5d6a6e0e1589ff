import math

import pytest
import shapely
from PySide6.QtTest import QTest

from nappy.table.bridges import bridges
from nappy.ui.editor.table.boxes import KindDialog
from tests.ui.editor.pen import Key, near
from tests.ui.hands import ALT, CTRL


def test_a_road_by_clicks_starts_exactly_on_the_edge(pen):
    pen.click((0.3, 20))
    pen.click((20, 25))
    pen.double_click((40, 20))
    (road,) = pen.table.roads
    assert near(road.line.coords, [(0, 20), (20, 25), (40, 20)])
    assert road.line.coords[0][0] == 0


def test_road_ends_snap_to_ends_roads_and_places_unless_alt_is_held(pen):
    pen.place((50, 40), "Vilna")
    pen.line("Road", (10, 10), (40, 20))
    pen.line("Road", (40.3, 20.3), (50.3, 39.8))
    pen.line("Road", (25, 30), (25, 15.4))
    first, second, third = (list(road.line.coords) for road in pen.table.roads)
    assert second == [first[-1], pen.table.places[0].at]
    assert third[-1] == first[1]
    pen.click((10, 30))
    pen.click((10, 10.5), ALT)
    pen.key(Key.Key_Return)
    assert near(pen.table.roads[-1].line.coords[-1], (10, 10.5))


def test_a_freehand_road_is_one_step_with_few_points_and_goes_through_a_town_on_its_way(pen):
    pen.place((30, 20.4), "Kovno")
    pen.press("Road")
    pen.drag(*((10 + step / 2, 20 + 4 * math.sin(step * math.pi / 40)) for step in range(81)))
    (road,) = pen.table.roads
    assert 5 < len(road.line.coords) < 25
    assert pen.table.places[0].at in road.line.coords
    pen.key(Key.Key_Z, CTRL)
    assert not pen.table.roads


def test_a_line_under_way_can_be_stepped_back_cancelled_or_finished_by_another_tool(pen):
    for at in ((10, 10), (20, 10), (30, 30)):
        pen.click(at)
    pen.key(Key.Key_Backspace)
    pen.key(Key.Key_W)
    assert near(pen.table.roads[0].line.coords, [(10, 10), (20, 10)])
    pen.click((10, 30))
    pen.click((20, 30))
    pen.key(Key.Key_Escape)
    pen.key(Key.Key_S)
    assert not pen.table.rivers


def test_a_river_gets_a_bridge_and_a_ford_with_one_click_each(pen):
    pen.line("River", (30, -1), (30, 49))
    pen.line("Road", (10, 20), (28.5, 20))
    pen.press("Bridge")
    pen.click((50, 20))
    assert "no river there" in pen.notice
    pen.click((30.2, 20))
    (bridge,) = bridges(pen.table)
    assert near(bridge.at, (30, 20))
    assert pen.table.roads[0].line.touches(pen.table.roads[1].line)
    pen.press("Ford")
    pen.click((30, 35))
    pen.type(pen.editor.inspector.price, "3", enter=True)
    (ford,) = pen.table.terrain
    assert (ford.kind, ford.cost) == ("ford", 3)
    assert ford.shape.covers(shapely.LineString([(29.5, 35), (30.5, 35)]))
    assert not pen.findings


def test_the_bridge_tool_takes_out_a_bridge_that_was_not_meant(pen):
    pen.line("River", (30, -1), (30, 49))
    pen.line("Road", (10, 20), (50, 25))
    pen.press("Show each")
    pen.press("Bridge")
    pen.click((30, 22.5))
    assert (len(pen.table.roads), bridges(pen.table), pen.findings) == (2, (), [])


def test_a_minor_river_is_narrower_and_its_width_can_be_changed(pen):
    pen.press("River")
    pen.pick(pen.editor.tool.kind, "Minor river")
    pen.drag((10, 10), (20, 15), (30, 10))
    assert (pen.table.rivers[0].kind, pen.table.rivers[0].width) == ("minor-river", 0.5)
    pen.type(pen.editor.inspector.breadth, "1,5", enter=True)
    assert pen.table.rivers[0].width == 1.5


def test_terrain_by_outline_brush_and_eraser(pen):
    pen.press("Outline")
    for at in ((10, 10), (20, 10), (20, 20), (10, 20), (10, 10)):
        pen.click(at)
    assert pen.table.terrain[0].shape.area == pytest.approx(100, abs=2)
    pen.press("Brush")
    pen.drag((19, 15), (25, 15), (40, 15))
    (woods,) = pen.table.terrain
    assert woods.shape.covers(shapely.MultiPoint([(11, 11), (39, 16)]))
    pen.press("Eraser")
    pen.drag((30, 25), (30, 15), (30, 5))
    assert [patch.kind for patch in pen.table.terrain] == ["woods", "woods"]


def test_an_outline_may_double_back_or_cross_itself_while_it_is_drawn(pen):
    pen.press("Outline")
    for at in ((10, 10), (20, 20), (20, 10), (10, 22)):
        pen.click(at)
        pen.hover(at)
        pen.editor.canvas.repaint()
    pen.key(Key.Key_Return)
    assert [patch.shape.is_valid for patch in pen.table.terrain] == [True, True]


def test_a_kind_of_ones_own_has_one_price_all_over_the_map(pen):
    pen.menu("Map", "A new kind")
    dialog = pen.dialog(KindDialog)
    pen.type(dialog.name, "Woods")
    pen.press("Add it", dialog)
    assert "already has woods" in dialog.trouble.text()
    pen.type(dialog.name, "Deep Snow")
    pen.type(dialog.price, "5")
    pen.press("Add it", dialog)
    pen.click((10, 10))
    pen.click((30, 10))
    assert [(patch.kind, patch.cost) for patch in pen.table.terrain] == [("deep-snow", 5)] * 2
    pen.press("Select")
    pen.click((10, 10))
    pen.type(pen.editor.inspector.price, "7", enter=True)
    assert [patch.cost for patch in pen.table.terrain] == [7, 7]


def test_a_place_is_named_by_typing_and_given_a_score(pen):
    name = '<b>"Вильна" & Co'
    pen.give_edge("Russian", "East")
    assert list(pen.editor.map_panel.edges) == ["Russian", "French"]
    pen.place((20, 20), name)
    inspector = pen.editor.inspector
    pen.pick(inspector.kind, "Fortress")
    pen.type(inspector.score, "12", enter=True)
    for key in ("objective", "beyond"):
        QTest.keyClick(inspector.flags[key], Key.Key_Space)
    (place,) = pen.table.places
    assert (place.name, place.kind) == (name, "fortress")
    assert place.notes == {"score": 12, "objective": True, "beyond": True}
    pen.settle()
    assert pen.findings == [f"No road reaches {name}."]
    assert all(label.textFormat().name == "PlainText" for label in pen.labels() if "<b>" in label.text())
    for _ in range(5):
        pen.press("Undo")
    assert pen.table.places[0].name == ""


def test_named_tables_by_dragging_and_by_dividing(pen):
    pen.press("Tables")
    pen.drag((0.2, 0.2), (20, 20), (36.2, 47.9))
    pen.write("North")
    pen.drag((36.3, 0), (50, 20), (73, 49))
    pen.write("north")
    assert "already named" in pen.editor.inspector.trouble.text()
    pen.write(" 2")
    assert [(s.name, s.bounds) for s in pen.table.sections] == [
        ("North", (0, 0, 36, 48)),
        ("north 2", (36, 0, 72, 48)),
    ]
    pen.type(pen.editor.sections.rows, "2")
    pen.press("Divide the map")
    assert [s.bounds[:2] for s in pen.table.sections] == [(0, 24), (36, 24), (0, 0), (36, 0)]


def test_what_is_drawn_shows_before_the_ground_is_repainted(pen):
    canvas = pen.editor.canvas
    canvas.worker.close()
    before = canvas.grab().toImage().pixel(pen.pixel((20, 20)))
    pen.press("Brush")
    pen.drag((10, 20), (20, 20), (30, 20))
    assert canvas.ground is not pen.table
    assert canvas.grab().toImage().pixel(pen.pixel((20, 20))) != before
