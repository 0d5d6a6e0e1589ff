"""What the window needs of a game's own screen."""

from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QMenu, QWidget

from nappy.ui.canvas import Canvas
from nappy.ui.commands import Command
from nappy.ui.desk import Desk


class Screen(QWidget):
    refreshed = Signal()
    """Which commands are enabled or ticked may have changed."""
    map_wanted = Signal()
    """The user has asked to correct the map."""

    desk: Desk[Any]
    canvas: Canvas

    @staticmethod
    def prepare(position: Any) -> None:
        """Do the slow measuring before the game is shown. Called off the window's thread."""

    def commands(self) -> list[Command]:
        raise NotImplementedError

    def fill_piece_menu(self, menu: QMenu) -> None:
        raise NotImplementedError

    def stage(self) -> str:
        """Where the game stands, in a few words."""
        raise NotImplementedError

    def put_away(self) -> None:
        """Remember the layout and stop all work in hand."""
        raise NotImplementedError
