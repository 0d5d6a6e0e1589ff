"""The page that leads to a new game on the user's own table. A game's manifest names its subclass."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from nappy.engine.game import Game
from nappy.table.tabletop import Tabletop
from nappy.ui.editor.controller import EditorController
from nappy.ui.widgets.notices import Notices
from nappy.ui.widgets.worker import Complaint

Start = Callable[[Callable[[], Game[Any]], Complaint], object]
"""Makes the game off the window's thread and shows it, or else complains."""


class Guide(QWidget):
    cancelled = Signal()
    manual = "own-table.md"
    mouse: Sequence[tuple[str, str]] = ()

    def __init__(self, notices: Notices, editors: EditorController, start: Start) -> None:
        super().__init__()
        self.notices, self.editors, self.start = notices, editors, start

    def take_map(self, table: Tabletop, path: Path | None) -> None:
        """From the map editor, with the file that it is kept in."""
        raise NotImplementedError
