"""The strip along the top: where the game stands, the tools, and Print."""

from collections.abc import Callable, Sequence
from typing import Any

from PySide6.QtWidgets import QButtonGroup, QToolButton, QWidget

from nappy.ui.tool import Tool
from nappy.ui.widgets import button, row, title

_SLACK = 8


class Toolbar(QWidget):
    def __init__(
        self,
        tools: Sequence[Tool[Any]],
        use: Callable[[Tool[Any]], object],
        next_phase: Callable[[], object],
        print_: Callable[[], object],
    ) -> None:
        super().__init__()
        self.stage = title(size=20, wrap=False)
        self.stage.setMinimumWidth(230)
        self.next_phase = button("Next phase", next_phase)
        self.print = button("Print…", print_)
        self.buttons: dict[str, QToolButton] = {}
        group = QButtonGroup(self)
        for tool in tools:
            self.buttons[tool.name] = pick = QToolButton()
            pick.setText(tool.name)
            pick.setCheckable(True)
            pick.setToolTip(f"{tool.hint} ({tool.shortcut})")
            pick.setMinimumSize(64, 28)
            pick.clicked.connect(lambda _, tool=tool: use(tool))
            group.addButton(pick)
        self._row = row(self.stage, self.next_phase, None, *self.buttons.values(), None, self.print, margin=6)
        self.setLayout(self._row)

    def make_room_for(self, stage: str) -> None:
        """The button beside it is clicked many times over, and must stay under the pointer."""
        needed = self.stage.fontMetrics().horizontalAdvance(stage) + _SLACK
        self.stage.setMinimumWidth(max(needed, self.stage.minimumWidth()))
        self.next_phase.setMinimumWidth(165)

    def put_after(self, neighbour: QWidget, widget: QWidget) -> None:
        self._row.insertWidget(self._row.indexOf(neighbour) + 1, widget)
