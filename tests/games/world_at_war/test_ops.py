import pytest

from nappy import catalog
from nappy.errors import IllegalOrder, NappyError
from tests.area_games import given, order, told
from tests.fronts import EAST, MED, WEST, faction, new_game, op, power, shown, typed, unit

AXIS = "European Axis"
PAID_FOR = """counterair attack-on-a-patrolling-submarine submarine-attack base-attack air-transport
attack-on-a-base-by-a-patrolling-task-force-or-fast-carrier-mission ground-support counter-interception
interception-of-defensive-air-support das-interception counter-interception-of-air-transport-interceptions
attack-on-a-naval-base attack-naval-base airdrop strategic-bombing patrol sea-transport shore-bombardment
seaborne-invasion raiding fast-carrier-mission overrun Ground_Attack exploitation
airborne-drop air-support naval-bombardment amphibious-assault"""


def cost(*ops, game=None):
    game = given(game or new_game(), *ops)
    return power(game, "Germany", EAST)[1], faction(game, AXIS, EAST)[0]


@pytest.mark.parametrize("kind", PAID_FOR.split())
def test_each_op_of_the_table_is_paid_for_and_counted(kind):
    assert cost(op("Germany", kind, "East", {"factors": 1})) == (1, 1)


@pytest.mark.parametrize(
    ("kind", "fields"),
    [
        ("air-supply", {}),
        ("brp-grant-over-the-hump", {}),
        ("air-transport", {"redeployment": True}),
        ("counter-interception", {"redeployment": True}),
    ],
)
def test_a_free_op_enters_neither_tally_and_does_not_pay_for_a_later_one(kind, fields):
    free = op("Germany", kind, EAST, air := unit(2, "air", name="KG 1"), **fields)
    assert (cost(free), cost(free, op("Germany", "counterair", EAST, air))) == ((0, 0), (2, 2))


@pytest.mark.parametrize(
    ("units", "brps"),
    [
        ([unit(9, "naval")], 3),
        ([unit(4, "Fleet"), unit(4, "destroyers")], 4),
        ([unit(2, "submarine")], 2),
        ([unit(6, "carrier"), unit(6, "NAS")], 2),
        ([unit(3, "armor", isolated=True), unit(2, "air", isolated=True), unit(1, "paratroops")], 3),
    ],
)
def test_what_each_type_costs(units, brps):
    kind = "ground-attack" if units[0]["type"] == "armor" else "patrol"
    assert cost(op("Germany", kind, EAST, *units)) == (brps, brps)


def test_the_naval_rates_are_settings():
    game = given(new_game(), order("set-options", options={"naval-factors": 2, "submarine-cost": 3}))
    assert cost(op("Germany", "patrol", EAST, unit(9, "naval"), unit(1, "sub")), game=game) == (8, 8)


def test_carriers_count_where_their_aircraft_strike():
    game = typed(new_game(), "Japan pacific fast carrier mission Akagi=9", "asia counterair Akagi nas 9")
    assert (power(game, "Japan", "pacific")[0], power(game, "Japan", "asian")[0]) == (3, 0)
    assert faction(game, "Japan", "pacific") == faction(game, "Japan", "asian") == (3, True)


def test_carriers_that_strike_across_a_line_are_one_op():
    game = given(
        new_game(), op("Japan", "attack-on-base", "pacific asian", unit(9, "carrier"), unit(9, "nas"))
    )
    assert (power(game, "Japan", "pacific")[0], power(game, "Japan", "asian")[0]) == (3, 0)
    assert faction(game, "Japan", "pacific") == faction(game, "Japan", "asian") == (3, True)


def test_an_airborne_unit_is_credited_where_it_drops():
    game = typed(new_game(), "Germany east west attack 3 in east airborne 1 at west")
    assert [(power(game, "Germany", f)[0], faction(game, AXIS, f)[0]) for f in (EAST, WEST)] == [
        (3, 4),
        (1, 4),
    ]


def test_an_earlier_overrun_keeps_the_credit_from_the_breakthrough():
    game = typed(new_game(), "Germany west overrun 4", "east exploit #1")
    assert [(power(game, "Germany", f)[0], faction(game, AXIS, f)[0]) for f in (EAST, WEST)] == [
        (0, 4),
        (4, 4),
    ]


def test_a_name_is_its_powers_own_and_lasts_one_player_turn():
    game = typed(
        new_game(), 'Germany med attack "1 Inf" 3', 'Italy med attack "1 inf" 2', 'Germany med attack "1 INF"'
    )
    assert faction(game, AXIS, MED) == (5, True)
    game = given(game, order("next-turn"), order("next-turn"))
    assert (game.position.stage, faction(game, AXIS, MED)) == ("Winter 1939, Axis player turn", (0, True))
    assert power(typed(game, 'Germany med attack "1 Inf" 3'), "Germany", MED) == (3, 3, False)
    assert given(game, order("next-turn"), order("next-turn")).position.stage.startswith("Spring 1940")


@pytest.mark.parametrize(
    ("nation", "patron"),
    [
        ("romanian", "Germany"),
        ("Poland", "Britain"),
        ("Vichy", "Germany"),
        ("Polish partisans", "Britain"),
        ("USSR", "Russia"),
        ("Russian partisans", "Russia"),
        ("U.S.", "United States"),
    ],
)
def test_who_pays(nation, patron):
    assert power(given(new_game(), op(nation, "attack", EAST, unit(2))), patron, EAST) == (2, 2, False)


def test_factions_and_minors_are_settings():
    factions = [{"name": "Axis", "powers": "Germany, Italy, Japan"}]
    factions += [{"name": "Allies", "powers": "UK, France, USA, Russia, China"}]
    changes = {"factions": factions, "minors": [{"name": "Spain", "patron": "italy"}]}
    game = typed(
        given(new_game(), order("set-options", options=changes)), "Spain med attack 8", "Japan med attack 7"
    )
    assert (power(game, "Italy", MED), faction(game, "Axis", MED)) == ((8, 8, False), (15, False))
    with pytest.raises(NappyError, match=r"^Britain, France, United States, Russia and China must be in one"):
        catalog.new_game("world-at-war", options={"factions": factions[:1]})


@pytest.mark.parametrize(
    ("bad", "complaint"),
    [
        (op("Prussia", "attack", EAST, unit(1)), "did you mean 'Russia'"),
        (op("Germany", "charge", EAST, unit(1)), "'charge' is not an op"),
        (op("Germany", "attack", "northern", unit(1)), "'northern' is not a front"),
        (op("Germany", "attack", "", unit(1)), "name the front"),
        (op("Germany", "attack", "", unit(1), hexes=["Z99"]), "there is no hex 'Z99'"),
        (op("Germany", "attack", EAST), "give the factors"),
        (op("Germany", "attack", EAST, unit(-1)), "unit 1: its factors must be from 0 to 999"),
        (op("Germany", "attack", EAST, unit(1, "horse")), "not a type of unit"),
        (op("Germany", "attack", EAST, {"name": "9 Pz"}), "how many factors 9 Pz has"),
        (op("Germany", "attack", EAST, unit(1, name="A"), unit(1, name="a")), "unit 2: a is in this op"),
        (op("Germany", "attack", EAST, unit(1, credit=WEST)), "credited only to the Eastern front"),
        (op("Germany", "attack", EAST, unit(1), redeployment=True), "only air transport"),
        (order("remove-op", number=1), "there is no op 1"),
        (order("remove-adjustment", number=0), "there is no adjustment 0"),
        (order("adjust", power="Italy", brps=3, label=" "), "say what the BRPs are for"),
        (order("set-brps", power="Italy", brps=10**20), "past the limit|out of range"),
    ],
)
def test_nonsense_is_refused_even_if_overruled(bad, complaint):
    with pytest.raises(NappyError, match=complaint):
        given(new_game(), bad | {"overrule": True})


@pytest.mark.parametrize(
    ("illegal", "rule", "credited"),
    [
        (
            op("Germany", "counterair", "east west", unit(2, "air")),
            r"one front only: the enemy air base \(9.71\)",
            EAST,
        ),
        (op("Germany", "attack", "east west", unit(2, front=EAST, credit=WEST)), "has no choice", WEST),
        (op("Germany", "exploitation", "east asia", unit(2)), "Asian fronts, which do not meet", EAST),
        (op("Germany", "attack", "east", unit(2, front="asia")), "does not meet the Eastern front", EAST),
        (op("Germany", "counterair", "east", unit(2)), "Counterair is no op for ground units", EAST),
        (op("Germany", "airdrop", "east", unit(2)), "Airdrop is no op for ground units", EAST),
        (op("Germany", "bombing", "east", unit(6, "naval")), "no op for naval units", EAST),
        (op("Germany", "attack", "east", unit(1), unit(1, "sub")), "no op for submarine units", EAST),
        (op("Germany", "overrun", "east", unit(2, "air")), "Overrun needs a ground unit", EAST),
    ],
)
def test_a_broken_rule_is_named_and_can_be_overruled(illegal, rule, credited):
    with pytest.raises(IllegalOrder, match=rule):
        given(new_game(), illegal)
    assert power(given(new_game(), illegal | {"overrule": True}), "Germany", credited)[0] == 2


def test_the_tallies_follow_a_correction_and_a_removal():
    game = typed(new_game(), 'Germany east overrun "1 Pz" 4', "east attack 11", 'west attack "1 Pz"')
    assert power(game, "Germany", EAST) == (15, 15, True)
    game = given(game, op("Germany", "attack", EAST, unit(10)) | order("correct-op", number=2))
    assert told(game)[-2:] == [
        "European Axis may attrition again on the Eastern front.",
        "Germany no longer has a full offensive on the Eastern front.",
    ]
    game = given(game, order("remove-op", number=1))
    assert (power(game, "Germany", EAST)[0], power(game, "Germany", WEST)[0]) == (10, 4)


def test_brps_carry_over_and_are_never_made_up():
    game = given(
        typed(new_game(), "Germany east attack 20", "Italy med attack 2"),
        order("set-brps", power="Germany", brps=100),
        order("adjust", power="Germany", brps=-12, label="builds"),
        order("adjust", power="Germany", brps=99, label="a slip"),
        order("remove-adjustment", number=2),
    )
    assert shown(game)["brps"]["Germany"] == {"opening": 100, "ops": 15, "adjusted": -12, "balance": 73}
    brps = shown(given(game, order("next-turn")))["brps"]
    assert brps["Germany"] == {"opening": 73, "ops": 0, "adjusted": 0, "balance": 73}
    assert brps["Italy"]["balance"] is None


def test_who_is_free_to_attrition():
    rows = [
        {"name": name, "side": side, "kind": kind, "area": area, "factors": 3}
        for name, side, kind, area in (
            ("1 Pz", "Germany", "armor", "Eastern"),
            ("Cut off", "Germany", "infantry", "Warsaw"),
            ("1 Rum", "Rumania", "infantry", "eastern"),
            ("Stukas", "Germany", "air", "eastern"),
            ("Guards", "Russia", "infantry", "Moscow"),
        )
    ]
    game = typed(given(new_game(), order("import-roster", rows=rows)), "east overrun 1 Pz")
    assert shown(game)["free_to_attrition"][AXIS][EAST] == ["Cut off", "1 Rum"]
    game = typed(game, 'east attack isolated "Cut off"', "east counterair 11")
    assert shown(game)["free_to_attrition"][AXIS][EAST] == ["1 Rum"]
    free = shown(typed(game, "east counterair 1"))["free_to_attrition"]
    assert (free[AXIS][EAST], free["Russia"][EAST]) == ([], ["Guards"])
