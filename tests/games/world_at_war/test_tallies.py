"""The two tallies, held to their definitions over any ops at all."""

from math import ceil

import pytest
from hypothesis import given as for_any
from hypothesis import settings
from hypothesis import strategies as st

from nappy.games.world_at_war.rules.line import read_line, to_correct
from nappy.games.world_at_war.rules.op_table import GROUND_COMBAT, OPS, TAKES_PART
from nappy.games.world_at_war.rules.statement import statement
from tests.area_games import given, order, play_at_random
from tests.fronts import EAST, MED, WEST, new_game, op, unit

FRONTS = (WEST, EAST, MED)
PATRONS = {
    "Germany": "Germany",
    "Rumania": "Germany",
    "Italy": "Italy",
    "Britain": "Britain",
    "France": "France",
}
FACTIONS = {"European Axis": ("Germany", "Italy"), "Western Allies": ("Britain", "France")}
COUNTERS = {"A": unit(4), "B": unit(7), "C": unit(5, "air"), "D": unit(10, "naval"), "E": unit(1, "airborne")}
NAMELESS = (unit(3), unit(9, "air"), unit(2, "submarine"), unit(3, "carrier-air"), unit(4, "naval"))
ATTACKS = ("ground-attack", "ground-support", "airdrop")


def any_op(dice):
    kind = dice.choice([*OPS, *["ground-attack", "overrun", "exploitation"] * 6])
    fronts = dice.sample(FRONTS, dice.randint(1, 3) if kind in (*ATTACKS, "exploitation") else 1)
    units = [COUNTERS[name] | {"name": name} for name in dice.sample(sorted(COUNTERS), dice.randint(0, 2))]
    units = [each for each in units if each["type"] in TAKES_PART[kind]]
    able = [each for each in NAMELESS if each["type"] in TAKES_PART[kind]]
    units += [dict(dice.choice(able)) for _ in range(dice.randint(not units, 2))]
    units += [unit(2)] * (kind in GROUND_COMBAT)
    for each in units:
        each |= {"front": dice.choice(FRONTS), "isolated": dice.random() < 0.15}
        if kind in ATTACKS and each["front"] not in fronts:
            each["credit"] = dice.choice(fronts)
    redeployment = kind in ("air-transport", "counter-interception") and dice.random() < 0.5
    # The named counters are the major powers' own.
    nation = dice.choice(sorted(PATRONS))
    nation = PATRONS[nation] if any("name" in each for each in units) else nation
    return op(nation, kind, " ".join(fronts), *units, redeployment=redeployment, attack=0)


def careers(ops):
    """For each unit: its power, its cost, and each of its ops that was not free."""
    found = {}
    for each in ops:
        for part in each["units"]:
            fights = each["op"] in ("ground-attack", "overrun", "exploitation")
            is_free = each["op"] in ("air-supply", "brp-grant") or each["redeployment"]
            if not is_free and not (fights and part["isolated"] and part["type"] in ("ground", "airborne")):
                cost = {"naval": ceil(part["factors"] / 3), "carrier-air": 0}.get(
                    part["type"], part["factors"]
                )
                power = PATRONS[each["power"]]
                found.setdefault((power, part.get("name", id(part))), (power, cost, []))[2].append(
                    (each, part)
                )
    return list(found.values())


def credited_front(each, part):
    return part.get("credit", part["front"]) if each["op"] in ATTACKS else each["fronts"][0]


turns = st.builds(
    lambda dice, n: [any_op(dice) for _ in range(n)], st.randoms(use_true_random=True), st.integers(1, 14)
)


@settings(max_examples=60)
@for_any(turns)
def test_both_tallies_are_as_defined(ops):
    facts, units = given(new_game(), *ops).position.facts(), careers(ops)
    for front in FRONTS:
        for faction, powers in FACTIONS.items():
            acted_here = (u for u in units if any(front in each["fronts"] for each, _ in u[2]))
            counted = sum(cost for power, cost, _ in acted_here if power in powers)
            assert facts["factions"][faction][front] == {
                "counted": counted,
                "attrition_allowed": counted < 15,
            }
            for power in powers:
                ours = ((cost, acts) for whose, cost, acts in units if whose == power)
                credited = sum(cost for cost, acts in ours if credited_front(*acts[0]) == front)
                expected = {"credited": credited, "paid": min(credited, 15), "full_offensive": credited >= 15}
                assert facts["powers"][power][front] == expected


def tallies(game):
    return game.position.tally.credited, game.position.tally.counted, game.position.tally.spent_by("Germany")


@for_any(turns)
def test_removing_an_op_is_as_if_it_had_never_been(ops):
    overruled = [each | {"overrule": True} for each in ops]
    removed = given(new_game(), *overruled, order("remove-op", number=1))
    assert tallies(removed) == tallies(given(new_game(), *overruled[1:]))


@for_any(turns)
def test_a_statement_and_a_line_to_correct_read_back_the_same(ops):
    game = given(new_game(), *ops)
    position = game.position
    assert tallies(given(new_game(), order("enter-statement", text=statement(position)))) == tallies(game)
    line = read_line(
        to_correct(position, position.state.ops[-1], position.state.ops),
        position,
        position.known_units(len(ops)),
    )
    assert tallies(given(game, order("remove-op", number=len(ops))).apply(line)) == tallies(game)


@pytest.mark.slow
def test_random_play(tmp_path):
    def propose(position, dice):
        power, number = dice.choice(position.sides), dice.randint(1, 4)
        place = dice.choice(
            [{"at": dice.choice(("L31", "W21", "H47"))}, {"box": dice.choice(position.boxes)}]
        )
        return dice.choice(
            [
                *(any_op(dice) for _ in range(6)),
                any_op(dice) | order("correct-op", number=number),
                order("remove-op", number=number),
                order("set-brps", power=power, brps=50),
                order("adjust", power=power, brps=dice.randint(-9, 9), label="builds"),
                order("add", side=power, kind=dice.choice(position.kinds), name=dice.choice("ABC"), **place),
                order("edit", piece=number, hidden=True, **place),
                order("set-control", area="L31", side=power),
                order("switch-theatre", theatre=dice.choice(("europe", "pacific"))),
                order("next-turn"),
            ]
        )

    def holds(position):
        tally = position.tally
        for faction, powers in position.alliances.factions.items():
            for power in powers:
                assert tally.spent_by(power) == sum(tally.paid(power, front) for front in FRONTS)
            for front in FRONTS:
                assert tally.counted[faction, front] >= sum(tally.credited[power, front] for power in powers)

    play_at_random(new_game(), propose, holds, tmp_path, orders=80)
