"""Joined tables in the window."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor
from PySide6.QtTest import QTest

from nappy.draw.common.palette import DESK, PAPER
from tests.club_tables import club_game, corps, unit
from tests.tables import game_of, get, give, piece


def pick_table(hands, name):
    hands.screen.show_panel(hands.screen.tables)
    hands.settle()
    diagram = hands.screen.tables.diagram
    QTest.mouseClick(diagram, Qt.MouseButton.LeftButton, pos=diagram.rects()[name].center().toPoint())
    hands.settle()


def arrivals(hands):
    listing = hands.screen.tables.list
    return [listing.item(row).text() for row in range(listing.count())]


def test_a_piece_dropped_on_an_exit_leaves_and_is_listed(hands):
    hands.open(club_game(unit("Foot", 40)))
    hands.pull((40, 18), (44, 18), (48, 18))
    shown = hands.screen.select.decorated(hands.screen.canvas.scene)
    assert "Leave for Middle" in [note.text for note in shown.notes]
    assert [marker.label for marker in shown.markers] == ["Foot"]
    hands.let_go((48, 18))
    assert get(hands.game, "Foot").in_transit
    pick_table(hands, "Middle")
    assert arrivals(hands) == ["Foot: turn 3\nFrom West, by High road"]
    west, _, east, _ = hands.screen.canvas.view.bounds()
    assert 48 < west < 60 and 108 < east < 120


def test_a_drop_in_the_aisle_stays_on_the_table(hands):
    hands.open(club_game(unit("Foot", 44, 30), unit("Other", 40, 30)))
    hands.click((44, 30))
    hands.click((40, 30), Qt.KeyboardModifier.ShiftModifier)
    hands.drag((40, 30), (47, 30))
    assert [get(hands.game, name).at[0] for name in ("Foot", "Other")] == pytest.approx([48, 47], abs=0.3)
    hands.drag((47, 30), (52, 30))
    assert all(each.on_table and each.at[0] <= 48 for each in hands.game.position.state.pieces)


def test_a_corps_is_sent_held_and_recalled_with_the_mouse(hands):
    hands.open(club_game(*corps(40, 44)))
    hands.double_click((40, 18))
    hands.right_click((40, 18), "Leave the table", "For Middle, by High road (2 turns)")
    pick_table(hands, "Middle")
    hands.pick(hands.screen.tables.list, 0)
    hands.press("Hold")
    assert arrivals(hands) == ["I Corps: held\nFrom West, by High road"]
    hands.press("Recall")
    assert arrivals(hands) == [] and len(hands.game.position.on_table()) == 2


def test_each_table_is_moved_on_by_itself(hands):
    hands.open(give(club_game(unit("Foot", 44), unit("Late", 60, arrives=2)), "leave", piece="Foot"))
    pick_table(hands, "Middle")
    panel = hands.screen.tables
    QTest.keyClick(panel.own_pace, Qt.Key.Key_Space)
    hands.settle()
    for _ in range(2):
        hands.press("Next turn", panel)
    assert [box.turn for box in panel.diagram.overview.boxes] == [1, 3, 1]
    assert get(hands.game, "Foot").on_table
    hands.pick(panel.list, 0)
    hands.press("Bring on", panel)
    assert get(hands.game, "Late").on_table
    hands.press("Catch up empty tables")
    assert hands.game.turn == 3


def test_the_aisle_is_drawn_as_no_ground(hands):
    hands.open(club_game())
    picture = hands.screen.canvas.grab().toImage()
    assert picture.pixelColor(hands.pixel((54, 27))) == QColor(DESK)
    assert picture.pixelColor(hands.pixel((77, 27))) == QColor(PAPER)


def test_one_table_has_no_such_panel(hands):
    hands.open(game_of(piece("Foot", "infantry", 10)))
    assert not hands.screen.tabs.buttons[hands.screen.tables].isVisible()
