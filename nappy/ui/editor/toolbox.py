"""The column of tools beside the map, and the strip that shows the options of the one in hand."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QButtonGroup, QSizePolicy, QToolButton, QWidget

from nappy.ui.editor.icons import tool_icon
from nappy.ui.editor.map_tool import EditTool
from nappy.ui.widgets.basics import column, holding, row, tip
from nappy.ui.widgets.keys import native_keys


class Toolbox(QWidget):
    def __init__(self, families: Sequence[Sequence[EditTool[Any]]], use: Callable[[Any], object]) -> None:
        super().__init__()
        self._buttons: dict[EditTool[Any], QToolButton] = {}
        self._options = {tool: tool.options() for family in families for tool in family}
        # Tools may share a box, so each is in the strip once, and shown when it is wanted.
        self._boxes = list(dict.fromkeys(box for boxes in self._options.values() for box in boxes))
        self.strip = holding(row(*self._boxes))
        self.strip.setFixedHeight(max(box.sizeHint().height() for box in self._boxes))
        layout, group = column(margin=6), QButtonGroup(self)
        layout.setSpacing(2)
        for family in families:
            for tool in family:
                self._buttons[tool] = pick = _button(tool, partial(use, tool))
                group.addButton(pick)
                layout.addWidget(pick)
            layout.addSpacing(8)
        layout.addStretch(1)
        self.setLayout(layout)

    def show_in_hand(self, tool: EditTool[Any]) -> None:
        self._buttons[tool].setChecked(True)
        for box in sorted(self._boxes, key=lambda box: box in self._options[tool]):
            box.setVisible(box in self._options[tool])


def _button(tool: EditTool[Any], pressed: Callable[[], object]) -> QToolButton:
    pick = QToolButton(autoRaise=True, toolButtonStyle=Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
    pick.setText(tool.name)
    pick.setIcon(tool_icon(tool.name))
    pick.setIconSize(QSize(34, 28))
    pick.setCheckable(True)
    pick.setToolTip(tip(f"{native_keys(tool.hint)} ({tool.shortcut})"))
    pick.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
    pick.setStyleSheet("QToolButton:checked { border: 2px solid palette(highlight); border-radius: 5px; }")
    pick.clicked.connect(lambda: pressed())
    return pick
