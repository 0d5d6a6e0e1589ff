"""Of all the chains with the smallest load, the planner picks one that a player would."""

import math
import random

import pytest

from nappy import catalog
from nappy.table_game.planning import propose
from tests.games.russia_1812.planning.plans import (
    assert_holds,
    assert_keeps_its_promise,
    ghosts,
    kinds,
    plan_of,
    planned,
    review_of,
    train,
)
from tests.tables import HIGHWAY, enemy, game_of, give, piece, place, road

BARRELS = "9 barrels"


def slack(game):
    return [link.verdict.spare for link in review_of(game).links]


def spots(game):
    return [ghost.at for ghost in plan_of(game).ghosts]


@pytest.mark.parametrize(("x", "barrels", "each"), [(44, 1, 8), (66, 2, 6), (112, 4, 4)])
def test_the_slack_is_spread_evenly_over_as_few_depots(x, barrels, each):
    game = planned(game_of(stock=BARRELS), (x, 36))
    assert kinds(game) == ["barrel"] * barrels
    assert slack(game) == pytest.approx([each] * (barrels + 1), abs=0.01)


def test_so_is_that_of_a_chain_that_goes_on_from_a_depot_or_forks():
    game = planned(game_of(piece("Hay", "haystack", 30), stock=BARRELS), (96, 36))
    assert slack(game) == pytest.approx([6, 6, 6], abs=0.01)
    game = planned(game_of(roads=(HIGHWAY, road((60, 36), (60, 72))), stock=BARRELS), (72, 36), (60, 48))
    assert len(spots(game)) == 2
    assert slack(game) == pytest.approx([4] * 4, abs=0.01)
    assert_holds(game)


def test_a_depot_goes_to_a_town_or_else_a_crossroads_near_its_even_spot():
    def spot(*features):
        return ghosts(planned(game_of(features=features, stock=BARRELS), (44, 36)))[0][1:]

    crossroads = road((29.7, 30), (29.7, 42))
    assert spot(crossroads) == (29.7, 36)
    assert spot(crossroads, place("Evye", 26.2, 36.3)) == (26.2, 36)
    assert spot(place("Far", 34.5, 36)) == (28, 36)


def test_depots_keep_clear_of_an_enemy_who_is_seen_and_take_no_notice_of_one_who_is_not():
    game = game_of(enemy("Platov", 30, 38), stock=BARRELS)
    seen = planned(game, (66, 36))
    assert len(spots(seen)) == 2
    assert min(math.dist(at, (30, 38)) for at in spots(seen)) > 4
    assert_holds(seen)
    unseen = planned(give(game, "set-options", options={"sighting": 6}), (66, 36))
    assert ghosts(unseen) == [("barrel", 30, 36), ("barrel", 48, 36)]


def test_an_enemy_beside_the_only_spot_costs_no_more_depots():
    game = planned(game_of(enemy("Platov", 36, 38), stock=BARRELS), (60, 36), margin=0)
    assert ghosts(game) == [("barrel", 36, 36)]


def test_the_depots_of_two_chains_stand_apart():
    game = planned(game_of(stock=BARRELS), (44, 36), redundant=True)
    assert math.dist(*spots(game)) >= 2.5
    assert_holds(game)


def test_a_depot_goes_only_as_far_as_its_train_gets_in_time_and_the_links_behind_share_the_rest():
    game = planned(game_of(train("Train", 9), stock=BARRELS), (66, 36))
    assert assert_keeps_its_promise(game) == [3]
    assert slack(game) == pytest.approx([7.5, 7.5, 3], abs=0.6)


def test_a_train_with_move_to_spare_spreads_the_slack_in_full():
    game = planned(game_of(train("Train", 1), stock=BARRELS), (66, 36))
    assert assert_keeps_its_promise(game) == [4]
    assert slack(game) == pytest.approx([6, 6, 6], abs=0.01)


def assert_no_later_than_the_tight_chain(monkeypatch, game, *to, **fields):
    spread = planned(game, *to, **fields)
    with monkeypatch.context() as patched:
        patched.setattr(propose, "spread_out", lambda position, side, plan, *_: plan)
        tight = planned(game, *to, **fields)
    assert kinds(spread) == kinds(tight)
    assert spots(spread) != spots(tight)
    for link, soonest in zip(review_of(spread).destinations, review_of(tight).destinations, strict=True):
        assert link.turn <= soonest.turn, link.name
    assert_holds(spread)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(10))
def test_no_destination_is_fed_later_than_by_the_tight_chain(monkeypatch, seed):
    dice = random.Random(seed)
    forks = dice.randint(30, 55), dice.randint(60, 90)
    roads = HIGHWAY, road((forks[0], 36), (forks[0], 72)), road((forks[1], 36), (forks[1], 0))
    towns = [place(f"Town {x}", x, 36) for x in dice.sample(range(20, 110, 5), 4)]
    trains = [train(f"Train {number}", dice.randint(0, 20)) for number in range(dice.randint(1, 2))]
    to = [(dice.randint(70, 120), 36), (forks[0], dice.randint(50, 70)), (forks[1], dice.randint(2, 25))]
    game = game_of(*trains, roads=roads, features=towns, stock=BARRELS)
    assert_no_later_than_the_tight_chain(monkeypatch, game, *dice.sample(to, dice.randint(2, 3)))


@pytest.mark.slow
@pytest.mark.parametrize(("to", "redundant"), [(("Riga", "Polotsk"), False), (("Minsk",), True)])
def test_nor_is_one_in_russia(monkeypatch, to, redundant):
    game = catalog.new_game("russia-1812", seed=1812)
    assert_no_later_than_the_tight_chain(monkeypatch, game, *to, redundant=redundant)
