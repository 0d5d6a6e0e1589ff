import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from nappy.errors import NappyError
from nappy.formats.maps import features as reader
from nappy.formats.maps.files import geojson as written
from nappy.formats.maps.tables import read_tabletop
from tests.fuzzing import accepted, fuzz
from tests.tables import HIGHWAY, feature, geojson, patch, place, river, road

FEATURES = (HIGHWAY, river(40, width=2), patch("sand", 1, 1, 9, 9, cost=3), place("Königsberg", 5, 36))
TEXT = json.dumps(json.loads(geojson(*FEATURES)), ensure_ascii=False, indent=1)


def refusal(data):
    with pytest.raises(NappyError) as raised:
        read_tabletop(data)
    return str(raised.value)


@pytest.mark.parametrize(
    "data",
    [
        *(TEXT.encode(name) for name in ("utf-8-sig", "utf-8", "utf-16", "utf-32")),
        *(TEXT.replace("\n", end).encode() for end in ("\r\n", "\r")),
        TEXT.upper().replace("KÖNIGSBERG", "Königsberg").encode(),
        TEXT.replace("major-river", " Major River").replace('"width": 2', '"width": "2 in"').encode(),
        TEXT.replace('"width": 2', '"width": 2, "Width": null').encode(),
    ],
    ids=range(9),
)
def test_the_same_map_as_people_save_it(data):
    assert written(read_tabletop(data)) == written(read_tabletop(geojson(*FEATURES)))


def test_multi_geometries_and_holes():
    rings = [[(0, 0), (9, 0), (9, 9), (0, 9)], [(1, 1), (2, 1), (2, 2), (1, 2)]]
    lines = feature("road", "MultiLineString", [[(0, 0), (1, 1)], [(2, 2), (3, 3)]])
    table = read_tabletop(geojson(lines, feature("woods", "MultiPolygon", [rings])))
    assert (len(table.roads), table.terrain[0].shape.area) == (2, 80)


@pytest.mark.parametrize(
    ("data", "complaint"),
    [
        (b"", "not valid JSON (there is nothing in it)"),
        (b'{\n"a": 1,\n}', "take out the comma"),
        ("{\n“type”: 1}".encode(), "line 2, column 1: not valid JSON (text goes in straight double quotes"),
        (b"[" * 100_000, "too deeply nested"),
        (b"\x89PNG\r\n\x1a\n\0\0", "not a text file"),
        (b'{"type": "Feature"}', "must be a GeoJSON FeatureCollection"),
        (b'{"type": "FeatureCollection", "features": []}', 'needs "bbox"'),
        (geojson(size=(0, 5)), "bbox: must be [0, 0, width, height]"),
        (geojson(HIGHWAY, road((1, 1))), "feature 2: road: needs at least 2 points"),
        (geojson(road((1, 1), (float("nan"), 2))), "feature 1: road: nan is not a usable number"),
        (geojson(patch("road", 0, 0, 1, 1)), "feature 1: road: must be a line, not a Polygon"),
        (geojson(patch("sand", 0, 0, 1, 1)), "feature 1: sand: not a kind that Nappy knows"),
        (geojson(river(4, width=-1)), "feature 1: major-river: width: must be above 0"),
        (geojson(river(4, width=1, Width=2)), "feature 1: 'width' is given twice"),
        (TEXT.replace('"width": 2', '"width": 2, "width": 3').encode(), "'width' is given twice, as 2 and 3"),
    ],
    ids=range(15),
)
def test_a_mistake_is_named_with_its_place(data, complaint):
    assert complaint in refusal(data)


def test_the_limit_of_the_table():
    assert read_tabletop(geojson(size=(500, 300))).width == 500
    assert "150,500 square inches is past the limit of 150,000" in refusal(geojson(size=(500, 301)))


def test_the_limit_of_features_is_met_before_parsing():
    places = [place("", 1, 1)] * 20_000
    assert len(read_tabletop(geojson(*places)).places) == 20_000
    assert "past the limit of 20,000 features" in refusal(geojson(*places, HIGHWAY)[:-2])


def test_the_limit_of_points_is_met_before_parsing():
    assert "past the limit of 2,000,000 points" in refusal(b"[" + b"[1,2]," * 2_100_000)


def test_points_are_counted_exactly_across_features(monkeypatch):
    monkeypatch.setattr(reader, "MOST_POINTS", 3)
    assert read_tabletop(geojson(HIGHWAY, place("A", 1, 1))).places
    assert "feature 2: town: the map is past the limit of 3 points" in refusal(
        geojson(HIGHWAY, feature("town", "MultiPoint", [(1, 1), (2, 2)]))
    )


def slots(value):
    for key in range(len(value)) if isinstance(value, list) else value if isinstance(value, dict) else ():
        yield value, key
        yield from slots(value[key])


@fuzz(60)
@given(
    st.integers(0, 200), st.sampled_from([None, True, -1, 0, 1e308, 10**400, "", "x", [], [[]], {}, [1, 1]])
)
def test_any_value_anywhere_gives_a_map_or_a_complaint(slot, value):
    document = json.loads(TEXT) | {
        "tables": [{"name": "A", "bbox": [0, 0, 9, 9]}],
        "edges": {"French": "north"},
    }
    places = list(slots(document))
    holder, key = places[slot % len(places)]
    holder[key] = value
    assert accepted(read_tabletop, json.dumps(document).encode()).width >= 1
