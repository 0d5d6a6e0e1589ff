import pytest

from nappy.errors import IllegalOrder, NappyError
from tests.area_games import given, order
from tests.civil_wars import NEXT, C, U, corps, fleet, forces, held, morale, move, new_war, summer, until

PORTS = ["Wilmington", "Charleston", "Savannah", "Mobile", "New Orleans"]


def refused(game, rule, *orders):
    with pytest.raises(IllegalOrder, match=rule):
        given(game, *orders)


def lit(game, commander):
    war = game.position
    return sorted(war.reach([p for p in war.pieces.values() if p.commander == commander]))


def test_the_map_and_the_forces_have_the_stated_counts():
    war = new_war().position
    assert [len(war.country.home_states(side)) for side in (U, C)] == [18, 9]
    assert (war.country.southern_ports, war.country.capitals) == (PORTS, {"Washington": U, "Richmond": C})
    assert sorted(war.area_map["Washington"].neighbours) == ["Maryland-Delaware", "Virginia"]
    assert [len(pieces) for pieces in (war.corps(U), war.ships(U), war.corps(C))] == [19, 5, 12]
    assert morale(new_war()) == (10, 10)


def test_each_side_places_its_own_in_friendly_territory_the_union_first():
    game = new_war()
    refused(game, "the Union's turn to place", order("move", piece="Confederate corps 1", to="Texas"))
    refused(game, "friendly territory", order("move", piece="Union corps 1", to="Texas"))
    refused(game, "friendly territory", order("move", piece="Union fleet 1", to="Atlantic Ocean"))
    refused(game, "has still to place", NEXT)
    game = given(
        game, order("historical-set-up", side=U), move("Grant", "Maine"), move("Grant", "Iowa"), NEXT
    )
    assert (game.position.piece("Union corps 14").area, set(forces(game, C))) == ("Iowa", {""})


def test_the_fifteen_turns():
    game, seasons = given(new_war(), order("historical-set-up")), []
    while game.position.state.phase != "over":
        seasons.append(game.position.season)
        game = given(game, order("next-turn"))
    assert seasons[:5] == ["Start of the war", "Summer 1861", "Fall 1861", "Winter 1861–62", "Spring 1862"]
    assert (len(seasons), seasons[11], seasons[-1]) == (15, "Winter 1863–64", "Fall 1864")
    refused(game, "The war is over", move("Grant", "Iowa"))
    with pytest.raises(NappyError, match="the war is over"):
        given(game, NEXT)


def test_a_corps_moves_one_step_once_a_season_in_its_sides_turn():
    game = summer(corps(U, "Ohio", 1, "Buell"), corps(C, "Texas", 1, "Smith"))
    refused(game, "Ohio does not border Tennessee", move("Buell", "Tennessee"))
    refused(game, "moves once a season", move("Buell", "Kentucky"), move("Buell", "Tennessee"))
    refused(game, "the Union's turn", move("Smith", "Louisiana"))
    refused(game, "neutral until it is an ally", NEXT, move("Smith", "Cherokee Nation"))
    refused(until(game, 4), "only in spring, summer and fall", move("Buell", "Kentucky"))
    assert forces(given(game, move("Buell", "Tennessee", overrule=True)), U) == ["Tennessee"]


def test_blocked_advance():
    game = summer(corps(U, "Tennessee", 1, "Grant"), corps(C, "Tennessee"))
    assert lit(game, "Grant") == ["Kentucky", "Missouri"]
    refused(game, "blocks any advance", move("Grant", "Alabama"))
    assert forces(given(game, move("Grant", "Kentucky")), U) == ["Kentucky"]


def test_a_state_falls_unless_its_side_has_an_army_there_when_both_have_moved():
    game = summer(
        corps(U, "Kentucky", 1, "Grant"), corps(C, "Alabama", 1, "Hood"), move("Grant", "Tennessee")
    )
    fallen, met = given(game, NEXT, NEXT), given(game, NEXT, move("Hood", "Tennessee"), NEXT)
    assert (fallen.position.owner("Tennessee"), morale(fallen)) == (U, (10, 5))
    assert (met.position.owner("Tennessee"), morale(met)) == (C, (10, 10))
    assert until(given(until(fallen, 3), move("Grant", "Kentucky")), 4).position.owner("Tennessee") == U


def test_the_last_army_through_a_state_takes_it():
    game = summer(corps(U, "Kentucky", 1, "Buell"), corps(C, "Kentucky", 1, "Bragg"), move("Buell", "Ohio"))
    assert given(game, NEXT, move("Bragg", "Tennessee")).position.owner("Kentucky") == C


def test_an_empty_port_or_capital_falls_on_entry_and_not_with_its_state():
    game = until(summer(corps(U, "Virginia", 1, "Grant")), 3)
    assert [game.position.owner(area) for area in ("Virginia", "Richmond")] == [U, C]
    assert given(game, move("Grant", "Richmond")).position.owner("Richmond") == U


def test_supply_runs_through_friendly_areas_to_a_home_state_or_by_option_to_the_capital():
    game = summer(corps(U, "Alabama", 2, "Sherman"))
    sherman = game.position.piece("Sherman 1")
    assert not game.position.in_supply(sherman)
    game = given(game, *held(U, "Tennessee"), *held(C, "West Virginia", "Pennsylvania", "New Jersey"))
    assert game.position.supply(sherman).way[:2] == ("Alabama", "Tennessee")
    assert not given(game, order("set-options", options={"supply-from": "capital"})).position.in_supply(
        sherman
    )


def test_a_fleet_in_port_supplies_an_army_in_or_beside_it():
    game = summer(corps(U, "Alabama"), corps(U, "Georgia-Florida"), corps(U, "Mobile"), fleet(U, "Mobile"))
    assert game.position.cut_off_armies(U) == ["Georgia-Florida"]


def test_each_cut_off_army_costs_one_morale_a_turn():
    game = summer(*held(U, "Alabama", "Louisiana"), corps(U, "Alabama", 3), corps(U, "Louisiana"))
    assert [morale(until(game, turn))[0] for turn in (2, 3)] == [10, 8]


@pytest.fixture
def loaded():
    ready = (corps(U, "New Jersey", 3, "Butler"), fleet(U, "New Jersey", 1, "Farragut"))
    return summer(*ready, order("load", pieces=["Butler 1", "Butler 2"]))


def test_a_fleet_loads_two_corps_sails_anywhere_and_lands_them_next_season(loaded):
    refused(loaded, "at most 2 corps", order("load", piece="Butler 3", fleet="Farragut"))
    game = given(loaded, move("Farragut", "Mobile"))
    assert (game.position.is_blockaded("Mobile"), game.position.owner("Mobile")) == (True, C)
    refused(game, "moves once a season", order("unload", piece="Farragut"))
    game = until(game, 3)
    refused(game, "land in the port", order("unload", piece="Farragut", to="Alabama"))
    game = given(game, order("unload", piece="Farragut"))
    assert (game.position.owner("Mobile"), len(game.position.army("Mobile", U))) == (U, 2)


def test_corps_load_only_from_the_state_of_the_fleets_port():
    game = summer(
        corps(U, "Alabama", 1, "Canby"), corps(U, "Ohio", 1, "Buell"), fleet(U, "Mobile", 1, "Porter")
    )
    assert given(game, order("load", piece="Canby")).position.piece("Canby").area == "Mobile"
    refused(game, "the corps in that state", order("load", piece="Buell", fleet="Porter"))


def test_the_mississippi_lands_corps_on_its_banks_unless_the_enemy_is_in_new_orleans(loaded):
    refused(loaded, "closes the Mississippi", corps(C, "New Orleans"), move("Farragut", "Mississippi River"))
    game = until(given(loaded, move("Farragut", "Mississippi River")), 3)
    assert {"Arkansas", "Iowa", "Savannah"} < set(lit(game, "Farragut"))
    refused(game, "a state on it", order("unload", piece="Farragut", to="Alabama"))
    refused(game, "closes the Mississippi", corps(C, "New Orleans"), move("Farragut", "Gulf of Mexico"))
    assert forces(given(game, order("unload", piece="Farragut", to="Arkansas")), U)[:2] == ["Arkansas"] * 2


def test_a_submarine_keeps_off_the_river_and_the_south_out_of_the_northern_port():
    game = summer(fleet(C, "Charleston", 1, "Hunley", "submarine"), NEXT)
    assert lit(game, "Hunley") == [
        "Atlantic Ocean",
        "Gulf of Mexico",
        "Mobile",
        "New Orleans",
        "Savannah",
        "Wilmington",
    ]


def test_losing_every_port_costs_five_morale_once():
    game = summer(*held(U, *PORTS[1:]), fleet(U, "New Jersey", 1, "Porter"))
    assert morale(game) == (10, 10)
    assert morale(until(given(game, move("Porter", "Wilmington")), 6))[1] == 5


@pytest.mark.parametrize(
    ("nonsense", "complaint"),
    [
        (move("Buell", "Atlantic Ocean", overrule=True), "a corps cannot march"),
        (move("Porter", "Ohio", overrule=True), "a fleet keeps to the sea"),
        (order("load", piece="Buell"), "no fleet with room"),
        (order("unload", piece="Porter"), "no corps aboard"),
        (order("hide", piece="Buell"), "none can be hidden"),
    ],
)
def test_nonsense_cannot_be_overruled(nonsense, complaint):
    with pytest.raises(NappyError, match=complaint):
        given(summer(corps(U, "Ohio", 1, "Buell"), fleet(U, "New Jersey", 1, "Porter")), nonsense)


def test_the_last_army_takes_a_state_even_if_it_leaves_by_sea():
    armies = (corps(U, "Alabama", 1, "Canby"), corps(C, "Alabama", 1, "Hood"), fleet(C, "Mobile"))
    game = summer(*held(U, "Alabama", "Tennessee"), *armies, move("Canby", "Tennessee"), NEXT)
    assert given(game, order("load", piece="Hood")).position.owner("Alabama") == C
