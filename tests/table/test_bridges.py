import math

import pytest
from pytest import approx

from nappy.table.bridges import Pontoon, bridges, span
from tests.table.tables import pathfinder, river, road, table

HIGHWAY = road((0, 36), (72, 36))
NIEMEN = river((40, -5), (40, 53), name="Niemen")
BROOK = river((40, -5), (40, 53), kind="minor-river", width=0.5)
BROKEN = frozenset({"bridge-40.0-36.0"})


def test_a_bridge_is_named_for_its_position():
    (bridge,) = bridges(table(HIGHWAY, NIEMEN))
    assert (bridge.id, bridge.at, bridge.river, bridge.major) == (
        "bridge-40.0-36.0",
        (40, 36),
        "Niemen",
        True,
    )
    assert bridges(table(HIGHWAY)) == bridges(table(NIEMEN)) == ()


def test_each_connected_stretch_is_one_bridge():
    forks = road((30, 10), (40, 10)), road((40, 10), (50, 12)), road((40, 10), (50, 8))
    twice = road((30, 20), (50, 20), (50, 25), (30, 25))
    assert len(bridges(table(NIEMEN, *forks, twice))) == 3


def test_bridges_side_by_side_have_different_ids():
    found = bridges(table(NIEMEN, HIGHWAY, road((0, 36.03), (72, 36.03))))
    assert [bridge.id for bridge in found] == ["bridge-40.0-36.0", "bridge-40.0-36.0-2"]


def test_a_destroyed_bridge_leaves_the_water():
    deep, shallow = pathfinder(HIGHWAY, NIEMEN, broken=BROKEN), pathfinder(HIGHWAY, BROOK, broken=BROKEN)
    assert deep.route((36, 36), (45, 36)) is None
    assert deep.tape([(36, 36), (45, 36)]) is None
    assert (deep.ground_at((40, 36)), deep.passable((40, 36))) == ("major-river", False)
    assert deep.route((36, 36), (39.5, 36)).cost == approx(3.5)
    assert shallow.route((36, 36), (45, 36)).cost == approx(11.5)


def test_a_pontoon_is_crossed_as_open_ground():
    measure = pathfinder(HIGHWAY, NIEMEN, broken=BROKEN, pontoons=(Pontoon((40, 40)),))
    route = measure.route((36, 36), (45, 36))
    assert route.cost == approx(23.856, abs=0.002)
    assert [(leg.inches, leg.cost) for leg in route.legs if leg.ground == "pontoon"] == [approx((1, 2))]
    assert measure.ground_at((40, 40)) == "pontoon"
    assert measure.route((40, 40), (45, 40)).cost == approx(10)
    assert measure.tape([(38, 40), (42, 40)]).cost == approx(8)


def test_an_enemy_bars_a_pontoon():
    measure = pathfinder(NIEMEN, pontoons=(Pontoon((40, 20)),), enemies=((40, 20.9),))
    assert measure.route((36, 20), (45, 20)) is None


@pytest.mark.parametrize("at", [(20, 20), (20.2, 19.9), (20 + 0.5**1.5, 20 - 0.5**1.5)])
def test_a_span_is_the_shortest_line_from_bank_to_bank(at):
    slanting = river((-5, -5), (60, 60))
    assert math.dist(*span(table(slanting), Pontoon(at))) == approx(1)
    assert pathfinder(slanting, pontoons=(Pontoon(at),)).route(at, (10, 30)).cost == approx(
        2 * math.dist(at, (10, 30)), abs=0.01
    )


def test_a_span_does_not_clip_the_outside_of_a_bend():
    assert math.dist(*span(table(river((10, 0), (20, 20), (30, 0))), Pontoon((20, 20.48)))) >= 1


def test_half_a_train_spans_only_a_minor_river():
    half = Pontoon((40, 20), major=False)
    assert span(table(NIEMEN), half) is None
    assert span(table(BROOK), half) == (approx((39.75, 20)), approx((40.25, 20)))
    assert span(table(NIEMEN), Pontoon((30, 20))) is None
