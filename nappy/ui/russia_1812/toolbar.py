"""The strip along the top: where the game stands, the tools, and Print."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QButtonGroup, QComboBox, QToolButton, QWidget

from nappy.rules.russia_1812.pieces import DEPOTS
from nappy.ui.tool import Tool
from nappy.ui.widgets import button, icon, row, title


class Toolbar(QWidget):
    def __init__(
        self,
        tools: Sequence[Tool],
        use: Callable[[Tool], object],
        next_phase: Callable[[], object],
        print_: Callable[[], object],
    ) -> None:
        super().__init__()
        self.stage = title(size=20, wrap=False)
        self.stage.setMinimumWidth(230)
        self.next_phase = button("Next phase", next_phase)
        self.print = button("Print…", print_)
        self.depot = QComboBox()
        self.depot.setAccessibleName("Kind of depot")
        self.depot.setIconSize(QSize(20, 20))
        for kind in sorted(DEPOTS):
            self.depot.addItem(icon(kind), kind)
        self.buttons: dict[str, QToolButton] = {}
        group, parts = QButtonGroup(self), list[QWidget]()
        for tool in tools:
            self.buttons[tool.name] = pick = QToolButton()
            pick.setText(tool.name)
            pick.setCheckable(True)
            pick.setToolTip(f"{tool.hint} ({tool.shortcut})")
            pick.setMinimumSize(64, 28)
            pick.clicked.connect(lambda _, tool=tool: use(tool))
            group.addButton(pick)
            parts += [pick, self.depot] if tool.name == "Depot" else [pick]
        self.setLayout(row(self.stage, self.next_phase, None, *parts, None, self.print, margin=6))
