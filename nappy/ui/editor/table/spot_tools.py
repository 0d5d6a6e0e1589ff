"""What a click or one short drag adds: a named table, a place, a bridge or a ford."""

import math

from PySide6.QtGui import QPainter
from shapely import LineString

from nappy.draw.common.stamps import paint_stamps
from nappy.draw.table.symbols import NoteSign
from nappy.mapedit.common import on_map
from nappy.mapedit.table.crossings import bridge_at, bridge_near, ford_at, unbridged
from nappy.mapedit.table.edits import added, divided, section_corner
from nappy.mapedit.table.features import Feature, Ref
from nappy.mapedit.table.snapping import feature_index
from nappy.plane import Point
from nappy.table.bridges import Bridge
from nappy.table.tabletop import PLACE_KINDS, Place, Section
from nappy.ui.editor.common.fields import WordChoice
from nappy.ui.editor.common.painting import paint_snap, paint_tag
from nappy.ui.editor.table.canvas import TableEditorCanvas
from nappy.ui.editor.table.sketch import highlight, sketch
from nappy.ui.editor.table.tool import TableEditTool
from nappy.ui.widgets.basics import button, label, number_box
from nappy.ui.widgets.tool import Pointer

_MOST_EACH_WAY = 12


class SectionTool(TableEditTool):
    name, shortcut = "Tables", "T"
    hint = "Drag a rectangle for one of the club's real tables and name it; click one to rename it."

    def __init__(self, canvas: TableEditorCanvas) -> None:
        super().__init__(canvas)
        self.rows = number_box("Rows", 1, _MOST_EACH_WAY, 1)
        self.columns = number_box("Columns", 1, _MOST_EACH_WAY, 2)
        rows, columns = label("Rows", wrap=False), label("Columns", wrap=False)
        self.options = [rows, self.rows, columns, self.columns, button("Divide the map", self.divide)]

    def divide(self) -> None:
        rows, columns = self.rows.value(), self.columns.value()
        self.document.change("divide the map", lambda table: divided(table, rows, columns), select=())

    def click(self, pointer: Pointer) -> None:
        sections = enumerate(self.document.map.sections)
        self.document.select(
            [Ref("sections", n) for n, section in sections if section.holds(pointer.at)][-1:]
        )
        self.document.name_wanted.emit()

    def release(self, held: Point, pointer: Pointer) -> None:
        if section := self._drawn(held, pointer):
            self.document.add("add a named table", lambda table: added(table, section), named=True)

    def paint(self, painter: QPainter) -> None:
        if self.pointer and (section := self._drawn(self.held, self.pointer)):
            west, south, east, north = section.bounds
            highlight(painter, self.canvas.view, section)
            size = f"{self.length(east - west)} × {self.length(north - south)}"
            paint_tag(painter, self.canvas.view, self.pointer.pixel, size)

    def _drawn(self, start: Point | None, pointer: Pointer) -> Section | None:
        end = self.take_hold(pointer)
        if start is None or start[0] == end[0] or start[1] == end[1]:
            return None
        return Section(f"Table {len(self.document.map.sections) + 1}", LineString([start, end]).bounds)

    def take_hold(self, pointer: Pointer) -> Point:
        """Where a corner would go."""
        table = self.document.map
        if pointer.unsnapped:
            return on_map(table, pointer.at)
        return section_corner(table, pointer.at, self.reach, self.document.metric)


class PlaceTool(TableEditTool):
    name, shortcut = "Place", "P"
    hint = "Click where it stands, type its name and press Enter. Near a road, it lands on the road."

    def __init__(self, canvas: TableEditorCanvas) -> None:
        super().__init__(canvas)
        self.kind = WordChoice("Kind of place", PLACE_KINDS)
        self.kind.set_to("town")
        self.options = [self.kind]

    def click(self, pointer: Pointer) -> None:
        there = feature_index(self.document.map).at(pointer.at, self.reach)
        if there and there.layer == "places":
            self.document.select([there])
            self.document.name_wanted.emit()
        elif self._is_on_table(pointer):
            place = Place("", self.kind.word, self.snap(pointer, "roads").at)
            self.add_on_roads(place.kind, place, named=True)

    def paint(self, painter: QPainter) -> None:
        if self.pointer and self._is_on_table(self.pointer):
            snap = self.snap(self.pointer, "roads")
            sketch(painter, self.canvas.view, Place("", self.kind.word, snap.at))
            paint_snap(painter, self.canvas.view, snap)

    def _is_on_table(self, pointer: Pointer) -> bool:
        return math.dist(on_map(self.document.map, pointer.at), pointer.at) <= self.reach


class _CrossingTool(TableEditTool):
    def crossing(self, pointer: Pointer) -> Feature | None:
        raise NotImplementedError

    def click(self, pointer: Pointer) -> None:
        what = self.name.lower()
        if (crossing := self.crossing(pointer)) is None:
            self.document.notices.tell(
                f"There is no river there. Click on a river to put a {what} across it."
            )
        else:
            self.add_on_roads(what, crossing)

    def paint(self, painter: QPainter) -> None:
        if self.pointer and (crossing := self.crossing(self.pointer)):
            sketch(painter, self.canvas.view, crossing)


class BridgeTool(_CrossingTool):
    name, shortcut = "Bridge", "G"
    hint = "Click a river to lay a short road across it; click a bridge to take it out."

    def crossing(self, pointer: Pointer) -> Feature | None:
        return bridge_at(self.document.map, pointer.at, self.reach)

    def click(self, pointer: Pointer) -> None:
        if bridge := self._bridge_under(pointer):
            self.document.change("take out a bridge", lambda table: unbridged(table, bridge.line), select=())
        else:
            super().click(pointer)

    def paint(self, painter: QPainter) -> None:
        if self.pointer and (bridge := self._bridge_under(self.pointer)):
            view = self.canvas.view
            paint_stamps(painter, [(NoteSign("broken-bridge"), *view.pixel(bridge.at))])
            paint_tag(painter, view, view.to_screen(bridge.at), "take out this bridge")
        else:
            super().paint(painter)

    def _bridge_under(self, pointer: Pointer) -> Bridge | None:
        return bridge_near(self.document.map, pointer.at, self.reach * 0.7)


class FordTool(_CrossingTool):
    name, shortcut = "Ford", "D"
    hint = (
        "Click a river to put a ford there. It costs the same as a minor river, unless you change its cost."
    )

    def crossing(self, pointer: Pointer) -> Feature | None:
        return ford_at(self.document.map, pointer.at, self.reach)
