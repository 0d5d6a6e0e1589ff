"""Nothing may mislead about where a piece, a name or a sign is."""

from dataclasses import replace

import numpy as np
import pytest
from shapely import Point, box

from nappy import catalog
from nappy.area_game.scene import scene as scene_of
from nappy.areas.area_map import Area, AreaMap
from nappy.draw.areas.colours import fills_of
from nappy.draw.areas.ground import paint_ground
from nappy.draw.areas.key import KeyCard, entries
from nappy.draw.areas.map_arrays import arrays_of
from nappy.draw.areas.nameplates import Nameplate
from nappy.draw.areas.names import AreaLabels, spots_within
from nappy.draw.areas.signs import emblem_signs, text_signs
from nappy.draw.areas.stacks import lay_out, stacks_of
from nappy.draw.common.room import box_about, overlap
from nappy.draw.common.view import View
from nappy.engine.area_scene import AreaScene, Counter, Light, Sign
from tests.area_games import given, order
from tests.made_up_maps import hexes

SQUARES = AreaMap(
    240, 240, tuple(Area(f"{x} {y}", box(x, y, x + 80, y + 80)) for x in (0, 80, 160) for y in (0, 80, 160))
)


def opening(id, *counters, **changes):
    scene = replace(scene_of(catalog.new_game(id, seed=1).position), counters=counters, **changes)
    return scene, View.fitting((0, 0, scene.area_map.width, scene.area_map.height), 750, 556, 6)


def by_commander(area, *commanders, side="Union"):
    return tuple(Counter((n,), area, side, "corps", "1", name) for n, name in enumerate(commanders))


def on_map(pixels, scale):
    left, top, right, bottom = (edge / scale for edge in pixels)
    return box(left, -bottom, right, -top)


def lettered(scene, view):
    """The room that each name takes on the map."""
    names = AreaLabels(scene.area_map, view.scale, stacks_of(scene, view.scale).boxes, [])
    names.set(view)
    plates = ((stamp, at) for stamp, *at in names.stamps if isinstance(stamp, Nameplate))
    return {" ".join(p.lines): on_map(box_about(at, p.reach()), view.scale) for p, at in plates}


def foreign_share(shape, area_map, own):
    land = (area.shape for area in area_map.areas if not area.is_sea and area.name != own)
    return sum(shape.intersection(other).area for other in land) / shape.area


@pytest.mark.parametrize("size", [(716, 556), (900, 640), (1250, 860)])
def test_a_towns_name_stands_by_its_own_sign(size):
    scene = scene_of(given(catalog.new_game("civil-war", seed=1), order("historical-set-up")).position)
    view = View.fitting((0, 0, scene.area_map.width, scene.area_map.height), *size, 6)
    signs = {
        area.name: Point(area.centre) for area in scene.area_map.areas if area.terrain in ("port", "city")
    }
    names = lettered(scene, view)
    assert {"Richmond", "New Orleans"} < signs.keys()
    for town, sign in signs.items():
        assert min(signs, key=lambda other: names[town].distance(signs[other])) == town
        assert names[town].distance(sign) * view.scale < 20


@pytest.mark.parametrize("area", ["United Kingdom", "Liverpool Convoy", "US Convoy South"])
def test_a_name_crowded_out_by_counters_is_kept_but_not_on_other_land(area):
    symbols = ("fighter", "armour", "artillery")
    scene, view = opening("neutrality", *(Counter((n,), area, "Britain", s) for n, s in enumerate(symbols)))
    assert foreign_share(lettered(scene, view)[area], scene.area_map, area) < 0.1


def test_the_names_of_seas_keep_to_the_water():
    scene, view = opening("neutrality")
    names = lettered(scene, view)
    seas = [area.name for area in scene.area_map.areas if area.is_sea and area.name in names]
    assert len(seas) > 20
    assert [sea for sea in seas if foreign_share(names[sea], scene.area_map, sea) > 0.1] == []


def test_a_capital_hemmed_in_by_counters_keeps_its_name():
    area_map = opening("mason-dixon")[0].area_map
    ring = sorted(area_map.called("Washington").neighbours)[1:]
    scene, view = opening("mason-dixon", *(Counter((n,), at, "USA", "fort") for n, at in enumerate(ring)))
    assert "Washington" in lettered(scene, view)


def test_a_region_is_named_only_where_its_hexes_hold_the_name():
    row = np.array([(x, 0) for x in range(0, 100, 20)])
    assert next(spots_within(row, 20, (45, 6))) == (40, 0)
    assert list(spots_within(row[:, ::-1], 20, (45, 6))) == []


def test_a_garrison_stands_off_its_neighbours_land_on_a_leader():
    scene, view = opening("civil-war", *by_commander("Richmond", "Lee", "Jackson", "Longstreet"))
    stacks = stacks_of(scene, view.scale)
    [stack], [leader] = stacks.boxes.values(), stacks.leaders
    assert foreign_share(on_map(stack, view.scale), scene.area_map, "Richmond") < 0.2
    assert scene.area_map["Richmond"].shape.contains(
        Point(leader.start[0] / view.scale, -leader.start[1] / view.scale)
    )


def test_a_stack_stands_in_a_column_in_a_narrow_state():
    scene, view = opening("civil-war", *by_commander("Mississippi", "Buell", "Grant", "Sherman"))
    for spot in lay_out(scene, view):
        assert scene.area_map.area_at(view.to_table(spot.rect.center())).name == "Mississippi"


def test_each_commander_in_a_crowded_area_has_a_counter_that_names_him():
    names = ("Burnside", "Hooker", "Jackson", "Lee", "Longstreet", "Meade", "Pope", "Stuart")
    scene = AreaScene(SQUARES, counters=by_commander("80 80", *names, *names))
    faces = [spot.counter.face for spot in lay_out(scene, View(1, 0, 240, 240, 240))]
    assert faces == ["Burn", "Hook", "Jack", "Lee", "Long", "Mead", "Pope", "Stua"]


def test_a_commander_with_room_has_his_whole_name(isle):
    scene = AreaScene(isle, counters=by_commander("Westmark", "Stonewall Jackson"))
    assert [label.words.text for label in stacks_of(scene, 0.4).commanders] == ["Stonewall Jackson"]


@pytest.mark.parametrize("scale", [0.3, 1, 3])
@pytest.mark.parametrize("area_map", [SQUARES, hexes(4, 3)], ids=["areas", "hexes"])
def test_an_emblem_is_on_the_middle_of_its_area_or_on_its_stack(area_map, scale):
    counters = tuple(Counter((n,), area.name, "Red", "corps") for n, area in enumerate(area_map.areas[::2]))
    scene = AreaScene(
        area_map, counters=counters, signs=tuple(Sign(a.name, "", "battle") for a in area_map.areas)
    )
    stacks = stacks_of(scene, scale).boxes
    for index, (area, sign) in enumerate(zip(area_map.areas, emblem_signs(scene, scale), strict=True)):
        middle = on_map(sign.box, scale).centroid
        on_stack = index in stacks and on_map(stacks[index], scale).contains(middle)
        assert on_stack or middle.distance(Point(area.centre)) < 1e-6


def test_words_that_do_not_fit_their_area_are_on_a_leader(isle):
    scene = AreaScene(isle, signs=(Sign("Harbour", "Undefended", "warning"), Sign("Westmark", "3 steps")))
    led, at_home = text_signs(scene, 1, stacks_of(scene, 1).room)
    assert led.leader.start == pytest.approx((700, -300), abs=1)
    assert not overlap(led.box, (695, -305, 705, -295))
    assert (at_home.leader, isle["Westmark"].shape.contains(on_map(at_home.box, 1))) == (None, True)


def test_the_key_calls_a_light_by_its_caption(isle):
    lights = Light(frozenset({"Eastmark"}), "warning", "Contested"), Light(frozenset({"Westmark"}), "target")
    listed = entries(AreaScene(isle, lights=lights))
    unlit = entries(AreaScene(isle))
    assert [entry.text for entry in listed if entry not in unlit] == ["Contested", "Target"]


def test_the_key_leaves_the_map_clear_where_there_is_room_beside_it(greys):
    scene, view = opening("neutrality")
    keyed = greys(lambda painter, *shown: KeyCard().paint(painter, *shown, None), scene, view)
    rows = np.flatnonzero(np.ptp(keyed, axis=1))
    assert rows.min() > view.pixel((0, 0))[1]


def test_a_border_runs_only_between_the_lands_of_different_sides(isle):
    def stretches(control):
        return [tuple(b) for line in fills_of(AreaScene(isle, control=control)).borders for b in line.bounds]

    assert any(west == east == 400 and north == 500 for west, _, east, north in stretches({}))
    assert all(north < 160 for *_, north in stretches({"Eastmark": "Blue"}))


def test_a_long_inland_side_between_two_seas_is_no_shore():
    seas = (Area(name, box(0, y, 900, y + 100), terrain="sea") for name, y in (("South", 0), ("North", 500)))
    shores = arrays_of(AreaMap(900, 600, (Area("Land", box(100, 100, 400, 500)), *seas))).shores
    assert not any(shore.intersects(box(0, 150, 900, 450)) for shore in shores.shapes)


def test_the_land_of_four_sides_differs_in_grey(greys):
    scene, view = opening("neutrality")
    grey = greys(paint_ground, scene, view)
    lands = (
        scene.area_map[name].centre for name in ("Germany", "Russia", "Canada", "United States", "Spain")
    )
    shades = sorted(grey[round(y), round(x)] for x, y in map(view.pixel, lands))
    assert np.diff(shades).min() >= 12
