"""American neutrality in the window, by mouse and keyboard."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog

from nappy.area_game.orders import Add
from nappy.ui.dialogs.options import OptionsDialog
from tests.area_games import order
from tests.games.neutrality.table import BRITAIN, COAST, GERMANY, SOVIETS, UK, US, add, at, imported_map
from tests.ui.hands import ALT, CTRL


def test_a_turn_with_no_pieces_entered(hands):
    hands.open(at(1, GERMANY))
    screen = hands.screen
    for words in ("Buy armour", "Buy bomber", "Take one back", "Buy infantry"):
        hands.press(words)
    assert (screen.turn.heading.text(), screen.turn.bought.text()) == (
        "Germany has 32 to spend",
        "Bought: 1 infantry and 1 armour.",
    )
    hands.press("Place…")
    hands.click(hands.centre("Poland"))
    assert hands.game.position.piece("German armour 1").area == "Poland"
    hands.key(Qt.Key.Key_C)
    hands.hover(hands.centre("US Convoy North"))
    assert screen.status.warning.text().startswith("Rule 1.1: ")
    hands.click(hands.centre("Ukraine"))
    hands.click(hands.centre("Halifax Convoy"))
    hands.press("End the turn")
    hands.type(screen.turn.purses[1], "19", enter=True)
    assert screen.toolbar.stage.text() == "Round 1 · Soviet Union"
    assert [hands.game.position.money(power) for power in (GERMANY, SOVIETS)] == [74, 19]
    assert [cell.text() for cell in screen.turn.lines[2]] == [BRITAIN, "20", "20"]


def test_a_price_corrected_in_the_options_reaches_what_was_bought(hands):
    hands.open(at(1, GERMANY, order("buy", kind="armour")))
    hands.menu("Game", "Options")
    dialog = hands.dialog(OptionsDialog)
    hands.type(dialog.fields["armour-price"], "6")
    hands.press("OK", dialog)
    assert hands.screen.turn.heading.text() == "Germany has 34 to spend"


def test_both_kinds_of_lend_lease(hands):
    hands.open(at(1, US))
    hands.drag(hands.counter("US infantry 1"), hands.centre(COAST), keys=ALT)
    assert "2 zones from United Kingdom or 5 zones from Archangel" in hands.screen.lend_lease.goods.text()
    hands.drag(hands.counter("US transport 1"), hands.centre(UK))
    hands.press("Add a British transport off the US coast")
    hands.click(hands.counter("US AA gun 1"))
    hands.press("Cash and carry on British transport 1")
    assert hands.game.position.piece("British AA gun 1").side == BRITAIN
    hands.press("End the turn")
    assert "lost 20 IPCs that it had not spent (rule 2.1)" in hands.window.notices.words.text()
    hands.press("End the turn")
    hands.press("End the turn")
    assert "to Britain by Lend-Lease: British infantry 1" in hands.window.notices.words.text()


def test_troops_board_the_ship_that_they_are_dropped_on(hands):
    hands.open(at(1, US, add("Empire", BRITAIN, "transport", COAST)))
    hands.drag(hands.counter("US AA gun 1"), hands.counter("Empire"))
    hands.drag(hands.counter("US infantry 1"), hands.counter("US transport 1"))
    position = hands.game.position
    assert [
        [p.name for p in position.cargo(position.piece(ship))] for ship in ("Empire", "US transport 1")
    ] == [
        ["British AA gun 1"],
        ["US infantry 1", "US infantry 2"],
    ]


def test_the_battle_tab_invites_no_attack_that_the_rules_forbid(hands):
    hands.open(at(2, GERMANY, add("U-boat", GERMANY, "submarine", COAST)))
    battle = hands.screen.battle
    hands.right_click(hands.counter("U-boat"), "Record a battle here")
    assert battle.words.text().startswith("Rule 1: ")
    hands.click(hands.centre("Poland"))
    assert (battle.words.text()[:11], battle.record.isVisible()) == ("Drag pieces", False)
    hands.click(hands.counter("U-boat"))
    hands.screen.client.give(Add(kind="destroyer", side=BRITAIN, at=COAST))
    hands.settle()
    assert list(battle.losses) == ["German submarine", "British destroyer"]


def test_a_battle_by_keyboard(hands):
    hands.open(at(1, GERMANY, add("Rifles", SOVIETS, "infantry", "Ukraine")))
    hands.key(Qt.Key.Key_F, CTRL)
    hands.type(hands.window.focusWidget(), "Ukraine", enter=True)
    for key in (Qt.Key.Key_B, Qt.Key.Key_Up, Qt.Key.Key_Tab, Qt.Key.Key_Space):
        hands.key(key)
    assert (hands.game.position.owner("Ukraine"), hands.game.position.on_map(SOVIETS)) == (GERMANY, [])


def test_typed_losses_wait_while_other_areas_are_looked_at(hands):
    defenders = (order("add", kind="infantry", side=SOVIETS, at=a, count=3) for a in ("Ukraine", "Karelia"))
    hands.open(at(1, GERMANY, *defenders))
    battle = hands.screen.battle
    hands.right_click(hands.counter("Soviet infantry 1"), "Record a battle here")
    hands.type(battle.losses["Soviet infantry"], "2")
    hands.click(hands.counter("Soviet infantry 4"))
    assert battle.losses["Soviet infantry"].value() == 0
    hands.type(battle.losses["Soviet infantry"], "1")
    hands.click(hands.counter("Soviet infantry 1"))
    hands.press("It holds out")
    assert len(hands.game.position.in_area("Ukraine")) == 1
    hands.press("End the turn")
    assert (hands.game.position.power, battle.area, battle.isVisible()) == (GERMANY, "Karelia", True)
    assert "“1 of 3 lost”, but not entered" in hands.window.notices.words.text()
    hands.press("Discard it and go on")
    assert (hands.game.position.power, len(hands.game.position.in_area("Karelia"))) == (SOVIETS, 3)


def test_finding_a_piece_at_the_edge_leaves_the_whole_map_in_view(hands):
    hands.open(at(1, US))
    before = hands.pixel((0, 0))
    hands.key(Qt.Key.Key_F, CTRL)
    hands.type(hands.window.focusWidget(), "bomber", enter=True)
    assert (hands.screen.selection.area, hands.pixel((0, 0))) == (US, before)


def test_looking_back_speaks_of_rounds_and_sells_nothing(hands):
    hands.open(at(2, GERMANY))
    hands.menu("View", "A round earlier")
    screen = hands.screen
    assert (screen.toolbar.stage.text(), screen.turn.advice.text(), screen.turn.shop.isVisible()) == (
        "Looking back at round 1",
        "As round 1 ended.",
        False,
    )


def test_a_battle_opens_on_the_drop_and_a_broken_rule_is_named(hands):
    panzers = order("add", kind="armour", side=GERMANY, at="Poland", count=3)
    others = add("Rifles", SOVIETS, "infantry", "East Poland"), add("GIs", US, "infantry", "Baltic States")
    hands.open(at(1, GERMANY, panzers, *others))
    hands.pull(hands.counter("German armour 1"), hands.centre("Baltic States"))
    assert hands.screen.status.warning.text().startswith("Rule 1.1: German and US troops may not share")
    hands.hover(hands.centre("East Poland"), held=Qt.MouseButton.LeftButton)
    hands.let_go(hands.centre("East Poland"))
    hands.type(hands.screen.battle.losses["German armour"], "1")
    hands.press("Germany takes it")
    position = hands.game.position
    assert (position.owner("East Poland"), len(position.in_area("East Poland"))) == (GERMANY, 2)
    assert hands.screen.turn.isVisible()


def test_an_imported_map_is_pointed_out_by_clicking(hands, tmp_path, monkeypatch):
    hands.open(at(1, GERMANY))
    monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_: (str(imported_map(tmp_path)), ""))
    hands.menu("Game", "New game on a map file")
    assert (hands.screen.guide.isVisible(), hands.screen.turn.isVisible()) == (True, False)
    for area in ("B1", "F1", "C2", "E2"):
        hands.click(hands.centre(area))
    hands.screen.guide.only_america.setFocus()
    hands.key(Qt.Key.Key_Space)
    hands.press("These are right: play")
    position = hands.game.position
    assert position.facts()["ports"] == {BRITAIN: "B1", SOVIETS: "F1"}
    assert [convoy.area for convoy in position.state.landmarks.convoys] == ["E2"]
    assert ({piece.side for piece in position.on_map()}, hands.screen.turn.isVisible()) == ({US}, True)
