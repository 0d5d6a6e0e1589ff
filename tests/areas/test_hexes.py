import math

import networkx as nx
import pytest
import shapely
from hypothesis import given, settings
from hypothesis import strategies as st

from nappy.areas.area_map import AreaMap
from nappy.areas.hexes import Count, HexGrid, Numbering, cells_around, hexes_between
from nappy.areas.tiling import cells_within, hex_areas
from nappy.errors import NappyError

FLAT = HexGrid((20, 275), (40, 0), (0, -50))
POINTED = HexGrid((25, 280), (0, -43.3), (50, 0))
CROOKED = HexGrid((13.7, -8.2), (39.1, 3.3), (-5.9, 47.6))

grids = st.sampled_from([FLAT, POINTED, CROOKED])
cells = st.tuples(st.integers(-60, 120), st.integers(-60, 120))
counts = st.builds(Count, st.integers(-30, 110), st.booleans(), st.booleans(), st.integers(0, 4))
numberings = st.builds(
    Numbering,
    counts,
    counts,
    st.sampled_from(["column", "row"]),
    st.sampled_from(["", "", ".", "-", " ", "x", ", "]),
    st.integers(-1, 1),
    st.integers(-1, 1),
)


@settings(max_examples=400)
@given(numberings, cells)
def test_every_label_leads_back_to_its_hex(numbering, cell):
    label = numbering.label(cell)
    found = numbering.cells(f" {label.lower()} ")
    assert cell in found
    assert {numbering.label(other) for other in found} == {label}
    if numbering.separator == ".":
        assert found == [cell]


@pytest.mark.parametrize(
    ("numbering", "labels"),
    [
        (Numbering(), "0101 0201 0305"),
        (Numbering(Count(25, letters=True), Count(digits=1)), "Z1 AA1 BB5"),
        (Numbering(Count(1, descending=True), Count(40, descending=True)), "0140 0040 -0136"),
        (Numbering(first="row", separator="."), "01.01 01.02 05.03"),
        (Numbering(stagger=1), "0101 0202 0305"),
        (Numbering(stagger=1, slant=1), "0101 0202 0306"),
        (Numbering(slant=-1), "0101 0201 0304"),
    ],
)
def test_known_labels(numbering, labels):
    assert [numbering.label(cell) for cell in ((0, 0), (1, 0), (2, 4))] == labels.split()


@pytest.mark.parametrize("label", ["", "01", "101", "01 01", "A101", "01-00", "０１０１"])
def test_what_is_not_a_label_finds_no_hex(label):
    assert Numbering().cells(label) == []


def test_distance_is_the_fewest_steps():
    field = [(column, row) for column in range(-5, 5) for row in range(-4, 4)]
    graph = nx.Graph((cell, other) for cell in field for other in cells_around(cell) if other in field)
    for start, steps in nx.all_pairs_shortest_path_length(graph):
        assert steps == {end: hexes_between(start, end) for end in field}


@given(grids, cells)
def test_a_hex_shares_one_whole_side_with_each_neighbour(grid, cell):
    corners = set(grid.outline(cell).exterior.coords)
    shared = [corners & set(grid.outline(other).exterior.coords) for other in cells_around(cell)]
    assert [len(side) for side in shared] == [2] * 6 and len(set(map(frozenset, shared))) == 6


@settings(max_examples=200)
@given(grids, st.floats(-3000, 3000), st.floats(-3000, 3000))
def test_a_point_is_in_the_hex_that_is_drawn_round_it(grid, x, y):
    cell = grid.cell_at((x, y))
    assert grid.outline(cell).distance(shapely.Point(x, y)) < 0.01
    assert grid.cell_at(grid.centre(cell)) == cell


@pytest.mark.parametrize("grid", [FLAT, POINTED, CROOKED])
def test_tiling_takes_every_hex_whose_centre_is_inside(grid):
    near, frame = [(c, r) for c in range(-20, 20) for r in range(-20, 20)], shapely.box(0, 0, 400, 300)
    inside = [cell for cell in near if shapely.intersects_xy(frame, *grid.centre(cell))]
    assert cells_within(grid, frame.bounds) == inside
    area_map = AreaMap(400, 300, tuple(hex_areas(grid, inside)), grid=grid)
    start = area_map.area_at((200, 150))
    assert math.dist(start.centre, grid.centre(grid.cell_at((200, 150)))) < 0.01
    assert area_map.within(start.name, 1) == {start.name, *start.neighbours} and len(start.neighbours) == 6
    steps = nx.single_source_shortest_path_length(area_map.graph, start.name)
    assert steps == {area.name: area_map.distance(start.name, area.name) for area in area_map.areas}


def test_a_frame_that_is_inside_out_holds_no_hexes():
    assert cells_within(FLAT, (90_000, 90_000, 400, 300)) == []


def test_impossible_tilings_are_refused():
    with pytest.raises(NappyError, match="limit of 20,000 hexes"):
        cells_within(FLAT, (0, 0, 8000, 8000))
    with pytest.raises(NappyError, match="same label"):
        hex_areas(
            HexGrid((0, 0), (1, 0), (0, 1), Numbering(Count(digits=1), Count(digits=1))), [(0, 10), (10, 0)]
        )
