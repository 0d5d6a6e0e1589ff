"""Every game can be reached by keyboard, and on a small screen."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QImage
from PySide6.QtTest import QTest

from nappy import catalog
from nappy.ui.dialogs.options import OptionsDialog
from nappy.ui.widgets.commands import marked, mnemonics
from tests.tables import get
from tests.ui.hands import ALT, CTRL

GAMES = [scenario.id for scenario in catalog.scenarios() if scenario.id != "russia-1812"]


@pytest.mark.parametrize("id", GAMES)
def test_a_game_fits_half_of_a_1920_by_1080_screen_and_no_menu_has_a_letter_twice(hands, id):
    hands.open(catalog.new_game(id))
    least = hands.window.minimumSizeHint()
    assert least.width() <= 960 and least.height() <= 504
    for menu in hands.window.menus.menus.values():
        letters = [letter for action in menu.actions() for letter in mnemonics([action.text()])]
        assert len(letters) == len(set(letters)), menu.title()


@pytest.mark.parametrize("id", GAMES)
def test_tab_goes_all_the_way_round(hands, id):
    hands.open(catalog.new_game(id))
    visited = set()
    for _ in range(120):
        hands.key(Qt.Key.Key_Tab)
        visited.add(hands.window.focusWidget())
    assert {hands.screen.toolbar.print, hands.screen.tabs.buttons[hands.screen.tabs.current]} <= visited


def test_a_letter_is_marked_at_the_start_of_a_word_if_one_is_free():
    assert [marked("Open the copy", set(taken)) for taken in ("", "o", "otc", "openthcy")] == [
        "&Open the copy",
        "Open &the copy",
        "O&pen the copy",
        "Open the copy",
    ]


def test_a_refusal_is_overruled_with_alt_and_o(hands):
    hands.open(catalog.new_game("neutrality"))
    before = hands.game
    piece = next(piece for piece in before.position.state.pieces if piece.area == "United States")
    hands.screen.selection.pick([piece.id])
    hands.key(Qt.Key.Key_M, CTRL)
    hands.type(hands.window.focusWidget(), "Egypt", enter=True)
    assert hands.game is before
    hands.key(Qt.Key.Key_O, ALT)
    hands.qtbot.waitUntil(lambda: hands.game is not before)
    assert hands.game.position.pieces[piece.id].area == "Egypt"


def test_a_piece_on_a_table_is_moved_by_keyboard(hands):
    hands.open(catalog.new_game("russia-1812-niemen"))
    hands.click(get(hands.game, "Friant").at)
    hands.key(Qt.Key.Key_M, CTRL)
    hands.type(hands.window.focusWidget(), "Kovno", enter=True)
    assert get(hands.game, "Friant").at == pytest.approx(hands.game.position.board.tabletop.place("Kovno").at)


def test_the_brackets_step_through_turns_from_an_empty_line_of_ops(hands):
    game = catalog.new_game("world-at-war")
    hands.open(game)
    hands.press("Next player turn")
    hands.screen.entry.line.setFocus()
    hands.key(Qt.Key.Key_BracketLeft)
    assert hands.screen.client.shown is not hands.game
    assert not hands.screen.entry.line.text()


def test_a_new_row_of_options_takes_the_keys_and_is_dropped_if_left_empty(hands):
    hands.open(catalog.new_game("russia-1812-niemen"))
    hands.menu("Game", "Options")
    dialog = hands.dialog(OptionsDialog)
    depots = dialog.fields["depots"]
    dialog.tabs.setCurrentWidget(depots.parentWidget())
    before = depots.read()
    hands.press(
        next(b.text() for b in depots.findChildren(type(hands.screen.toolbar.print)) if "Add" in b.text()),
        dialog,
    )
    assert depots.read() == before
    QTest.keyClicks(dialog.focusWidget(), "sack")
    assert [row["name"] for row in depots.read()[len(before) :]] == ["sack"]


def test_enter_on_the_first_screen_opens_the_latest_game_which_says_what_was_last_done(hands):
    hands.open(catalog.new_game("russia-1812-niemen"))
    hands.press("Depot")
    hands.click(hands.game.position.board.tabletop.place("Evye").at)
    hands.press("Next phase")
    hands.key(Qt.Key.Key_W, CTRL)
    hands.key(Qt.Key.Key_Return)
    assert hands.screen.client.path.name == "game.nappy"
    assert hands.window.notices.words.text().endswith("was put down: Evye.")


@pytest.mark.parametrize("scenario", catalog.scenarios(), ids=lambda scenario: scenario.id)
def test_each_scenario_has_a_picture_for_its_card(qapp, scenario):
    assert QImage(str(scenario.picture)).size().toTuple() == (580, 360)
