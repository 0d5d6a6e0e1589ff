"""This player turn's ops, to look into, correct or remove; and its statement."""

from collections.abc import Callable

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QListWidget, QPlainTextEdit, QWidget

from nappy.engine.words import counted
from nappy.errors import NappyError
from nappy.games.world_at_war.rules.ops import RemoveOp
from nappy.games.world_at_war.rules.position import WorldAtWarPosition
from nappy.games.world_at_war.rules.statement import HEAD, EnterStatement, statement
from nappy.games.world_at_war.rules.wording import op_in_words
from nappy.games.world_at_war.ui.entry import OpEntry
from nappy.ui.areas.screen import AreaScreen
from nappy.ui.play.client import GameClient
from nappy.ui.widgets.basics import Form, button, column, label, row, size_to_fit, toned

_MOST_FAULTS = 8


class StatementDialog(Form):
    """The opponent's statement, rechecked as soon as it is pasted."""

    def __init__(self, parent: QWidget, client: GameClient[WorldAtWarPosition]) -> None:
        super().__init__(parent, "Check a statement")
        self._client = client
        self.text = QPlainTextEdit(tabChangesFocus=True)
        self.text.setAccessibleName("The statement")
        self.verdict = label(size=14)
        self.text.textChanged.connect(self._check)
        client.changed.connect(self._check)
        self.lay_out(self.text, self.verdict, ok="Enter its ops")
        size_to_fit(self, 680, 520)
        copied = QGuiApplication.clipboard().text()
        self.text.setPlainText(copied if HEAD in copied else "")
        self._check()

    def _order(self) -> EnterStatement:
        return EnterStatement(text=self.text.toPlainText())

    def _check(self) -> None:
        words, tone = self._verdict()
        self.verdict.setText(words)
        toned(self.verdict, tone)
        self.trouble.hide()

    def _verdict(self) -> tuple[str, str]:
        if not self.text.toPlainText().strip():
            return "Paste your opponent's message above. Quoted and wrapped lines do no harm.", "plain"
        try:
            tx = self._client.game.preview(self._order())
        except NappyError as error:
            return f"It cannot be read: {error}", "bad"
        if faults := tx.broken_rules:
            more = [f"And {len(faults) - _MOST_FAULTS} more."] * (len(faults) > _MOST_FAULTS)
            advice = "If you enter it all the same, the figures are Nappy's, and the log keeps these faults."
            return "\n".join(("It does not check out.", *faults[:_MOST_FAULTS], *more, advice)), "bad"
        return (
            f"It checks out: {counted(len(tx.position.state.ops), 'op')}, and every figure agrees.",
            "good",
        )

    def apply(self) -> None:
        self._client.submit(self._order().overruled())


class OpsPanel(QWidget):
    def __init__(
        self, screen: AreaScreen[WorldAtWarPosition], entry: OpEntry, explain: Callable[[int], None]
    ) -> None:
        super().__init__()
        self._screen, self._entry, self._explain_op = screen, entry, explain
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
        copy = button("Copy the statement", self.copy_statement, "As plain text, for e-mail")
        paste = button("Check a statement…", self.check_statement, "Paste your opponent's")
        self.setLayout(column(self._nothing, ops, row(*self._buttons), copy, paste, margin=4))
        screen.selection.changed.connect(self._refresh)

    @property
    def number(self) -> int:
        """That of the chosen op; 0 if there are none."""
        return self.list.currentRow() + 1

    def correct(self) -> None:
        self._entry.correct(self.number)

    def remove(self) -> None:
        self._screen.client.give(RemoveOp(number=self.number), then=self._screen.offer_undo)

    def copy_statement(self) -> None:
        QGuiApplication.clipboard().setText(statement(self._screen.position))
        self._screen.client.notices.tell("The statement is copied. Paste it into your e-mail.")

    def check_statement(self) -> None:
        StatementDialog(self._screen, self._screen.client).show()

    def _explain(self) -> None:
        if self.number:
            self._explain_op(self.number)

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
