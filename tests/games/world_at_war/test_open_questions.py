"""Split units, support, and whatever else an op can leave open."""

import json
from pathlib import Path

import pytest

from nappy import catalog
from nappy.engine.position import Reader
from nappy.engine.rules import TURN_SUMMARY
from nappy.engine.summary import Picture
from nappy.errors import IllegalOrder, NappyError
from nappy.games.world_at_war.rules.questions import OpenQuestion
from nappy.games.world_at_war.rules.statement import statement
from tests.area_games import given, order
from tests.fronts import EAST, WEST, faction, new_game, op, power, typed, unit

FAULTS = Path(__file__).parent / "faults"
TWO_FRONTS = "Germany east west attack 6 in east"


def figures(game):
    """Germany's credit in the east and the west, then what is counted on each."""
    credited = [power(game, "Germany", front)[0] for front in (EAST, WEST)]
    return (*credited, *(faction(game, "European Axis", front)[0] for front in (EAST, WEST)))


def checked(game):
    """The figures, which an opponent without the roster must get from the statement too."""
    theirs = given(new_game(), order("enter-statement", text=statement(game.position)))
    assert figures(theirs) == figures(game)
    return figures(game)


def with_roster():
    return given(
        new_game(),
        order("add", side="Germany", kind="air", name="KG", box=EAST, details={"factors": 5}),
        order("add", side="Germany", kind="naval", name="TF", box=WEST, details={"factors": 18}),
    )


def test_the_credit_is_asked_for_each_unit_in_doubt():
    with pytest.raises(NappyError, match=r"credited with #1 \(10 ground\) and #2 \(6 air\)\?"):
        catalog.play(new_game(), FAULTS / "credit-is-guessed.jsonl")


@pytest.mark.parametrize(("index", "rule"), [(0, "do not meet"), (1, "no op for ground units")])
def test_an_impossible_op_breaks_a_rule(index, rule):
    line = (FAULTS / "impossible-ops.jsonl").read_text("utf-8").splitlines()[index]
    with pytest.raises(IllegalOrder, match=rule):
        given(new_game(), json.loads(line))


def test_split_air_is_paid_for_on_each_front():
    game = catalog.play(new_game(), FAULTS / "split-air-is-free.jsonl")
    assert [power(game, "Germany", front)[1] for front in (EAST, WEST)] == [2, 3]


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        (("east counterair KG=2", "west counterair KG=2"), (2, 2, 2, 2)),
        (("east counterair KG=2", "east counterair KG=2", "east counterair KG=1"), (5, 0, 5, 0)),
        (("east counterair KG=2", "west counterair KG"), (2, 3, 2, 5)),
        (("east counterair KG", "west counterair KG=3"), (5, 0, 5, 3)),
        (("east west support KG=2 to east KG=3 to west",), (2, 3, 5, 5)),
        (("Germany east counterair New=3", "west counterair New=2"), (3, 2, 3, 2)),
        (("Germany east counterair New=2/4", "west counterair New=2"), (2, 2, 2, 2)),
        (("east patrol TF=9", "west patrol TF=9"), (3, 3, 3, 3)),
        (("east fast carrier mission TF=9", "west counterair TF=9 nas 9"), (3, 0, 3, 3)),
        (("Germany east overrun Pz=4", "west attack Pz=3"), (4, 0, 4, 4)),
    ],
)
def test_each_part_of_a_split_unit_is_paid_for_once(lines, expected):
    assert checked(typed(with_roster(), *lines)) == expected


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        ((TWO_FRONTS, "west support 5"), (6, 5, 11, 11)),
        (("Germany west support 5", TWO_FRONTS), (6, 5, 11, 11)),
        ((TWO_FRONTS, "Italy west support 5"), (6, 0, 11, 11)),
        (("Germany west airdrop 1", TWO_FRONTS), (6, 1, 7, 7)),
        ((TWO_FRONTS, "west airdrop 1 alone"), (6, 1, 6, 7)),
        ((TWO_FRONTS, "west attack 1", "west support 5 for op 1"), (6, 6, 11, 12)),
        ((TWO_FRONTS, "west attack 1", "west support 5 for op 2"), (6, 6, 6, 12)),
        (("Germany attack M33 M32 6 in east", "attack N28 1", "support M32 5"), (6, 6, 11, 12)),
    ],
)
def test_support_counts_on_every_front_of_its_attack(lines, expected):
    game = typed(new_game(), *lines)
    assert figures(game) == expected
    assert checked(game) == expected


def test_support_follows_its_attack_through_removals():
    game = typed(new_game(), "Germany west attack 1", TWO_FRONTS, "west attack 1", "west support 5 for op 2")
    assert figures(game := given(game, order("remove-op", number=1))) == (6, 6, 11, 12)
    assert figures(given(game, order("remove-op", number=1))) == (0, 6, 0, 6)


@pytest.mark.parametrize(
    ("lines", "question"),
    [
        (("Germany west med attack 3 from east",), "Which front"),
        (("Germany east west attack 6 in east air 5 from west",), r"credited with #2 \(5 air\)\?"),
        (("Germany attack 3 in east and west",), "Which front"),
        ((TWO_FRONTS, "west attack 1", "west support 5"), "op 1 or op 2"),
        (("Britain attack N28 3",), "Both have N28"),
        (("Germany east attack 1", "partisans east attack 2"), "pays for Partisans"),
        (("Greek partisans med attack 2",), "pays for Greece"),
    ],
)
def test_what_would_change_a_tally_is_asked(lines, question):
    with pytest.raises(OpenQuestion, match=question):
        typed(new_game(), *lines)


def test_neither_overruling_nor_a_removal_books_a_guess():
    with pytest.raises(OpenQuestion):
        given(new_game(), op("Germany", "attack", "east west", unit(2), overrule=True))
    game = typed(new_game(), "Germany east overrun Pz=4", "east west attack Pz")
    with pytest.raises(NappyError, match="correct op 2 first"):
        given(game, order("remove-op", number=1))


@pytest.mark.parametrize(
    ("line", "rule"),
    [("Rumania east attack Guards=3", "has acted for Germany"), ("asia attack Guards", "does not meet")],
)
def test_another_unit_of_the_same_name_does_not_go_free(line, rule):
    with pytest.raises(IllegalOrder, match=rule):
        typed(new_game(), "Germany east attack Guards=3", line)


def test_ops_saved_in_format_1_keep_their_figures():
    game = catalog.open_game(FAULTS / "format-1.nappy")
    assert (figures(game), game.position.balance("Germany")) == ((7, 8, 7, 15), 85)
    assert figures(given(typed(game, "east attack 1"), order("remove-op", number=5))) == (8, 5, 8, 12)


def test_the_summary_has_both_theatres_and_keeps_their_secrets():
    add = order("add", side="Japan", kind="infantry", at="Tokyo")
    switch = [order("switch-theatre", theatre=theatre) for theatre in ("pacific", "europe")]
    game = given(new_game(), switch[0], add, order("edit", piece=1, hidden=True), switch[1])
    for side, counters in (("Japan", [0, 1]), ("Britain", [0, 0])):
        blocks = game.rules.prints[TURN_SUMMARY](game, Reader(side)).blocks
        assert [len(b.scene.counters) for b in blocks if isinstance(b, Picture)] == counters
