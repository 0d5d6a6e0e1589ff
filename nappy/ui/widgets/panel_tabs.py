"""Panels of which one shows at a time, under tabs that go into a second row rather than widen them."""

import math
from collections.abc import Mapping
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QButtonGroup, QSizePolicy, QStackedWidget, QToolButton, QWidget

from nappy.draw.common.fonts import sans
from nappy.ui.widgets.basics import TEXT_SIZE, column, literal, row, scrolling

_ONE_ROW = 6
_STYLE = """
QToolButton { border: none; border-bottom: 1px solid palette(mid); padding: 4px 1px; margin: 0; }
QToolButton:hover, QToolButton:focus { background: palette(midlight); }
QToolButton[waiting="true"] { background: #fdf0c8; color: #5e4300; }
QToolButton:checked { border-bottom: 3px solid palette(highlight); padding-bottom: 2px; }
"""


class PanelTabs(QWidget):
    def __init__(self, panels: Mapping[str, QWidget]) -> None:
        super().__init__()
        self._names = {panel: name for name, panel in panels.items()}
        self._hidden: set[QWidget] = set()
        self._stack, self._rows, group = QStackedWidget(), (row(), row()), QButtonGroup(self)
        self.buttons: dict[QWidget, QToolButton] = {}
        for panel in panels.values():
            tab = self.buttons[panel] = QToolButton(self)
            tab.setCheckable(True)
            tab.setFont(sans(TEXT_SIZE))
            tab.setStyleSheet(_STYLE)
            tab.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
            tab.toggled.connect(partial(self._toggled, self._stack.addWidget(scrolling(panel))))
            group.addButton(tab)
            self.count(panel, 0)
        layout = column(*self._rows, self._stack)
        for part in (layout, *self._rows):
            part.setSpacing(0)
        self.setLayout(layout)
        self._arrange()
        self.show_panel(next(iter(self.buttons)))

    @property
    def current(self) -> QWidget:
        return list(self.buttons)[self._stack.currentIndex()]

    def show_panel(self, panel: QWidget) -> None:
        """Even one whose tab was hidden."""
        self.offer(panel, True)
        self.buttons[panel].setChecked(True)

    def offer(self, panel: QWidget, wanted: bool) -> None:
        """Show or hide its tab."""
        if wanted == (panel in self._hidden):
            self._hidden ^= {panel}
            self._arrange()
            if not wanted and panel is self.current:
                self.show_panel(next(other for other in self.buttons if other not in self._hidden))

    def count(self, panel: QWidget, waiting: int) -> None:
        """Say on its tab how many things wait there, if any do."""
        tab, text = self.buttons[panel], literal(self._names[panel])
        if waiting:
            text += f" ({waiting if waiting < 100 else '99+'})"
        if text != tab.text():
            tab.setText(text)
            tab.setMinimumWidth(tab.fontMetrics().horizontalAdvance(text) + 4)
            tab.setProperty("waiting", waiting > 0)
            tab.style().polish(tab)

    def _toggled(self, index: int, checked: bool) -> None:
        # Tab stops at the one in use, and the arrows go on from there.
        policy = Qt.FocusPolicy.StrongFocus if checked else Qt.FocusPolicy.ClickFocus
        list(self.buttons.values())[index].setFocusPolicy(policy)
        if checked:
            self._stack.setCurrentIndex(index)

    def _arrange(self) -> None:
        shown = [tab for panel, tab in self.buttons.items() if panel not in self._hidden]
        across = len(shown) if len(shown) <= _ONE_ROW else math.ceil(len(shown) / 2)
        for tab in self.buttons.values():
            for line in self._rows:
                line.removeWidget(tab)
            tab.setVisible(tab in shown)
        for place, tab in enumerate(shown):
            self._rows[place // across].addWidget(tab)
