"""The 1815 campaign in the window."""

import pytest
from PySide6.QtCore import Qt

from nappy import catalog

pytestmark = pytest.mark.slow


def test_the_start_of_a_corps_name_finds_the_whole_corps(hands):
    hands.open(catalog.new_game("belgium-1815"))
    hands.key(Qt.Key.Key_F, Qt.KeyboardModifier.ControlModifier)
    hands.type(hands.window.focusWidget(), "left wing", enter=True)
    assert [piece.formation for piece in hands.screen.model.selection] == ["Left wing cavalry"] * 3
