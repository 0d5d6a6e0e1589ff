from dataclasses import replace
from itertools import combinations

import pytest
from shapely import box

from nappy.areas.area_map import Area, AreaMap
from nappy.draw.areas.stacks import lay_out, stacks_of
from nappy.draw.common.view import View
from nappy.engine.area_scene import AreaScene, Counter
from tests.made_up_maps import garrisoned, hexes, provinces

VIEW = View(1, 0, 600, 900, 600)


def corps(area, count, side="Red", first=0, **more):
    return tuple(Counter((first + n,), area, side, "corps", str(n), **more) for n in range(count))


def whole(area_map, scale):
    return View(
        scale,
        -60 / scale,
        area_map.height + 60 / scale,
        area_map.width * scale + 120,
        area_map.height * scale + 120,
    )


@pytest.mark.parametrize("area_map", [provinces(40, 30), hexes(12, 10)], ids=["areas", "hexes"])
@pytest.mark.parametrize("scale", [0.1, 0.4, 1, 3])
def test_every_piece_is_shown_once_at_any_zoom(area_map, scale):
    scene = garrisoned(area_map, 60)
    placed = lay_out(scene, whole(area_map, scale))
    assert sorted(piece for spot in placed for piece in spot.counter.ids) == list(range(60))
    for spot in placed:
        assert {(scene.counters[n].area, scene.counters[n].side) for n in spot.counter.ids} == {
            (spot.counter.area, spot.counter.side)
        }


@pytest.mark.parametrize("seed", range(4))
def test_neighbouring_stacks_do_not_cover_each_other(seed):
    area_map = provinces(40, 30, seed)
    placed = lay_out(garrisoned(area_map, 60, seed), whole(area_map, 0.8))
    assert not any(one.rect.intersects(other.rect) for one, other in combinations(placed, 2))


def test_a_stack_with_room_stands_within_its_area_under_its_commanders(isle):
    counters = corps("Eastmark", 2, commander="Lee") + corps("Eastmark", 3, "Blue", 2, commander="Grant")
    scene = AreaScene(isle, ("Blue", "Red"), counters=counters)
    placed = lay_out(scene, VIEW)
    assert [spot.counter.commander for spot in placed] == ["Grant"] * 3 + ["Lee"] * 2
    assert all(VIEW.rect_of(isle["Eastmark"].shape.bounds).contains(spot.rect) for spot in placed)
    assert [label.words.text for label in stacks_of(scene, 1).commanders] == ["Grant", "Lee"]
    assert not stacks_of(scene, 1).leaders


def test_a_stack_spills_from_a_port_on_a_leader(isle):
    scene = AreaScene(isle, counters=corps("Harbour", 4))
    placed = lay_out(scene, VIEW)
    assert len(placed) == 4
    assert not any(spot.rect.contains(VIEW.to_screen((700, 300))) for spot in placed)
    [(start, _)] = stacks_of(scene, 1).leaders
    assert start == pytest.approx((700, -300), abs=1)


def test_a_pile_shows_the_trouble_of_any_in_it(isle):
    first, second = corps("Eastmark", 2)
    counters = replace(first, spent=True), replace(second, cut_off=True, selected=True)
    [pile] = lay_out(AreaScene(isle, counters=counters), whole(isle, 0.05))
    assert pile.counter == replace(first, ids=(0, 1), face="", cut_off=True, selected=True)


def test_stacks_stay_put_as_the_map_is_panned_and_as_they_are_selected(isle):
    scene = AreaScene(isle, counters=corps("Eastmark", 5))
    rects = [spot.rect for spot in lay_out(scene, VIEW)]
    assert [spot.rect.translated(30, -7) for spot in lay_out(scene, VIEW.panned(-30, 7))] == rects
    selected = replace(scene, counters=corps("Eastmark", 5, selected=True))
    assert [spot.rect for spot in lay_out(selected, VIEW)] == rects
    assert lay_out(scene, VIEW.panned(2000, 0)) == []


def test_a_stack_is_piled_at_home_sooner_than_spread_over_its_neighbours():
    areas = tuple(Area(f"{x} {y}", box(x, y, x + 80, y + 80)) for x in (0, 80, 160) for y in (0, 80, 160))
    counters = corps("80 80", 9, commander="Lee") + corps("80 80", 9, "Blue", 9, commander="Grant")
    view = View(1, 0, 240, 240, 240)
    placed = lay_out(AreaScene(AreaMap(240, 240, areas), counters=counters), view)
    assert sorted((spot.counter.commander, len(spot.counter.ids)) for spot in placed) == [
        ("Grant", 9),
        ("Lee", 9),
    ]
    assert all(view.rect_of((80, 80, 160, 160)).contains(spot.rect) for spot in placed)


def test_hundreds_of_stacks_each_stand_on_their_area():
    area_map = provinces(350, 8)
    counters = tuple(Counter((n,), area.name, "Red", "corps") for n, area in enumerate(area_map.areas))
    view = whole(area_map, 0.5)
    placed = lay_out(AreaScene(area_map, counters=counters), view)
    assert len(placed) == 350
    assert all(spot.rect.contains(view.to_screen(area_map[spot.counter.area].centre)) for spot in placed)
