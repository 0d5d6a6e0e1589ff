"""The log, the roster and the tabs, on a small laptop."""

from PySide6.QtCore import QPoint, QRect, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLabel

from nappy.ui.widgets.panel_tabs import PanelTabs
from tests.tables import game_of, get, give, piece
from tests.ui.hands import LEFT

NAMES = ("Piece", "Supply", "Score", "Plan", "Ruler", "Tables", "Couriers", "Battles")


def test_eight_tabs_fit_and_can_be_hidden_or_counted(qtbot):
    panels = {name: QLabel(name) for name in NAMES}
    qtbot.addWidget(tabs := PanelTabs(panels))
    tabs.count(panels["Couriers"], 12)
    tabs.count(panels["Battles"], 3)
    tabs.resize(310, 500)
    tabs.show()
    tabs.activateWindow()
    qtbot.waitUntil(tabs.isActiveWindow)
    assert tabs.width() == 310 and all(
        tab.width() > tab.fontMetrics().horizontalAdvance(tab.text()) for tab in tabs.buttons.values()
    )
    couriers = tabs.buttons[panels["Couriers"]]
    QTest.mouseClick(couriers, LEFT)
    assert couriers.text() == "Couriers (12)" and panels["Couriers"].isVisible()
    QTest.keyClick(couriers, Qt.Key.Key_Right)
    assert panels["Battles"].isVisible()
    tabs.show_panel(panels["Couriers"])
    tabs.offer(panels["Couriers"], False)
    assert not couriers.isVisible() and panels["Piece"].isVisible()


def test_the_log_keeps_six_lines_and_no_notice_covers_it(hands):
    hands.open(game_of(piece("Morand", "infantry", 10), **{"enforce-moves": True}))
    hands.menu("Game", "Next turn")
    hands.drag((10, 36), (20, 36), (30, 36))
    log, notices = hands.screen.log, hands.window.notices
    assert log.viewport().height() >= 6 * log.fontMetrics().lineSpacing()
    assert notices.isVisible()
    assert not notices.geometry().intersects(QRect(log.mapTo(hands.window, QPoint()), log.size()))
    hands.press("Overrule")
    assert "French: Morand moved too far" in log.toPlainText()


def test_the_roster_shows_morale_and_reinforcements_until_they_come_on(hands):
    late = piece("Victor", "infantry", 0, formation="IX Corps", status="waiting", arrives=2)
    corps = (piece(name, "infantry", 10, formation="I Corps") for name in ("Morand", "Gudin"))
    hands.open(give(game_of(*corps, late), "edit", piece="Gudin", morale="Nervous"))
    roster = hands.screen.roster
    lines = (
        roster.groups["French", "I Corps"],
        *(roster.items[get(hands.game, n).id] for n in ("Morand", "Gudin")),
    )
    assert [line.text(2) for line in lines] == ["N", "", "N"]
    assert not roster.reminder.isVisible()
    hands.menu("Game", "Next turn")
    hands.menu("Game", "Next turn")
    assert roster.reminder.text() == "To bring on: IX Corps (since turn 2)."
    hands.press("Select those due first")
    hands.press("Bring on at the edge")
    assert get(hands.game, "Victor").on_table and not roster.reminder.isVisible()
