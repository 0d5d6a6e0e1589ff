"""The strip along the top: where the game stands, the tools, and Print."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QButtonGroup, QComboBox, QToolButton, QWidget

from nappy.game.scene import Scene
from nappy.rules.russia_1812.depots import DepotKind
from nappy.rules.russia_1812.pieces import spoken
from nappy.ui.tool import Tool
from nappy.ui.widgets import button, icon, row, title


class Toolbar(QWidget):
    def __init__(
        self,
        tools: Sequence[Tool[Scene]],
        use: Callable[[Tool[Scene]], object],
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
        self.depot.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self._kinds: Sequence[DepotKind] = ()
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

    def offer(self, kinds: Sequence[DepotKind]) -> None:
        if kinds != self._kinds:
            self._kinds, chosen = kinds, self.depot.currentData()
            self.depot.clear()
            for kind in sorted(kinds, key=lambda kind: kind.name):
                self.depot.addItem(icon(kind.symbol), spoken(kind.name), kind.name)
            self.depot.setCurrentIndex(max(0, self.depot.findData(chosen)))
