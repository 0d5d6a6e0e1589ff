"""The tools for a link between two tables and for a source of supply."""

from collections.abc import Callable, Sequence

from PySide6.QtGui import QPainter

from nappy.engine.scene import Scene
from nappy.mapedit.common import Snap
from nappy.mapedit.table.edits import added
from nappy.mapedit.table.joins import link_of
from nappy.plane import Point
from nappy.table.tabletop import SupplySource, TableLink
from nappy.ui.editor.common.painting import paint_snap
from nappy.ui.editor.common.tools import LineTool
from nappy.ui.editor.table.canvas import TableEditorCanvas
from nappy.ui.editor.table.join_fields import SideBox, length_box, range_box, turns_box
from nappy.ui.editor.table.sketch import sketch
from nappy.ui.editor.table.tool import TableEditTool
from nappy.ui.widgets.basics import label
from nappy.ui.widgets.tool import Pointer


class _ExitTool(TableEditTool):
    def spot(self, pointer: Pointer) -> Point | None:
        """Where a click there lands; if that is on no table, the user is told."""
        if self.document.map.floor.holds(at := self.snap(pointer, "exits").at):
            return at
        self.document.notices.tell("That is between the tables. Click where a road leaves one.")
        return None


class TableLinkTool(LineTool[Scene], _ExitTool):
    name, shortcut = "Table link", "L"
    hint = "Click where a road leaves one table, then where it arrives on another, and name the link."

    def __init__(self, canvas: TableEditorCanvas) -> None:
        super().__init__(canvas)
        self.road_inches, self.turns = length_box(canvas.document), turns_box()
        self.options = [label("Length", wrap=False), self.road_inches, label("Turns", wrap=False), self.turns]

    def click(self, pointer: Pointer) -> None:
        if self.spot(pointer):
            super().click(pointer)

    def snapped(self, pointer: Pointer) -> Snap:
        return self.snap(pointer, "exits")

    def ends_at(self, snap: Snap) -> bool:
        return True

    def steadied(self, track: list[Point]) -> list[Point]:
        return [track[0], track[-1]]

    def drop(self, pointer: Pointer) -> None:
        super().drop(pointer)
        if len(self.points) > 1:
            self.finish()

    def sketch(self, painter: QPainter, points: list[Point]) -> None:
        sketch(painter, self.canvas.view, TableLink("", (points[0], points[-1])))

    def commit(self, points: list[Point]) -> None:
        link = (points[0], points[-1]), self.road_inches.inches, round(self.turns.value())
        self.document.add("add a link", lambda table: added(table, link_of(table, *link)), named=True)


class SourceTool(_ExitTool):
    name, shortcut = "Source", "U"
    hint = "Choose or type a side above the map, and click where its supplies arrive."

    def __init__(self, canvas: TableEditorCanvas, sides: Callable[[], Sequence[str]]) -> None:
        super().__init__(canvas)
        self.side, self.range = SideBox(canvas.document, sides), range_box(canvas.document)
        self.side.setCurrentIndex(0)
        self.options = [label("Side", wrap=False), self.side, label("Range", wrap=False), self.range]

    def click(self, pointer: Pointer) -> None:
        if at := self.spot(pointer):
            source = self._source(at)
            self.document.add("add a source", lambda table: added(table, source), named=True)

    def paint(self, painter: QPainter) -> None:
        if self.pointer:
            snap = self.snap(self.pointer, "exits")
            sketch(painter, self.canvas.view, self._source(snap.at))
            paint_snap(painter, self.canvas.view, snap)

    def _source(self, at: Point) -> SupplySource:
        side = self.side.side
        return SupplySource(f"{side} source" if side else "Source", side, at, self.range.inches)
