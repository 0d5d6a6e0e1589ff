"""What one click puts down: a place, a bridge or a ford."""

import math
from collections.abc import Callable

from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QWidget

from nappy.draw.common.stamps import paint_stamps
from nappy.draw.table.symbols import NoteSign
from nappy.mapedit.table.crossings import bridge_at, bridge_near, ford_at, unbridged
from nappy.mapedit.table.features import Feature, points_of, shape_of
from nappy.mapedit.table.points import welded
from nappy.mapedit.table.snapping import finder, on_table
from nappy.table.bridges import Bridge
from nappy.table.tabletop import PLACE_KINDS, Place
from nappy.ui.editor.canvas import EditorCanvas
from nappy.ui.editor.fields import Choice
from nappy.ui.editor.map_tool import MapTool
from nappy.ui.editor.sketch import paint_snap, paint_tag, sketch
from nappy.ui.widgets.tool import Pointer


class PlaceTool(MapTool):
    name, shortcut = "Place", "P"
    hint = "Click where it stands, type its name and press Enter. Near a road, it lands on the road."

    def __init__(self, easel: EditorCanvas, ask_name: Callable[[], object]) -> None:
        super().__init__(easel)
        self._ask_name = ask_name
        self.kind = Choice("Kind of place", PLACE_KINDS)
        self.kind.set_to("town")

    def options(self) -> list[QWidget]:
        return [self.kind]

    def click(self, pointer: Pointer) -> None:
        there = finder(self.bench.map).at(pointer.at, self.reach)
        if there and there.shelf == "places":
            self.bench.select([there])
        elif not self._is_on_table(pointer):
            return
        else:
            place = Place("", self.kind.word, self.snap(pointer, "roads").at)
            self.bench.add(
                f"add a {place.kind}", place, then=lambda table: welded(table, "roads", [place.at])
            )
        self._ask_name()

    def paint(self, painter: QPainter) -> None:
        if self.pointer and self._is_on_table(self.pointer):
            snap = self.snap(self.pointer, "roads")
            sketch(painter, self.easel.view, Place("", self.kind.word, snap.at))
            paint_snap(painter, self.easel.view, snap)

    def _is_on_table(self, pointer: Pointer) -> bool:
        return math.dist(on_table(self.bench.map, pointer.at), pointer.at) <= self.reach


class _CrossingTool(MapTool):
    def crossing(self, pointer: Pointer) -> Feature | None:
        raise NotImplementedError

    def click(self, pointer: Pointer) -> None:
        what = self.name.lower()
        if (crossing := self.crossing(pointer)) is None:
            self.bench.notices.tell(f"There is no river there. Click on a river to put a {what} across it.")
            return
        joints = points_of(shape_of(crossing))
        self.bench.add(f"add a {what}", crossing, then=lambda table: welded(table, "roads", joints))

    def paint(self, painter: QPainter) -> None:
        if self.pointer and (crossing := self.crossing(self.pointer)):
            sketch(painter, self.easel.view, crossing)


class BridgeTool(_CrossingTool):
    name, shortcut = "Bridge", "G"
    hint = "Click a river to lay a short road across it; click a bridge to take it out."

    def crossing(self, pointer: Pointer) -> Feature | None:
        return bridge_at(self.bench.map, pointer.at, self.reach)

    def click(self, pointer: Pointer) -> None:
        if bridge := self._bridge_under(pointer):
            self.bench.change("take out a bridge", lambda table: unbridged(table, bridge.line), select=())
        else:
            super().click(pointer)

    def paint(self, painter: QPainter) -> None:
        if self.pointer and (bridge := self._bridge_under(self.pointer)):
            view = self.easel.view
            paint_stamps(painter, [(NoteSign("broken-bridge"), *view.pixel(bridge.at))])
            paint_tag(painter, view, view.to_screen(bridge.at), "take out this bridge")
        else:
            super().paint(painter)

    def _bridge_under(self, pointer: Pointer) -> Bridge | None:
        return bridge_near(self.bench.map, pointer.at, self.reach * 0.7)


class FordTool(_CrossingTool):
    name, shortcut = "Ford", "D"
    hint = (
        "Click a river to put a ford there. It costs the same as a minor river, unless you give it a price."
    )

    def crossing(self, pointer: Pointer) -> Feature | None:
        return ford_at(self.bench.map, pointer.at, self.reach)
