"""The tools that draw, grow and split areas, by clicks or freehand."""

from collections.abc import Callable

from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QWidget

from nappy.areas.area_map import CITY, LAND, PORT, SEA
from nappy.draw.common.palette import CARD, pen, tint
from nappy.draw.common.paths import polyline
from nappy.engine.area_scene import AreaScene
from nappy.mapedit.areas.corners import snapped
from nappy.mapedit.areas.shapes import drawn, grown, split
from nappy.mapedit.table.snapping import Snap
from nappy.plane import Point
from nappy.ui.editor.areas.canvas import AreaEditorCanvas
from nappy.ui.editor.areas.tool import AreaTool
from nappy.ui.editor.fields import Choice
from nappy.ui.editor.sketch import CHOSEN
from nappy.ui.editor.tracer import Tracer
from nappy.ui.widgets.tool import Pointer


class _LineTool(AreaTool, Tracer[AreaScene]):
    encloses = True

    def snapped(self, pointer: Pointer) -> Snap:
        return snapped(self.bench.map, pointer.at, 0 if pointer.unsnapped else self.reach)

    def paint(self, painter: QPainter) -> None:
        Tracer.paint(self, painter)

    def sketch(self, painter: QPainter, points: list[Point]) -> None:
        line = polyline(map(self.easel.view.pixel, points))
        if self.encloses:
            painter.fillPath(line, tint(CHOSEN, 0.12))
        painter.strokePath(line, pen(CARD, 3.5))
        painter.strokePath(line, pen(CHOSEN, 1.6))


class DrawTool(_LineTool):
    name, shortcut = "Area", "A"
    hint = "Click the corners and then the first again, or drag round it. Overlap the neighbours: they stay."

    def __init__(self, easel: AreaEditorCanvas, ask_name: Callable[[], object]) -> None:
        super().__init__(easel)
        self._ask_name = ask_name
        self.terrain = Choice("Kind of area", (LAND, SEA, PORT, CITY))

    def options(self) -> list[QWidget]:
        return [self.terrain]

    def put_down(self, points: list[Point]) -> None:
        if len(points) > 1 and self.bench.add(
            "draw an area", lambda map: drawn(map, points, self.terrain.word, self.reach)
        ):
            self._ask_name()


class GrowTool(_LineTool):
    name, shortcut = "Grow", "G"
    hint = "Draw round the ground that the selected area is to gain: a neighbour's, or an island."

    def put_down(self, points: list[Point]) -> None:
        if len(points) < 2:
            return
        if len(selected := self.bench.selected) == 1:
            self.bench.change("grow an area", lambda map: grown(map, selected[0], points, self.reach))
        else:
            self.bench.notices.warn("First select the one area that is to grow.")


class SplitTool(_LineTool):
    name, shortcut, encloses = "Split", "X", False
    hint = "Drag a line right across an area, or click it point by point and double-click to finish."

    def __init__(self, easel: AreaEditorCanvas, ask_name: Callable[[], object]) -> None:
        super().__init__(easel)
        self._ask_name = ask_name

    def put_down(self, points: list[Point]) -> None:
        if len(points) > 1 and self.bench.add("split", lambda map: split(map, points, self.reach)):
            self._ask_name()
