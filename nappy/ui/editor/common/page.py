"""What the editors' pages share: the map between the tools and the panels."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from PySide6.QtCore import QEvent, QObject, QSize, Qt, Signal
from PySide6.QtGui import QShortcut
from PySide6.QtWidgets import (
    QButtonGroup,
    QSizePolicy,
    QSplitter,
    QTabWidget,
    QToolButton,
    QWidget,
)

from nappy.draw.common.fonts import sans
from nappy.draw.common.lettering import Style, shortened
from nappy.plane import Point
from nappy.ui.editor.common.document import MapDocument
from nappy.ui.editor.common.icons import tool_icon
from nappy.ui.editor.common.panels import CheckPanel, Inspector, MapPanel
from nappy.ui.editor.common.tools import EditTool, SelectionTool
from nappy.ui.widgets.basics import TEXT_SIZE, button, column, holding, label, row, scrolling, tip, title
from nappy.ui.widgets.commands import Command
from nappy.ui.widgets.controls import Acts
from nappy.ui.widgets.keys import native_keys
from nappy.ui.widgets.map_view import MapView
from nappy.ui.widgets.unconfirmed import takes_typing
from nappy.ui.widgets.worker import QtWorker


class Toolbox(QWidget):
    """The column of tools beside the map, and the strip that shows the options of the active one."""

    def __init__(self, families: Sequence[Sequence[EditTool[Any]]], use: Callable[[Any], object]) -> None:
        super().__init__()
        self._buttons: dict[EditTool[Any], QToolButton] = {}
        # Tools may share a box, so each is in the strip once, and shown when it is wanted.
        self._boxes = list(
            dict.fromkeys(box for family in families for tool in family for box in tool.options)
        )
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

    def show_active(self, tool: EditTool[Any]) -> None:
        self._buttons[tool].setChecked(True)
        for box in sorted(self._boxes, key=lambda box: box in tool.options):
            box.setVisible(box in tool.options)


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
    noun: str
    """What the menus call the map."""
    select: SelectionTool[Any]
    first_tool: EditTool[Any]
    """The one to start a new map with."""
    map_panel: MapPanel
    inspector: Inspector
    check: CheckPanel

    def __init__(self, document: MapDocument[Any, Any], canvas: MapView[Any]) -> None:
        super().__init__()
        self.document, self.canvas = document, canvas
        self._shown = document.selected, (document.map.width, document.map.height)

    def assemble(self, families: Sequence[Sequence[EditTool[Any]]], height: int, *over: QWidget) -> None:
        """`height` is that of the tabs for the whole map and the selection, and `over` goes above them."""
        self.select.menu_entries = self.menu_entries
        self.map_panel.refresh()
        self.tools = [tool for family in families for tool in family]
        self.tool: EditTool[Any] = self.select
        self.toolbox = Toolbox(families, self.use)
        self.tabs = QTabWidget(documentMode=True)
        self.tabs.addTab(scrolling(self.map_panel), f"The {self.noun}")
        self.tabs.addTab(scrolling(self.inspector), "Selected")
        self.tabs.setFixedHeight(height)
        self._lay_out([*over, self.tabs, self.check])
        self._connect()
        self.use(self.select)
        self._refresh()

    def delete_selected(self) -> None:
        raise NotImplementedError

    def commands(self) -> list[Command]:
        raise NotImplementedError

    def menu_entries(self, at: Point) -> Acts:
        """What a right click there offers."""
        raise NotImplementedError

    def grow_brush(self, steps: int) -> None:
        raise NotImplementedError

    def has_brush(self) -> bool:
        """Whether the active tool has a size to change."""
        raise NotImplementedError

    def point_at(self, at: Point | None) -> None:
        raise NotImplementedError

    def _lay_out(self, side: Sequence[QWidget]) -> None:
        correcting = self.document.game is not None
        self.heading = title(size=_HEADING.pixels, wrap=False)
        self.hint, self.pointer, self.save_status = (label(size=12, wrap=False) for _ in range(3))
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
        status = row(self.hint, self.pointer, self.save_status, margin=4)
        status.setStretch(0, 1)
        status.setSpacing(16)
        layout = column(top, row(self.toolbox, across), status)
        layout.setSpacing(0)
        layout.setStretch(1, 1)
        self.setLayout(layout)

    def _connect(self) -> None:
        self.document.changed.connect(self._refresh)
        self.document.previewed.connect(self._refresh_commands)
        self.document.draft_written.connect(self._show_save_status)
        self.document.name_wanted.connect(self.ask_name)
        self.inspector.named.connect(self.canvas.setFocus)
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
        self.toolbox.show_active(tool)
        self.hint.setText(native_keys(tool.hint))
        self.refreshed.emit()

    def start_drawing(self, picture: bool) -> None:
        self.use(self.first_tool)
        if picture:
            self.map_panel.ask_picture()

    def ask_name(self) -> None:
        if len(self.document.selected) == 1:
            self.tabs.setCurrentIndex(1)
            self.inspector.ask_name()

    def select_all(self) -> None:
        self.use(self.select)
        self.document.select(self.document.keys_of(self.document.map))

    def finish_input(self) -> None:
        """Take in whatever is half typed or half drawn, before the map is saved or used."""
        self.canvas.setFocus()
        self.tool.finish()

    def shut_down(self) -> None:
        for worker in self.findChildren(QtWorker):
            worker.close()
        self.document.close()

    def can_undo(self) -> bool:
        return self.tool.under_way or bool(self.document.to_undo)

    def undo(self) -> None:
        if self.tool.under_way:
            self.tool.step_back()
        elif not self.canvas.cancel():
            self.document.undo()

    def redo(self) -> None:
        self.tool.finish()
        self.canvas.cancel()
        self.document.redo()

    def escape(self) -> None:
        """Give up the stroke; else the selection; else the tool."""
        self.canvas.setFocus()
        if self.canvas.cancel():
            return
        self.document.notices.cancel()
        if self.document.selected:
            self.document.select(())
        else:
            self.use(self.select)

    def delete(self) -> None:
        if self.tool.under_way:
            self.tool.step_back()
        elif self.document.selected:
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
        document, (was_selected, old_size) = self.document, self._shown
        self._shown = _, size = document.selected, (document.map.width, document.map.height)
        if document.selected != was_selected:
            self.tabs.setCurrentIndex(bool(document.selected))
        if size != old_size:
            self.canvas.fit()
        self.heading.setText(
            "Correcting the map" if document.game else shortened(document.title, _HEADING, _HEADING_WIDTH)
        )
        self._refresh_commands()

    def _refresh_commands(self) -> None:
        document = self.document
        self._undo.setEnabled(self.can_undo())
        self._redo.setEnabled(bool(document.to_redo))
        self._undo.setToolTip(tip(f"Undo: {document.to_undo}") if document.to_undo else "")
        self._redo.setToolTip(tip(f"Redo: {document.to_redo}") if document.to_redo else "")
        self.refreshed.emit()

    def _show_save_status(self) -> None:
        path = self.document.path
        self.save_status.setText("draft kept" if self.document.unsaved else "saved" if path else "")
