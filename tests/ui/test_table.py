"""The mouse and the keys on the map."""

from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel
from pytest import approx
from shapely import Point

from nappy.ui.dialogs.options import OptionsDialog
from nappy.ui.table.piece_dialog import PieceDialog
from tests.tables import enemy, game_of, get, give, patch, piece, place, river, verdict
from tests.ui.hands import ALT, CTRL, LEFT, NO_KEYS, SHIFT

NEAR = 0.2
"""A pixel, on a table that fills the window."""


def corps():
    return [
        piece(name, "infantry", x, formation="I Corps")
        for name, x in (("Morand", 20), ("Friant", 16), ("Gudin", 12))
    ]


def selected(hands):
    return {each.name for each in hands.screen.model.selection}


def test_a_drag_snaps_to_a_near_road_unless_alt_is_held_and_is_one_undo(hands):
    hands.open(game_of(*corps()))
    hands.drag((20, 36), (25, 40), (30, 36.5))
    assert get(hands.game, "Morand").at == (approx(30, abs=NEAR), 36)
    hands.key(Qt.Key.Key_Z, CTRL)
    assert get(hands.game, "Morand").at == (20, 36)
    hands.drag((20, 36), (30, 36.5), keys=ALT)
    assert get(hands.game, "Morand").at[1] == approx(36.5, abs=NEAR)


def test_a_drag_shows_its_cost_and_escape_gives_it_up(hands):
    hands.open(game_of(*corps()))
    hands.pull((20, 36), (35, 36))
    (note,) = (note for note in hands.screen.canvas.scene.notes if note.text.startswith("move"))
    assert (note.text[:6], note.text[-9:], note.style) == ("move 1", ' of 12.0"', "warning")
    assert "move" in [zone.style for zone in hands.screen.canvas.scene.zones]
    hands.key(Qt.Key.Key_Escape)
    hands.let_go((35, 36))
    assert hands.game.history.done == 0
    assert hands.screen.canvas.marker_at(QPointF(hands.pixel((20, 36)))).label == "Morand"


def test_the_panels_catch_up_with_a_drag_that_outran_the_measuring(hands):
    hands.open(game_of(piece("Friant", "infantry", 20)))
    canvas, model = hands.screen.canvas, hands.screen.model
    QTest.mousePress(canvas, LEFT, pos=hands.pixel((20, 36)))
    for x in (24, 28, 32, 60):
        QTest.mouseMove(canvas, hands.pixel((x, 36)))
        QApplication.processEvents()
    hands.settle()
    assert model.snapshot.trial
    assert [(marker.selected, marker.status) for marker in canvas.scene.markers] == [(True, "out")]
    assert hands.screen.piece.headline.text().startswith("Out of supply, 2")
    assert hands.screen.roster.items[1].text(1) == "✗"
    assert "leaves Friant out of supply" in hands.screen.status.warning.text()


def test_a_piece_dropped_in_a_lake_stays_where_it_was(hands):
    hands.open(game_of(*corps(), features=[patch("lake", 40, 50, 60, 60)]))
    hands.drag((20, 36), (50, 55))
    assert "is in the lake" in hands.window.notices.words.text()
    assert hands.screen.canvas.tool.decorated(hands.screen.canvas.scene).markers[0].at == (20, 36)


def test_selecting_by_corps_by_box_and_from_the_roster(hands):
    hands.open(game_of(*corps(), piece("Ney", "commander", 30, 50)))
    hands.double_click((16, 36))
    assert selected(hands) == {"Morand", "Friant", "Gudin"}
    hands.drag((16, 36), (16, 46))
    assert [get(hands.game, name).at[1] for name in ("Morand", "Gudin")] == approx([46, 46], abs=NEAR)
    hands.click((100, 10))
    hands.drag((18, 42), (35, 55), keys=SHIFT)
    assert selected(hands) == {"Morand", "Ney"}
    hands.type(hands.screen.roster.search, "gud", enter=True)
    assert selected(hands) == {"Gudin"}


def test_a_click_picks_the_piece_that_is_drawn_on_top(hands):
    pile = (
        piece("Barrel", "barrel", 20),
        piece("Under", "infantry", 20.3),
        piece("Also under", "infantry", 30),
    )
    hands.open(game_of(*pile, piece("Over", "infantry", 30.6)))
    for at, name in (((20.3, 36), "Barrel"), ((30, 36), "Over"), ((29.2, 36), "Also under")):
        hands.click(at)
        assert selected(hands) == {name}


def test_a_real_die_that_fails_is_followed_by_a_call_for_the_next(hands):
    hands.open(game_of(piece("Friant", "infantry", 20)))
    hands.click((20, 36))
    for die, level, asks in (("2", "Nervous", True), ("5", "Disrupted", True), ("6", "Disrupted", False)):
        hands.type(hands.screen.piece.die, die)
        hands.press("Morale check")
        assert (get(hands.game, "Friant").morale, hands.window.notices.isVisible()) == (level, asks)
    assert hands.window.notices.words.text() == "Friant must roll again."


def test_a_corps_can_be_one_marker(hands):
    hands.open(give(game_of(*corps()), "move", formation="I Corps", to=[20, 36]))
    assert [(marker.label, marker.badge) for marker in hands.screen.canvas.scene.markers] == [
        ("I Corps", "×3")
    ]
    hands.drag((20, 36), (30, 36))
    assert [each.at[0] for each in hands.game.position.state.pieces] == approx([30] * 3, abs=NEAR)


def test_arrows_nudge_and_a_position_can_be_typed(hands):
    hands.open(game_of(*corps(), features=[place("Vilna", 40, 36), place("Minsk", 80, 36)]))
    hands.click((20, 36))
    hands.key(Qt.Key.Key_Up)
    hands.key(Qt.Key.Key_Right, SHIFT)
    assert get(hands.game, "Morand").at == (21, 36.25)
    hands.type(hands.screen.piece.position, "7 past Vilna towards Minsk", enter=True)
    assert get(hands.game, "Morand").at == approx((47, 36))
    hands.key(Qt.Key.Key_Z, CTRL)
    assert get(hands.game, "Morand").at == (21, 36.25)


def test_the_wheel_zooms_about_the_pointer_and_the_ground_pans(hands):
    hands.open(game_of())
    canvas = hands.screen.canvas
    fitted, pixel = canvas.view, QPointF(hands.pixel((100, 50)))
    buttons, phase = Qt.MouseButton.NoButton, Qt.ScrollPhase.NoScrollPhase
    QApplication.sendEvent(
        canvas, QWheelEvent(pixel, pixel, QPoint(), QPoint(0, 240), buttons, NO_KEYS, phase, False)
    )
    assert canvas.view.scale == approx(fitted.scale * 1.25**2)
    assert canvas.view.to_table(pixel) == approx(fitted.to_table(pixel))
    left = canvas.view.left
    hands.pull((100, 50), (90, 50))
    hands.let_go((100, 50))
    assert canvas.view.left == approx(left + 10, abs=NEAR)
    hands.key(Qt.Key.Key_F)
    assert canvas.view == fitted


def test_the_pointer_says_whether_a_unit_there_would_be_in_supply(hands):
    hands.open(game_of(features=[patch("woods", 0, 50, 20, 60)]))
    hands.hover((2, 55))
    assert hands.screen.status.pointer.text().endswith("· woods · in supply")
    hands.hover((100, 20))
    assert hands.screen.status.pointer.text().endswith("· open · out of supply")


def test_the_ruler_gives_four_measures_through_a_waypoint(hands):
    hands.open(
        game_of(piece("A", "infantry", 30), piece("B", "infantry", 42), piece("C", "infantry", 42, 42))
    )
    hands.press("Ruler")
    hands.click((30, 36))
    hands.hover((42, 42))
    figures = hands.screen.ruler.panel.figures
    assert [row[2] for row in figures.rows] == ['13.4"', '26.8"', "no road", '22.4"']
    hands.click((42, 36))
    assert [row[2] for row in figures.rows] == ['12.0"'] * 4
    hands.double_click((42, 42))
    assert [row[2] for row in figures.rows] == ['18.0"', '24.0"', "no road", '24.0"']
    hands.key(Qt.Key.Key_Escape)
    assert figures.rows == []


def test_a_depot_put_on_a_trains_track_comes_off_the_train(hands):
    hands.open(game_of(piece("Train", "supply-train", 20, load="2 barrels")))
    hands.drag((20, 36), (32, 36))
    hands.key(Qt.Key.Key_D)
    hands.click((26, 36))
    assert get(hands.game, "Train").load == ("barrel",)
    hands.click((60, 36))
    assert get(hands.game, "Train").load == ("barrel",)
    assert [verdict(hands.game, name).in_supply for name in ("Barrel 1", "Barrel 2")] == [True, False]


def test_an_illegal_move_names_its_rule_and_can_be_overruled(hands):
    hands.open(game_of(*corps()))
    hands.menu("Game", "Options")
    dialog = hands.dialog(OptionsDialog)
    dialog.tabs.setCurrentWidget(dialog.fields["enforce-moves"].parentWidget())
    hands.qtbot.mouseClick(dialog.fields["enforce-moves"], LEFT, pos=QPoint(8, 8))
    hands.press("OK", dialog)
    hands.drag((20, 36), (35, 36))
    assert 'Morand may move 12.0" by road' in hands.window.notices.words.text()
    assert get(hands.game, "Morand").at == (20, 36)
    hands.press("Overrule")
    assert get(hands.game, "Morand").at[0] == approx(35, abs=NEAR)
    assert "The referee overrules" in hands.screen.log.toPlainText()


def test_an_enemy_dropped_on_the_bridge_and_the_bridge_destroyed(hands):
    hands.open(game_of(piece("Friant", "infantry", 30), enemy("Platov", 60), features=[river(20)]))
    hands.drag((60, 36), (20, 36))
    assert hands.screen.piece.name.text() == "Platov"
    assert hands.screen.roster.items[1].text(1) == "✗"
    assert not any(
        zone.shape.contains(Point(30, 36))
        for zone in hands.screen.canvas.scene.zones
        if zone.style == "range"
    )
    hands.key(Qt.Key.Key_Z, CTRL)
    assert hands.screen.roster.items[1].text(1) == "✓"
    hands.right_click((20, 36), "Destroy the bridge")
    assert hands.screen.roster.items[1].text(1) == "✗"


def test_a_close_call_takes_the_referees_ruling_in_one_click(hands):
    hands.open(game_of(piece("Friant", "infantry", 36.5)))
    hands.click((36.5, 36))
    assert hands.screen.piece.tape.text().startswith("Close: measure it.")
    hands.press("Rule it in")
    assert hands.screen.piece.headline.text() == "In supply by ruling"


def test_a_piece_is_added_edited_and_removed_and_its_name_stays_text(hands):
    hands.open(game_of())
    hands.right_click((30, 36), "Add a piece here")
    dialog = hands.dialog(PieceDialog)
    hands.type(dialog.fields["name"], "<b>Q&A</b>")
    hands.type(dialog.fields["at"], "200, 5")
    hands.press("OK", dialog)
    assert "off the table" in dialog.trouble.text()
    hands.type(dialog.fields["at"], "30, 36")
    hands.press("OK", dialog)
    hands.click((30, 36))
    assert hands.screen.piece.name.text() == "<b>Q&A</b>"
    assert {label.textFormat() for label in hands.screen.piece.findChildren(QLabel)} == {
        Qt.TextFormat.PlainText
    }
    assert "&lt;b&gt;Q&amp;A" in hands.screen.roster.items[1].toolTip(0)
    hands.menu("Piece", "Edit")
    dialog = hands.dialog(PieceDialog)
    hands.type(dialog.fields["load"], "1 urn", enter=True)
    assert get(hands.game, 1).load == ("urn",)
    hands.key(Qt.Key.Key_Delete)
    assert hands.game.position.state.pieces == ()
    hands.press("Undo")
    assert get(hands.game, 1).name == "<b>Q&A</b>"


def test_in_centimetres_the_options_and_typed_positions_are_too(hands):
    hands.open(game_of(*corps(), centimetres=True))
    hands.menu("Game", "Options")
    dialog = hands.dialog(OptionsDialog)
    assert dialog.fields["edge-range"].value() == 91.44
    hands.type(dialog.fields["edge-range"], "127", enter=True)
    assert hands.game.position.options.edge_range == 50
    hands.click((20, 36))
    hands.type(hands.screen.piece.position, "25.4, 91.44", enter=True)
    assert hands.screen.piece.headline.text() == "In supply, 101.6 cm to spare"
