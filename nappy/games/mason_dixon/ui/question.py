"""A strip above the map that asks for a figure of the base game."""

from collections.abc import Callable

from PySide6.QtWidgets import QLineEdit, QWidget

from nappy.engine.words import capitalised
from nappy.errors import NappyError
from nappy.games.mason_dixon.rules.options import MissingFigure
from nappy.games.mason_dixon.rules.orders import SetFigure
from nappy.games.mason_dixon.rules.position import MasonDixonPosition
from nappy.ui.play.client import GameClient
from nappy.ui.widgets.basics import button, column, label, row, say, toned
from nappy.ui.widgets.unconfirmed import needs_confirming


class Question(QWidget):
    def __init__(self, client: GameClient[MasonDixonPosition]) -> None:
        super().__init__()
        self._client = client
        self._asked: tuple[MissingFigure, Callable[[], object]] | None = None
        self.words, self.answer, self.trouble = label(size=14), needs_confirming(QLineEdit()), label()
        toned(self.words, "wary")
        toned(self.trouble, "bad")
        self.answer.returnPressed.connect(self._remember)
        replies = row(self.answer, button("Remember", self._remember), button("Not now", self.hide))
        self.setLayout(column(self.words, replies, self.trouble, margin=6))
        client.changed.connect(self.hide)
        self.hide()

    def ask(self, unknown: MissingFigure, then: Callable[[], object]) -> None:
        self._asked = unknown, then
        self.words.setText(f"Look up {unknown.what} in your rulebook. Nappy asks only once.")
        self.answer.setPlaceholderText(capitalised(unknown.form))
        self.answer.setAccessibleName(unknown.what)
        self.answer.clear()
        self.trouble.hide()
        self._client.notices.clear()
        self.show()
        self.answer.setFocus()

    def _remember(self) -> None:
        assert self._asked
        unknown, then = self._asked
        order = SetFigure(figure=unknown.figure, of=unknown.of, value=self.answer.text())
        try:
            self._client.game.preview(order)
        except NappyError as error:
            say(self.trouble, capitalised(str(error)))
        else:
            self.hide()
            self._client.give(order, then=then)
