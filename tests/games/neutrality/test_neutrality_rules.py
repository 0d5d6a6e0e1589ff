"""Rules 1 to 3.2, with the worked examples."""

from pathlib import Path

import pytest

from nappy import catalog
from nappy.errors import NappyError
from nappy.games.neutrality.rules.lend_lease import consignments
from tests.area_games import given, order, told
from tests.games.neutrality.table import (
    BRITAIN,
    COAST,
    END,
    GERMANY,
    SOVIETS,
    UK,
    US,
    add,
    at,
    broken,
    move,
    until,
)

LANE = "Liverpool Convoy"
TANK = add("Tank", US, "armour", US)
U_BOAT = add("U-boat", GERMANY, "submarine", "Mid-Atlantic")
CARRIED = (
    add("Guns", US, "artillery", US),
    add("Empire", BRITAIN, "transport", COAST),
    order("load", piece="Guns", ship="Empire"),
)


def side(game, name):
    return game.position.piece(name).side


def test_half_income_rounds_up():
    assert catalog.new_game("neutrality").position.money(US) == 20
    assert catalog.new_game("neutrality", options={"us-capacity": 35}).position.money(US) == 18
    assert at(1, US, us_capacity=35).position.money(US) == 18
    assert at(2, US, us_capacity=35).position.money(US) == 18


def test_use_it_or_lose_it():
    game = at(1, US, order("buy", kind="fighter"), order("buy", kind="armour"))
    assert game.position.money(US) == 3
    game = until(game, 2, US)
    assert game.position.money(US) == 20
    assert "The United States lost 3 IPCs that it had not spent (rule 2.1)." in told(game)
    game = until(game, 3, US)
    assert game.position.money(US) == 20
    assert until(given(game, order("buy", kind="bomber")), 4, US).position.money(US) == 45


def test_full_income_in_round_3_is_an_option():
    assert [at(n, US, full_income_in_round_3=True).position.money(US) for n in (1, 2, 3, 4)] == [
        20,
        20,
        40,
        80,
    ]


@pytest.mark.parametrize(
    ("round", "change", "ipcs"),
    [
        (2, {"us-capacity": 35}, 18),
        (3, {"full-income-in-round-3": True}, 40),
        (4, {"full-income-in-round-3": True}, 60),
    ],
)
def test_an_option_may_be_changed_as_the_us_comes_to_spend(round, change, ipcs):
    assert at(round, US, order("set-options", options=change)).position.money(US) == ipcs


def test_production_past_half_names_rule_2():
    assert broken(at(1, US), order("buy", kind="battleship")).startswith("Rule 2: ")
    assert broken(at(1, GERMANY), order("buy", kind="battleship", count=2)) == (
        "That costs 48 IPCs, and Germany has 40."
    )


def test_only_the_us_chart_is_frozen():
    game = at(
        1, GERMANY, order("capture", area="US Convoy North", overrule=True), order("capture", area="Ukraine")
    )
    assert [game.position.capacity(power) for power in (GERMANY, SOVIETS, US)] == [42, 22, 40]
    assert until(game, 3, GERMANY).position.capacity(US) == 34


def test_the_us_is_active_before_germany_moves_in_round_3():
    assert (at(2, US).position.active, at(3, GERMANY).position.active) == (False, True)


def test_shared_sea_zone():
    attack = order("battle", area=COAST)
    game = at(2, GERMANY, U_BOAT, move("U-boat", COAST))
    assert game.position.contested == []
    assert broken(game, attack).startswith("Rule 1: ")
    assert broken(until(game, 2, US), attack).startswith("Rule 1: ")
    for power, victim in ((GERMANY, "US destroyer 1"), (US, "U-boat")):
        war = until(game, 3, power)
        assert war.position.contested == [COAST]
        assert victim not in [p.name for p in given(war, attack | {"lost": [victim]}).position.on_map()]


def test_ships_pass_each_other_freely_only_until_round_3():
    wall = add("U-boat", GERMANY, "submarine", "Grand Banks")
    sail = move("US destroyer 1", "Western Approaches")
    assert at(2, US, wall, sail).position.piece("US destroyer 1").area == "Western Approaches"
    assert broken(at(3, US), wall, sail) == "US destroyer 1 must stop in Grand Banks, where the enemy is."


def test_us_ships_take_no_hits_when_britain_is_attacked():
    game = at(2, GERMANY, U_BOAT, add("Escort", BRITAIN, "destroyer", COAST), move("U-boat", COAST))
    assert broken(game, order("battle", area=COAST, lost=["US destroyer 1"])).startswith("Rule 1: ")
    assert told(given(game, order("battle", area=COAST, lost=["Escort"])))[-1] == "Britain lost 1 destroyer."


def test_no_shared_land():
    armies = add("GIs", US, "infantry", "Belorussia"), add("Heer", GERMANY, "infantry", "East Poland")
    assert broken(at(2, GERMANY), *armies, move("Heer", "Belorussia")).startswith("Rule 1.1: ")
    assert broken(at(2, GERMANY), *armies, order("capture", area="Belorussia")).startswith("Rule 1.1: ")
    assert broken(at(2, US), *armies, move("GIs", "East Poland")).startswith("Rule 1.1: ")
    assert at(3, GERMANY, *armies, move("Heer", "Belorussia")).position.contested == ["Belorussia"]
    cargo = add("Heer", GERMANY, "infantry", "France"), add("Barge", GERMANY, "transport", "Bay of Biscay")
    game = until(at(2, GERMANY, *cargo, move("Heer", "Bay of Biscay"), move("Barge", "Celtic Sea")), 2, US)
    game = given(game, move("US infantry 1", COAST), move("US transport 1", "Celtic Sea"))
    assert [p.name for p in game.position.in_area("Celtic Sea") if p.aboard] == ["US infantry 1", "Heer"]


def test_a_purchase_is_not_placed_among_us_troops():
    game = at(1, GERMANY, add("GIs", US, "infantry", "Poland"), order("buy", kind="armour"))
    assert broken(game, move("German armour 1", "Poland")).startswith("Rule 1.1: ")


def test_enemy_land_is_closed_to_the_inactive_us_with_no_german_entered():
    game = at(1, US, add("GIs", US, "infantry", "East Poland"), add("Fort", US, "bomber", UK))
    assert broken(game, move("GIs", "Poland")).startswith("Rule 1.1: ")
    assert broken(game, order("capture", area="France")).startswith("Rule 1.1: ")
    assert broken(game, move("Fort", "Germany")).startswith("Rule 1: ")
    assert given(game, move("Fort", "Belorussia")).position.piece("Fort").area == "Belorussia"


def test_convoy_lanes():
    game = at(1, GERMANY, U_BOAT, move("U-boat", "US Convoy North"))
    assert (game.position.owner("US Convoy North"), told(game)[-1][:9]) == (US, "Rule 1.1:")
    assert broken(game, order("capture", area="US Convoy North")).startswith("Rule 1.1: ")
    assert until(game, 3, GERMANY).position.capacity(US) == 40
    assert until(game, 3, SOVIETS).position.capacity(US) == 34

    guard = add("Guard", US, "destroyer", "Liverpool Convoy")
    game = at(1, GERMANY, U_BOAT, guard, move("U-boat", "Liverpool Convoy"))
    assert (game.position.capacity(BRITAIN), game.position.capacity(GERMANY)) == (20, 40)
    game = given(
        until(game, 1, US), order("remove", piece="U-boat"), move("US destroyer 1", "Liverpool Convoy")
    )
    assert game.position.capacity(BRITAIN) == 20
    assert broken(game, order("capture", area="Liverpool Convoy")).startswith("Rule 1.1: ")
    assert until(game, 3, US).position.capacity(BRITAIN) == 20
    assert until(game, 4, GERMANY).position.capacity(BRITAIN) == 25


def test_delivery_changes_hands():
    aboard = at(1, US, TANK, move("Tank", COAST))
    game = given(aboard, move("US transport 1", UK))
    assert game.position.piece("Tank").area == UK
    assert [side(until(game, 2, power), "Tank") for power in (GERMANY, SOVIETS, BRITAIN)] == [US, US, BRITAIN]

    game = given(aboard, move("Tank", "Canada"))
    assert told(game)[-1].startswith("That is no delivery. Rule 3.1: ")
    assert side(until(game, 3, US), "Tank") == US

    far = given(aboard, order("edit", piece="US transport 1", at="White Sea"))
    assert side(until(given(far, move("Tank", "Archangel")), 2, SOVIETS), "Tank") == SOVIETS
    game = until(given(far, move("Tank", "Karelia")), 2, US)
    assert side(until(given(game, move("Tank", "Archangel")), 3, US), "Tank") == US

    game = until(at(1, US, move("US fighter 1", UK)), 2, BRITAIN)
    assert [(p.name, p.side) for p in game.position.in_area(UK)] == [("British fighter 1", BRITAIN)]


def test_a_bomber_for_the_soviets_may_stop_in_britain():
    game = at(1, US, order("lend", piece="US bomber 1", to="USSR"), move("US bomber 1", UK))
    game = until(given(until(game, 2, US), move("US bomber 1", "Archangel")), 3, SOVIETS)
    assert game.position.piece("Soviet bomber 1").area == "Archangel"


def test_goods_at_the_wrong_port_are_told_the_right_one():
    game = at(1, US, TANK, order("lend", piece="Tank", to=SOVIETS), move("Tank", COAST))
    assert told(given(game, move("US transport 1", UK)))[-1] == (
        "That is no delivery. Rule 3.1: goods for the Soviet Union go to Archangel."
    )


def test_troops_that_are_kept_stay_american():
    game = at(1, US, TANK, order("lend", piece="Tank"), move("Tank", COAST), move("US transport 1", UK))
    assert side(until(game, 3, US), "Tank") == US


def test_cash_and_carry():
    game = at(1, US, *CARRIED)
    assert side(game, "Guns") == BRITAIN
    assert told(game)[-1] == "Britain now owns Guns, by cash and carry (rule 3.2)."
    game = given(until(game, 2, BRITAIN), move("Empire", UK))
    assert (game.position.piece("Guns").area, game.position.facts()["lend_lease"]) == (UK, [])


def test_germany_cannot_interdict_cash_and_carry_until_it_lands():
    game = given(until(at(1, US, *CARRIED), 2, GERMANY), U_BOAT, move("U-boat", COAST))
    sinking = order("battle", area=COAST, lost=["Empire"])
    assert broken(game, sinking).startswith("Rule 3: ")
    assert broken(until(game, 3, GERMANY), sinking).startswith("Rule 3: ")
    game = until(given(until(game, 3, BRITAIN), move("Empire", UK)), 4, GERMANY)
    sinking = order("battle", area=game.position.piece("Empire").area, lost=["Empire"])
    assert told(given(game, sinking))[-1] == "Britain lost 1 transport."


def test_lend_lease_is_protected_all_the_way_to_archangel():
    game = at(1, US, TANK, move("Tank", COAST), order("lend", piece="Tank", to=SOVIETS))
    (goods,) = consignments(game.position)
    for round, zone in ((1, goods.way[2]), (2, goods.way[4])):
        game = given(until(game, round, US), move("US transport 1", zone))
    game = given(
        until(game, 3, GERMANY), *(add(f"U-boat {z}", GERMANY, "submarine", z) for z in goods.way[4:6])
    )
    assert broken(game, order("battle", area=zone, lost=["US transport 1"])).startswith("Rule 3: ")
    game = given(until(game, 3, US), move("US transport 1", "Archangel"))
    assert side(until(game, 4, SOVIETS), "Tank") == SOVIETS


def test_lend_lease_begun_at_war_is_not_protected():
    game = until(at(3, US, TANK, move("Tank", COAST), lend_lease_when_active=True), 4, GERMANY)
    sinking = order("battle", area=COAST, lost=["US transport 1"])
    assert told(given(game, sinking))[-1] == "The United States lost 1 armour and 1 transport."


def test_goods_that_are_sent_into_battle_are_no_longer_lend_lease():
    game = at(2, US, TANK, move("Tank", COAST), move("US transport 1", "Azores"))
    position = given(until(game, 3, US), move("US transport 1", "France")).position
    assert (position.contested, consignments(position)) == (["France"], [])


def blockaded(*zones):
    """America's turn in round 3, with protected goods in mid-Atlantic and a U-boat in each of these zones."""
    game = until(at(2, US, TANK, move("Tank", COAST), move("US transport 1", "Mid-Atlantic")), 3, US)
    return given(game, *(add(f"U-boat {zone}", GERMANY, "submarine", zone) for zone in zones))


WAYS_TO_FRANCE = "Celtic Sea", "Liverpool Convoy", "Azores"
PAST_THE_U_BOATS = move("US transport 1", "Bay of Biscay")


@pytest.mark.parametrize(
    "before",
    [
        (),
        (move("US transport 1", "Celtic Sea"),),
        (PAST_THE_U_BOATS,),
        (PAST_THE_U_BOATS, order("lend", piece="Tank")),
        (PAST_THE_U_BOATS, END, END, END, END),
    ],
)
def test_a_ship_that_passes_the_enemy_as_lend_lease_may_not_invade(before):
    game = given(blockaded(*WAYS_TO_FRANCE), *before)
    ship = game.position.piece("US transport 1")
    assert "France" not in game.position.reach([ship])
    assert broken(game, move(ship.name, "France")).startswith("Rule 3: US transport 1 passed the enemy")


def test_a_ship_that_passes_the_enemy_still_delivers_and_is_then_free():
    game = given(blockaded(*WAYS_TO_FRANCE), move("US transport 1", "English Channel"), move("Tank", UK))
    assert game.position.piece("Tank").ran_blockade
    position = until(game, 4, BRITAIN).position
    assert position.piece("Tank").side == BRITAIN
    assert not any(piece.ran_blockade for piece in position.pieces.values())


@pytest.mark.parametrize("zone", WAYS_TO_FRANCE)
def test_an_invasion_goes_round_the_enemy(zone):
    position = given(blockaded(zone), move("US transport 1", "France")).position
    assert (position.contested, position.piece("Tank").ran_blockade) == (["France"], False)


def test_an_invasion_fights_the_enemy_that_it_cannot_go_round():
    position = given(blockaded("Celtic Sea", "Bay of Biscay"), move("US transport 1", "France")).position
    assert set(position.contested) == {"France", "Bay of Biscay"}


def played(name):
    return catalog.play(catalog.new_game("neutrality"), Path(__file__).parent / "orders" / f"{name}.jsonl")


def test_a_lost_battle_leaves_a_convoy_stopped():
    game = played("lost-battle-reopens-a-convoy")
    for position in (game.position, given(game, END).position):
        assert (position.is_stopped(LANE), position.capacity(BRITAIN)) == (True, 20)


@pytest.mark.parametrize(
    ("outcome", "changes_hands"),
    [
        ({"lost": ["Raider"]}, False),
        ({}, False),
        ({"retreat_to": "Celtic Sea"}, False),
        ({"taken": True}, True),
    ],
)
@pytest.mark.parametrize("attacker", [GERMANY, BRITAIN])
def test_a_battle_with_defenders_that_were_not_entered_decides_a_convoy(attacker, outcome, changes_hands):
    game = at(1, GERMANY, *[order("capture", area=LANE)] * (attacker == BRITAIN))
    game = given(until(game, 1, attacker), add("Raider", attacker, "destroyer", "Celtic Sea"))
    before = game.position.is_stopped(LANE)
    game = given(game, move("Raider", LANE), order("battle", area=LANE, **outcome), END)
    assert (game.position.is_stopped(LANE) != before) == changes_hands


def test_an_inactive_destroyer_guards_no_convoy():
    position = played("us-destroyer-guards").position
    assert (position.is_stopped(LANE), len(position.in_area(LANE, US))) == (True, 1)


def test_an_inactive_transport_lands_no_invasion():
    with pytest.raises(NappyError, match="Rule 1: a US ship may not land troops"):
        played("us-ship-lands-an-invasion")
    ferry = add("Ferry", US, "transport", "English Channel")
    raid = (ferry, add("Raiders", BRITAIN, "infantry", UK), order("load", piece="Raiders", ship="Ferry"))
    game = at(2, BRITAIN, *raid)
    assert "France" not in game.position.reach([game.position.piece("Raiders")])
    assert at(3, BRITAIN, *raid, move("Raiders", "France")).position.contested == ["France"]


def test_germany_cannot_seize_aircraft_that_wait_to_be_handed_over():
    game = given(at(1, US, move("US fighter 1", UK)), END)
    assert broken(game, order("capture", area=UK)).startswith("Rule 3: ")


def test_lend_lease_under_way_is_completed_and_no_more_starts():
    game = at(2, US, TANK, move("Tank", COAST), order("lend", piece="US bomber 1", to=BRITAIN))
    game = given(
        until(game, 3, US), move("US infantry 1", COAST), move("US transport 1", UK), move("US bomber 1", UK)
    )
    assert broken(game, order("lend", piece="US infantry 1", to=BRITAIN)).startswith("Rule 3: ")
    game = until(game, 4, BRITAIN)
    assert [side(game, name) for name in ("Tank", "US infantry 1", "US bomber 1")] == [BRITAIN, US, US]
    assert side(at(3, US, *CARRIED), "Guns") == US
    assert side(at(3, US, *CARRIED, lend_lease_when_active=True), "Guns") == BRITAIN


def test_only_an_american_ship_delivers():
    ship = add("Kirov", SOVIETS, "transport", "White Sea")
    game = at(
        1,
        US,
        ship,
        add("Tank", US, "armour", "Karelia"),
        move("Tank", "White Sea"),
        move("Tank", "Archangel"),
    )
    assert side(until(game, 2, US), "Tank") == US
    with pytest.raises(NappyError, match="only US troops and aircraft"):
        given(game, order("lend", piece="US destroyer 1", to=BRITAIN))


@pytest.mark.parametrize("round", [1, 4])
def test_no_cash_aid(round):
    gift = order("give", to=BRITAIN, ipcs=5)
    assert broken(at(round, US), gift) == "Rule 3: the United States may never give aid in IPCs."
    assert given(at(1, US, gift | {"overrule": True}), END).position.money(BRITAIN) == 55
