"""No shortcut, menu or closing of the window loses what has been typed."""

import pytest
from PySide6.QtCore import Qt

from nappy import catalog
from tests.civil_wars import C, U, battle, corps, summer, until
from tests.games.neutrality.table import GERMANY, SOVIETS, add, at
from tests.ui.hands import CTRL


def test_money_just_typed_counts_when_the_turn_is_ended_by_key(hands):
    hands.open(at(1, GERMANY))
    hands.type(hands.screen.turn.purses[0], "7")
    hands.key(Qt.Key.Key_Return, CTRL)
    assert (hands.game.position.power, hands.game.position.money(GERMANY)) == (SOVIETS, 47)


@pytest.mark.parametrize("way", ["save", "menu", "close"])
def test_money_just_typed_reaches_the_file(hands, tmp_path, way):
    hands.open(at(1, GERMANY))
    hands.type(hands.screen.turn.purses[1], "19")
    if way == "save":
        hands.key(Qt.Key.Key_S, CTRL)
    elif way == "menu":
        hands.menu("File", "New game")
    else:
        assert hands.window.close()
    assert catalog.open_game(tmp_path / "game.nappy").position.money(SOVIETS) == 19


def a_proposal(hands):
    hands.open(until(summer(corps(U, "Ohio")), 4))
    hands.press("Rule on a proposal")
    return hands.screen.politics.words


def a_loss(hands):
    hands.open(at(1, GERMANY, add("Rifles", SOVIETS, "infantry", "Ukraine")))
    hands.right_click(hands.counter("Rifles"), "Record a battle here")
    return hands.screen.battle.losses["Soviet infantry"]


def an_op(hands):
    hands.open(catalog.new_game("world-at-war", seed=1))
    return hands.screen.entry.line


def a_position(hands):
    hands.open(catalog.new_game("russia-1812-niemen", seed=1))
    hands.click(hands.game.position.on_table()[0].at)
    return hands.screen.piece.position


@pytest.mark.parametrize("begin", [a_proposal, a_loss, an_op, a_position])
def test_a_half_typed_order_holds_up_the_phase_and_the_window(hands, begin):
    box = begin(hands)
    hands.type(box, "1")
    before = hands.game
    hands.key(Qt.Key.Key_Return, CTRL)
    assert hands.game is before and "but not entered" in hands.window.notices.words.text()
    assert not hands.window.close() and box.text().startswith("1")
    hands.key(Qt.Key.Key_Return, CTRL)
    hands.press("Discard it and go on")
    assert hands.game is not before and hands.window.close()


def test_a_proposal_left_in_another_panel_is_shown(hands):
    box = a_proposal(hands)
    hands.type(box, "Build a railroad")
    hands.screen.show_panel(hands.screen.season)
    hands.focus()
    hands.press("Revise strengths")
    assert (hands.game.position.state.phase, box.hasFocus()) == ("politics", True)
    hands.press("Grant")
    hands.press("Revise strengths")
    assert hands.game.position.state.phase == "strengths"


def test_dice_stay_while_another_battle_is_looked_at(hands):
    hands.open(battle(*(corps(side, area) for side in (U, C) for area in ("Kentucky", "Virginia"))))
    box = hands.screen.season.battle
    for key in "aa61":
        hands.key(key)
    for key in (Qt.Key.Key_Down, Qt.Key.Key_Up):
        hands.qtbot.keyClick(box.which, key)
    hands.key("b")
    assert "The Union wins, 6 to 1." in box.story.text()
