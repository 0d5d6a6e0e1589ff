"""Mason-Dixon 1944, by mouse and keyboard."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QComboBox

from nappy.ui.dialogs.printing import PrintWindow
from nappy.ui.play.roster_dialog import RosterDialog
from tests.area_games import given, order
from tests.mason_dixon import (
    BOMBER,
    FIGHTER,
    JET,
    PRODUCTION,
    at_war,
    before_the_roll,
    fresh,
    shown,
    unit,
    where,
)


@pytest.fixture
def at(hands):
    return lambda city: hands.screen.position.board.area(city).centre


def choose(hands, box, words):
    """By the arrow keys."""
    box.setFocus()
    wanted = next(index for index in range(box.count()) if box.itemText(index).startswith(words))
    for _ in range(abs(steps := wanted - box.currentIndex())):
        QTest.keyClick(box, Qt.Key.Key_Down if steps > 0 else Qt.Key.Key_Up)
    hands.settle()


def tick(hands, box):
    box.setFocus()
    QTest.keyClick(box, Qt.Key.Key_Space)
    hands.settle()


def lit(hands, style):
    canvas = hands.screen.canvas
    (light,) = (light for light in canvas.tool.decorated(canvas.scene).lights if light.style == style)
    return {hands.screen.position.area_map[area].place for area in light.areas}


def test_the_set_up_hands_over_one_counter_after_another(hands, at):
    hands.open(fresh())
    panel = hands.screen.month.set_up
    hands.press("Make the changes of 22.4")
    hands.click(at("Dallas"))
    assert panel.heading.text() == "2. Place 50 counters"
    assert "Atlanta" in lit(hands, "reach") and not {"Houston", "Denver"} & lit(hands, "reach")
    hands.click(at("Houston"))
    assert "Texas already has a 6-4-2" in hands.window.notices.words.text()
    hands.press("Place the rest for me")
    choose(hands, panel.toss, "The CSA")
    hands.press("Begin the war")
    assert (hands.screen.toolbar.stage.text(), shown(hands.game)["first"]) == ("June 1944 · Air phase", "CSA")
    assert len(hands.game.position.on_map()) == 51


def test_a_pasted_roster_is_changed_and_offers_its_choices(hands, at):
    hands.open(fresh())
    hands.press("Import a roster…")
    dialog = hands.dialog(RosterDialog)
    rows = "Name Side Kind Hex Mark", "First CSA infantry Dallas S", "<b>Second CSA infantry Houston S"
    dialog.paste("\n".join(rows).replace(" ", "\t"))
    hands.settle()
    hands.press("Import 2 pieces", dialog)
    hands.press("Make the changes")
    hands.click(at("Amarillo"))
    offered = hands.screen.month.set_up.findChildren(QComboBox)
    choose(hands, next(box for box in offered if box.accessibleName() == "Instead of First"), "<b>Second")
    assert [where(hands.game, name) for name in ("First", "<b>Second")] == ["Dallas (1214)", "force pool"]


def test_a_price_is_asked_for_once_and_a_conversion_is_finished(hands):
    hands.open(at_war())
    panel, question = hands.screen.month.production["USA"], hands.screen.question
    hands.press("Skip to Production")
    choose(hands, panel.unit, "Hornet")
    hands.press("Convert…")
    hands.type(question.answer, "ten", enter=True)
    assert question.trouble.text().startswith("Write a price as RP and months")
    hands.type(question.answer, "9, 2", enter=True)
    choose(hands, panel.unit, "Wasp")
    assert (question.isVisible(), panel.convert.text()) == (False, "Convert: 5 RP, 1 month")
    hands.press("Fund the Bomb: 1 RP")
    assert panel.heading.text() == "USA: 23 RP to spend"
    hands.press("End the month")
    hands.press("Skip to Production")
    choose(hands, panel.surface, "Missouri")
    hands.press("Give it up")
    assert [where(hands.game, name) for name in ("Hornet", "Missouri")] == ["GHQ", "removed"]


def test_the_bomb_is_rolled_for_flown_intercepted_and_dropped(hands, at):
    hands.open(given(before_the_roll(), order("edit", piece=JET, box="GHQ"), PRODUCTION))
    screen, air = hands.screen, hands.screen.air
    bomber, fighter, jet = (hands.game.position.piece(name).id for name in (BOMBER, FIGHTER, JET))
    hands.type(screen.month.production["USA"].die, "1")
    hands.press("Fund the Bomb and roll: 1 RP")
    hands.press("End the month")
    tick(hands, air.units.boxes[bomber])
    hands.type(screen.question.answer, "(2)-(8)-12", enter=True)
    tick(hands, air.units.boxes[fighter])
    tick(hands, air.bomb)
    assert "Atlanta" in lit(hands, "target") and "Mobile" not in lit(hands, "range")
    tick(hands, air.tanks)
    hands.hover(at("Mobile"))
    assert screen.status.warning.text().endswith("Drop tanks cost 2 RP.")
    hands.click(at("Mobile"))
    tick(hands, air.mission.interceptors.boxes[jet])
    assert not air.mission.finish.isEnabled()
    choose(hands, air.mission.picks, "At Heavy bomber")
    hands.press("Intercept")
    choose(hands, air.mission.outcomes.choices[jet], "shot down")
    hands.press("Destroy the city")
    hands.type(screen.question.answer, "2", enter=True)
    assert [(screen.position.area_map[s.area].place, s.style) for s in screen.canvas.scene.signs] == [
        ("Mobile", "ruin")
    ]
    assert lit(hands, "warning") == {"Mobile"}
    assert (where(hands.game, JET), shown(hands.game)["sides"]["CSA"]["shock"]) == ("eliminated", 7)
    screen.show_panel(screen.victory)
    hands.press("Give the victory levels…")
    hands.type(screen.question.answer, "South, Draw, North", enter=True)
    choose(hands, screen.victory.level, "Draw")
    hands.press("End the game")
    assert screen.victory.verdict.text().startswith("Result: North")


def test_a_combat_is_recorded_on_the_map_and_the_city_taken(hands, at):
    armies = unit("USA", "1310", "<b>Foot</b>"), unit("CSA", "Tulsa", "Guard")
    hands.open(given(at_war(), *armies, order("next-phase", to="turn-1")))
    combat = hands.screen.month.combat
    hands.click(hands.counter("Guard"))
    assert [choice.accessibleName() for choice in combat.outcomes.choices.values()] == [
        "Guard",
        "<b>Foot</b>",
    ]
    choose(hands, next(iter(combat.outcomes.choices.values())), "eliminated")
    hands.press("Record the combat")
    hands.drag(hands.counter("<b>Foot</b>"), at("Tulsa"))
    assert (where(hands.game, "Guard"), shown(hands.game)["control"]["1311"]) == ("eliminated", "USA")


def test_players_who_share_the_window_see_only_their_own_bomb(hands):
    hands.open(given(at_war(), PRODUCTION, order("fund-bomb", side="USA")))
    screen = hands.screen
    assert "1 so far" in screen.log.toPlainText()
    choose(hands, screen.secrets, "Show the CSA's")
    assert "on the Bomb" not in screen.log.toPlainText() + screen.client.last_logged()
    usa, csa = screen.month.production.values()
    assert (usa.heading.text(), usa.fund.isVisible(), csa.fund.isVisible()) == (
        "USA: at most 29 RP to spend",
        False,
        True,
    )
    screen.show_panel(screen.bomb)
    assert [block.text for block in screen.bomb.view.blocks[:2]] == ["The USA's Bomb", "Secret."]
    hands.open(hands.game, "again.nappy")
    assert hands.screen.secrets.currentText() == "Show neither Bomb"
    hands.press("Print…")
    assert hands.dialog(PrintWindow).reader.currentText() == "both sides"


def test_a_month_that_ends_unfunded_brings_a_reminder_and_a_way_back(hands):
    hands.open(given(at_war(), PRODUCTION, order("fund-bomb", side="CSA")))
    notices = hands.window.notices
    hands.press("End the month")
    assert notices.words.text() == "The USA did not fund the Bomb in June 1944."
    hands.press("Back to Production")
    hands.press("Fund the Bomb: 1 RP")
    hands.press("End the month")
    assert (hands.game.turn, shown(hands.game)["sides"]["USA"]["bomb"]["funded"]) == (2, 1)
    assert not notices.isVisible()


def test_no_reminder_betrays_a_bomb_that_the_window_hides(hands):
    hands.open(given(at_war(), PRODUCTION, order("fund-bomb", side="CSA")))
    choose(hands, hands.screen.secrets, "Show the CSA")
    hands.press("End the month")
    assert (hands.game.turn, hands.window.notices.isVisible()) == (2, False)
