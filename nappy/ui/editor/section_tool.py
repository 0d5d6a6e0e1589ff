"""Marking out the club's real tables on a big map."""

from collections.abc import Callable

from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QSpinBox, QWidget
from shapely import LineString

from nappy.mapedit.table.features import Ref
from nappy.mapedit.table.sections import corner, divided
from nappy.mapedit.table.snapping import on_table
from nappy.plane import Point
from nappy.table.tabletop import Section
from nappy.ui.editor.canvas import EditorCanvas
from nappy.ui.editor.map_tool import MapTool
from nappy.ui.editor.sketch import highlight, paint_tag
from nappy.ui.widgets.basics import button, label
from nappy.ui.widgets.tool import Pointer

_MOST_EACH_WAY = 12


class SectionTool(MapTool):
    name, shortcut = "Tables", "T"
    hint = "Drag a rectangle for one of the club's real tables and name it; click one to rename it."

    def __init__(self, easel: EditorCanvas, ask_name: Callable[[], object]) -> None:
        super().__init__(easel)
        self._ask_name = ask_name
        self._start: Point | None = None
        self.rows = QSpinBox(minimum=1, maximum=_MOST_EACH_WAY, value=1)
        self.columns = QSpinBox(minimum=1, maximum=_MOST_EACH_WAY, value=2)

    def options(self) -> list[QWidget]:
        self.rows.setAccessibleName("Rows")
        self.columns.setAccessibleName("Columns")
        rows, columns = label("Rows", wrap=False), label("Columns", wrap=False)
        return [rows, self.rows, columns, self.columns, button("Divide the map", self.divide)]

    def divide(self) -> None:
        rows, columns = self.rows.value(), self.columns.value()
        self.bench.change("divide the map", lambda table: divided(table, rows, columns), select=())

    def click(self, pointer: Pointer) -> None:
        sections = enumerate(self.bench.map.sections)
        self.bench.select([Ref("sections", n) for n, section in sections if section.holds(pointer.at)][-1:])
        self._ask_name()

    def grab(self, pointer: Pointer) -> bool:
        self._start = self._corner(pointer)
        return True

    def drag(self, pointer: Pointer) -> None:
        self.hover(pointer)

    def drop(self, pointer: Pointer) -> None:
        section, self._start = self._drawn(pointer), None
        if section:
            self.bench.add("add a named table", section)
            self._ask_name()

    def cancel(self) -> bool:
        had, self._start = self._start is not None, None
        return had

    def paint(self, painter: QPainter) -> None:
        if self.pointer and (section := self._drawn(self.pointer)):
            west, south, east, north = section.bounds
            highlight(painter, self.easel.view, section)
            size = f"{self.length(east - west)} × {self.length(north - south)}"
            paint_tag(painter, self.easel.view, self.pointer.pixel, size)

    def _drawn(self, pointer: Pointer) -> Section | None:
        start, end = self._start, self._corner(pointer)
        if start is None or start[0] == end[0] or start[1] == end[1]:
            return None
        return Section(f"Table {len(self.bench.map.sections) + 1}", LineString([start, end]).bounds)

    def _corner(self, pointer: Pointer) -> Point:
        table = self.bench.map
        if pointer.unsnapped:
            return on_table(table, pointer.at)
        return corner(table, pointer.at, self.reach, self.bench.metric)
