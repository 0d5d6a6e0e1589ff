"""A strip above the map that asks for a figure of the base game."""

from collections.abc import Callable

from PySide6.QtWidgets import QLineEdit, QWidget

from nappy.errors import NappyError
from nappy.game.words import capitalised
from nappy.rules.mason_dixon.figures import SetFigure, Unknown
from nappy.rules.mason_dixon.position import America
from nappy.ui.desk import Desk
from nappy.ui.unconfirmed import needs_confirming
from nappy.ui.widgets import button, column, label, row, say, toned


class Question(QWidget):
    def __init__(self, desk: Desk[America]) -> None:
        super().__init__()
        self._desk = desk
        self._asked: tuple[Unknown, Callable[[], object]] | None = None
        self.words, self.answer, self.trouble = label(size=14), needs_confirming(QLineEdit()), label()
        toned(self.words, "wary")
        toned(self.trouble, "bad")
        self.answer.returnPressed.connect(self._remember)
        replies = row(self.answer, button("Remember", self._remember), button("Not now", self.hide))
        self.setLayout(column(self.words, replies, self.trouble, margin=6))
        desk.changed.connect(self.hide)
        self.hide()

    def ask(self, unknown: Unknown, then: Callable[[], object]) -> None:
        self._asked = unknown, then
        self.words.setText(f"Look up {unknown.what} in your rulebook. Nappy asks only once.")
        self.answer.setPlaceholderText(capitalised(unknown.form))
        self.answer.setAccessibleName(unknown.what)
        self.answer.clear()
        self.trouble.hide()
        self._desk.notices.clear()
        self.show()
        self.answer.setFocus()

    def _remember(self) -> None:
        assert self._asked
        unknown, then = self._asked
        order = SetFigure(figure=unknown.figure, of=unknown.of, value=self.answer.text())
        try:
            self._desk.game.try_out(order)
        except NappyError as error:
            say(self.trouble, capitalised(str(error)))
        else:
            self.hide()
            self._desk.give(order, then=then)
