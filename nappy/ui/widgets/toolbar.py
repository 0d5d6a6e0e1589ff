"""The strip along the top: where the game stands, the tools, and Print."""

from collections.abc import Callable, Sequence
from typing import Any

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QButtonGroup, QLabel, QToolButton, QWidget

from nappy.draw.common.fonts import serif
from nappy.ui.widgets.basics import button, row
from nappy.ui.widgets.keys import native_keys
from nappy.ui.widgets.tool import Tool

_SLACK = 8
_IN_USE = (
    "QToolButton:checked { background: palette(highlight); color: palette(highlighted-text);"
    " border: 1px solid palette(dark); border-radius: 3px; }"
)


class _Stage(QLabel):
    """It keeps its room while the window has any to spare."""

    room = 230

    def __init__(self) -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setFont(serif(20, bold=True))
        self.setMinimumWidth(120)

    def sizeHint(self) -> QSize:
        return super().sizeHint().expandedTo(QSize(self.room, 0))


class Toolbar(QWidget):
    def __init__(
        self,
        tools: Sequence[Tool[Any]],
        use: Callable[[Tool[Any]], object],
        next_phase: Callable[[], object],
        print_: Callable[[], object],
    ) -> None:
        super().__init__()
        self.stage = _Stage()
        self.next_phase = button("Next phase", next_phase)
        self.print = button("Print…", print_)
        self.buttons: dict[str, QToolButton] = {}
        group = QButtonGroup(self)
        for tool in tools:
            self.buttons[tool.name] = pick = QToolButton()
            pick.setText(tool.name)
            pick.setCheckable(True)
            pick.setToolTip(f"{native_keys(tool.hint)} ({tool.shortcut})")
            pick.setMinimumSize(64, 28)
            pick.setStyleSheet(_IN_USE)
            pick.clicked.connect(lambda _, tool=tool: use(tool))
            group.addButton(pick)
        self._row = row(self.stage, self.next_phase, None, *self.buttons.values(), None, self.print, margin=6)
        self.setLayout(self._row)

    def make_room_for(self, stage: str) -> None:
        """The button beside it is clicked many times over, and must stay under the pointer."""
        needed = self.stage.fontMetrics().horizontalAdvance(stage) + _SLACK
        self.stage.room = max(needed, self.stage.room)
        self.stage.updateGeometry()
        self.next_phase.setMinimumWidth(165)

    def put_after(self, neighbour: QWidget, widget: QWidget) -> None:
        self._row.insertWidget(self._row.indexOf(neighbour) + 1, widget)
