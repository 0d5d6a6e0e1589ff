"""A turn's business in the panels: supply checks, combat, the Czar, the planner and the timeline."""

from PySide6.QtCore import Qt
from pytest import approx

from nappy.ui.dialogs.printing import PrintWindow
from nappy.ui.table.use_up_dialog import UseUpDialog
from tests.tables import enemy, game_of, get, give, piece, place, verdict


def test_check_supply_takes_real_dice_and_rolls_the_rest(hands):
    hands.open(game_of(piece("Friant", "infantry", 90, quality="Veteran"), piece("Gudin", "infantry", 95)))
    hands.press("Next phase")
    hands.press("Next phase")
    panel = hands.screen.supply
    assert panel.isVisible()
    assert panel.headline.text() == "2 units out of supply"
    hands.type(panel.dice[1], "2")
    hands.press("Check supply")
    assert (
        "Friant failed a supply check: rolled 2, needing 5.\nFriant is now Nervous." in panel.results.text()
    )
    assert hands.game.position.state.dice.rolled == 1


def test_a_depot_is_used_up_for_the_units_that_are_ticked(hands):
    hands.open(game_of(piece("Urn", "urn", 90), piece("Near", "infantry", 94), piece("Far", "infantry", 98)))
    hands.right_click((90, 36), "Use up")
    dialog = hands.dialog(UseUpDialog)
    hands.type(dialog.dice[0], "1")
    dialog.list.setCurrentRow(1)
    hands.qtbot.keyClick(dialog.list, Qt.Key.Key_Space)
    hands.press("Use it up", dialog)
    assert [verdict(hands.game, name).in_supply for name in ("Near", "Far")] == [False, True]


def test_combat_is_recorded_in_a_click_or_two(hands):
    pieces = piece("Train", "supply-train", 10, load="4 barrels"), piece("Friant", "infantry", 30, load="urn")
    hands.open(game_of(*pieces, enemy("Platov", 34)))
    hands.click((10, 36))
    hands.press("Failed")
    assert "Train was destroyed.\nFrench: With it went 4 barrels." in hands.screen.log.toPlainText()
    hands.right_click((30, 36), "Retreat", '6.0"')
    assert (get(hands.game, "Friant").at, get(hands.game, "Urn 1").at) == (approx((24, 36)), (30, 36))


def test_reinforcements_are_brought_on_from_the_roster(hands):
    hands.open(game_of(piece("Eugene", "infantry", 0, status="waiting", formation="IV Corps")))
    hands.type(hands.screen.roster.search, "IV Corps", enter=True)
    hands.press("Bring on at the edge")
    assert get(hands.game, "Eugene").on_table


def test_the_czar_is_called_with_the_odds_shown_first(hands):
    hands.open(game_of(piece("Friant", "infantry", 20), features=[place("Minsk", 20, 36, "city")]))
    for _ in range(3):
        hands.press("Next phase")
    panel = hands.screen.score
    assert "armistice 10%, insult 10%, treaty in the end 2%" in panel.odds.text()
    hands.type(panel.die, "0")
    hands.press("Call on the Czar")
    assert hands.screen.toolbar.stage.text() == "Turn 1 · Rally · Armistice"


def test_weak_links_are_shown_and_a_drag_warns_of_what_it_would_cut(hands):
    hands.open(
        game_of(
            piece("Barrel", "barrel", 36), piece("Friant", "infantry", 58), piece("Gudin", "infantry", 42)
        )
    )
    hands.key(Qt.Key.Key_W)
    assert [(note.at, note.text) for note in hands.screen.canvas.scene.notes] == [((36, 36), "cuts 2 units")]
    hands.pull((36, 36), (28, 36))
    assert hands.screen.status.warning.text() == "This leaves Friant out of supply."
    hands.let_go((28, 36))


def test_a_chain_is_planned_adjusted_and_carried_out(hands):
    train = piece("Train", "supply-train", 30, load="4 barrels")
    hands.open(game_of(train, features=[place("Minsk", 75, 36)]))
    hands.press("Plan")
    hands.click((75, 36))
    screen = hands.screen
    assert screen.plan.headline.text().startswith("2 barrels supply Minsk")
    assert len(hands.game.position.state.pieces) == 1
    first = min(marker.at for marker in screen.canvas.scene.markers if marker.ghost)
    hands.pull(first, (42, 36))
    assert "short" in screen.plan.links.text()
    hands.hover((34, 36), held=Qt.MouseButton.LeftButton)
    hands.let_go((34, 36))
    assert min(marker.at for marker in screen.canvas.scene.markers if marker.ghost)[0] == approx(34, abs=0.2)
    hands.press("Carry out this turn")
    assert get(hands.game, "Barrel 1").at[0] == approx(34, abs=0.2)
    hands.menu("File", "Print the march orders")
    assert len(hands.dialog(PrintWindow).pages) >= 1


def test_the_timeline_looks_back_and_can_play_on_from_there(hands):
    game = game_of(piece("Friant", "infantry", 5))
    for x in (10, 20):
        game = give(give(game, "move", piece="Friant", to=[x, 36]), "next-turn")
    hands.open(game)
    hands.key(Qt.Key.Key_BracketLeft)
    hands.key(Qt.Key.Key_BracketLeft)
    assert hands.screen.canvas.scene.markers[0].at == (10, 36)
    hands.drag((10, 36), (15, 36))
    assert "looking back at turn 1" in hands.window.notices.words.text()
    assert hands.game.turn == 3
    hands.press("Play on from here")
    assert (hands.game.turn, get(hands.game, "Friant").at) == (1, (10, 36))


def test_a_typed_die_is_not_kept_for_another_unit_or_turn(hands):
    hands.open(game_of(piece("Friant", "infantry", 90), piece("Gudin", "infantry", 95)))
    hands.click((90, 36))
    hands.type(hands.screen.piece.die, "2")
    hands.click((95, 36))
    assert hands.screen.piece.die.text() == ""
    hands.menu("Game", "Check supply")
    hands.type(hands.screen.supply.dice[1], "2")
    hands.menu("Game", "Next turn")
    hands.press("Discard it and go on")
    hands.press("Overrule")
    assert (hands.game.turn, hands.screen.supply.dice[1].text()) == (2, "")
