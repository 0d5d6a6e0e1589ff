from dataclasses import replace

import pytest
from shapely import box

from nappy.areas.area_map import Area, AreaMap
from nappy.areas.borders import linked, links_of, shared_borders
from nappy.areas.hexes import HexGrid
from nappy.areas.tiling import cells_within, hex_areas

KENT = Area("Kent", box(0, 0, 100, 100))
FAR = Area("Far", box(900, 900, 1000, 1000))


def pairs(links):
    return set(map(frozenset, links))


@pytest.mark.parametrize(
    ("shape", "borders"),
    [
        pytest.param(box(100, 0, 200, 100), True, id="a whole side"),
        pytest.param(box(100, 85, 200, 185), True, id="part of a side"),
        pytest.param(box(101, 0, 200, 100), True, id="traced a pixel short"),
        pytest.param(box(98, 0, 200, 100), True, id="traced a little over"),
        pytest.param(box(40, 40, 44, 44), True, id="a port inside it"),
        pytest.param(box(-50, -50, 150, 150), True, id="a sea that covers it"),
        pytest.param(box(-50, -50, 150, 150) - KENT.shape, True, id="a sea with a hole for it"),
        pytest.param(box(100, 100, 200, 200), False, id="only a corner"),
        pytest.param(box(110, 0, 200, 100), False, id="across a strait"),
    ],
)
def test_what_counts_as_a_border(shape, borders):
    assert shared_borders([KENT, Area("Other", shape), FAR]) == [("Kent", "Other")] * borders


def test_the_shapes_of_hexes_give_the_same_links_as_their_grid():
    grid = HexGrid((13.7, -8.2), (39.1, 3.3), (-5.9, 47.6))
    areas = hex_areas(grid, cells_within(grid, (0, 0, 400, 300)))
    links, one = pairs(links_of(areas)), areas[20].name
    assert pairs(shared_borders(areas)) == links
    assert pairs(shared_borders(areas, of=[one])) == {link for link in links if one in link}


def test_nothing_borders_nothing():
    assert shared_borders([]) == shared_borders([KENT]) == shared_borders([KENT, FAR], of=[]) == []


def test_links_run_both_ways_once_and_replace_the_old():
    areas = [replace(KENT, neighbours=("Far",)), FAR, Area("Essex", box(0, 100, 9, 109))]
    made = linked(areas, [("Essex", "Kent"), ("Essex", "Kent"), ("Far", "Far")])
    assert [area.neighbours for area in made] == [("Essex",), (), ("Kent",)]


def test_areas_are_found_by_place_by_name_and_by_steps():
    dover = Area("0412", box(90, 0, 100, 10), place="Dover–Priory")
    area_map = AreaMap(1000, 1000, linked([KENT, dover, FAR], [("Kent", "0412")]))
    assert [area_map.area_at(at) for at in ((95, 5), (50, 50), (500, 500))] == [
        area_map["0412"],
        area_map["Kent"],
        None,
    ]
    assert {area_map.called(words).name for words in ("0412", " dover-PRIORY", dover.title)} == {"0412"}
    assert [area_map.distance("Kent", end) for end in ("Kent", "0412", "Far")] == [0, 1, None]
    assert area_map.within("Kent", 5) == {"Kent", "0412"} and area_map.called("Wessex") is None
