"""From the first screen to a campaign of one's own, with real mouse and key events."""

import json

from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QFileDialog

from nappy.formats.folders import maps_folder, scenarios_folder
from nappy.games.tabletop.ui.armies_step import FirstRosterDialog
from nappy.games.tabletop.ui.guide import ARMIES, MAP, SIDES, SUPPLY, VICTORY
from nappy.games.tabletop.ui.map_step import BlankTablesDialog
from nappy.shipped import MAPS
from nappy.ui.dialogs.options import OptionsDialog
from nappy.ui.editor.table.sizes import NewTableDialog
from nappy.ui.table.piece_dialog import PieceDialog
from tests.campaigns import TOWNS, campaign, map_of
from tests.tables import feature, get, verdict
from tests.ui.editor.pen import Pen

ROSTER = """Name,Side,Nation,Kind,x,y
Foy,French,,infantry,10,36
Piré,French,Polish,uhlans,20,36
Picton,British,,infantry,100,36
Ziethen,Prussian,,light cavalry,140,36
"""


def fill(hands, field, number, *cells):
    for column, text in enumerate(cells):
        box = field.table.cellWidget(number, column)
        if hasattr(box, "isEditable") and not box.isEditable():
            hands.qtbot.keyClicks(box, text)
        elif text is not None:
            hands.type(box, text)


def add_row(hands, within, words, field, *cells):
    hands.press(words, within)
    fill(hands, field, field.table.rowCount() - 1, *cells)


def tick(hands, box, *names):
    for name in names:
        box.menu().popup(QPoint())
        hands.choose(box.menu(), name)


def choosing(monkeypatch, *paths):
    chosen = iter(paths)
    monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_: (str(next(chosen)), ""))


def import_roster(hands):
    hands.press("Import a roster…")
    hands.press("Choose a file…", dialog := hands.dialog(FirstRosterDialog))
    return dialog


def test_the_guide_leads_through_every_step_to_a_game(hands, tmp_path, monkeypatch):
    (tmp_path / "map.geojson").write_bytes(map_of(edges={"Dutch": "north"}))
    (roster := tmp_path / "armies.csv").write_text(ROSTER, "utf-8")
    choosing(monkeypatch, tmp_path / "map.geojson", roster, roster)
    hands.press("Your own campaign")
    guide = hands.window.guide
    fields = guide.options.fields
    hands.type(guide.name, "June <b>")
    fill(hands, fields["sides"], 0, "French")
    fill(hands, fields["sides"], 1, "British", "red")
    add_row(hands, guide, "Add a side", fields["sides"], "french")
    hands.press("Next")
    assert (guide.step, "too alike" in guide.trouble.text()) == (SIDES, True)
    fill(hands, fields["sides"], 2, "Prussian", "black")
    hands.press("Add an alliance")
    tick(hands, fields["alliances"].table.cellWidget(0, 0), "British", "Prussian")
    hands.press("Start the game")
    assert (guide.step, guide.trouble.text()) == (MAP, "Draw a map, open one, or lay out blank tables")
    hands.press("Open a map…")
    hands.press("Next")

    dialog = import_roster(hands)
    assert "1 faulty row" in dialog.verdict.text()
    hands.press("Cancel", dialog)
    add_row(hands, guide, "Add a kind", fields["unit-kinds"], "Uhlans", "cavalry", "26")
    hands.press("Import 4 pieces", import_roster(hands))
    assert guide.armies.about.text() == "4 pieces: 2 French, 1 British and 1 Prussian."
    hands.press("Next")

    hands.qtbot.keyClicks(guide.supply.edges["French"], "west")
    add_row(hands, guide, "Add a source", guide.supply.sources, "Prussian", "Waver", "21")
    hands.press("Next")
    assert (guide.step, "Waver" in guide.trouble.text()) == (SUPPLY, True)
    fill(hands, guide.supply.sources, 0, None, "Wavre")
    hands.press("Next")
    hands.type(fields["start"], "15 June 1815 06:00")
    hands.type(fields["turn-length"], "2 hours")
    hands.press("Next")
    add_row(hands, guide, "Add a place", fields["objectives"], "Mons", "5", "British")
    assert guide.step == VICTORY
    assert hands.window.size().toTuple() == (1366, 740)
    hands.press("Start the game")

    game, position = hands.game, hands.game.position
    assert (hands.window.guide, game.title) == (None, "June <b>")
    assert position.stage == "Turn 1 · 15 June 1815, 06:00 · Move"
    assert [side.colour for side in position.options.sides] == ["blue", "red", "black"]
    assert (dict(position.board.tabletop.edges), verdict(game, "Picton").spare) == ({"French": "west"}, 1)
    assert position.allowance(get(game, "Piré")) == 26
    hands.menu("Game", "Score")
    assert hands.screen.score.headline.text() == "British and Prussian in the lead, 5 to 0"
    hands.drag((10, 36), (20, 40), (30, 36))
    assert hands.screen.score.earned["French"].rows == [("Mons", "", "+5")]


def test_a_roster_names_the_sides_on_blank_tables(hands, tmp_path, monkeypatch):
    (tmp_path / "a.csv").write_text("name,side,kind\nA,Austria,inf\nB,Italy,cav\n")
    choosing(monkeypatch, tmp_path / "a.csv")
    hands.press("Your own campaign")
    hands.press("Next")
    hands.press("Blank tables…")
    hands.type((dialog := hands.dialog(BlankTablesDialog)).columns, "2")
    hands.press("OK", dialog)
    hands.press("Start the game")
    assert (hands.window.guide.step, hands.window.play) == (ARMIES, None)
    hands.press("Import 2 pieces", import_roster(hands))
    hands.press("Start the game")
    table = hands.game.position.board.tabletop
    assert (hands.game.position.sides, table.width, len(table.sections)) == (("Austria", "Italy"), 144, 2)


def test_a_map_goes_to_the_editor_and_comes_back_with_the_guide_as_it_was_left(hands):
    pen = Pen(hands)
    pen.press("Your own campaign")
    guide = pen.window.guide
    for number, side in enumerate(("North", "South")):
        fill(pen, guide.options.fields["sides"], number, side)
    pen.press("Next")
    pen.press("Draw a table…")
    pen.press("Start drawing", pen.dialog(NewTableDialog))
    pen.focus()
    pen.line("Road", (0, 24), (72, 24))
    pen.press("Start a game")
    pen.press("Change it in the editor…")
    pen.focus()
    pen.place((36, 24), "Shiloh")
    pen.press("Start a game")
    pen.press("Start the game")
    position = pen.window.play.client.game.position
    assert (position.sides, list(position.places), position.state.pieces) == (
        ("North", "South"),
        ["Shiloh"],
        (),
    )
    assert [path.name for path in maps_folder().glob("*.geojson")] == ["My table.geojson"]


def test_a_map_keeps_its_own_edges_and_sources(hands, tmp_path):
    store = feature("source", "Point", (50.123456, 36), name="Store", side="south", range=12.345)
    (tmp_path / "m.geojson").write_bytes(map_of(*TOWNS, store, edges={"North": "north"}))
    hands.window.editor_controller.open(tmp_path / "m.geojson")
    hands.settle()
    hands.press("Start a game")
    for number, side in enumerate(("North", "South")):
        fill(hands, hands.window.guide.options.fields["sides"], number, side)
    hands.press("Start the game")
    table = hands.game.position.board.tabletop
    assert (dict(table.edges), table.sources[0].at, table.sources[0].range) == (
        {"North": "north"},
        (50.123456, 36),
        12.345,
    )


def test_a_map_made_for_1812_is_offered_its_rules(hands):
    hands.window.editor_controller.open(MAPS / "russia-1812/niemen.geojson")
    hands.settle()
    hands.press("Start a game")
    hands.press("Start the game")
    assert hands.game.rules.id == "russia-1812"


def test_the_options_and_a_piece_are_changed_in_the_game_without_json(hands):
    hands.open(campaign())
    hands.menu("Game", "Sides and alliances")
    dialog = hands.dialog(OptionsDialog)
    add_row(hands, dialog, "Add a side", dialog.fields["sides"], "Dutch", "orange")
    hands.press("Add an alliance", dialog)
    tick(hands, dialog.fields["alliances"].table.cellWidget(0, 0), "Dutch", "British")
    dialog.show_section("Exits and losses")
    add_row(hands, dialog, "Add an exit", dialog.fields["exits"], "French", "east", "2")
    add_row(hands, dialog, "Add a cost", dialog.fields["losses"], "cavalry", None, "3")
    assert dialog.width() < 1366 and dialog.height() < 700
    hands.press("OK", dialog)
    position = hands.game.position
    assert (position.friends("Dutch"), len(position.stakes)) == (["British", "Dutch"], 2)

    hands.click((100, 36))
    hands.menu("Edit", "Edit the piece")
    dialog = hands.dialog(PieceDialog)
    hands.qtbot.keyClicks(dialog.fields["kind"], "heavy")
    hands.type(dialog.fields["nation"], "Scots")
    hands.press("OK", dialog)
    assert get(hands.game, "Picton").description == "Scots heavy cavalry"


def test_a_scenario_folder_is_on_the_first_screen(launch):
    (folder := scenarios_folder() / "St. Amand").mkdir(parents=True)
    (folder / "m.geojson").write_bytes(map_of())
    (folder / "scenario.json").write_text(json.dumps({"title": "Ligny", "map": "m.geojson"}))
    hands = launch()
    hands.press("St. Amand")
    assert (hands.game.title, hands.game.position.sides) == ("Ligny", ("Blue", "Red"))
