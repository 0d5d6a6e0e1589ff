"""The editor's page: the map between the tools and the panels."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QShortcut
from PySide6.QtWidgets import QMenu, QSizePolicy, QSplitter, QTabWidget, QWidget

from nappy.drafting.edits import changed, removed
from nappy.drafting.features import shifted
from nappy.draw.fonts import sans
from nappy.draw.lettering import Style, shortened
from nappy.game.spots import coordinates_on
from nappy.plane import Point
from nappy.ui.editor import clipboard
from nappy.ui.editor.bench import Workbench
from nappy.ui.editor.brush_tools import Brush, Eraser
from nappy.ui.editor.check_panel import CheckPanel
from nappy.ui.editor.easel import Easel
from nappy.ui.editor.inspector import Inspector
from nappy.ui.editor.kinds import KindBox
from nappy.ui.editor.line_tools import OutlineTool, RiverTool, RoadTool
from nappy.ui.editor.map_tool import MapTool
from nappy.ui.editor.section_tool import SectionTool
from nappy.ui.editor.select_tool import SelectTool
from nappy.ui.editor.spot_tools import BridgeTool, FordTool, PlaceTool
from nappy.ui.editor.table_panel import TablePanel
from nappy.ui.editor.toolbox import Toolbox
from nappy.ui.lanes import Lane
from nappy.ui.widgets import TEXT_SIZE, button, column, holding, label, row, scrolling, tip, title

_ARROWS = {"Left": (-1, 0), "Right": (1, 0), "Up": (0, 1), "Down": (0, -1)}
_PAN_PIXELS = 60
_HEADING, _HEADING_WIDTH = Style(20, serif=True, bold=True), 260


class EditorScreen(QWidget):
    refreshed = Signal()
    """Which commands are enabled or ticked may have changed."""
    save_wanted = Signal()
    play_wanted = Signal()
    """To start a game on this map, or to use it in the game that is being corrected."""
    close_wanted = Signal()

    def __init__(self, bench: Workbench) -> None:
        super().__init__()
        self.bench = bench
        self.canvas = easel = Easel(bench)
        self.kinds = KindBox(bench)
        self.inspector, self.table, self.check = (
            Inspector(bench, self.kinds),
            TablePanel(bench),
            CheckPanel(easel),
        )
        self.select, self.road = SelectTool(easel, self._fill_menu), RoadTool(easel)
        self.brush, self.sections = Brush(easel, self.kinds), SectionTool(easel, self.ask_name)
        families: list[list[MapTool]] = [
            [self.select],
            [self.road, RiverTool(easel), PlaceTool(easel, self.ask_name)],
            [OutlineTool(easel, self.kinds), self.brush, Eraser(easel)],
            [BridgeTool(easel), FordTool(easel)],
            [self.sections],
        ]
        self.tools = [tool for family in families for tool in family]
        self.tool: MapTool = self.select
        self.toolbox = Toolbox(families, self.use)
        self._pointed: Point | None = None
        self._shown = bench.selected, (bench.table.width, bench.table.height)
        self._lay_out()
        self._connect()
        self.use(self.select)
        self._refresh()

    def _lay_out(self) -> None:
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
        self.tabs = QTabWidget(documentMode=True)
        self.tabs.addTab(scrolling(self.table), "The table")
        self.tabs.addTab(scrolling(self.inspector), "Selected")
        self.tabs.setFixedHeight(285)
        panels = holding(column(self.tabs, self.check))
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
        self.canvas.hovered.connect(self._point_at)
        self.inspector.named.connect(self.canvas.setFocus)
        for key, (east, north) in _ARROWS.items():
            for shift, step in (("", 0.25), ("Shift+", 1.0)):
                shortcut = QShortcut(shift + key, self.canvas, context=Qt.ShortcutContext.WidgetShortcut)
                shortcut.activated.connect(partial(self._nudge, east, north, step))

    def use(self, tool: MapTool) -> None:
        self.tool.finish()
        self.tool = tool
        self.canvas.use(tool)
        self.canvas.setFocus()
        self.toolbox.show_in_hand(tool)
        self.hint.setText(tool.hint)
        self.refreshed.emit()

    def settle(self) -> None:
        """Take in whatever is half typed or half drawn, before the map is saved or used."""
        self.canvas.setFocus()
        self.tool.finish()

    def put_away(self) -> None:
        for lane in self.findChildren(Lane):
            lane.close()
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
        elif refs := self.bench.selected:
            self.canvas.cancel()
            self.bench.change("delete", lambda table: removed(table, refs), select=())

    def cut(self) -> None:
        self.use(self.select)
        clipboard.copy(self.bench)
        self.delete()

    def paste(self, at: Point | None = None) -> None:
        """Under the pointer, or else in the middle of the view."""
        view = self.canvas.view
        self.use(self.select)
        clipboard.paste(self.bench, at or self._pointed or view.to_table(view.rect().center()))

    def ask_name(self) -> None:
        if self.bench.selected:
            self.tabs.setCurrentIndex(1)
            self.inspector.ask_name()

    def _fill_menu(self, menu: QMenu, at: Point) -> None:
        entries: dict[str, Callable[[], object]] = {"Paste here": partial(self.paste, at)}
        if self.bench.selected:
            entries = {
                "Cut": self.cut,
                "Copy": partial(clipboard.copy, self.bench),
                **entries,
                "Delete": self.delete,
            }
        for words, act in entries.items():
            menu.addAction(words).triggered.connect(lambda _, act=act: act())

    def _nudge(self, east: int, north: int, step: float) -> None:
        bench = self.bench
        if bench.selected and self.tool is self.select:
            self.canvas.cancel()
            moved = {ref: shifted(ref.on(bench.table), (east * step, north * step)) for ref in bench.selected}
            bench.change("move", lambda table: changed(table, moved), typing="nudge")
        else:
            self.canvas.pan(-east * _PAN_PIXELS, north * _PAN_PIXELS)

    def _refresh(self) -> None:
        bench, (was_selected, old_size) = self.bench, self._shown
        self._shown = _, size = bench.selected, (bench.table.width, bench.table.height)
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

    def _point_at(self, at: Point | None) -> None:
        table = self.bench.table
        self._pointed = at if at and table.holds(at) else None
        self.pointer.setText(coordinates_on(at, table, self.bench.metric) if at and self._pointed else "")
