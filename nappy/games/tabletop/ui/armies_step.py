"""The guide's step in which a roster is brought in."""

from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from nappy.engine.game import Game
from nappy.engine.pieces import RosterRow
from nappy.engine.words import counted, listed
from nappy.formats.sheets.files import ROSTER
from nappy.formats.sheets.rows import Sheet
from nappy.ui.play.roster_dialog import RosterReview
from nappy.ui.play.roster_preview import RosterPreview
from nappy.ui.widgets.basics import button, column, label, row

Trial = Callable[[Sequence[RosterRow]], Game[Any]]
"""A game with no pieces, in which to try these rows."""
_EMPTY = "No roster: the game starts empty, and you add pieces or import them there."


class ArmiesStep(QWidget):
    changed = Signal()

    def __init__(self, kinds: QWidget, trial: Callable[[], Trial | None]) -> None:
        """`trial` gives None, and says why, if the earlier steps are not in order."""
        super().__init__()
        self.rows: Sequence[RosterRow] = ()
        self._trial, self.about = trial, label(_EMPTY, bold=True)
        self._clear = button("Start empty instead", lambda: self.take(()))
        self._clear.hide()
        ways = row(button("Import a roster…", self._ask), self._clear, None)
        self.setLayout(layout := column(ways, self.about, kinds))
        layout.setStretch(2, 1)

    def _ask(self) -> None:
        if trial := self._trial():
            FirstRosterDialog(self, trial, self.take).show()

    def take(self, rows: Sequence[RosterRow]) -> None:
        self.rows = rows
        spellings = {one.cells["side"].casefold(): one.cells["side"] for one in reversed(rows)}
        armies = Counter(spellings[one.cells["side"].casefold()] for one in rows)
        each = listed([f"{number:,} {side}" for side, number in armies.items()])
        self.about.setText(f"{counted(len(rows), 'piece')}: {each}." if rows else _EMPTY)
        self._clear.setVisible(bool(rows))
        self.changed.emit()


class FirstRosterDialog(RosterReview):
    def __init__(self, parent: QWidget, trial: Trial, then: Callable[[Sequence[RosterRow]], object]) -> None:
        super().__init__(parent, ROSTER, Path.home())
        self._trial, self._then = trial, then
        self.adding.hide()
        self.replacing.hide()

    def game_for(self, sheet: Sheet) -> Game[Any]:
        return self._trial(sheet.rows)

    def bring_in(self, found: RosterPreview) -> bool:
        self._then([reading.row for reading in found.sound])
        return True
