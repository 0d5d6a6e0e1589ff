import math

import pytest

from tests.games.russia_1812.planning.plans import (
    assert_holds,
    ghosts,
    kinds,
    plan_of,
    planned,
    review_of,
    small_game,
    train,
)
from tests.tables import HIGHWAY, enemy, game_of, give, patch, piece, river, road


def on_the_road(kind, *xs):
    return [(kind, x, 36) for x in xs]


@pytest.mark.slow
def test_four_barrels_reach_132():
    game = planned(game_of(), (132, 36), margin=0)
    assert ghosts(game) == on_the_road("barrel", 36, 60, 84, 108)
    assert_holds(game)

    game = planned(game_of(stock="8 urns"), (132, 36), margin=0)
    assert ghosts(game) == on_the_road("urn", 36, 48, 60, 72, 84, 96, 108, 120)
    assert_holds(game)

    game = planned(game_of(stock="3 barrels"), (132, 36), margin=0)
    assert ghosts(game) == on_the_road("barrel", 36, 60, 84)
    assert review_of(game).destinations[0].slack == '24.0" short'
    assert review_of(game).headline == '3 barrels fall 24.0" short of 132.0" E, 36.0" N'
    assert review_of(game).warnings[:2] == (
        "The stock will not do: it lacks 1 barrel.",
        'Supply gets as far as 108.0" E, 36.0" N.',
    )


@pytest.mark.parametrize(
    ("x", "margin", "load"),
    [
        (35, 1, []),
        (35.5, 1, ["urn"]),
        (46, 1, ["urn"]),
        (46.1, 1, ["barrel"]),
        (69, 1, ["barrel", "urn"]),
        (127, 1, ["barrel"] * 4),
        (130.5, 0.3, ["barrel"] * 4),
        (130.6, 0.3, ["barrel"] * 4 + ["urn"]),
    ],
)
def test_the_load_is_the_smallest_that_keeps_the_margin(x, margin, load):
    game = planned(game_of(), (x, 36), margin=margin)
    assert kinds(game) == load
    assert_holds(game)


@pytest.mark.slow
def test_it_is_exact_off_the_road_too():
    # The line leaves the road at 60 degrees, so 20 inches off it adds 20 x sqrt(3).
    limit = 108 - 20 * math.sqrt(3)
    assert kinds(planned(game_of(), (limit - 0.01, 56), margin=0)) == ["barrel"] * 3
    assert kinds(planned(game_of(), (limit + 0.05, 56), margin=0)) == ["barrel"] * 3 + ["urn"]


@pytest.mark.slow
def test_the_stock_is_what_is_carried_and_what_is_left_at_the_edge():
    pieces = train("Train", 0, load="1 cauldron"), piece("Morand", "infantry", 30, load="1 urn")
    game = give(game_of(*pieces, stock="1 barrel"), "reload", piece="Train")
    assert kinds(planned(game, (96, 36), margin=0)) == ["barrel", "cauldron", "urn"]
    assert plan_of(planned(game, (97, 36), margin=0)).missing == ("urn",)
    assert plan_of(planned(give(game, "lose", piece="Train"), (96, 36), margin=0)).missing == ("barrel",) * 2


def test_it_builds_on_linked_depots():
    game = planned(game_of(piece("Kovno", "haystack", 36)), (96, 36), margin=0)
    assert ghosts(game) == on_the_road("barrel", 72)


def test_one_urn_relinks_a_cut_off_chain():
    depots = piece("A", "barrel", 46), piece("B", "haystack", 70), piece("C", "barrel", 106)
    game = planned(game_of(*depots), (129, 36))
    assert kinds(game) == ["urn"]
    assert_holds(game)


def test_a_cut_off_haystack_off_the_road_is_worth_the_detour():
    game = planned(game_of(piece("Hay", "haystack", 54, 38)), (85, 36))
    assert kinds(game) == ["barrel"]
    assert_holds(game)


def test_destinations_share_a_depot_at_the_fork():
    game = planned(game_of(), (80, 25), (80, 47))
    assert kinds(game) == ["barrel"] * 3
    assert_holds(game)


def test_a_long_column_is_supplied_by_one_chain():
    corps = [piece(f"Unit {x}", "infantry", x, 37, formation="I Corps") for x in range(30, 101, 10)]
    game = planned(game_of(*corps), formation="i corps")
    assert kinds(game) == ["barrel"] * 3
    assert [aim.name for aim in plan_of(game).destinations] == [unit["name"] for unit in corps]
    assert_holds(game)


@pytest.mark.slow
def test_more_destinations_than_are_planned_together():
    game = planned(
        game_of(stock="9 barrels, 8 urns"), *((24, y) for y in (0, 12, 60, 72)), (70, 20), (70, 52)
    )
    assert_holds(game)


def test_a_short_stock_supplies_what_it_can_and_pushes_on():
    game = planned(game_of(stock="1 barrel, 1 urn"), (22, 2), (140, 36))
    near, far = review_of(game).destinations
    assert near.ok
    assert far.slack == '81.0" short'


@pytest.mark.slow
def test_a_wagon_cannot_leave_a_depot_in_a_wood():
    wood = patch("woods", 16, -1, 20, 73)
    game = game_of(train("Train", 0), roads=(), features=[wood])
    assert kinds(planned(game, (23, 36), margin=0)) == ["barrel"]
    assert_holds(planned(game, (23, 36), margin=0))

    game = planned(game, (30, 36))
    assert not ghosts(game)
    assert review_of(game).warnings[0].startswith("No chain on ground that a wagon can reach")


@pytest.mark.slow
def test_it_goes_round_by_the_road_when_wagons_cannot_follow_the_cheapest_line():
    roads = [road((0, 10), (40, 10), (40, 50), (44, 50), (44, 10), (100, 10))]
    game = game_of(train("Train", 0, 10), roads=roads, features=[river(42, "minor-river")])
    assert_holds(planned(game, (100, 10)))


def test_depots_keep_clear_of_the_enemy():
    game = planned(game_of(enemy("Platov", 60), enemy("Garrison", 99.5)), (99, 36))
    assert kinds(game) == ["barrel"] * 3
    assert_holds(game)


def test_a_broken_bridge_and_then_a_pontoon():
    pontoons = piece("Pontoons", "bridging-train", 39, 42)
    game = give(game_of(train("Train", 0), pontoons, features=[river(40)]), "destroy-bridge", bridge=(40, 36))
    assert review_of(planned(game, (80, 36))).headline == 'No line of supply can reach 80.0" E, 36.0" N'
    game = planned(give(game, "set-up", piece="Pontoons"), (80, 36))
    assert kinds(game) == ["barrel"] * 3
    assert_holds(game)


@pytest.mark.parametrize(
    ("options", "load"),
    [
        ({"ranges_touch": True}, ["barrel", "urn"]),
        ({"edge_range": "unlimited"}, []),
        ({"edge_range": 12}, ["barrel"] * 4),
        ({"edge_from": 46}, ["barrel"] * 4),
    ],
)
def test_it_honours_the_options(options, load):
    game = planned(game_of(**options), (100, 36))
    assert kinds(game) == load
    assert_holds(game)


def test_it_honours_the_prices():
    features = [patch("woods", 40, 38, 60, 50)]
    assert kinds(planned(game_of(features=features), (50, 43))) == ["barrel", "barrel"]
    assert kinds(planned(game_of(features=features, woods=2), (50, 43))) == ["barrel", "urn"]


def test_the_russians_plan_from_the_east():
    game = game_of(train("Park", 144, side="Russian"), russians_trace=True)
    game = planned(game, (60, 36), side="russia", margin=0)
    assert ghosts(game, "Russian") == on_the_road("barrel", 108, 84)
    assert_holds(game, "Russian")


def test_a_redundant_plan_survives_any_one_loss():
    game = planned(game_of(stock="3 barrels, 8 urns"), (84, 36), margin=0, redundant=True)
    assert kinds(game) == ["barrel"] * 3 + ["urn"] * 2
    assert_holds(game)


def test_a_redundant_plan_doubles_the_depots_already_down():
    depots = piece("A", "barrel", 36), piece("B", "barrel", 60)
    game = planned(game_of(*depots), (84, 36), margin=0, redundant=True)
    assert ghosts(game) == on_the_road("barrel", 36, 60)
    assert not review_of(game).done
    assert_holds(game)


def test_a_chain_that_is_already_redundant_needs_nothing():
    depots = [piece(f"At {x}", "barrel", x) for x in (24, 35, 46, 57, 68, 79)]
    game = planned(game_of(*depots), (90, 36), redundant=True)
    assert not ghosts(game)
    assert_holds(game)


def test_without_stock_for_two_chains_it_lays_one_and_says_so():
    game = planned(game_of(stock="2 barrels"), (84, 36), margin=0, redundant=True)
    assert ghosts(game) == on_the_road("barrel", 36, 60)
    assert review_of(game).warnings[:2] == (
        "The stock will not do: it lacks 2 barrels.",
        '84.0" E, 36.0" N would be cut off by the loss of Planned barrel 1 or Planned barrel 2.',
    )


@pytest.mark.parametrize(("seed", "touch"), [(0, False), (1, False), (2, True), (3, True)])
def test_redundant_plans_hold_on_random_tables(seed, touch):
    game, spots = small_game(seed, stock="9 barrels, 1 urn", ranges_touch=touch)
    assert_holds(planned(game, *spots[:2], redundant=True))


@pytest.mark.slow
def test_a_fork_in_the_road():
    game = game_of(roads=(HIGHWAY, road((70, 36), (70, 72))))
    game = planned(game, (93, 36), (70, 59))
    assert ghosts(game)[-1] == ("barrel", 70, 36)
    assert_holds(game)
