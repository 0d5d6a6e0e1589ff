"""What the editors' pages share: the map between the tools and the panels."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QShortcut
from PySide6.QtWidgets import (
    QSizePolicy,
    QSplitter,
    QTabWidget,
    QWidget,
)

from nappy.draw.common.fonts import sans
from nappy.draw.common.lettering import Style, shortened
from nappy.plane import Point
from nappy.ui.editor.check_panel import CheckList
from nappy.ui.editor.document import MapDocument
from nappy.ui.editor.map_tool import EditTool
from nappy.ui.editor.toolbox import Toolbox
from nappy.ui.widgets.basics import TEXT_SIZE, button, column, holding, label, row, scrolling, tip, title
from nappy.ui.widgets.keys import native_keys
from nappy.ui.widgets.map_view import MapView
from nappy.ui.widgets.unconfirmed import takes_typing
from nappy.ui.widgets.worker import QtWorker

_ARROWS = {"Left": (-1, 0), "Right": (1, 0), "Up": (0, 1), "Down": (0, -1)}
_PAN_PIXELS = 60
_HEADING, _HEADING_WIDTH = Style(20, serif=True, bold=True), 260


class EditorPage(QWidget):
    refreshed = Signal()
    """Which commands are enabled or ticked may have changed."""
    save_wanted = Signal()
    play_wanted = Signal()
    """To start a game on this map, or to use it in the game that is being corrected."""
    close_wanted = Signal()

    manual: str
    mouse: Sequence[tuple[str, str]]
    select: EditTool[Any]
    check: CheckList

    def __init__(self, bench: MapDocument[Any, Any], canvas: MapView[Any]) -> None:
        super().__init__()
        self.bench, self.canvas = bench, canvas
        self._shown = bench.selected, (bench.map.width, bench.map.height)

    def fit_out(
        self,
        families: Sequence[Sequence[EditTool[Any]]],
        tabs: Mapping[str, QWidget],
        height: int,
        *over: QWidget,
    ) -> None:
        """The tabs are for the whole map and for the selection, and `over` goes above them."""
        self.tools = [tool for family in families for tool in family]
        self.tool = self.select
        self.toolbox = Toolbox(families, self.use)
        self.tabs = QTabWidget(documentMode=True)
        for name, panel in tabs.items():
            self.tabs.addTab(scrolling(panel), name)
        self.tabs.setFixedHeight(height)
        self._lay_out([*over, self.tabs, self.check])
        self._connect()
        self.use(self.select)
        self._refresh()

    def delete_selected(self) -> None:
        raise NotImplementedError

    def ask_name(self) -> None:
        raise NotImplementedError

    def point_at(self, at: Point | None) -> None:
        raise NotImplementedError

    def _lay_out(self, side: Sequence[QWidget]) -> None:
        correcting = self.bench.game is not None
        self.heading = title(size=_HEADING.pixels, wrap=False)
        self.hint, self.pointer, self.safety = (label(size=12, wrap=False) for _ in range(3))
        for elastic in (self.heading, self.hint):
            elastic.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self._undo, self._redo = button("Undo", self.undo), button("Redo", self.redo)
        play = button("Use this map" if correcting else "Start a game", self.play_wanted.emit)
        play.setFont(sans(TEXT_SIZE, bold=True))
        leave = button("Back to the game" if correcting else "Close", self.close_wanted.emit)
        save = [] if correcting else [button("Save", self.save_wanted.emit)]
        top = row(
            self.heading, self.toolbox.strip, None, self._undo, self._redo, *save, play, leave, margin=6
        )
        top.setStretch(0, 1)
        panels = holding(column(*side))
        panels.setMinimumWidth(290)
        across = QSplitter(childrenCollapsible=False)
        across.addWidget(self.canvas)
        across.addWidget(panels)
        across.setStretchFactor(0, 1)
        across.setSizes([950, 310])
        status = row(self.hint, self.pointer, self.safety, margin=4)
        status.setStretch(0, 1)
        status.setSpacing(16)
        layout = column(top, row(self.toolbox, across), status)
        layout.setSpacing(0)
        layout.setStretch(1, 1)
        self.setLayout(layout)

    def _connect(self) -> None:
        self.bench.changed.connect(self._refresh)
        self.bench.tried.connect(self._refresh_commands)
        self.bench.kept.connect(self._show_safety)
        self.check.checked.connect(self.refreshed)
        self.canvas.hovered.connect(self.point_at)
        self.canvas.installEventFilter(self)
        for key, (east, north) in _ARROWS.items():
            for shift, step in (("", 0.25), ("Shift+", 1.0)):
                shortcut = QShortcut(shift + key, self.canvas, context=Qt.ShortcutContext.WidgetShortcut)
                shortcut.activated.connect(partial(self.nudge, east, north, step))

    def use(self, tool: EditTool[Any]) -> None:
        self.tool.finish()
        self.tool = tool
        self.canvas.use(tool)
        self.canvas.setFocus()
        self.toolbox.show_in_hand(tool)
        self.hint.setText(native_keys(tool.hint))
        self.refreshed.emit()

    def settle(self) -> None:
        """Take in whatever is half typed or half drawn, before the map is saved or used."""
        self.canvas.setFocus()
        self.tool.finish()

    def shut_down(self) -> None:
        for worker in self.findChildren(QtWorker):
            worker.close()
        self.bench.close()

    def can_undo(self) -> bool:
        return self.tool.under_way or bool(self.bench.to_undo)

    def undo(self) -> None:
        if self.tool.under_way:
            self.tool.step_back()
        elif not self.canvas.cancel():
            self.bench.undo()

    def redo(self) -> None:
        self.tool.finish()
        self.canvas.cancel()
        self.bench.redo()

    def escape(self) -> None:
        """Give up the stroke; else the selection; else the tool."""
        self.canvas.setFocus()
        if self.canvas.cancel():
            return
        self.bench.notices.cancel()
        if self.bench.selected:
            self.bench.select(())
        else:
            self.use(self.select)

    def delete(self) -> None:
        if self.tool.under_way:
            self.tool.step_back()
        elif self.bench.selected:
            self.canvas.cancel()
            self.delete_selected()

    def nudge(self, east: int, north: int, step: float) -> None:
        self.canvas.pan(-east * _PAN_PIXELS, north * _PAN_PIXELS)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        # The keys come back to the map from a list or a button, but not from the middle of typing.
        if event.type() == QEvent.Type.Enter and not takes_typing(self.window().focusWidget()):
            self.canvas.setFocus()
        return False

    def _refresh(self) -> None:
        bench, (was_selected, old_size) = self.bench, self._shown
        self._shown = _, size = bench.selected, (bench.map.width, bench.map.height)
        if bench.selected != was_selected:
            self.tabs.setCurrentIndex(bool(bench.selected))
        if size != old_size:
            self.canvas.fit()
        self.heading.setText(
            "Correcting the map" if bench.game else shortened(bench.title, _HEADING, _HEADING_WIDTH)
        )
        self._refresh_commands()

    def _refresh_commands(self) -> None:
        bench = self.bench
        self._undo.setEnabled(self.can_undo())
        self._redo.setEnabled(bool(bench.to_redo))
        self._undo.setToolTip(tip(f"Undo: {bench.to_undo}") if bench.to_undo else "")
        self._redo.setToolTip(tip(f"Redo: {bench.to_redo}") if bench.to_redo else "")
        self.refreshed.emit()

    def _show_safety(self) -> None:
        path = self.bench.path
        self.safety.setText("draft kept" if self.bench.unsaved else "saved" if path else "")
