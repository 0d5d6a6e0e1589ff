"""Turns, money, moves and battles."""

import pytest

from nappy import catalog
from nappy.errors import IllegalOrder, NappyError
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

PANZER = add("Panzer", GERMANY, "armour", "Poland")
RIFLES = add("Rifles", SOVIETS, "infantry", "East Poland")


def test_the_powers_play_in_order_and_collect_as_they_end():
    game = at(1, GERMANY)
    assert [game.position.money(power) for power in (GERMANY, SOVIETS, BRITAIN, US)] == [40, 24, 25, 20]
    game = given(game, order("buy", kind="tanks", count=7), order("capture", area="Ukraine"), END)
    assert (game.position.stage, game.position.money(GERMANY)) == ("Round 1 · Soviet Union", 47)
    assert game.position.on_map(GERMANY) == game.position.in_area("") == []
    assert broken(game, order("buy", kind="infantry", side=US)) == "It is the Soviet turn, not the US."


def test_the_order_of_play_is_a_setting():
    game = at(1, GERMANY, order("set-options", options={"turn-order": "Russians, Germans, USA, UK"}))
    assert [given(game, *[END] * n).position.power for n in range(5)] == [
        SOVIETS,
        GERMANY,
        US,
        BRITAIN,
        SOVIETS,
    ]
    with pytest.raises(NappyError, match="option turn-order: name each of"):
        catalog.new_game("neutrality", options={"turn-order": "Germany, Britain"})


def test_american_purchases_are_placed_at_home_and_cannot_move_yet():
    game = at(1, US, order("buy", kind="transport"), order("buy", kind="armour", count=2))
    assert given(game, order("refund", piece="US armour 2")).position.money(US) == 7
    assert broken(game, move("US armour 1", "Canada")).startswith("A purchase is placed on US land")
    assert "0 moves left" in broken(game, move("US armour 1", US), move("US armour 1", "Canada"))
    position = given(game, END).position
    assert [position.piece(name).area for name in ("US transport 2", "US armour 2")] == [COAST, US]


def test_oil_is_kept_apart():
    position = at(1, GERMANY, order("capture", area="Iraq")).position
    assert (position.capacity(GERMANY), position.capacity(BRITAIN)) == (40, 25)
    assert position.facts()["oil"] == {"Allies": 6, GERMANY: 2}
    assert at(1, GERMANY, oil="Iraq, iraq").position.facts()["oil"] == {"Allies": 2, GERMANY: 0}


def test_an_allys_land_is_liberated_and_germanys_is_kept():
    game = until(at(1, GERMANY, order("capture", area="Karelia")), 1, BRITAIN)
    position = given(game, order("capture", area="Karelia"), order("capture", area="Norway")).position
    assert [position.capacity(power) for power in (GERMANY, SOVIETS, BRITAIN)] == [38, 24, 27]


def test_moves_are_counted_across_a_turn():
    game = at(1, US, move("US destroyer 1", "Grand Banks"))
    assert broken(game, move("US destroyer 1", "Norwegian Sea")) == (
        "US destroyer 1 has 1 move left, and Norwegian Sea is 2 away."
    )
    assert broken(game, move("US infantry 1", UK)) == "There is no way by land to United Kingdom."
    assert broken(game, move("US bomber 1", "Eire")) == "Eire is neutral and closed."
    assert "must still land" in broken(game, move("US fighter 1", "Azores"), END)


def test_what_is_lit_is_what_is_legal():
    game = at(3, US, add("U-boat", GERMANY, "submarine", "Grand Banks"), move("US infantry 1", COAST))
    for name in ("US transport 1", "US infantry 1", "US infantry 2", "US fighter 1"):
        piece, legal = game.position.piece(name), set()
        for area in game.position.area_map.by_name:
            try:
                given(game, move(name, area))
            except NappyError:
                continue
            legal.add(area)
        assert legal == set(game.position.reach([piece]))


def test_armour_takes_empty_land_in_passing_and_the_rest_as_the_turn_ends():
    game = at(1, GERMANY, PANZER, move("Panzer", "Ukraine"))
    assert (game.position.state.control, game.position.contested) == ({"East Poland": GERMANY}, ["Ukraine"])
    assert given(game, END).position.money(GERMANY) == 83
    beaten = given(game, order("battle", area="Ukraine", retreat_to="East Poland"), END)
    assert beaten.position.owner("Ukraine") == SOVIETS


def test_a_battle_must_be_recorded():
    flak = add("Flak", SOVIETS, "aa-gun", "East Poland")
    game = at(1, GERMANY, PANZER, RIFLES, flak, move("Panzer", "East Poland"))
    assert broken(game, END) == "The outcome of the battle in East Poland has not been recorded."
    won = given(game, order("battle", area="East Poland", taken=True))
    assert [(p.name, p.side) for p in won.position.in_area("East Poland")] == [
        ("Panzer", GERMANY),
        ("Flak", GERMANY),
    ]
    assert "Income chart: Germany 41 (+1) and Soviet Union 23 (-1)." in told(won)
    lost = given(game, order("battle", area="East Poland", lost=["Panzer"]), END)
    assert lost.position.owner("East Poland") == SOVIETS


def test_a_warship_guards_a_convoy_centre_and_a_transport_does_not_retake_one():
    ships = (
        add("U-boat", GERMANY, "submarine", "Azores"),
        add("Escort", BRITAIN, "destroyer", "Freetown Convoy"),
    )
    game = at(1, GERMANY, *ships, move("U-boat", "Freetown Convoy"))
    assert game.position.capacity(BRITAIN) == 25
    game = given(
        game, order("battle", area="Freetown Convoy", lost=["Escort"]), order("remove", piece="U-boat")
    )
    for kind, capacity in (("transport", 22), ("destroyer", 25)):
        relief = add("Relief", BRITAIN, kind, "Azores"), move("Relief", "Freetown Convoy")
        assert given(until(game, 1, BRITAIN), *relief).position.capacity(BRITAIN) == capacity


def test_a_ship_carries_two_pieces():
    loading = order("move", pieces=["US infantry 1", "US infantry 2", "US AA gun 1"], to=COAST)
    assert len(at(1, US, loading, ship_load=3).position.in_area(COAST)) == 5
    assert broken(at(1, US), loading) == "US transport 1 already carries 2 pieces."
    planes = (add(name, US, "fighter", COAST) for name in "ABC")
    game = at(1, US, add("Wasp", US, "carrier", COAST), *planes)
    assert broken(game, END) == "Wasp already carries 2 pieces."


def test_a_fighter_sails_with_its_carrier():
    game = at(1, US, add("Wasp", US, "carrier", COAST), order("load", piece="US fighter 1", ship="Wasp"))
    assert given(game, move("Wasp", "Azores"), END).position.piece("US fighter 1").area == "Azores"


def test_a_fighter_over_a_carrier_lands_on_it_as_the_turn_ends():
    game = until(at(1, US, add("Wasp", US, "carrier", COAST), move("US fighter 1", COAST), END), 2, US)
    assert given(game, move("Wasp", "Azores")).position.piece("US fighter 1").area == "Azores"
    assert "must still land" in broken(at(1, US), add("Lost", US, "fighter", "Azores"), END)


def test_troops_land_only_beside_their_ship():
    assert broken(at(1, US), move("US infantry 1", COAST), move("US infantry 1", UK)) == (
        "US infantry 1 can land only on a shore of US East Coast."
    )


def test_there_is_no_battle_in_a_neutral_country():
    assert broken(at(1, GERMANY), order("battle", area="Spain")) == "Spain is neutral and closed."


def test_a_corrected_price_reaches_what_waits_to_be_placed():
    game = at(1, GERMANY, order("buy", kind="armour"), order("set-options", options={"armour-price": 6}))
    assert game.position.money(GERMANY) == 34
    assert given(game, order("refund", piece="German armour 1")).position.money(GERMANY) == 40


def test_a_power_that_a_new_order_of_play_brings_on_receives_its_goods():
    change = order("set-options", options={"turn-order": "UK, Germany, USSR, US"})
    game = at(1, US, move("US fighter 1", UK), END, change)
    assert (game.position.power, game.position.piece("British fighter 1").area) == (BRITAIN, UK)


@pytest.mark.parametrize(
    ("nonsense", "words"),
    [
        (order("buy", kind="cavalry"), "'cavalry' is not a kind of piece"),
        (order("buy", kind="armour", count=0), '"count" must be from 1 to 99'),
        (order("set-money", ipcs=-1), '"ipcs" must be from 0'),
        (order("refund", piece="US fighter 1"), "is not a purchase"),
        (order("capture", area="Azores"), "open sea"),
        (order("capture", area=UK), "already held by Britain"),
        (order("lend", piece="US fighter 1", to=GERMANY), "aid goes to Britain or the Soviet Union"),
        (order("load", piece="US bomber 1", ship="US transport 1"), "cannot carry"),
        (order("battle", area=UK, lost=["US bomber 1"]), "is not in United Kingdom"),
        (order("point-out", archangel="Azores"), "is a sea zone"),
        (order("point-out", convoys=[{"area": "Azores"}]), "needs one of the Allies"),
        (order("set-options", options={"oil": "Irak"}), "option oil: there is no area 'Irak'"),
        (move("US destroyer 1", UK), "cannot go ashore"),
        (move("US infantry 1", "Azores"), "no transport in Azores"),
    ],
)
def test_nonsense_is_refused_even_when_overruled(nonsense, words):
    with pytest.raises(NappyError, match=words) as refusal:
        at(1, US, nonsense | {"overrule": True})
    assert not isinstance(refusal.value, IllegalOrder)
