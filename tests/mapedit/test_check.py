from dataclasses import replace

import pytest
from shapely import LineString, box

from nappy.formats.maps.files import load_board
from nappy.mapedit.table.check import check
from nappy.mapedit.table.edits import added
from nappy.shipped import MAPS
from nappy.table.tabletop import Place, River, Road, Section, Tabletop, Terrain


def road(*points):
    return Road(LineString(points))


def river(*points, name=""):
    return River("major-river", LineString(points), 1, name)


HIGHWAY = road((0, 10), (72, 10))
DVINA = river((30, 0), (30, 48), name="Dvina")


def table(*features):
    return added(Tabletop(72, 48), *features)


@pytest.mark.parametrize("path", sorted(MAPS.glob("russia-1812/*.geojson")), ids=lambda path: path.stem)
def test_it_is_quiet_on_the_shipped_maps(path):
    assert [finding.words for finding in check(load_board(path).tabletop)] == []


@pytest.mark.parametrize(
    "features",
    [
        (),
        (HIGHWAY, DVINA, Place("Drissa", "town", (31, 10))),
        (HIGHWAY, road((20, 30), (20, 9.7))),
        (HIGHWAY, road((20, 10), (20, 10.5))),
        (HIGHWAY, road((20, 30), (20, 10.005))),
        (DVINA, road((10, 20), (29.3, 20)), road((30.7, 20), (50, 20))),
        (DVINA, river((10, 20), (29.2, 20))),
        (river((10, 20), (30, 20)), Terrain("lake", box(29, 15, 40, 25))),
    ],
    ids=["empty", "bridge", "overshoot", "spur", "a hair", "two banks", "mouth", "lake"],
)
def test_it_is_quiet_on_what_measures_as_it_looks(features):
    assert check(table(*features)) == []


@pytest.mark.parametrize(
    ("features", "words", "remedy"),
    [
        ((HIGHWAY, road((20, 30), (20, 10.3))), 'A road stops 0.30" short of another road.', "Join"),
        ((road((0, 10), (20, 10)), road((20.02, 10), (72, 10))), '0.02" short of another road', "Join"),
        ((road((0.4, 10), (20, 10)),), "short of the edge", "Join"),
        ((HIGHWAY, Place("Minsk", "city", (20, 10.6))), "No road reaches Minsk.", "Move it"),
        ((HIGHWAY, Place("", "village", (20, 20))), "No road reaches a village.", "Lay a road"),
        ((DVINA, road((0, 10), (9, 10)), Place("Riga", "city", (40, 10))), "No road reaches Riga.", ""),
        ((river((30, 0.8), (30, 48)),), '0.30" short of the edge', "Join"),
        ((DVINA, river((10, 20), (28.6, 20))), '0.40" short of Dvina', "Join"),
        ((river((0, 20), (28, 20)), Terrain("lake", box(29, 15, 40, 25))), "short of a lake", "Join"),
        ((DVINA, road((20, 5), (29.9, 10), (30.1, 20), (40, 25))), "runs along in Dvina", ""),
        ((DVINA, road((20, 5), (29.8, 10), (20, 15))), "comes out on the same bank", ""),
        ((DVINA, road((20, 5), (31, 10), (20, 15))), "crosses back", ""),
        ((DVINA, road((20, 10), (30.1, 10))), "ends in the water of Dvina", "Cut it back"),
        ((DVINA, road((20, 10), (30.7, 10))), "bridge to nowhere", "Cut it back"),
        ((DVINA, HIGHWAY, road((20, 20), (30, 10))), "meet in the water", ""),
        ((HIGHWAY, Terrain("lake", box(20, 5, 30, 15))), "runs through a lake", ""),
        ((Terrain("woods", box(80, 5, 90, 15)),), "A patch of woods lies off", "Delete"),
        ((HIGHWAY, Place("Orsha", "town", (5, 10)), Place("ORSHA", "town", (9, 10))), "Two places", ""),
        ((Section("A", (0, 0, 40, 48)), Section("B", (36, 0, 72, 48))), "A and B overlap", ""),
    ],
)
def test_each_slip_is_told_once_and_its_remedy_works(features, words, remedy):
    (finding,) = check(table(*features))
    assert words in finding.words
    assert finding.remedy == remedy
    if remedy:
        assert check(finding.mend()) == []


def test_gaps_are_given_in_centimetres_and_names_stay_as_typed():
    named = replace(road((20, 30), (20, 11)), name="{old} <b>road")
    assert check(table(HIGHWAY, named), metric=True)[0].words.startswith("{old} <b>road stops 2.54 cm")
