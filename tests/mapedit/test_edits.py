import math

import pytest
import shapely
from hypothesis import given
from hypothesis import strategies as st
from shapely import LineString, Polygon, box

from nappy.errors import NappyError
from nappy.formats.maps.files import board_of
from nappy.mapedit.common import smoothed
from nappy.mapedit.table.crossings import bridge_at, ford_at
from nappy.mapedit.table.edits import added, changed, divided, removed, resized, section_corner
from nappy.mapedit.table.features import Ref
from nappy.mapedit.table.points import joined_at, point_added, point_moved, point_removed, with_junctions
from nappy.mapedit.table.snapping import feature_index, snapper, threaded, trimmed
from nappy.mapedit.table.terrain import TerrainKind, erased, outlined, own_kind, painted, stroke
from nappy.table.bridges import bridges
from nappy.table.tabletop import Place, River, Road, Section, Tabletop, Terrain

EMPTY = Tabletop(72, 48)
ROAD = Road(LineString([(0, 10), (30, 20)]))
WOODS = Terrain("woods", box(10, 10, 20, 20))
TOWN = Place("Lida", "town", (15, 15.5))


@pytest.mark.parametrize(
    ("at", "wanted", "onto"),
    [
        ((29.6, 20.3), (30, 20), "the end of a road"),
        ((15, 15.1), (15, 15.5), "Lida"),
        ((6 - 0.1, 12 + 0.3), (6, 12), "a road"),
        ((71.5, 30), (72, 30), "the edge"),
        ((90, 60), (72, 48), "the edge"),
        ((50.12345, 30), (50.123, 30), ""),
    ],
)
def test_snapping(at, wanted, onto):
    snap = snapper(added(EMPTY, ROAD, TOWN), "roads").snap(at, 1)
    assert (snap.at, snap.onto) == (pytest.approx(wanted, abs=1e-12), onto)


def test_a_click_finds_the_topmost_thing_and_the_smallest_patch():
    glade = Terrain("marsh", box(17, 11, 19, 13))
    find = feature_index(added(EMPTY, glade, WOODS, ROAD, TOWN, Section("A", (0, 0, 40, 40))))
    spots = (15, 15.2), (12, 14), (18, 12), (11, 19), (40, 5), (35, 5)
    wanted = [("places", 0), ("roads", 0), ("terrain", 0), ("terrain", 1), ("sections", 0), None]
    assert [find.at(at, 0.5) for at in spots] == wanted


def test_a_weld_gives_both_roads_the_point():
    table = with_junctions(added(EMPTY, ROAD, Road(LineString([(6, 12), (6, 30)]))), "roads", [(6, 12)])
    assert joined_at(table, Ref("roads", 1), (6, 12)) == [("roads", 0), ("roads", 1)]


def test_an_outline_is_reshaped_at_any_point_even_its_first():
    first = WOODS.shape.exterior.coords[0]
    assert point_removed(WOODS, first).shape.area == 50
    assert point_moved(point_added(WOODS, (15, 20)), (15, 20), (15, 22)).shape.area == 110
    with pytest.raises(NappyError, match="at least 3 points"):
        point_removed(point_removed(WOODS, first), (10, 20))


def test_an_outline_pulled_across_itself_falls_into_sound_parts():
    bow = Terrain("woods", Polygon([(0, 0), (10, 10), (10, 0), (0, 10)]))
    table = changed(added(EMPTY, WOODS), {Ref("terrain", 0): bow})
    assert [patch.shape.area for patch in table.terrain] == [25, 25]


def test_nothing_is_reshaped_away():
    with pytest.raises(NappyError, match="nothing of the road"):
        changed(added(EMPTY, ROAD), {Ref("roads", 0): point_moved(ROAD, (30, 20), (0, 10))})
    with pytest.raises(NappyError, match="three points"):
        outlined(EMPTY, TerrainKind("woods"), [(0, 0), (1, 1), (2, 2)])


def test_removing_leaves_the_rest():
    table = removed(added(EMPTY, ROAD, WOODS, TOWN), [Ref("terrain", 0)])
    assert (table.roads, table.terrain, table.places) == ((ROAD,), (), (TOWN,))


def test_shrinking_cuts_the_named_tables_and_keeps_the_rest():
    table = resized(divided(added(EMPTY, ROAD), 1, 3), 25, 48)
    assert [section.bounds for section in table.sections] == [(0, 0, 24, 48), (24, 0, 25, 48)]
    assert table.roads == (ROAD,)


def test_named_tables_keep_their_names_apart_and_line_up():
    table = added(EMPTY, Section("North", (0, 0, 10.5, 10)), Section("north", (20, 0, 30, 10)))
    assert [section.name for section in table.sections] == ["North", "north 2"]
    assert section_corner(table, (10.8, 20.3), 0.5) == (10.5, 20)


def test_freehand_loses_its_tremor_but_keeps_its_ends():
    track = [(x / 10, 10 + 0.04 * (-1) ** x) for x in range(200)]
    line = smoothed(track, pixel=0.08)
    assert (line[0], line[-1]) == (track[0], track[-1])
    assert len(line) <= 4
    assert threaded([(0, 0), (10, 0)], [(5, 0.3), (5, 3)], 0.5) == [(0, 0), (5, 0.3), (10, 0)]
    assert trimmed([(5, 48), (9, 48), (9, 20), (9, 0), (3, 0)], EMPTY) == [(9, 48), (9, 20), (9, 0)]


@given(st.floats(0, math.pi), st.floats(0.3, 4))
def test_a_bridge_and_a_ford_span_a_river_of_any_slope_and_width(slope, width):
    east, north = 20 * math.cos(slope), 20 * math.sin(slope)
    river = River("major-river", LineString([(36 - east, 24 - north), (36 + east, 24 + north)]), width)
    table = added(EMPTY, river)
    (bridge,) = bridges(added(table, bridge_at(table, (36.1, 24), 0.5)))
    assert bridge.line.length == pytest.approx(width, abs=0.01)
    assert len(river.strip.difference(ford_at(table, (36, 24), 0.5).shape).geoms) == 2
    assert bridge_at(table, (36 - north / 2, 24 + east / 2), 0.5) is None


@pytest.mark.parametrize("name", ["", " - ", "Road", "major river", "TOWN", "Marsh"])
def test_a_kind_of_ones_own_needs_a_name_of_its_own(name):
    with pytest.raises(NappyError, match="name"):
        own_kind(name, 3)


TRACKS = st.lists(st.tuples(st.floats(-5, 77), st.floats(-5, 53)), min_size=1, max_size=6)


@given(st.lists(st.tuples(st.booleans(), TRACKS, st.floats(0.1, 12)), max_size=6))
def test_whatever_is_painted_and_erased_can_be_saved(strokes):
    table, wanted = EMPTY, Polygon()
    for paints, track, width in strokes:
        shape = stroke(track, width)
        table = painted(table, TerrainKind("snow", 3), shape) if paints else erased(table, shape)
        wanted = wanted.union(shape) if paints else wanted.difference(shape)
    saved = [patch.shape for patch in board_of(table).tabletop.terrain]
    assert shapely.area(saved).sum() == pytest.approx(wanted.intersection(EMPTY.outline).area, abs=0.01)
