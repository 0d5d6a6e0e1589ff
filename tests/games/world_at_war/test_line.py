import pytest

from nappy.errors import NappyError
from nappy.games.world_at_war.rules.line import written
from tests.fronts import new_game, typed

ATTACK = "Germany ground-attack eastern"


@pytest.mark.parametrize(
    ("line", "plainly"),
    [
        ("Germany east attack 3 3 air 9", f"{ATTACK} 3 3 air 9"),
        ("  GERMAN attack on the Eastern Front: 3+3, air 9", f"{ATTACK} 3 3 air 9"),
        ("ger attacks with 3 ground factors plus 9 air factors in the east", f"{ATTACK} 3 air 9"),
        ("Germany e 2x3-3 4-6 9air", f"{ATTACK} 3 3 4 air 9"),
        ("Germany Warsaw 3", f"{ATTACK} 3"),
        ("Germany east attack L31 3", f"{ATTACK} 3"),
        ("Germany east attack 3 isolated 2 air 1", f"{ATTACK} 3 isolated ground 2 air 1"),
        ("Germany east attack 3 isolated air 5", f"{ATTACK} isolated ground 3 air 5"),
        ("Germany east attack 3 3 ground support 9", f"{ATTACK} 3 3 air 9"),
        ("Germany east attack 3 3, 9 gs", f"{ATTACK} 3 3 air 9"),
        ("Germany east attack 3 2 isolated", f"{ATTACK} isolated ground 3 2"),
        ("Germany east attack “1 Pz” 4 Guards=3 'A'=1", f"""{ATTACK} "1 Pz"=4 "Guards"=3 "'A'"=1"""),
        ('Germany east attack "a" 4 "air 9" 1', f'{ATTACK} "a"=4 "air 9"=1'),
        (
            "Germany east west attack 6 in east air 5 to west",
            f"{ATTACK} western 6 in eastern air 5 in western",
        ),
        (
            "Germany west med attack 3 from east credit west 3 credit to med",
            "Germany ground-attack western mediterranean "
            "3 in eastern credit western ground 3 credit mediterranean",
        ),
        (
            "United States south east asia invade 9 ground 2",
            "United States seaborne-invasion southeast-asian 9 ground 2",
        ),
        ("UK west air transport 1 in redeployment", "Britain air-transport western redeployment 1"),
        ("Italy west attack from med 15", "Italy ground-attack western 15"),
        ("Italy from Rome attack west 15", "Italy ground-attack western 15"),
        ("Italy attack N28 15 from Rome", "Italy ground-attack western 15"),
        ("Italy attack N28 15 in Rome", "Italy ground-attack western 15"),
        ("Italy west attack 15 from the med", "Italy ground-attack western 15"),
        (
            "Germany east west attack from east 3 from Berlin 4",
            f"{ATTACK} western 3 in eastern ground 4 in western",
        ),
        (
            "Germany east west attack 3 in east, from west 4",
            f"{ATTACK} western 3 in eastern ground 4 in western",
        ),
        ("Germany attack 3 from east to east and west", f"{ATTACK} western 3 in eastern"),
        ("Germany east attack credit east 3", f"{ATTACK} 3 credit eastern"),
        (
            "Germany east west attack 3 in east air 5 from east to Berlin",
            f"{ATTACK} western 3 in eastern air 5 in western",
        ),
        ("Spain for Italy med attack 2", "Spain for Italy ground-attack mediterranean 2"),
        ("UK Yugoslav partisans med attack 2", "Yugoslavia for Britain ground-attack mediterranean 2"),
        ("partisans for Russia med attack 2", "Partisans for Russia ground-attack mediterranean 2"),
        ("Russia east attack 3 air 1 partisans 2", "Russia ground-attack eastern 3 air 1 ground 2"),
        ("US asia hump", "United States brp-grant asian"),
    ],
)
def test_how_a_line_is_read(line, plainly):
    (op,) = typed(new_game(), line).position.state.ops
    assert written(op, ()) == plainly


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        ("east attack 3", "name the power"),
        ("Germany west attack from east and med 3 3", '"from" takes one front'),
        ("Germany east air 3", "name the op"),
        ("Germany east attack 3 aire 9", "did you mean 'air'"),
        ("Germany east attack Grossdeutschland 3", "name goes in quotes"),
        ("Germany east attack 2.5", "'2.5' is no power"),
        ("Germany east attack -3", "'-3' is no power"),
        ("Germany east attack 12345678", "is no power"),
        ("Germany Italy east attack 3", "give each power a line of its own"),
        ("Germany east overrun attack 3", "give each op a line of its own"),
        ('Germany east attack "1 Pz', "is no power"),
    ],
)
def test_a_line_that_is_not_understood_is_not_guessed_at(line, complaint):
    with pytest.raises(NappyError, match=complaint):
        typed(new_game(), line)
