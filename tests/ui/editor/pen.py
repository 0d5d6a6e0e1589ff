"""The referee's hands, at work in the map editor."""

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QInputMethodEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel

from nappy.ui.editor.table.edges import EdgeDialog
from nappy.ui.editor.table.sizes import NewTableDialog
from tests.ui.hands import Hands

Key = Qt.Key
PIXEL = 0.1
"""In inches, at the most, when a table of 6 by 4 feet fits the window."""


class Pen(Hands):
    def __init__(self, hands):
        super().__init__(hands.qtbot, hands.window, hands.folder)

    @property
    def editor(self):
        return self.window.editor_controller.editor

    @property
    def screen(self):
        return self.editor or self.window.play

    @property
    def table(self):
        return self.editor.document.map

    @property
    def notice(self):
        return self.window.notices.words.text() if self.window.notices.isVisible() else ""

    @property
    def findings(self):
        return [finding.words for finding in self.editor.check.findings]

    def new_table(self):
        self.press("Draw your own table")
        self.press("Start drawing", self.dialog(NewTableDialog))
        self.focus()

    def line(self, tool, *points):
        self.press(tool)
        for at in points:
            self.click(at)
        self.key(Key.Key_Return)

    def place(self, at, name):
        self.press("Place")
        self.click(at)
        self.write(name)
        self.key(Key.Key_Return)

    def give_edge(self, side, compass):
        self.press("Add a side…")
        dialog = self.dialog(EdgeDialog)
        self.type(dialog.side, side)
        self.pick(dialog.compass, compass)
        self.press("Add it", dialog)
        self.focus()

    def write(self, text):
        """Into whichever box has the focus. QTest types only ASCII; the rest comes by input method."""
        event = QInputMethodEvent()
        for letter in text:
            if letter.isascii():
                QTest.keyClicks(self.window.focusWidget(), letter)
            else:
                event.setCommitString(letter)
                QApplication.sendEvent(self.window.focusWidget(), event)
        self.settle()

    def pick(self, box, words):
        box.showPopup()
        view = box.view()
        view.setCurrentIndex(box.model().index(box.findText(words), 0))
        QTest.keyClick(view, Key.Key_Return)
        assert box.currentText() == words
        self.settle()

    def labels(self):
        return [label for label in self.window.findChildren(QLabel) if label.isVisible()]


def near(found, wanted):
    return np.shape(found) == np.shape(wanted) and np.allclose(found, wanted, atol=PIXEL)
