import copy
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from shapely import LineString, box
from shapely.geometry import mapping

from nappy.areas.area_map import Area, AreaMap, Stroke
from nappy.areas.hexes import Count, HexGrid, Numbering
from nappy.errors import NappyError
from nappy.formats.maps.files import geojson, load_board, read_board, save_map
from nappy.plane import Caption, Underlay
from tests.fuzzing import accepted, fuzz

NOTES = {
    "income": 3,
    "units": [{"side": "Юг", "kind": "infantry", "count": 2}],
    "shape": "odd",
    "fort": False,
}
ATLAS = AreaMap(
    300.5,
    200,
    (
        Area(
            "<b>Kent & Co", box(0, 0, 99, 99) - box(9, 9, 19, 19), ("Sea",), "woods", "Юг", "England", "west"
        ),
        Area("Sea", box(100, 0, 200, 99) | box(250, 0, 300, 9), ("<b>Kent & Co",), "sea", at=(150.25, 0)),
        Area("A01", box(0, 100, 9, 109), place="Dover", cell=(0, 0), notes=NOTES),
    ),
    name="=Our map",
    credit="The club",
    colours={"Юг": "#aa0000"},
    grid=HexGrid((1, 2), (40, 0.5), (0, -50), Numbering(Count(0, True, True), first="row", stagger=-1)),
    strokes=(Stroke("river", LineString([(0, 0), (5.123456789, 5)]), "Medway"),),
    captions=(Caption("Weald", (9, 9), 15),),
    underlay=Underlay(b"\x89PNG not decoded here", (0, 0, 300, 200)),
)


def area(name, west=0, **properties):
    geometry = mapping(box(west, 0, west + 100, 100))
    return {
        "type": "Feature",
        "properties": {"kind": "area", "name": name} | properties,
        "geometry": geometry,
    }


def read(*features, **members):
    document = {"type": "FeatureCollection", "bbox": [0, 0, 400, 100], "features": features} | members
    return read_board(json.dumps(document).encode()).area_map


def test_a_saved_map_comes_back_the_same(tmp_path):
    save_map(ATLAS, tmp_path / "ours.geojson")
    back = load_board(tmp_path / "ours.geojson").area_map
    for mine, theirs in zip(ATLAS.areas, back.areas, strict=True):
        assert mine.shape.equals(theirs.shape)
        assert vars(theirs) | {"shape": None} == vars(mine) | {"shape": None}
    for field in ("width", "height", "name", "credit", "colours", "grid", "strokes", "captions"):
        assert getattr(back, field) == getattr(ATLAS, field)
    assert (back.underlay.data, back.underlay.bounds) == (ATLAS.underlay.data, ATLAS.underlay.bounds)


def test_a_map_with_no_areas_yet_is_still_an_area_map():
    assert read_board(geojson(AreaMap(10, 10))).area_map.areas == ()


def test_an_area_that_lists_no_neighbours_has_those_that_it_borders():
    area_map = read(
        area("A"),
        area("B", 100, neighbours=[]),
        area("C", 200, neighbours=[]),
        area("D", 300, Neighbors=[" a"]),
    )
    assert [set(each.neighbours) for each in area_map.areas] == [{"B", "D"}, {"A"}, set(), {"A"}]


@pytest.mark.parametrize(
    ("water", "is_sea"), [(True, True), (1, True), ("Yes", True), ("false", False), (0, False), (None, False)]
)
def test_water_as_other_programs_write_it(water, is_sea):
    assert read(area(1914, kind=" Area", water=water))["1914"].is_sea == is_sea


GRID = {"origin": [0, 0], "across": [40, 0], "along": [0, 50]}


@pytest.mark.parametrize(
    ("features", "members", "complaint"),
    [
        ([area("")], {}, 'feature 2: area: it needs a "name"'),
        ([area(" KENT")], {}, "feature 2: area KENT: another area has the same name"),
        (
            [area("B", neighbours=["Kant"])],
            {},
            "area B: its neighbour 'Kant' is not on the map; did you mean 'Kent'",
        ),
        ([area("B", neighbours="Kent")], {}, "area B: neighbours: expected a list"),
        ([area("B", kind="road")], {}, '"kind" is area, river or coast'),
        ([area("B") | {"geometry": mapping(LineString([(0, 0), (1, 1)]))}], {}, "must be a polygon"),
        ([area("B", hex=[1.5, 2])], {}, "whole numbers"),
        ([area("B", at="middle")], {}, "is not a point"),
        ([area("B", owner=["Union"])], {}, "expected text"),
        ([area("B", water="damp")], {}, '"water" must be true or false'),
        ([], {"bbox": [0, 0, 400]}, "bbox: must be"),
        ([], {"colours": {"Union": "blue"}}, "colours: Union: 'blue' is not a colour"),
        ([], {"grid": GRID | {"along": [80, 0]}}, "grid: .* different ways"),
        ([], {"grid": GRID | {"size": 3}}, "grid: .*unknown field size"),
        ([], {"grid": GRID | {"numbering": {"rows": {"digits": 99}}}}, "6 digits"),
        ([], {"grid": GRID | {"numbering": {"slant": 2}}}, "-1, 0 or 1"),
        ([], {"picture": {"file": "../a.png", "bbox": [0, 0, 1, 1]}}, "same folder"),
    ],
)
def test_bad_input_names_the_place_and_the_cause(features, members, complaint):
    with pytest.raises(NappyError, match=complaint):
        read(area("Kent"), *features, **members)


def places_in(value, trail=()):
    inside = (
        value.items() if isinstance(value, dict) else enumerate(value[:3]) if isinstance(value, list) else ()
    )
    for key, item in inside:
        yield (*trail, key)
        yield from places_in(item, (*trail, key))


DOCUMENT = json.loads(geojson(ATLAS))
ODD = [None, True, 0, -1, 1e300, 10**400, float("nan"), "", "Sea", [], [[]], [0, 0], [1, 2, 3], {}, {"": 1}]


@fuzz(60)
@given(st.sampled_from(list(places_in(DOCUMENT))), st.sampled_from(ODD))
def test_any_odd_value_gives_a_refusal_or_a_map_that_saves(place, value):
    holder = document = copy.deepcopy(DOCUMENT)
    for key in place[:-1]:
        holder = holder[key]
    holder[place[-1]] = value
    area_map = accepted(read_board, json.dumps(document).encode(), lambda _: b"picture").map
    again = read_board(geojson(area_map), lambda _: b"picture").area_map
    assert [each.name for each in again.areas] == [each.name for each in area_map.areas]
