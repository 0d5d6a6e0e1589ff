import textwrap

import pytest

from nappy.errors import IllegalOrder, NappyError
from nappy.games.world_at_war.rules.statement import statement
from tests.area_games import given, order, told
from tests.fronts import EAST, example, new_game, op, power, typed, unit

TEXT = """A World at War statement: Fall 1939, Axis player turn

Op 1: Germany overrun eastern #1=4 -- pays 4 at Warsaw (M35)
Op 2: Rumania ground-attack eastern 3 air 9 -- pays 11
Op 3: Germany exploitation western #1=4 -- pays 0

Opening: Germany 100
Adjustment: Germany -12 for builds

Counted: European Axis, Western = 4, attrition allowed
Counted: European Axis, Eastern = 16, no attrition
Credited: Germany, Eastern = 16, paid 15, full offensive
Balance: Germany = 73

End of statement
"""


def entered(text, game=None, **fields):
    return given(game or new_game(), order("enter-statement", text=text, **fields))


def test_a_statement_as_it_is_written():
    game = given(
        typed(new_game(), "Germany overrun Warsaw 4", "Rumania east attack 3 air 9", "west exploit #1"),
        order("set-brps", power="Germany", brps=100),
        order("adjust", power="Germany", brps=-12, label="builds"),
    )
    assert statement(game.position) == statement(entered(TEXT).position) == TEXT


def test_it_survives_a_mail_program():
    text = statement(example().position)
    wrapped = (part for line in text.splitlines() for part in textwrap.wrap(line, 60, break_on_hyphens=False))
    quoted = (
        "".join(f"> > {line}\xa0\r\n" for line in wrapped).replace(" -- ", " – ").replace('"1 Pz"', "“1 Pz”")
    )
    assert statement(entered(f"\ufeffHello,\r\n{quoted}Your move.").position) == text


def test_any_name_survives_it():
    names = '<b>Гвардия</b> & "Co"', "air 9", "=1, 2", "Op 2: x"
    game = given(new_game(), op("Russia", "attack", EAST, *(unit(1, name=name) for name in names)))
    assert entered(statement(game.position)).position.state.ops == game.position.state.ops


@pytest.mark.parametrize(
    ("right", "wrong", "fault"),
    [
        ("pays 11", "pays 9", 'Op 2 is "pays 9" in the statement; Nappy makes it "pays 11".'),
        ("= 73", "= 83", 'Balance: Germany is "83" in the statement; Nappy makes it "73".'),
        ("16, no attrition", "14, attrition allowed", 'Nappy makes it "16, no attrition".'),
        ("Counted: European Axis, Western = 4, attrition allowed", "", "Western is missing"),
        ("Fall", "Winter", "is for Winter 1939, Axis player turn, and this game is in Fall 1939"),
    ],
)
def test_a_mistake_is_named_and_never_adopted(right, wrong, fault):
    with pytest.raises(IllegalOrder) as refusal:
        entered(TEXT.replace(right, wrong))
    (rule,) = refusal.value.rules
    assert fault in rule
    game = entered(TEXT.replace(right, wrong), overrule=True)
    assert (power(game, "Germany", EAST), game.position.balance("Germany")) == ((16, 15, True), 73)
    assert fault in told(game)[-1]


def test_it_does_not_silently_overwrite_what_is_here():
    ours = given(
        typed(new_game(), "Japan asia attack 3"),
        order("set-brps", power="Germany", brps=90),
        order("adjust", power="Japan", brps=-1, label="builds"),
    )
    with pytest.raises(
        IllegalOrder, match=r"100 BRPs in the statement, and with 90 here.*1 op.*1 adjustment"
    ):
        entered(TEXT, ours)
    assert statement(entered(TEXT, entered(TEXT)).position) == TEXT


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        (TEXT[:-20], "paste all of it"),
        (TEXT.replace("air 9", "aire 9"), "Op 2: .*did you mean 'air'"),
        (TEXT.replace("Germany 100", "Germany"), "Opening: Germany: expected a power and its BRPs"),
    ],
)
def test_one_that_cannot_be_read(text, complaint):
    with pytest.raises(NappyError, match=complaint):
        entered(text, overrule=True)
