"""A World at War, by mouse and keyboard."""

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QFontMetrics, QGuiApplication
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLabel

from nappy.draw.common.fonts import sans
from nappy.formats.saves.archive import save_game
from nappy.games.world_at_war.rules.statement import statement
from nappy.games.world_at_war.ui.ops_panel import StatementDialog
from nappy.host.game_host import host_new
from tests.area_games import given, order
from tests.fronts import EAST, WEST, example, faction, new_game, power, typed
from tests.ui.hands import CTRL, LEFT, NO_KEYS

AXIS, ENTER = "European Axis", Qt.Key.Key_Return


def opened(hands, game, name="game.nappy"):
    """Handed over, which spares reading both maps again."""
    save_game(game, hands.folder / name)
    hands.window.open(hands.folder / name, host_new(game, hands.folder / name))
    hands.settle()
    hands.window.notices.dismiss()
    return hands.screen


@pytest.fixture
def screen(hands):
    return opened(hands, new_game())


def write(hands, text):
    """Wherever the keys go just now."""
    QTest.keyClicks(hands.window.focusWidget(), text)
    hands.settle()


def pick(hands, name, words):
    menu = hands.screen.entry.pickers[name].menu()
    menu.popup(QPoint())
    hands.choose(menu, words)


def test_it_opens_ready_for_an_op_and_says_what_that_will_cost_and_end(hands, screen):
    gauge = screen.board.counted[AXIS, EAST]
    assert gauge.isVisible() and not screen.canvas.isVisible()
    write(hands, "Germany east attack 3 3")
    assert (
        "Costs Germany 6 BRPs. Attrition is still allowed on the Eastern front."
        in screen.entry.forecast.text()
    )
    write(hands, " air 9")
    assert "15 BRPs. Ends attrition for European Axis on the Eastern front." in screen.entry.forecast.text()
    assert (gauge.text(), gauge.accessibleDescription(), hands.game.position.state.ops) == (
        "0 → 15",
        "No attrition",
        (),
    )
    for _ in range(2):
        QTest.keyClick(screen.entry.line, ENTER)
    hands.settle()
    assert (gauge.text(), screen.entry.line.text(), screen.ops.list.count()) == ("15", "", 1)
    hands.key(Qt.Key.Key_Z, CTRL)
    assert gauge.text() == "0"
    write(hands, "Russia east attack 3")
    assert screen.board.credited["Russia", EAST].text() == "0 → 3"
    hands.key(Qt.Key.Key_Escape)
    assert screen.entry.line.text() == "" and ("Russia", EAST) not in screen.board.credited


def test_an_earlier_unit_is_picked_and_each_figure_opens_to_its_ops(hands):
    screen = opened(hands, typed(new_game(), "Germany east overrun 4"))
    for name, words in (
        ("Front", "Western"),
        ("Op", "Overrun"),
        ("Op", "Exploitation"),
        ("Unit", "#1 (4 ground)"),
    ):
        pick(hands, name, words)
    assert "Costs Germany nothing." in screen.entry.forecast.text()
    hands.press("Enter the op")
    hands.press("Germany, credited on the Western front")
    assert "Op 2 · Germany · Exploitation" in screen.why.view.text()
    assert "Already credited to the Eastern front in op 1 (9.57)." in screen.why.view.text()
    assert hands.window.focusWidget() is screen.entry.line
    screen.board.credited["Germany", WEST].setFocus()
    hands.key(Qt.Key.Key_Up)
    assert "Counted 4: below 15, so attrition is allowed (9.61)." in screen.why.view.text()


def test_an_op_is_corrected_and_removed(hands):
    screen = opened(hands, typed(new_game(), "Germany attack Warsaw 3", "Italy med attack 2"))
    hands.pick(screen.ops.list, 0)
    hands.press("Correct")
    assert screen.entry.line.text() == "Germany ground-attack M35 3 "
    write(hands, "air 9")
    hands.press("Correct op 1")
    assert (power(hands.game, "Germany", EAST)[0], screen.ops.list.count()) == (12, 2)
    hands.press("Correct")
    hands.press("Remove")
    assert [op.power for op in hands.game.position.state.ops] == ["Italy"]
    assert (screen.entry.line.text(), screen.entry.enter.text()) == ("", "Enter the op")


def test_a_broken_rule_is_shown_first_and_can_be_overruled(hands, screen):
    write(hands, "Germany east west attack Guards=3")
    write(hands, " in east credit west")
    assert "The attacker has no choice" in screen.entry.forecast.text()
    hands.key(ENTER)
    hands.press("Overrule")
    assert (faction(hands.game, AXIS, WEST), screen.entry.line.text()) == ((3, True), "")


def test_the_window_asks_what_an_op_leaves_open(hands, screen):
    write(hands, "Germany east west attack 10 air 6")
    assert "credited with #1 (10 ground) and #2 (6 air)?" in screen.entry.forecast.text()
    hands.key(ENTER)
    assert hands.game.position.state.ops == ()
    for answer in ("#1 (10 ground): Eastern", "#2 (6 air): Western", "Enter the op"):
        hands.press(answer)
    assert [power(hands.game, "Germany", front)[1] for front in (EAST, WEST)] == [10, 6]
    for line, answers in (
        ("Germany west attack 1", ()),
        ("Germany west support 2", ("Op 1, on the Western and Eastern fronts",)),
        ("partisans attack N28 2", ("Britain", "Map of the Pacific")),
    ):
        write(hands, line)
        for answer in (*answers, "Enter the op"):
            hands.press(answer)
    assert (faction(hands.game, AXIS, EAST)[0], power(hands.game, "Britain", "pacific")[0]) == (18, 2)


def test_a_clicked_hex_is_on_the_map_in_view(hands, screen):
    write(hands, "US attack 3 ")
    hands.key(Qt.Key.Key_3, CTRL)
    hands.click(hands.centre("N28"))
    hands.key(ENTER)
    assert hands.game.position.state.ops[0].hexes == ("Nagasaki (N28)",)


def test_a_narrow_window_has_room_for_every_word_on_a_gauge(hands):
    screen = opened(hands, typed(new_game(), "Germany east attack 15", "Italy med attack 14"))
    hands.window.resize(960, 700)
    hands.settle()
    assert hands.window.width() == 960
    for each in (screen.views, *screen.board.findChildren(QLabel)):
        needs = each.sizeHint() if each is screen.views else each.minimumSizeHint()
        assert needs.width() <= each.width()
    metrics = QFontMetrics(sans(10, bold=True))
    for gauge in (*screen.board.counted.values(), *screen.board.credited.values()):
        room = gauge.rect().adjusted(4, 20, -2, 0)
        words = metrics.boundingRect(room, Qt.TextFlag.TextWordWrap, gauge.accessibleDescription())
        assert room.contains(words)


def test_an_op_is_clicked_on_either_map(hands):
    add = order("add", side="Germany", kind="armour", name="<b>Pz</b>", at="N32", details={"factors": 4})
    ally = order("add", side="Italy", kind="infantry", name="Alpini", at="O31")
    screen = opened(hands, given(new_game(), add, ally))
    screen.show_panel(screen.attrition)
    hands.settle()
    assert "<b>Pz</b>" in screen.attrition.view.text()
    QTest.mouseClick(screen.views, LEFT, NO_KEYS, screen.views.tabRect(1).center())
    hands.settle()
    screen.canvas.zoom(3, screen.canvas.view.to_screen(hands.centre("N32")))
    hands.right_click(pz := hands.counter("<b>Pz</b>"), "Put in the op")
    assert screen.entry.line.text() == 'Germany "<b>Pz</b>"=4 '
    for at in (pz, pz, *map(hands.centre, ("N31", "M33", "M32", "N31"))):
        hands.click(at)
    assert screen.op_tool.decorated(screen.canvas.scene).lights[-1].areas == {"M33", "M32"}
    hands.click(hands.counter("Alpini"))
    assert hands.window.notices.words.text().startswith("Italy pays for Alpini")
    hands.key(ENTER)
    assert [(power(hands.game, "Germany", f)[0], faction(hands.game, AXIS, f)[0]) for f in (EAST, WEST)] == [
        (0, 4),
        (4, 4),
    ]
    screen.show_panel(screen.attrition)
    hands.settle()
    assert "<b>Pz</b>" not in screen.attrition.view.text()
    hands.key(Qt.Key.Key_3, CTRL)
    hands.click(hands.centre("W21"))
    hands.drag(hands.centre("W30"), hands.centre("W33"))
    hands.key(Qt.Key.Key_9)
    write(hands, " Japan invade")
    hands.key(ENTER)
    assert power(hands.game, "Japan", "southeast-asian") == (3, 3, False)


def test_a_typed_town_is_clicked_out_and_the_tabs_name_the_map_on_view(hands):
    screen = opened(hands, given(new_game(), order("next-turn")))
    write(hands, "US attack Manila 3")
    assert "at Manila (W21) on the Southeast Asian front" in screen.entry.forecast.text()
    hands.key(Qt.Key.Key_3, CTRL)
    hands.click(hands.centre("W21"))
    assert screen.entry.line.text() == "US attack 3 "
    hands.menu("View", "A turn earlier")
    QTest.mouseClick(screen.views, LEFT, NO_KEYS, screen.views.tabRect(2).center())
    assert screen.views.tabText(screen.views.currentIndex()) == "Map of Europe"


def test_brps_are_set_spent_and_carried_over(hands):
    screen = opened(hands, typed(new_game(), "Italy med attack 5"))
    hands.press("Italy\nSet its BRPs")
    write(hands, "40")
    hands.key(ENTER)
    hands.type(screen.brps.brps, "12")
    hands.type(screen.brps.reason, "builds", enter=True)
    assert screen.board.balances["Italy"].text() == "Italy\n23 BRPs"
    hands.press("Remove", screen.brps)
    hands.press("Next player turn")
    assert screen.brps.view.text().split("\n")[1:] == ["As the player turn began", "35", "Now", "35"]


def test_a_statement_is_copied_and_the_opponent_checks_it(hands):
    opened(hands, example())
    hands.press("Copy the statement")
    text = QGuiApplication.clipboard().text()
    opened(hands, new_game(), "theirs.nappy")
    QGuiApplication.clipboard().setText(text.replace("pays 9", "pays 7"))
    hands.press("Check a statement…")
    dialog = hands.dialog(StatementDialog)
    assert 'Op 3 is "pays 7" in the statement; Nappy makes it "pays 9".' in dialog.verdict.text()
    QGuiApplication.clipboard().setText(text)
    for key in (Qt.Key.Key_A, Qt.Key.Key_V):
        QTest.keyClick(dialog.text, key, CTRL)
    assert dialog.verdict.text() == "It checks out: 6 ops, and every figure agrees."
    hands.press("Enter its ops", dialog)
    assert statement(hands.game.position) == text
