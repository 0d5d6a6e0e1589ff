"""The log, and the timeline that steps back through the turns."""

from typing import Any

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFrame, QPlainTextEdit, QSlider, QWidget

from nappy.game.log import Entry
from nappy.ui.desk import Desk
from nappy.ui.keys import native_keys
from nappy.ui.widgets import button, label, row

_LINES = 200


class LogPanel(QPlainTextEdit):
    def __init__(self, desk: Desk[Any]) -> None:
        super().__init__()
        self._desk = desk
        self.setReadOnly(True)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setMinimumHeight(44)
        self.setAccessibleName("Log")
        self.setPlaceholderText(native_keys("What happens is logged here. Ctrl+Z undoes anything."))
        desk.changed.connect(self._refresh)
        self._refresh()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.ensureCursorVisible()

    def _refresh(self) -> None:
        game = self._desk.shown
        entries: list[Entry] = []
        for step in reversed(game.history.steps[: game.history.done]):
            entries[:0] = [entry for entry in self._desk.readable(step.entries) if entry.turn <= game.turn]
            if len(entries) >= _LINES:
                break
        self.setPlainText("\n".join(game.tell(entry) for entry in entries))
        self.moveCursor(self.textCursor().MoveOperation.End)
        self.ensureCursorVisible()


class Timeline(QWidget):
    def __init__(self, desk: Desk[Any]) -> None:
        super().__init__()
        self._desk = desk
        self.slider = QSlider(Qt.Orientation.Horizontal)
        self.slider.setPageStep(1)
        self.slider.setTickInterval(1)
        self.slider.setTickPosition(QSlider.TickPosition.TicksBelow)
        self.slider.setAccessibleName(f"{desk.game.turn_word.capitalize()} on view")
        self.slider.valueChanged.connect(desk.look_at)
        self._words = label(wrap=False)
        self.now = button("Back to now", lambda: desk.look_at(desk.game.turn))
        self.resume = button(
            "Play on from here", desk.play_on, "Redo brings the later turns back, until a new order"
        )
        self.setLayout(row(self._words, self.slider, self.now, self.resume, margin=3))
        desk.changed.connect(self._refresh)
        self._refresh()

    def step(self, turns: int) -> None:
        self.slider.setValue(self.slider.value() + turns)

    def _refresh(self) -> None:
        now, shown = self._desk.game.turn, self._desk.shown.turn
        with QSignalBlocker(self.slider):
            self.slider.setRange(1, now)
            self.slider.setValue(shown)
        self._words.setText(f" {self._desk.shown.turn_name.capitalize()} of {now}")
        self.now.setEnabled(shown < now)
        self.resume.setEnabled(shown < now)
        self.setVisible(now > 1)
