from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from nappy.engine.changes import applied, backwards, compare
from nappy.engine.state import Dice
from nappy.errors import NappyError
from tests.tables import game_of, get, give, piece, verdict

values = st.recursive(
    st.none() | st.integers(0, 3) | st.sampled_from("ab"),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.sampled_from("xyz"), inner),
)
states = st.dictionaries(st.sampled_from("xyz"), values)


@given(states, states)
def test_changes_play_both_ways(old, new):
    changes = list(compare(old, new))
    assert applied(old, changes) == new
    assert applied(new, backwards(changes)) == old


def test_the_dice_are_fair():
    dice, faces = Dice(7), Counter()
    for _ in range(5000):
        face, dice = dice.roll(10)
        faces[face] += 1
    assert sorted(faces) == list(range(1, 11))
    assert all(430 < count < 570 for count in faces.values())


def test_undoing_a_roll_and_rolling_again_gives_the_same_dice():
    game = game_of(*(piece(f"Unit {n}", "infantry", 90 + n) for n in range(6)))
    first = give(game, "check-supply")
    assert len({entry.dice for entry in first.history.log()}) > 2
    assert give(give(first, "undo"), "check-supply").history.log() == first.history.log()


def test_a_new_order_ends_what_could_be_redone():
    game = give(give(game_of(), "add", kind="urn", at=[1, 1]), "undo")
    assert get(give(game, "redo"), "Urn 1")
    with pytest.raises(NappyError, match="nothing to redo"):
        give(give(game, "next-phase"), "redo")
    with pytest.raises(NappyError, match="nothing to undo"):
        give(game, "undo")


def test_a_past_turn_keeps_the_verdicts_given_at_the_time():
    game = give(game_of(piece("Friant", "infantry", 30)), "next-turn")
    past = game.at_end_of(1)
    assert (past.turn, past.position.state.phase, verdict(past, "Friant").in_supply) == (1, "Rally", True)
    # As if an older Nappy had measured otherwise.
    past = game.at_end_of(1)
    past.recorded["1"] |= {"in_supply": False, "cost": 37.0}
    assert (verdict(past, "Friant").in_supply, verdict(past, "Friant").spare) == (False, -1)
    with pytest.raises(NappyError, match="there is no turn 3"):
        game.at_end_of(3)


@pytest.mark.parametrize(
    ("options", "complaint"),
    [
        ({"edge-rang": 3}, "did you mean 'edge-range'"),
        ({"woods": 0}, "option woods: must be a number from 1 to 100"),
        ({"train-load": 1.5}, "must be a whole number"),
        ({"ranges-touch": "perhaps"}, "must be yes or no"),
        ({"phases": "Move, Rally"}, "must include Check Supply and Rally"),
    ],
)
def test_a_bad_option_is_named(options, complaint):
    with pytest.raises(NappyError, match=complaint):
        give(game_of(), "set-options", options=options)


def test_renaming_the_levels_of_morale_keeps_each_unit_at_its_level():
    game = game_of(piece("Friant", "infantry", 10, morale="Nervous"))
    game = give(
        game, "set-options", options={"levels": "Keen, Steady, Shaken, Broken", "starting-level": "Steady"}
    )
    assert get(game, "Friant").morale == "Shaken"
