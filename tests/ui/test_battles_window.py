"""From a contact to a battle, its result, a rally and the story, with real mouse and key events."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from nappy.ui.table.result_dialog import ResultDialog
from nappy.ui.table.story_window import StoryWindow
from tests.club_tables import club_game, unit
from tests.tables import get, give

pytestmark = pytest.mark.slow


def armies():
    return club_game(
        unit("Friant", 82, commander="Davout"),
        unit("Gudin", 65, commander="Davout"),
        unit("<b>Cossacks</b>", 91, side="Russian"),
        unit("Guns", 94, side="Russian"),
        sighting=12,
    )


def choose(hands, box, words):
    box.setFocus()
    QTest.keyClicks(box, words)
    hands.settle()
    assert box.currentText().startswith(words)


def test_a_contact_becomes_a_battle_with_a_result_and_a_rally(hands):
    hands.open(armies())
    panel, notices = hands.screen.battles, hands.window.notices
    hands.screen.canvas.frame((60, 0, 108, 36))
    hands.drag((82, 18), (86, 18), (89.5, 18))
    assert "Friant (French) with <b>Cossacks</b> (Russian)" in notices.words.text()
    hands.press("Open a battle")
    assert panel.isVisible()
    assert "<b>Cossacks</b>" in panel.details.text()
    QTest.mouseClick(panel.part, Qt.MouseButton.LeftButton, pos=panel.part.tabRect(1).center())
    hands.settle()
    assert all(words in panel.details.text() for words in ("Gudin", "turn 2"))

    before = hands.game.position.state
    hands.press("Enter the result…")
    dialog = hands.dialog(ResultDialog)
    hands.press("Enter the result", dialog)
    assert "Choose the winner" in dialog.trouble.text()
    choose(hands, dialog.winner, "French")
    choose(hands, dialog.fates[get(hands.game, "Guns").id], "Lost")
    choose(hands, dialog.levels[get(hands.game, "Friant").id], "Nervous")
    hands.press("All Russian retreat", dialog)
    hands.press("Enter the result", dialog)
    assert dialog.trouble.text() == "The Russian retreat: say how far, or where to"
    hands.type(dialog.retreats["Russian"], "6", enter=True)
    assert get(hands.game, "<b>Cossacks</b>").at == pytest.approx((97, 18), abs=0.1)
    assert "French victory. Lost: Guns (Russian)." in panel.details.text()
    hands.menu("Edit", "Undo")
    assert hands.game.position.state == before
    hands.menu("Edit", "Redo")

    hands.click(get(hands.game, "Friant").at)
    hands.press("Piece")
    assert hands.screen.piece.rally_odds.text() == "Friant rallies on 6 or more."
    hands.type(hands.screen.piece.die, "6")
    hands.press("Roll to rally")
    assert get(hands.game, "Friant").morale == "Firm"


def test_the_story_is_stepped_played_and_exported(hands, tmp_path):
    game = give(armies(), "move", piece="Guns", to=[104, 18])
    game = give(give(game, "move", piece="Guns", to=[106, 18]), "move", piece="Friant", to=[85, 18])
    hands.open(game)
    hands.menu("File", "The story of the day")
    window = hands.dialog(StoryWindow)

    def guns():
        return [marker.at for marker in window.canvas.scene.markers if marker.label == "Guns"]

    assert (window.count.text(), guns()) == ("1 of 4", [(94, 18)])
    hands.press("Next", window)
    assert (window.stage.text(), guns()) == ("Turn 1 · Middle", [(104, 18)])
    choose(hands, window.reader, "As the French")
    hands.press("Next", window)
    assert (window.words.text(), guns()) == ("No longer in sight: Guns.", [])
    choose(hands, window.speed, "Quickly")
    QTest.mouseClick(window.play, Qt.MouseButton.LeftButton)
    hands.qtbot.waitUntil(lambda: window.play.text() == "Play")
    assert window.count.text() == "3 of 3"

    window.export(tmp_path / "cancelled.html")
    assert not window.reader.isEnabled()
    hands.press("Cancel", window)
    assert window.reader.isEnabled()
    window.export(tmp_path / "story.html")
    hands.settle()
    assert "as the French side knew it" in (tmp_path / "story.html").read_text("utf-8")
    assert not (tmp_path / "cancelled.html").exists()
    assert hands.game.history.done == 3
    window.close()
