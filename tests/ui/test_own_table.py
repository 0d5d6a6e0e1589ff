"""From a phone photo and a spreadsheet to a supply check, with real mouse and key events."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog
from pytest import approx

from nappy import catalog
from nappy.formats.folders import scenarios_folder
from nappy.ui.dialogs.options import OptionsDialog
from nappy.ui.dialogs.picture import PictureDialog
from nappy.ui.dialogs.printing import SetUpDialog
from nappy.ui.editor.table.sizes import NewTableDialog
from nappy.ui.play.roster_dialog import RosterDialog
from tests.photos import Photo, click_on, worst_miss
from tests.tables import game_of, get, piece, verdict
from tests.ui.editor.pen import Pen

MESSY = (
    "Tuesday's armies;;;;\r\n"
    ";;;;\r\n"
    "TYPE;Unit ;y;X;Army\r\n"
    'Caldron;Cauldron;24;"35""";french\r\n'
    "Inf; Friant ;24,0;58 in;French\r\n"
    ";;;;\r\n"
    "Cav;=Murat <b>;24;60,5;FRENCH\r\n"
    "inf;Ney;36;20;French\r\n"
    "Inf;Victor;;;French\r\n"
    "Cav;Платов;5;65;Russian\r\n"
)


def test_a_table_is_traced_over_a_photo_and_its_armies_imported(hands, tmp_path, monkeypatch):
    pen, photo = Pen(hands), Photo()
    (tmp_path / "armies.csv").write_bytes(MESSY.encode("utf-16"))
    chosen = iter([photo.save(tmp_path / "table.jpg", orientation=6), tmp_path / "armies.csv"])
    monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_: (str(next(chosen)), ""))

    pen.press("Draw your own table")
    pen.press("From a photo…", pen.dialog(NewTableDialog))
    picture = pen.dialog(PictureDialog)
    pen.press("Choose a picture…", picture)
    click_on(picture, *photo.corners)
    pen.press("Use this picture", picture)
    assert (pen.table.width, pen.table.height) == (72, 48)
    assert worst_miss(pen.table.underlay) < 0.25

    pen.focus()
    pen.line("River", (43.7, 0), (51, 48))
    pen.line("Road", (0, 24), (72, 24))
    pen.line("Outline", (13, 29), (27, 29), (27, 43), (13, 43))
    pen.place((60, 24), "Vilna")
    assert pen.findings == []
    pen.press("Start a game")
    pen.qtbot.keyClicks(pen.window.guide.rules, "1812")
    pen.press("Start the game")

    pen.press("Import a roster…")
    roster = pen.dialog(RosterDialog)
    pen.press("Choose a file…", roster)
    pen.press(roster.import_button.text(), roster)
    hands.pick(pen.screen.tray.list, 0)
    pen.click((10, 24))
    shown = {p["name"]: p["in_supply"] for p in pen.game.rules.standing(pen.game.position)["pieces"]}
    # Ney is 20 inches from the edge, 7 of them in the wood; Murat is 25.5 from the cauldron.
    assert shown == {
        "Cauldron": True,
        "Friant": True,
        "=Murat <b>": False,
        "Ney": False,
        "Victor": True,
        "Платов": True,
    }
    assert verdict(pen.game, "Friant").spare == approx(1, abs=0.2)

    path = pen.screen.client.path
    pen.window.close()
    (tmp_path / "table.jpg").unlink()
    assert worst_miss(catalog.open_game(path).position.board.tabletop.underlay) < 0.25


def test_a_kind_of_depot_is_added_in_the_dialog_used_and_saved_as_a_scenario(hands, monkeypatch):
    hands.open(game_of(piece("Friant", "infantry", 30, 54)))
    hands.menu("Game", "Options")
    dialog = hands.dialog(OptionsDialog)
    kinds = dialog.fields["depots"]
    dialog.tabs.setCurrentWidget(kinds.parentWidget())
    hands.press("Add a kind", dialog)
    hands.type(kinds.table.cellWidget(4, 1), "25")
    hands.press("OK", dialog)
    assert "row 5: '' will not do as a name" in dialog.trouble.text()
    for column, text in enumerate(("Mule train", "20", "20")):
        hands.type(kinds.table.cellWidget(4, column), text)
    hands.press("OK", dialog)

    hands.qtbot.keyClick(hands.screen.depot_kind, Qt.Key.Key_M)
    hands.click((30, 36))
    assert verdict(hands.game, "Friant").supplier == get(hands.game, "Mule train 1").id

    monkeypatch.setattr(QFileDialog, "exec", lambda _: 1)
    hands.menu("File", "Save as a scenario")
    assert (scenarios_folder() / "My scenario.nappy").is_file()
    hands.menu("File", "Print the set-up sheet")
    hands.dialog(SetUpDialog).close()
    hands.menu("File", "New game")
    hands.press("My scenario")
    assert (hands.game.history.steps, verdict(hands.game, "Friant").in_supply) == ((), True)
