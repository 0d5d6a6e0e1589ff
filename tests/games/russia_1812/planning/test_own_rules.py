"""Plans with a club's own depots, loads, edges and tables."""

import pytest

from nappy.errors import NappyError
from nappy.table.tabletop import Section
from nappy.table_game.planning.show import march_orders, plan_scene
from tests.games.russia_1812.planning.plans import (
    assert_holds,
    assert_keeps_its_promise,
    ghosts,
    kinds,
    plan_of,
    planned,
    remapped,
    review_of,
    small_game,
    train,
)
from tests.tables import game_of, give, piece, road

MULES = {"name": "Mule Train", "range": 20, "country": 20, "bulk": 4, "symbol": "urn"}
RAILS = {"name": "railhead", "range": 30, "country": 6, "bulk": 3, "symbol": "haystack"}
FORT = {"name": "fort", "range": 50, "country": 10}


def club(*pieces, stock, depots=(MULES, RAILS, FORT), **options):
    return game_of(*pieces, depots=list(depots), stock=stock, **options)


@pytest.mark.slow
def test_a_kind_with_its_own_prices_is_stretched_along_the_road():
    game = planned(club(train("Train", 0, load=""), stock="3 railheads"), (122, 36))
    assert ghosts(game) == [("railhead", x, 36) for x in (35, 64, 93)]
    assert_holds(game)
    assert assert_keeps_its_promise(game)


@pytest.mark.slow
def test_each_kind_is_used_where_it_goes_furthest():
    game = planned(club(train("Train", 0, load=""), stock="4 mule trains, 4 railheads"), (64, 55))
    assert [ghost.kind for ghost in plan_of(game).ghosts] == ["railhead", "mule-train"]
    assert_holds(game)
    assert [(m.label, m.symbol) for m in plan_scene(game.position, "French").markers] == [
        ("Planned railhead 1", "haystack"),
        ("Planned mule train 2", "urn"),
    ]
    assert "Drop mule train 2" in repr(march_orders(game.position, "French"))
    assert assert_keeps_its_promise(game) == [6]


@pytest.mark.slow
def test_mules_cut_across_country_where_the_road_goes_round():
    bend = road((0, 5), (36, 5), (36, 50), (74, 50), (74, 5))
    game = planned(club(stock="4 mule trains", roads=[bend]), (72, 5))
    assert kinds(game) == ["mule-train"] * 2
    assert_holds(game)


@pytest.mark.slow
def test_it_builds_on_a_kind_that_is_never_carried():
    game = club(stock="4 forts, 1 mule train")
    assert plan_of(planned(game, (80, 36))).missing
    game = planned(give(game, "add", kind="fort", at=(50, 36)), (99, 36))
    assert kinds(game) == ["mule-train"]
    assert_holds(game)


def test_with_nothing_that_can_be_carried_it_says_so():
    with pytest.raises(NappyError, match="no kind of depot can be carried"):
        planned(club(stock="1 fort", depots=[FORT]), (80, 36))


@pytest.mark.slow
def test_what_is_missing_is_named_in_the_clubs_words():
    game = planned(club(stock="1 mule train", depots=[MULES]), (90, 36))
    assert review_of(game).warnings[0] == "The stock will not do: it lacks 2 mule trains."


@pytest.mark.slow
def test_a_chain_can_take_every_one_of_twelve_kinds():
    depots = [
        {"name": f"dump {letter}", "range": reach, "country": reach / 2, "bulk": 1}
        for reach, letter in enumerate("abcdefghijkl", 4)
    ]
    game = club(stock=", ".join(kind["name"] for kind in depots), depots=depots)
    assert kinds(planned(game, (62, 36))) == ["dump-k", "dump-l"]
    game = planned(game, (137, 36))
    assert len(set(kinds(game))) == 12
    assert_holds(game)


def test_depots_already_aboard_are_not_swapped_for_lighter_ones_nor_more_used_than_need_be():
    depots = [{"name": "sack", "range": 16, "country": 8, "bulk": 1}, {**RAILS, "country": 15, "bulk": 4}]
    game = planned(club(train("Train", 0, load="2 railheads"), depots=depots, stock="8 sacks"), (60, 36))
    assert kinds(game) == ["railhead"]
    assert_holds(game)


def test_dear_open_ground_shortens_only_the_edges_reach():
    game = planned(game_of(open_ground=4, roads=()), (31, 36))
    assert kinds(game) == ["barrel"] * 2
    assert_holds(game)


def test_the_marches_follow_the_trains_load_and_move():
    game = planned(game_of(train("Train", 0, load=""), train_load=2, train_move=30), (81, 36))
    assert [stop.draws for stop in review_of(game).schedule.stops if stop.draws] == [("barrel",)] * 2
    assert assert_keeps_its_promise(game) == [5]


def test_a_depot_too_big_for_a_train_stays_at_the_edge():
    game = planned(game_of(train("Train", 0, load=""), train_load=1), (57, 36))
    assert kinds(game) == ["urn"] * 2


def test_infantry_bring_whatever_they_have_room_for():
    game = game_of(piece("Morand", "infantry", 30, load="1 barrel"), infantry_load=2, stock="none")
    assert assert_keeps_its_promise(planned(game, (58, 36))) == [1]


@pytest.mark.slow
@pytest.mark.parametrize(("seed", "touch"), [(0, False), (1, True), (3, False)])
def test_mixed_price_lists_hold_on_random_tables(seed, touch):
    barrel, urn = (
        {"name": n, "range": r, "country": c, "bulk": 1} for n, r, c in (("barrel", 16, 4), ("urn", 9, 7))
    )
    game, spots = small_game(seed, depots=[barrel, urn], stock="6 barrels, 6 urns", ranges_touch=touch)
    assert_holds(planned(game, *spots[:2]))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("edge", "inland"),
    [
        ("west", lambda inches: (inches, 20)),
        ("east", lambda inches: (96 - inches, 20)),
        ("south", lambda inches: (20, inches)),
        ("north", lambda inches: (70, 96 - inches)),
    ],
)
def test_a_train_goes_back_to_whichever_edge_is_its_own(edge, inland):
    game = game_of(train("Train", *inland(13), load=""), roads=[road(inland(0), inland(96))], size=(96, 96))
    game = planned(remapped(game, edges={"French": edge}), inland(81))
    assert ghosts(game) == [("barrel", *inland(35)), ("barrel", *inland(58))]
    assert [stop.at for stop in review_of(game).schedule.stops if stop.draws] == [inland(1)]
    assert_holds(game)
    assert assert_keeps_its_promise(game) == [6]


def test_march_orders_measure_from_each_tables_own_corner():
    tables = Section("Poland", (0, 0, 48, 72)), Section("Russia", (48, 0, 144, 72))
    game = planned(remapped(game_of(train("Train", 0)), sections=tables), (81, 36))
    assert [row.cells[1:3] for row in march_orders(game.position, "French")[2].rows] == [
        ('Poland: 35.0" E, 36.0" N', ""),
        ('Russia: 10.0" E, 36.0" N', ""),
        ('Russia: 33.0" E, 36.0" N', ""),
    ]


def test_a_link_is_not_called_weak_because_the_edge_also_only_just_reaches_it():
    game = planned(club(stock="2 railheads", depots=[RAILS]), (70, 36))
    game = give(give(game, "move-ghost", ghost=1, to=(20, 36)), "move-ghost", ghost=2, to=(35.5, 36))
    assert [link.slack for link in review_of(game).links[:2]] == ['16.0" to spare', '14.5" to spare']
