"""The tools that draw, grow and split areas, by clicks or freehand."""

from PySide6.QtGui import QPainter

from nappy.areas.area_map import CITY, LAND, PORT, SEA
from nappy.draw.common.palette import CARD, pen, tint
from nappy.draw.common.paths import polyline
from nappy.engine.area_scene import AreaScene
from nappy.mapedit.areas.corners import snapped
from nappy.mapedit.areas.shapes import drawn, grown, split
from nappy.mapedit.common import Snap
from nappy.plane import Point
from nappy.ui.editor.areas.canvas import AreaEditorCanvas
from nappy.ui.editor.areas.tool import AreaEditTool
from nappy.ui.editor.common.fields import WordChoice
from nappy.ui.editor.common.painting import SELECTED
from nappy.ui.editor.common.tools import LineTool
from nappy.ui.widgets.tool import Pointer


class _AreaLineTool(LineTool[AreaScene], AreaEditTool):
    encloses = True

    def snapped(self, pointer: Pointer) -> Snap:
        return snapped(self.document.map, pointer.at, 0 if pointer.unsnapped else self.reach)

    def sketch(self, painter: QPainter, points: list[Point]) -> None:
        line = polyline(map(self.canvas.view.pixel, points))
        if self.encloses:
            painter.fillPath(line, tint(SELECTED, 0.12))
        painter.strokePath(line, pen(CARD, 3.5))
        painter.strokePath(line, pen(SELECTED, 1.6))


class DrawTool(_AreaLineTool):
    name, shortcut = "Area", "A"
    hint = "Click the corners and then the first again, or drag round it. Overlap the neighbours: they stay."

    def __init__(self, canvas: AreaEditorCanvas) -> None:
        super().__init__(canvas)
        self.terrain = WordChoice("Kind of area", (LAND, SEA, PORT, CITY))
        self.options = [self.terrain]

    def commit(self, points: list[Point]) -> None:
        terrain = self.terrain.word
        self.document.add("draw an area", lambda map: drawn(map, points, terrain, self.reach), named=True)


class GrowTool(_AreaLineTool):
    name, shortcut = "Grow", "G"
    hint = "Draw round the ground that the selected area is to gain: a neighbour's, or an island."

    def commit(self, points: list[Point]) -> None:
        if len(selected := self.document.selected) == 1:
            self.document.change("grow an area", lambda map: grown(map, selected[0], points, self.reach))
        else:
            self.document.notices.warn("First select the one area that is to grow.")


class SplitTool(_AreaLineTool):
    name, shortcut, encloses = "Split", "X", False
    hint = "Drag a line right across an area, or click it point by point and double-click to finish."

    def commit(self, points: list[Point]) -> None:
        self.document.add("split", lambda map: split(map, points, self.reach), named=True)
