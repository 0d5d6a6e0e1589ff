"""The opponent's statement, rechecked as soon as it is pasted."""

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QPlainTextEdit, QWidget

from nappy.engine.words import counted
from nappy.errors import NappyError
from nappy.games.world_at_war.rules.position import WorldAtWarPosition
from nappy.games.world_at_war.rules.statement import HEAD, EnterStatement
from nappy.ui.play.client import GameClient
from nappy.ui.widgets.basics import Form, label, size_to_fit, toned

_MOST_FAULTS = 8


class StatementDialog(Form):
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
