"""The editor of a measured table."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QMenu

from nappy.engine.spots import coordinates_on
from nappy.mapedit.table.edits import changed, removed
from nappy.mapedit.table.features import shifted
from nappy.plane import Point
from nappy.ui.editor import clipboard
from nappy.ui.editor.brush_tools import Brush, Eraser
from nappy.ui.editor.canvas import EditorCanvas
from nappy.ui.editor.check_panel import CheckPanel
from nappy.ui.editor.document import TableDocument
from nappy.ui.editor.inspector import Inspector
from nappy.ui.editor.kinds import KindBox
from nappy.ui.editor.line_tools import OutlineTool, RiverTool, RoadTool
from nappy.ui.editor.map_tool import MapTool
from nappy.ui.editor.page import EditorPage
from nappy.ui.editor.section_tool import SectionTool
from nappy.ui.editor.select_tool import SelectTool
from nappy.ui.editor.spot_tools import BridgeTool, FordTool, PlaceTool
from nappy.ui.editor.table_panel import TablePanel


class EditorScreen(EditorPage):
    manual = "map-editor.md"
    mouse = (
        ("Click, click, double-click", "Draw a line or an outline point by point"),
        ("Drag with a drawing tool", "Draw freehand"),
        ("Alt", "Stop snapping; pull a road out of its junction"),
        ("Drag a square, or a dot", "Move a point of what is selected, or add one"),
        ("Double-click a square", "Remove that point"),
        ("Shift+click, Shift+drag", "Select another, or all in a box"),
        ("Space+drag", "Pan; so do two fingers and the middle button"),
        ("Wheel or pinch", "Zoom about the pointer"),
        ("Arrow keys", "Nudge the selection; with Shift, an inch"),
    )
    bench: TableDocument
    canvas: EditorCanvas
    check: CheckPanel

    def __init__(self, bench: TableDocument) -> None:
        easel = EditorCanvas(bench)
        super().__init__(bench, easel)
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
        self._pointed: Point | None = None
        self.inspector.named.connect(easel.setFocus)
        self.fit_out(families, {"The table": self.table, "Selected": self.inspector}, 285)

    def delete_selected(self) -> None:
        self.bench.change("delete", lambda table: removed(table, self.bench.selected), select=())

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

    def nudge(self, east: int, north: int, step: float) -> None:
        bench = self.bench
        if bench.selected and self.tool is self.select:
            self.canvas.cancel()
            moved = {ref: shifted(ref.on(bench.map), (east * step, north * step)) for ref in bench.selected}
            bench.change("move", lambda table: changed(table, moved), typing="nudge")
        else:
            super().nudge(east, north, step)

    def point_at(self, at: Point | None) -> None:
        table = self.bench.map
        self._pointed = at if at and table.holds(at) else None
        self.pointer.setText(coordinates_on(at, table, self.bench.metric) if at and self._pointed else "")
