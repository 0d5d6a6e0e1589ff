import pypdfium2
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from nappy.engine.commander import Commander
from nappy.ui.dialogs.printing import PrintWindow
from nappy.ui.play.players_screen import PlayersScreen
from nappy.ui.table.players_dialog import PlayersDialog
from nappy.ui.table.slip_dialog import SlipDialog
from tests.commanders import corps, letters, send, shown
from tests.tables import game_of


def three_corps(**options):
    return game_of(*corps("Ney", 10), *corps("Murat", 80), *corps("Platov", 120, 60, "Russian"), **options)


def write(hands, text):
    hands.menu("Game", "Write a message")
    panel = hands.screen.couriers
    hands.type(panel.text, text, enter=True)
    return panel


def rows(panel):
    return [panel.tray.item(row).text() for row in range(panel.tray.count())]


def test_the_referee_writes_holds_and_hurries_a_message_and_prints_its_slip(hands, tmp_path):
    hands.open(three_corps())
    assert not hands.screen.tabs.buttons[hands.screen.couriers].isVisible()
    panel = write(hands, "<b>Come</b> at once")
    assert (rows(panel), panel.text.text()) == (["1. Ney to Murat\nDue on turn 3"], "")
    hands.pick(panel.tray, 0)
    hands.press("Hold")
    assert rows(panel) == ["1. Ney to Murat\nHeld"] and "<b>Come</b>" in panel.reading.text()
    hands.press("Release")
    hands.press("Hurry: deliver now")
    assert letters(hands.game, "Murat") == [("Ney", "Murat", "<b>Come</b> at once")]
    hands.press("Print to hand over")
    hands.dialog(SlipDialog).save_as(tmp_path / "slip.pdf")
    hands.settle()
    hands.dialog(SlipDialog).close()
    words = pypdfium2.PdfDocument(tmp_path / "slip.pdf")[0].get_textpage().get_text_range()
    assert "To Murat" in words and "<b>Come</b> at once" in words


def test_a_refused_message_stays_in_its_box(hands):
    hands.open(three_corps())
    panel = write(hands, "x" * 2001)
    assert (rows(panel), len(panel.text.text())) == ([], 2001)


def test_the_window_delivers_by_the_clock_and_undo_still_works(hands):
    hands.open(three_corps(courier_minutes=0.02))
    panel = write(hands, "Come")
    hands.press("Show his view")
    QTest.keyClick(panel.player, Qt.Key.Key_M)
    hands.press("Show his view")
    players = hands.dialog(PlayersScreen)
    hands.qtbot.waitUntil(
        lambda: "Delivered" in rows(panel)[0] and "Come" in players.briefing.text(), timeout=30_000
    )
    hands.menu("Edit", "Undo")
    assert rows(panel) == [] and "Come" not in players.briefing.text()


def test_players_are_named_and_shown_and_all_their_sheets_print(hands):
    hands.open(send(three_corps(fog="commander", sighting=12), "referee", "Murat", "It rains."))
    hands.menu("Game", "Players")
    dialog = hands.dialog(PlayersDialog)
    hands.type(dialog.names[Commander("French", "Murat")], "Ann")
    hands.type(dialog.names[Commander("Russian", "Platov")], "ann", enter=True)
    assert dialog.trouble.text() == "Ann cannot play for more than one side: French and Russian"
    hands.type(dialog.names[Commander("Russian", "Platov")], "Bob", enter=True)
    assert [each["name"] for each in shown(hands.game)["players"]] == ["Ann", "Bob"]

    hands.press("Couriers")
    QTest.keyClick(hands.screen.couriers.player, Qt.Key.Key_A)
    hands.press("Show his view")
    players = hands.dialog(PlayersScreen)
    assert {marker.group for marker in players.canvas.scene.markers} == {"Murat's corps"}
    assert "It rains." in players.briefing.text()
    hands.press("Print every sheet…")
    assert len(hands.dialog(PrintWindow).pages) == 2
    hands.dialog(PrintWindow).close()

    hands.menu("Edit", "Undo")
    assert (players.canvas.scene.markers, players.briefing.text()) == ((), "There is no player 'Ann'.")
