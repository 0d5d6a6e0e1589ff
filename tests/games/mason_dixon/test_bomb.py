"""22.8 from the first RP to a destroyed city, and 22.3."""

from fractions import Fraction

import pytest

from nappy.engine.log import BOTH
from nappy.engine.position import Reader
from nappy.engine.rules import TURN_SUMMARY
from nappy.errors import NappyError
from nappy.games.mason_dixon.rules import briefing
from nappy.games.mason_dixon.rules.bomb import chances
from tests.area_games import given, order, told
from tests.mason_dixon import (
    BOMBER,
    NEXT,
    PRODUCTION,
    armed,
    at_war,
    before_the_roll,
    bombing,
    figure,
    months,
    refused,
    shown,
    unit,
    where,
)

END = order("end-mission")


def bomb(game):
    return shown(game)["sides"]["USA"]["bomb"]


def deliveries(game):
    return [entry.turn for entry in game.log() if entry.event == "bomb-made"]


def test_earliest_bomb():
    april = given(months(at_war(), *10 * [None]), PRODUCTION)
    with pytest.raises(NappyError, match="no roll to make"):
        given(april, order("fund-bomb", side="USA", die=1))
    may = given(before_the_roll(), PRODUCTION, order("fund-bomb", side="USA", die=1))
    assert (shown(may)["month"], bomb(may)["completed"], bomb(may)["stock"]) == ("May 1945", "May 1945", 0)
    game = months(given(may, NEXT), *6 * [None])
    arrivals = [shown(game.at_end_of(turn)) for turn in deliveries(game)]
    assert [(end["month"], end["sides"]["USA"]["bomb"]["stock"]) for end in arrivals] == [
        ("May 1945", 1),
        ("August 1945", 2),
        ("November 1945", 3),
    ]


def test_rising_odds():
    game = months(before_the_roll(), 2, 3, 4, 5, 6, 6)
    assert (shown(game)["month"], bomb(game)["completed"]) == ("November 1945", None)
    assert bomb(months(game, 5))["completed"] == "November 1945"
    assert bomb(months(game, 6))["completed"] is None
    odds = [chance.done_by for chance in chances(at_war().position.nation("USA").bomb, 1)]
    assert odds[:4] == [Fraction(1, 6), Fraction(4, 9), Fraction(13, 18), Fraction(49, 54)]


def test_the_odds_follow_the_rolls_made_and_the_months_missed():
    assert next(iter(bomb(at_war())["done_by"].items())) == ("May 1945", 1 / 6)
    assert next(iter(bomb(months(before_the_roll(), 2, 0))["done_by"].items())) == ("July 1945", 1 / 3)


def test_unfunded_month_pauses():
    game = months(at_war(), None, 0, None, 0, *9 * [None])
    assert (shown(game)["month"], bomb(game)["rolls"]) == ("July 1945", [])
    assert bomb(months(game, 4))["rolls"] == [4]
    game = months(before_the_roll(), 1, 0, None, None, None)
    assert [shown(game.at_end_of(turn))["month"] for turn in deliveries(game)] == [
        "May 1945",
        "September 1945",
    ]
    fund = order("fund-bomb", side="CSA")
    assert "no more than 1 RP a month" in refused(at_war(), PRODUCTION, fund, fund)
    assert "in the Production phase" in refused(at_war(), fund)


def test_bomb_on_a_city():
    garrison = unit("CSA", "Atlanta", "Garrison"), unit("CSA", "2515", "Outpost")
    game = given(armed(), *garrison)
    assert game.position.supply(game.position.piece("Outpost")).way == ("2515", "2514")
    game = given(game, bombing(), END)
    assert (shown(game)["sides"]["CSA"]["shock"], bomb(game)["stock"]) == (8, 0)
    assert (where(game, "Garrison"), where(game, "Outpost")) == ("force pool", "2515")
    assert "No ground unit may enter Atlanta" in refused(game, order("move", piece="Outpost", to="Atlanta"))
    position = game.position
    assert position.area_map[position.supply(position.piece("Outpost")).way[-1]].place == "Birmingham"
    assert incomes(game) == [19, 20]
    assert incomes(given(game, order("set-options", options={"lasting-ruin": True}))) == [19, 19]


def incomes(game):
    log = months(game, 0, 0).log()
    return [e.facts["rp"] for e in log if e.event.startswith("income") and e.facts["side"] == "CSA"][-2:]


def test_bomb_needs_a_target():
    game = armed()
    assert "Only a heavy bomber" in refused(game, bombing(pieces=["USA 5-6-7 fighter 1"]))
    assert "has a range of 12" in refused(game, bombing("Miami"))
    assert "under friendly control" in refused(
        game, order("set-control", area="Atlanta", side="USA"), bombing()
    )
    assert "not a city of the CSA" in refused(
        game, order("set-control", area="Denver", side="CSA"), bombing("Denver")
    )
    assert "is not one" in refused(game, bombing("2515"))
    assert "in the Air phase" in refused(game, NEXT, bombing())
    assert "has no Bomb" in refused(at_war(), figure("heavy-bomber", "1-1-12"), bombing())
    for ending, stock in (({"shot_down": [BOMBER]}, 0), ({"turned_back": [BOMBER]}, 1), ({"drop": False}, 1)):
        after = given(game, bombing(), order("end-mission", **ending))
        assert (shown(after)["destroyed"], shown(after)["sides"]["CSA"]["shock"]) == ([], 0)
        assert bomb(after)["stock"] == stock


def test_bombs_cancel_out():
    levels = figure("victory-levels", "Big CSA, Small CSA, Draw, Small USA, Big USA")
    cities = figure("city-points", 2, "Dallas"), figure("city-points", 4, "Chicago")
    game = given(months(armed(), None, None, None), levels, *cities, order("set-level", level="draw"))
    game = given(game, unit("USA", "1311", "Raider"), order("move", piece="Raider", to="Little Rock"))
    assert shown(game)["victory"]["level"] == "Draw"
    game = given(game, bombing(), END, order("next-turn"), bombing("Dallas"), END)
    assert (shown(game)["victory"]["shift"], shown(game)["victory"]["level"]) == ("USA", "Small USA")
    assert shown(given(game, order("set-level", level="Big USA")))["victory"]["level"] == "Big USA"
    game = given(
        game, bombing("Chicago", pieces=["CSA heavy bomber 1"], overrule=True), END, order("end-game")
    )
    assert shown(game)["victory"] == {"shift": None, "level": "Draw", "over": True, "winner": None}


def test_a_citys_points_are_asked_for_and_remembered():
    flying = given(armed(), bombing("Richmond"))
    with pytest.raises(NappyError, match='"set-figure", "figure": "city-points", "of": "Richmond"'):
        given(flying, END)
    assert shown(given(flying, figure("city-points", 10, "richmond"), END))["sides"]["CSA"]["shock"] == 15


@pytest.mark.parametrize(
    ("change", "limit", "safe", "fatal", "cause"),
    [
        ({"shock": 8}, "shock-limit", 9, 8, "shock"),
        ({"economy": -15}, "exhaustion-limit", 4, 5, "economic exhaustion"),
    ],
)
def test_a_side_collapses_at_the_months_end(change, limit, safe, fatal, cause):
    game = given(at_war(), order("adjust", side="CSA", **change), PRODUCTION)
    with pytest.raises(NappyError, match=f'"figure": "{limit}", "of": "CSA"'):
        given(game, NEXT)
    assert given(game, figure(limit, safe), NEXT).position.stage == "July 1944 · Air phase"
    over = given(game, figure(limit, fatal, "CSA"), NEXT)
    assert f"The USA wins through the CSA's {cause}." in over.rules.bulletin(over.position)
    assert refused(over, NEXT) == "The game is over."


def everything(game, viewer):
    prints = [repr(make(game, Reader(viewer)).blocks) for make in game.rules.prints.values()]
    return game.seen_by(viewer).position.state, shown(game, viewer), told(game, viewer), prints


def test_nothing_in_the_enemys_view_depends_on_the_bomb():
    ready = figure("heavy-bomber", "1-1-12"), order("adjust", side="USA", rp=-3, reason="a raid")
    keen = given(months(before_the_roll(), 1), *ready, bombing())
    idle = given(months(at_war(), *12 * [0]), *ready, bombing(bomb=False))
    for ending in ([], [order("end-mission", shot_down=[BOMBER])]):
        for viewer in ("CSA", BOTH):
            assert everything(given(keen, *ending), viewer) == everything(given(idle, *ending), viewer)
    assert (shown(keen, "USA")["sides"]["USA"]["rp"], shown(keen, "CSA")["sides"]["USA"]["rp"]) == (278, None)
    in_the_open = given(keen, order("set-options", options={"secret-bombs": False}))
    assert shown(in_the_open, "CSA")["sides"]["USA"]["bomb"]["stock"] == 1
    assert "The USA received a Bomb, and has 1." in told(in_the_open, "CSA")


def test_the_bomb_stays_with_its_heavy_bomber():
    flying = given(armed(), bombing(pieces=["USA 5-6-7 fighter 1", BOMBER]))
    with pytest.raises(NappyError, match="record its fate as the mission ends"):
        given(flying, order("combat", eliminated=[BOMBER]))
    for ending in ([order("remove", piece=BOMBER), END], [END | {"shot_down": [BOMBER]}]):
        assert shown(given(flying, *ending))["destroyed"] == []
    assert shown(given(flying, END | {"shot_down": ["USA 5-6-7 fighter 1"]}))["destroyed"] == ["2514"]


def test_a_reduced_unit_under_the_bomb_is_rebuilt_and_not_repaired():
    game = given(armed(), unit("CSA", "Atlanta", "Foot"), order("combat", damaged=["Foot"]), bombing(), END)
    assert not game.position.piece("Foot").damaged


def test_the_game_ends_with_nothing_in_the_air_and_then_nothing_moves():
    game = given(armed(), figure("victory-levels", "South, North"), order("set-level", level="North"))
    assert "still in the air" in refused(game, bombing(), order("end-game"))
    assert refused(game, order("end-game"), order("move", piece=BOMBER, to="Denver")) == "The game is over."


def printed(game, side=None):
    return str(game.rules.prints[TURN_SUMMARY](game, Reader(side)))


@pytest.mark.parametrize("side", [None, "USA"])
@pytest.mark.parametrize(("die", "first_roll"), [(0, "June 1945"), (None, "May 1945")])
def test_a_past_month_forecasts_what_the_next_one_does(side, die, first_roll):
    game = months(at_war(), die)
    for each in (game, game.at_end_of(1)):
        assert f"First roll in {first_roll}" in briefing.progress(each.seen_by(side).position, "USA")
        assert next(iter(shown(each, side)["sides"]["USA"]["bomb"]["done_by"])) == first_roll
        assert ("May 1945" in printed(each, side)) == (first_roll == "May 1945")


def test_a_past_unfunded_month_puts_off_the_next_roll_and_the_next_bomb():
    failed = months(before_the_roll(), 6, 0).at_end_of(13)
    assert next(iter(bomb(failed)["done_by"])) == "July 1945"
    assert "The next in September 1945" in printed(months(before_the_roll(), 1, 0).at_end_of(13))


def test_an_open_production_phase_can_still_be_funded():
    assert "First roll in May 1945" in printed(given(at_war(), PRODUCTION))


def test_a_month_without_funding_is_logged_for_its_own_side_alone():
    game = months(at_war(), None)
    line = "The CSA did not fund the Bomb in June 1944."
    assert [words for words in told(game) if "not fund" in words] == [line]
    readers = [side for side in ("USA", "CSA", BOTH) if line in told(game, side)]
    assert readers == ["CSA"]
