import math
from dataclasses import replace
from itertools import product

import numpy as np
import pytest
from shapely import LineString

from nappy.areas.area_map import Stroke
from nappy.areas.hexes import Count, HexGrid, Numbering
from nappy.errors import NappyError
from nappy.formats.maps.files import board_of
from nappy.mapedit.areas.edits import described, removed
from nappy.mapedit.areas.fitting import grid_fits, printed_fit
from nappy.mapedit.areas.grids import hexes_added, left_out, refitted
from nappy.mapedit.areas.links import corrections, links, toggled
from nappy.mapedit.areas.plans import Axis, HexPlan
from nappy.mapedit.areas.shapes import drawn
from nappy.plane import Underlay
from nappy.ui.editor.areas.canvas import LinkLines
from tests.scans import crooked, scan_of

PLANS = [
    HexPlan(
        Axis(14, across, descending=left), Axis(11, down, descending=up), pointed, row_first, gap, late, slant
    )
    for across, down, row_first, gap in (
        ("01", "01", False, ""),
        ("1", "A", True, ""),
        ("1", "1", False, "."),
    )
    for left, up in ((False, False), (True, True), (False, True))
    for pointed, late, slant in product((False, True), (False, True), (0, 1, -1))
]


@pytest.mark.parametrize(
    ("plan", "corners"),
    [
        (HexPlan(Axis(30), Axis(20)), ["0101", "3001", "3020", "0120"]),
        (HexPlan(Axis(30), Axis(20), pointed=True, first_set_in=True), ["0101", "3001", "3020", "0120"]),
        (HexPlan(Axis(120, lowest=0), Axis(9, descending=True)), ["00009", "11909", "11901", "00001"]),
        (HexPlan(Axis(28, "A"), Axis(5, "1")), ["A1", "BB1", "BB5", "A5"]),
        (HexPlan(Axis(9, "1"), Axis(5, "A"), True, True, slant=-1), ["A3", "A11", "E9", "E1"]),
    ],
)
def test_new_maps_are_numbered_as_asked(plan, corners):
    area_map = board_of(plan.area_map()).area_map
    assert plan.corners() == corners
    top_left, _, bottom_right, _ = (area_map[label].centre for label in corners)
    assert top_left[0] < 70 and area_map.height - top_left[1] < 70
    assert area_map.width - bottom_right[0] < 70 and bottom_right[1] < 70


def test_plans_that_cannot_be():
    with pytest.raises(NappyError, match="20,100 hexes, past the limit of 20,000"):
        HexPlan(Axis(201), Axis(100)).check()
    with pytest.raises(NappyError, match="same label"):
        HexPlan(Axis(20, "1"), Axis(20, "1")).check()


def clicked(plan, grid):
    cells = [plan.cell(*at) for at in ((0, 1), (13, 2), (6, 9))]
    return [grid.centre(cell) for cell in cells], [grid.numbering.label(cell) for cell in cells]


def test_three_hexes_give_back_every_numbering():
    for plan in PLANS:
        grid = crooked(plan.grid())
        found = grid_fits(*clicked(plan, grid))[0]
        for cell in plan.cells()[::5]:
            there = found.grid.cell_at(grid.centre(cell))
            assert found.grid.numbering.label(there) == grid.numbering.label(cell), plan
            assert math.dist(found.grid.centre(there), grid.centre(cell)) < 0.1, plan
        assert found.pointed == plan.pointed


def test_the_cities_of_a_world_at_war():
    def at(row, number):
        return 40 * (number + row / 2), 2000 - 40 * math.sqrt(3) / 2 * row

    found = grid_fits([at(21, 8), at(7, 22), at(24, 22)], ["V8", "h22", " Y22"])[0]
    assert found.words == "Pointed, numbered obliquely"
    labels = [found.grid.numbering.label(found.grid.cell_at(spot)) for spot in (at(11, 31), at(27, 9))]
    assert labels == ["L31", "BB9"]


@pytest.mark.parametrize(
    ("labels", "words"),
    [
        (["0101", "0101", "0505"], "the same"),
        (["0101", "3001", "0203"], "do not fit"),
        (["A1", "0901", "E9"], "not written alike"),
        (["A1", "AB3", "E9"], "AA, BB"),
        (["A1", "Paris", "E9"], "'PARIS' is not a hex's label"),
    ],
)
def test_labels_that_cannot_fit(labels, words):
    with pytest.raises(NappyError, match=words):
        grid_fits([(0, 500), (500, 500), (250, 0)], labels)


def test_hexes_in_a_line_are_refused():
    with pytest.raises(NappyError, match="in a line"):
        grid_fits([(0, 0), (200, 3), (500, 0)], ["0101", "0501", "1101"])


@pytest.mark.parametrize("late", [False, True])
def test_the_scan_settles_what_the_labels_leave_open(late):
    plan = HexPlan(Axis(36), Axis(28), first_set_in=late)
    grid = crooked(plan.grid(), scale=0.42)
    cells = [plan.cell(*at) for at in ((0, 0), (35, 1), (16, 27))]
    found = grid_fits([grid.centre(cell) for cell in cells], [grid.numbering.label(cell) for cell in cells])
    assert {reading.words for reading in found} == {"Flat, even columns lower", "Flat, odd columns lower"}
    grey = np.asarray(scan_of(grid, plan.cells()).convert("L"))
    assert printed_fit(found, grey, 1, len(grey)).words == f"Flat, {'odd' if late else 'even'} columns lower"
    assert printed_fit(found, np.full_like(grey, 200), 1, len(grey)) is None


def painted_map():
    area_map = HexPlan(Axis(14), Axis(11)).area_map()
    area_map = described(described(area_map, ["0303", "1411"], "front", "eastern"), ["0505"], "place", "Caen")
    river = Stroke("river", LineString([area_map["0101"].centre, area_map["0909"].centre]))
    area_map = removed(area_map, ["0101", "0102", "0201", "0202"])
    area_map = drawn(area_map, [(5, 685), (60, 685), (60, 640), (5, 640)])
    return toggled(toggled(replace(area_map, strokes=(river,)), "0303", "0304"), "Area 1", "0909")


def test_a_painted_map_moves_onto_a_scan_label_by_label():
    area_map = painted_map()
    grid = crooked(area_map.grid)
    fitted = board_of(refitted(area_map, grid, Underlay(b"scan", (0, 0, 500, 500)), cover=False)).area_map
    assert [replace(a, shape=None, neighbours=()) for a in fitted.areas] == [
        replace(a, shape=None, neighbours=()) for a in area_map.areas
    ]
    assert links(fitted.areas) == links(area_map.areas)
    left, bottom, _, _ = fitted.underlay.bounds
    assert np.allclose(fitted["0505"].centre, np.add(grid.centre((4, 4)), (left, bottom)), atol=0.1)
    assert math.dist(fitted.strokes[0].line.coords[-1], fitted["0909"].centre) < 0.1
    assert fitted["1411"].shape.bounds[2] <= fitted.width + 0.1


def test_another_numbering_keeps_the_paint_of_the_labels_that_it_has():
    area_map = painted_map()
    grid = HexGrid((0, 700), (52, 0), (0, -60), Numbering(Count(0), Count(0), stagger=1))
    fitted = refitted(area_map, grid, Underlay(b"scan", (0, 0, 600, 700)), cover=True)
    assert (fitted["0505"].place, fitted["1411"].front, fitted["0505"].cell) == ("Caen", "eastern", (5, 4))
    assert "1410" not in fitted.by_name
    assert set(fitted["0707"].neighbours) == {"0706", "0708", "0606", "0607", "0806", "0807"}
    lettered = HexGrid((0, 700), (52, 0), (0, -60), Numbering(Count(0, letters=True)))
    assert [area.name for area in left_out(area_map, lettered)] == ["0303", "0505", "1411"]


def test_hexes_added_beyond_the_edge_enlarge_the_map():
    area_map = HexPlan(Axis(3), Axis(3)).area_map()
    larger = hexes_added(area_map, [(-1, 0), (0, 0)])
    assert set(larger["0001"].neighbours) == {"0101", "0102"}
    assert larger.width == pytest.approx(area_map.width + 52, abs=0.2)
    assert larger.grid.cell_at(larger["0202"].centre) == (1, 1)
    assert corrections(larger) == (set(), set())


def test_a_holding_box_is_not_drawn_as_cut_off_from_each_hex_beside_it():
    hexes = removed(HexPlan(Axis(5), Axis(5)).area_map(), ["0303"])
    area_map = drawn(hexes, [(0, 0), (hexes.width, 0), (hexes.width, hexes.height), (0, hexes.height)])
    box = area_map.areas[-1]
    for name in box.neighbours[1:]:
        area_map = toggled(area_map, box.name, name)
    assert len(LinkLines.of(area_map).cut) == len(box.neighbours) - 1 > 0
    assert not LinkLines.of(toggled(area_map, box.name, box.neighbours[0])).any


def test_filling_a_scan_puts_no_hex_under_a_box():
    hexes = removed(HexPlan(Axis(5), Axis(5)).area_map(), ["0303", "0505"])
    area_map = drawn(hexes, hexes.grid.outline((2, 2)).exterior.coords[:])
    filled = refitted(
        area_map, area_map.grid, Underlay(b"", (0, 0, area_map.width, area_map.height)), cover=True
    )
    assert "0505" in filled.by_name and "0303" not in filled.by_name
    assert filled.area_at(filled["Area 1"].centre).name == "Area 1"
