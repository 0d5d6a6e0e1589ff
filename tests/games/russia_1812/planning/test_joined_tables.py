"""Plans from sources, for any side, and across the links between tables."""

import pytest

from nappy import catalog
from tests.games.lines.roads_home import TWO_TABLES, campaign, corps, link, source
from tests.games.russia_1812.planning.plans import (
    assert_holds,
    assert_keeps_its_promise,
    ghosts,
    plan_of,
    planned,
    review_of,
    train,
)
from tests.tables import HIGHWAY, enemy, get, give, piece, road

BARRELS = "9 barrels"
ROADS = road((0, 36), (60, 36)), road((84, 20), (144, 20))


def joined(*pieces, length, turns):
    way = link((60, 36), (84, 20), name="Vilna road", length=length, turns=turns)
    return campaign(*pieces, features=(*ROADS, way), tables=TWO_TABLES, stock=BARRELS)


def test_a_side_with_only_a_source_plans_from_it_and_reloads_there():
    features = HIGHWAY, source("Stores", 40, side="Saxon", range=18)
    game = campaign(train("Train", 30, side="Saxon", load=""), features=features, edges={}, stock=BARRELS)
    game = planned(game, (94, 36))
    assert ghosts(game, "Saxon") == [("barrel", 54, 36), ("barrel", 74, 36)]
    assert review_of(game, "Saxon").marches[0].startswith('Train: load 2 barrels at 40.0" E')
    assert_holds(game, "Saxon")


def test_each_destination_is_fed_from_the_edge_or_the_source_that_suits_it():
    features = HIGHWAY, source("Stores", 140, range=12)
    game = planned(campaign(corps(5), features=features, stock=BARRELS), (44, 36), (112, 36))
    assert ghosts(game) == [("barrel", 28, 36), ("barrel", 132, 36)]
    assert_holds(game)


def test_two_chains_may_start_at_one_source_but_none_at_a_source_that_the_enemy_holds():
    table = {"features": (HIGHWAY, source("Stores", 40)), "edges": {}, "stock": BARRELS}
    game = planned(campaign(corps(5), **table), (76, 36), redundant=True)
    assert (len(ghosts(game)), review_of(game).warnings[:-1]) == (2, ())
    assert_holds(game)
    game = planned(campaign(corps(5), enemy("Platov", 40), **table), (76, 36))
    assert review_of(game).headline.startswith("No line of supply can reach")


@pytest.mark.parametrize(
    ("length", "turns", "turn"), [(0, 0, 7), (5, 0, 8), (20, 0, 8), (0, 1, 7), (6, 2, 8)]
)
def test_a_chain_crosses_a_link_and_its_train_keeps_the_promised_turn(length, turns, turn):
    game = planned(joined(train("Train", 0), length=length, turns=turns), (130, 20))
    assert all(game.position.board.tabletop.floor.holds(ghost.at) for ghost in plan_of(game).ghosts)
    assert_holds(game)
    assert assert_keeps_its_promise(game) == [turn]


def test_a_train_in_transit_keeps_its_jobs_and_its_turns():
    def drops(game):
        return [
            (stop.ghost, stop.carrier.name, stop.turn)
            for stop in review_of(game).schedule.stops
            if stop.ghost
        ]

    pieces = train("Van", 55, load="1 barrel"), train("Rear", 30)
    game = planned(joined(*pieces, length=6, turns=2), (114, 20))
    promised = drops(game)
    assert "Van: leave by the Vilna road, and on turn 3 arrive at East: " in review_of(game).marches[0]
    game = give(game, "follow-plan")
    for _ in range(2):
        assert get(game, "Van").in_transit
        assert drops(game) == [drop for drop in promised if drop[0] not in review_of(game).done]
        game = give(give(game, "next-turn"), "follow-plan")
    assert get(game, "Van").on_table


def test_the_warning_of_outrunning_supply_counts_the_turns_between_tables():
    def warnings(turns):
        return review_of(
            planned(joined(train("Train", 0), corps(58), length=0, turns=turns), (100, 20))
        ).warnings

    assert warnings(1)[0].endswith("on turn 3, ahead of its supply on turn 5.")
    assert warnings(3) == ()


@pytest.mark.slow
def test_the_french_plan_their_way_to_brussels():
    game = planned(catalog.new_game("belgium-1815", seed=1), "Waterloo", side="French")
    assert len({game.position.board.tabletop.section_at(ghost.at) for ghost in plan_of(game).ghosts}) > 1
    assert_holds(game)


@pytest.mark.parametrize(
    ("short", "long", "orders", "turn"),
    [
        ((0, 4), (2, 1), "Train: leave by the Long road, and on turn 2 arrive at ", 2),
        ((0, 4), (2, 0), "Train: take the Long road, and ", 2),
        ((0, 1), (2, 4), "Train: leave by the Short road, and on turn 2 arrive at ", 2),
    ],
)
def test_a_train_takes_the_link_that_gets_it_there_soonest(short, long, orders, turn):
    ways = (
        link((60, 36), (84, 20), name="Short road", length=short[0], turns=short[1]),
        link((60, 38), (84, 21), name="Long road", length=long[0], turns=long[1]),
    )
    pieces = train("Train", 58), piece("Hay", "haystack", 30), piece("Barrel", "barrel", 54)
    game = planned(campaign(*pieces, features=(*ROADS, *ways), tables=TWO_TABLES, stock=BARRELS), (112, 20))
    assert review_of(game).marches[0].startswith(orders)
    assert assert_keeps_its_promise(game) == [turn]
