import pytest

from tests.area_games import given
from tests.fronts import EAST, MED, WEST, faction, new_game, op, power, unit

AXIS, ALLIES = "European Axis", "Western Allies"
ARMOUR = unit(4, name="1 Pz", front=EAST)
TWELVE = op("Russia", "ground-attack", EAST, unit(3), unit(9, "air"))


def after(*ops):
    return given(new_game(), *ops)


def test_twelve_allows_attrition():
    game = after(TWELVE)
    assert (power(game, "Russia", EAST), faction(game, "Russia", EAST)) == ((12, 12, False), (12, True))


def test_full_offensive_caps_the_bill():
    game = after(TWELVE, op("Russia", "ground-attack", EAST, unit(6)))
    assert (power(game, "Russia", EAST), faction(game, "Russia", EAST)) == ((18, 15, True), (18, False))


def test_allies_ten_each():
    game = after(*(op(name, "ground-attack", WEST, unit(10)) for name in ("Britain", "France")))
    assert power(game, "Britain", WEST) == power(game, "France", WEST) == (10, 10, False)
    assert faction(game, ALLIES, WEST) == (20, False)


def test_france_still_pays():
    spent = ("Britain", 15), ("Britain", 3), ("France", 4)
    game = after(*(op(name, "ground-attack", WEST, unit(factors)) for name, factors in spent))
    assert [game.position.tally.price_of(number) for number in (1, 2, 3)] == [15, 0, 4]
    assert (power(game, "Britain", WEST), power(game, "France", WEST)) == ((18, 15, True), (4, 4, False))


def test_overrun_across_the_line():
    game = after(op("Germany", "overrun", EAST, ARMOUR), op("Germany", "overrun", WEST, ARMOUR))
    assert (power(game, "Germany", EAST), power(game, "Germany", WEST)) == ((4, 4, False), (0, 0, False))
    assert faction(game, AXIS, EAST) == faction(game, AXIS, WEST) == (4, True)


def test_paid_once_counted_once():
    game = after(*(op("Germany", kind, EAST, ARMOUR) for kind in ("overrun", "overrun", "ground-attack")))
    assert (power(game, "Germany", EAST), faction(game, AXIS, EAST)) == ((4, 4, False), (4, True))


def test_free_op_still_counts_next_door():
    game = after(
        op("Germany", "ground-attack", EAST, unit(15)),
        op("Germany", "overrun", EAST, ARMOUR),
        op("Germany", "ground-attack", WEST, ARMOUR),
    )
    assert (power(game, "Germany", EAST), power(game, "Germany", WEST)) == ((19, 15, True), (0, 0, False))
    assert faction(game, AXIS, WEST) == (4, True)


def test_attack_across_the_line():
    game = after(op("Germany", "ground-attack", WEST, unit(6, front=EAST)))
    assert (power(game, "Germany", WEST), power(game, "Germany", EAST)) == ((6, 6, False), (0, 0, False))
    assert (faction(game, AXIS, WEST), faction(game, AXIS, EAST)) == ((6, True), (0, True))


@pytest.mark.parametrize("support_apart", [False, True])
def test_attack_on_two_fronts(support_apart):
    ground, air, both = unit(6, front=EAST), unit(5, "air", front=WEST), "eastern western"
    apart = op("Germany", "ground-attack", both, ground), op("Germany", "ground-support", both, air)
    game = after(*apart) if support_apart else after(op("Germany", "ground-attack", both, ground, air))
    assert (power(game, "Germany", EAST), power(game, "Germany", WEST)) == ((6, 6, False), (5, 5, False))
    assert faction(game, AXIS, EAST) == faction(game, AXIS, WEST) == (11, True)


@pytest.mark.parametrize(("choices", "credited"), [((WEST, MED), [3, 3, 0]), ((MED, MED), [0, 6, 0])])
def test_attack_from_a_third_front(choices, credited):
    units = (unit(3, front=EAST, credit=front) for front in choices)
    game = after(op("Germany", "ground-attack", "western mediterranean", *units))
    assert [power(game, "Germany", front)[0] for front in (WEST, MED, EAST)] == credited
    assert [faction(game, AXIS, front)[0] for front in (WEST, MED, EAST)] == [6, 6, 0]


def test_exploitation_crosses_the_line():
    game = after(op("Germany", "exploitation", "eastern western", unit(4, front=WEST)))
    assert (power(game, "Germany", EAST), power(game, "Germany", WEST)) == ((4, 4, False), (0, 0, False))
    assert faction(game, AXIS, EAST) == faction(game, AXIS, WEST) == (4, True)


def test_isolated_attack_is_free():
    game = after(op("Germany", "ground-attack", EAST, unit(6, isolated=True)))
    assert (power(game, "Germany", EAST), faction(game, AXIS, EAST)) == ((0, 0, False), (0, True))


def test_minor_ally_bills_its_patron():
    game = after(op("Rumania", "ground-attack", EAST, unit(2)))
    assert (power(game, "Germany", EAST), faction(game, AXIS, EAST)) == ((2, 2, False), (2, True))
