"""This player turn's ops, to look into, correct or remove; and its statement."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QListWidget, QWidget

from nappy.games.world_at_war.rules.ops import RemoveOp
from nappy.games.world_at_war.rules.wording import op_in_words
from nappy.ui.widgets.basics import button, column, label, row

if TYPE_CHECKING:
    from nappy.games.world_at_war.ui.screen import WorldAtWarScreen


class OpsPanel(QWidget):
    def __init__(self, screen: "WorldAtWarScreen") -> None:
        super().__init__()
        self._screen = screen
        self._lines: list[str] = []
        self._nothing = label("No op yet in this player turn. Each is listed here, to correct or remove.")
        self.list = ops = QListWidget()
        ops.setWordWrap(True)
        ops.setAlternatingRowColors(True)
        ops.setSpacing(2)
        ops.setAccessibleName("Ops")
        ops.setTextElideMode(Qt.TextElideMode.ElideNone)
        ops.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        ops.currentRowChanged.connect(self._explain)
        ops.itemClicked.connect(self._explain)
        ops.itemActivated.connect(self.correct)
        self._buttons = button("Correct", self.correct), button("Remove", self.remove)
        copy = button("Copy the statement", screen.copy_statement, "As plain text, for e-mail")
        paste = button("Check a statement…", screen.check_statement, "Paste your opponent's")
        self.setLayout(column(self._nothing, ops, row(*self._buttons), copy, paste, margin=4))
        screen.selection.changed.connect(self._refresh)

    @property
    def number(self) -> int:
        """That of the chosen op; 0 if there are none."""
        return self.list.currentRow() + 1

    def correct(self) -> None:
        self._screen.entry.correct(self.number)

    def remove(self) -> None:
        self._screen.client.give(RemoveOp(number=self.number), then=self._screen.offer_undo)

    def _explain(self) -> None:
        if self.number:
            self._screen.explain_op(self.number)

    def _refresh(self) -> None:
        position = self._screen.position
        lines = [
            f"{number}. {op_in_words(op)}. Pays {position.tally.price_of(number)}."
            for number, op in enumerate(position.state.ops, 1)
        ]
        if lines != self._lines:
            current = self.list.currentRow() if len(lines) == len(self._lines) else len(lines) - 1
            self._lines = lines
            with QSignalBlocker(self.list):
                self.list.clear()
                self.list.addItems(lines)
                self.list.setCurrentRow(current)
        self._nothing.setVisible(not lines)
        for each in self._buttons:
            each.setEnabled(bool(lines))
