"""The calendar, production, air missions, supply and combat."""

import pytest

from nappy.engine.state import Dice
from nappy.errors import NappyError
from nappy.games.mason_dixon.rules.air import in_range
from nappy.games.mason_dixon.rules.transaction import MasonDixonTransaction
from tests.area_games import given, order, told
from tests.mason_dixon import (
    BOMBER,
    FIGHTER,
    JET,
    NEXT,
    PRODUCTION,
    armed,
    at_war,
    bombing,
    figure,
    fresh,
    months,
    refused,
    shown,
    unit,
    where,
)


def rp(game, side="USA"):
    return shown(game)["sides"][side]["rp"]


def test_a_month_runs_from_air_to_production_and_brings_the_economy_in_rps():
    game, phases = at_war(), []
    assert (shown(game)["month"], shown(game)["first"], rp(game), rp(game, "CSA")) == (
        "June 1944",
        "USA",
        5,
        10,
    )
    for _ in range(6):
        game = given(game, NEXT)
        phases.append(shown(game)["phase"])
    assert phases == ["naval", "turn-1", "turn-2", "turn-3", "production", "air"]
    assert (shown(game)["month"], rp(game), rp(game, "CSA")) == ("July 1944", 29, 30)


def test_the_coin_falls_either_way():
    firsts = set()
    for seed in range(6):
        tx = MasonDixonTransaction(fresh().position.changed(dice=Dice(seed)))
        tx.next_phase()
        firsts.add(tx.position.state.first)
    assert firsts == {"USA", "CSA"}


def test_rebuilding_takes_an_rp_and_a_month():
    name = "3rd mechanized infantry regiment"
    assert "in the Production phase" in refused(at_war(), order("build", piece=name))
    assert "not in play (eliminated)" in refused(at_war(), order("move", piece=name, to="Denver"))
    game = given(at_war(), PRODUCTION, order("build", piece=name), NEXT)
    assert (rp(game), where(game, name), where(given(game, PRODUCTION), name)) == (28, "in production", "GHQ")
    costly = order("build", piece="Wasp", cost=30, months=1)
    assert refused(at_war(), PRODUCTION, costly) == "The USA needs 30 RP for Wasp, and has 29."


def test_carrier_by_conversion():
    convert, game = order("build", piece="Hornet", convert=True), given(at_war(), PRODUCTION)
    with pytest.raises(NappyError, match="needs the cost and time of a carrier"):
        given(game, convert)
    game = given(game, figure("price", [10, 10], "carrier"), convert)
    assert (rp(game), shown(game)["sides"]["USA"]["production"][0]["ready"]) == (24, "November 1944")
    trade = order("convert", carrier="Hornet", surface="Missouri")
    assert "not ready until November 1944" in refused(game, trade)
    game = given(months(given(game, NEXT), 0, 0, 0, 0), order("combat", damaged=["Wisconsin"]), PRODUCTION)
    assert "a damaged unit in the force pool" in refused(game, trade | {"surface": "Wisconsin"})
    assert "choose the surface unit" in refused(game, NEXT)
    game = given(game, trade)
    assert [where(game, name) for name in ("Hornet", "Missouri", "Wisconsin")] == [
        "GHQ",
        "removed",
        "force pool",
    ]


def test_half_a_price_rounds_up_and_a_conversion_waits_for_a_surface_unit():
    builds = order("build", piece="Vicksburg", convert=True), order("build", piece="Gettysburg")
    game = given(at_war(), PRODUCTION, figure("price", "7 RP, 3 months", "Carriers"), *builds, NEXT)
    assert rp(game, "CSA") == 30 - 4 - 7
    game = months(game, 0, 0, 0)
    assert (where(game, "Vicksburg"), where(game, "Gettysburg")) == ("in production", "GHQ")


def test_drop_tanks():
    game = given(at_war(), order("move", piece=FIGHTER, to="2101"))
    fighter, fly = game.position.piece(FIGHTER), order("fly", pieces=[FIGHTER], drop_tanks=True)
    reach = [in_range(game.position, [fighter], tanks) for tanks in (False, True)]
    assert [max(name for name in names if name.startswith("21")) for names in reach] == ["2108", "2115"]
    assert (rp(given(game, fly | {"target": "2115"})), rp(given(game, fly | {"target": "2108"}))) == (3, 5)
    assert "is 15 hexes from 2101" in refused(game, fly | {"target": "2116"})
    assert "Drop tanks would double it" in refused(game, fly | {"target": "2109", "drop_tanks": False})
    naval = fly | {"pieces": ["USA 4-(+1)-7 naval air unit 1"], "target": "Mobile"}
    assert refused(game, naval).endswith("has a range of 7.")
    three = fly | {"pieces": [FIGHTER, "USA 5-6-7 fighter 1", "USA 5-6-7 fighter 2"], "target": "Mobile"}
    assert "needs 2 RP for drop tanks, and has 1" in refused(at_war(), three)


def test_jets_only_intercept():
    game = given(armed(), order("edit", piece=JET, box="GHQ"))
    raid = order("fly", pieces=["CSA (1)-(6)-7 bomber 1"], target="Tulsa")
    assert "may only intercept" in refused(game, raid | {"escorts": [JET]})
    assert "may only intercept" in refused(game, raid | {"pieces": [JET]})
    game, intercept = given(game, bombing(escorts=[FIGHTER])), order("intercept", picks=BOMBER)
    assert told(given(game, intercept | {"pieces": [JET]}))[-1] == (
        "CSA 8-0-0 jet 1 picked USA heavy bomber 1 past its escorts. USA 7-0-7 fighter 1 may still fire back."
    )
    assert "Only a jet may pick" in refused(game, intercept | {"pieces": ["CSA 7-0-7 fighter 1"]})
    assert "has a range of 0" in refused(
        game, order("move", piece=JET, to="Dallas"), intercept | {"pieces": [JET]}
    )


def test_a_unit_flies_once_a_phase_and_its_mission_must_end():
    fly = order("fly", pieces=[FIGHTER], target="Tulsa")
    assert "still in the air" in refused(at_war(), fly, NEXT)
    assert "has flown in this phase" in refused(at_war(), fly, order("end-mission"), fly)
    game = given(at_war(), fly, order("end-mission"), NEXT, fly, order("end-mission", shot_down=[FIGHTER]))
    assert where(game, FIGHTER) == "eliminated"


def test_supply_is_six_hexes_to_a_friendly_city_and_not_through_the_enemy():
    def line(game):
        return game.position.supply(game.position.piece("Foot"))

    near, far = (given(at_war(), unit("CSA", at, "Foot")) for at in ("0421", "0422"))
    assert [(line(game).steps, line(game).in_supply) for game in (near, far)] == [(6, True), (7, False)]
    ring = (unit("USA", at, f"Foe {at}") for at in near.position.area_map["0421"].neighbours)
    assert line(given(near, *ring)).cut_at in near.position.area_map["0421"].neighbours


def test_an_undefended_city_is_taken_and_combat_is_recorded():
    game = given(at_war(), unit("USA", "1310", "Foot"), unit("CSA", "Tulsa", "Guard"))
    enter = order("move", piece="Foot", to="Tulsa")
    assert shown(given(game, enter))["control"]["1311"] == "CSA"
    game = given(
        game, order("combat", at="Tulsa", result="DE", eliminated=["Guard"], damaged=["Foot"]), enter
    )
    assert told(game)[-5:-2] == ["Combat at Tulsa (1311): DE.", "Eliminated: Guard.", "Reduced: Foot."]
    assert (shown(game)["control"]["1311"], game.position.piece("Foot").damaged) == ("USA", True)
    assert "is at sea" in refused(game, enter | {"to": "2022"})
    assert "is inland" in refused(game, enter | {"piece": "Missouri"})


@pytest.mark.parametrize(("kind", "switch"), [("leader", "leaders"), ("fort complex", "fort-complexes")])
def test_an_optional_counter_comes_into_play_only_with_its_rule(kind, switch):
    on, off = (order("set-options", options={switch: value}) for value in (True, False))
    add, enter = order("add", kind=kind, side="USA", name="It"), order("move", piece="It", to="Denver")
    assert where(given(at_war(), on, add, enter), "It").startswith("Denver")
    for orders in (
        [add],
        [unit("USA", "Denver", "It", kind)],
        [unit("USA", "Denver", "It"), order("edit", piece="It", kind=kind)],
        [on, add, off, enter],
        [on, add, off, order("edit", piece="It", at="Denver")],
        [on, add, off, order("edit", piece="It", box="GHQ")],
        [on, add, enter, off],
    ):
        assert "which is off (22.9)" in refused(at_war(), *orders)
    assert "which is off (22.9)" in refused(fresh(), add)
    overruled = order("add", kind=kind, side="USA", name="It", at="Denver", overrule=True)
    assert (
        where(given(at_war(), overruled, NEXT, order("edit", piece="It", box="removed")), "It") == "removed"
    )


def test_foreigners_are_barred():
    with pytest.raises(NappyError, match="foreign intervention is barred"):
        given(at_war(), order("add", kind="infantry", side="Britain"))


@pytest.mark.parametrize(
    ("nonsense", "complaint"),
    [
        (figure("price", "ten", "carrier"), "write a price as RP and months"),
        (figure("price", [1, 1], "zeppelin"), "not a kind of unit"),
        (figure("heavy-bomber", "12"), "three figures"),
        (figure("city-points", -1, "Dallas"), "from 0 to 99"),
        (figure("victory-levels", "Win, win"), "different victory levels"),
        (order("set-options", options={"heavy-bomber": "big"}), "three figures"),
        (order("fly", pieces=[BOMBER], target="Dallas"), "needs the heavy bomber's values"),
        (order("fly", pieces=["Missouri"], target="Dallas"), "not an air unit"),
        (order("fly", pieces=[FIGHTER], escorts=["CSA 7-0-7 fighter 1"], target="Dallas"), "all of one side"),
        (order("end-mission"), "no mission is in the air"),
        (order("build", piece="Alabama", convert=True), "only a new carrier"),
        (order("adjust", side="USA", shock=-1), "below 0"),
        (order("end-game"), "needs the victory levels"),
    ],
)
def test_nonsense_is_refused_in_words(nonsense, complaint):
    with pytest.raises(NappyError, match=complaint):
        given(at_war(), nonsense | {"overrule": True})


def test_a_carriers_own_price_is_halved_too():
    game = given(at_war(), PRODUCTION, order("build", piece="Hornet", convert=True, cost=10, months=10))
    assert (rp(game), shown(game)["sides"]["USA"]["production"][0]["ready"]) == (24, "November 1944")


def test_going_on_to_a_phase_ends_in_that_phase():
    game = given(at_war(), order("next-phase", to="turn-2"), order("next-phase", to="naval"))
    assert game.position.stage == "July 1944 · Naval phase"
    short = given(at_war(), order("set-options", options={"ten-day-turns": 2}))
    assert shown(given(short, order("next-phase", to="turn-2"), NEXT))["phase"] == "production"
    with pytest.raises(NappyError, match="is not a phase"):
        given(short, order("next-phase", to="turn-3"))
