"""Panels of which one shows at a time, under tabs that go into a second row rather than widen them."""

import math
from collections.abc import Mapping

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QSizePolicy, QStackedWidget, QToolButton, QWidget

from nappy.draw.common.fonts import sans
from nappy.ui.widgets.basics import TEXT_SIZE, column, literal, row, scrolling

_ONE_ROW = 6
_STEPS: dict[int, int] = {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1}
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
        self._stack, self._rows = QStackedWidget(), (row(), row())
        self.buttons: dict[QWidget, QToolButton] = {}
        for panel in panels.values():
            tab = self.buttons[panel] = QToolButton(self)
            tab.setCheckable(True)
            tab.setFont(sans(TEXT_SIZE))
            tab.setStyleSheet(_STYLE)
            tab.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
            tab.clicked.connect(lambda _, panel=panel: self.show_panel(panel))
            self._stack.addWidget(scrolling(panel))
            tab.installEventFilter(self)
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
        self._stack.setCurrentIndex(list(self.buttons).index(panel))
        for other, tab in self.buttons.items():
            tab.setChecked(other is panel)
            # Tab stops at the one in use, and the arrows go on from there.
            tab.setFocusPolicy(Qt.FocusPolicy.TabFocus if other is panel else Qt.FocusPolicy.NoFocus)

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

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not (
            isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress and event.key() in _STEPS
        ):
            return False
        shown = [panel for panel in self.buttons if panel not in self._hidden]
        self.show_panel(shown[(shown.index(self.current) + _STEPS[event.key()]) % len(shown)])
        self.buttons[self.current].setFocus()
        return True

    def _arrange(self) -> None:
        shown = [tab for panel, tab in self.buttons.items() if panel not in self._hidden]
        across = len(shown) if len(shown) <= _ONE_ROW else math.ceil(len(shown) / 2)
        for tab in self.buttons.values():
            for line in self._rows:
                line.removeWidget(tab)
            tab.setVisible(tab in shown)
        for place, tab in enumerate(shown):
            self._rows[place // across].addWidget(tab)
