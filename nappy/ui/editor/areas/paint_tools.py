"""The brush and the fill, and the brush that adds and removes hexes."""

import math
from collections.abc import Iterable

import numpy as np
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QPainter, QPainterPath, QPolygonF
from PySide6.QtWidgets import QSpinBox, QWidget

from nappy.areas.area_map import Area
from nappy.areas.hexes import Cell, HexGrid, cells_around
from nappy.draw.common.palette import pen
from nappy.draw.common.paths import circle
from nappy.mapedit.areas.corners import rings
from nappy.mapedit.areas.edits import described, region, removed
from nappy.mapedit.areas.grids import hexes_added
from nappy.mapedit.areas.outlines import Shape
from nappy.plane import Point
from nappy.ui.editor.areas.boxes import PaintBox
from nappy.ui.editor.areas.canvas import AreaEditorCanvas, Daub
from nappy.ui.editor.areas.tool import AreaTool
from nappy.ui.editor.fields import Choice
from nappy.ui.editor.sketch import CHOSEN
from nappy.ui.widgets.tool import Pointer

_STEP_PIXELS = 3
_WIDEST = 21


class SizeBox(QSpinBox):
    def __init__(self) -> None:
        super().__init__(minimum=1, maximum=_WIDEST, singleStep=2, prefix="Size ")
        self.setAccessibleName("Size of the brush, in hexes")

    @property
    def radius(self) -> int:
        return self.value() // 2


class StrokeTool(AreaTool):
    """What a stroke touches is only daubed until the button is let go, so the map's size does not slow it."""

    def __init__(self, easel: AreaEditorCanvas, size: SizeBox) -> None:
        super().__init__(easel)
        self.size = size
        self._last: Point | None = None
        self._begin()

    def touch(self, at: Point) -> None:
        raise NotImplementedError

    def apply(self) -> None:
        raise NotImplementedError

    def _begin(self) -> None:
        self._daub = Daub(QPainterPath())
        self._daub.path.setFillRule(Qt.FillRule.WindingFill)
        self._cells, self._middles, self._names = set[Cell](), set[Cell](), set[str]()

    def _reach_cells(self, grid: HexGrid, at: Point) -> set[Cell]:
        """Those under the brush that this stroke has not yet touched."""
        if (middle := grid.cell_at(at)) in self._middles:
            return set()
        self._middles.add(middle)
        cells, edge = {middle}, {middle}
        for _ in range(self.size.radius):
            edge = {beside for cell in edge for beside in cells_around(cell)} - cells
            cells |= edge
        cells -= self._cells
        self._cells |= cells
        return cells

    def _wet(self, shapes: Iterable[Shape]) -> None:
        for shape in shapes:
            for ring in rings(shape):
                self._daub.path.addPolygon(QPolygonF([QPointF(x, y) for x, y in ring]))

    def _take(self, areas: Iterable[Area | None]) -> None:
        new = {area.name: area.shape for area in areas if area and area.name not in self._names}
        self._names.update(new)
        self._wet(new.values())

    def click(self, pointer: Pointer) -> None:
        self.grab(pointer)
        self.drop(pointer)

    def grab(self, pointer: Pointer) -> bool:
        self._last = pointer.at
        self.touch(pointer.at)
        return True

    def drag(self, pointer: Pointer) -> None:
        if start := self._last:
            count = math.ceil(math.dist(start, pointer.at) / (_STEP_PIXELS * self.pixel))
            for x, y in np.linspace(start, pointer.at, count + 1)[1:].tolist():
                self.touch((x, y))
            self._last = pointer.at
        self.hover(pointer)

    def drop(self, pointer: Pointer) -> None:
        self.drag(pointer)
        self.easel.wet.append(self._daub)
        self.apply()
        self.cancel()

    def cancel(self) -> bool:
        had, self._last = self._last is not None, None
        self._begin()
        return had

    def paint(self, painter: QPainter) -> None:
        self._daub.paint(painter, self.easel)
        view, grid = self.easel.view, self.bench.map.grid
        if grid and self.pointer and self.size.radius:
            radius = math.hypot(*grid.along) * (self.size.radius + 0.4) * view.scale
            middle = view.pixel(grid.centre(grid.cell_at(self.pointer.at)))
            painter.strokePath(circle(radius, *middle), pen(CHOSEN, 1.6))
        elif grid and self.pointer:
            self.outline(painter, grid.outline(grid.cell_at(self.pointer.at)))
        else:
            super().paint(painter)


class Brush(StrokeTool):
    name, shortcut = "Brush", "B"
    hint = "Choose what to paint above the map, and drag. Alt+click picks up what is there."

    def __init__(self, easel: AreaEditorCanvas, size: SizeBox, pot: PaintBox) -> None:
        super().__init__(easel, size)
        self.pot = pot

    def options(self) -> list[QWidget]:
        return [self.pot, self.size] if self.bench.map.grid else [self.pot]

    def click(self, pointer: Pointer) -> None:
        if pointer.unsnapped:
            self.pot.pick_up(self.under(pointer))
        else:
            super().click(pointer)

    def touch(self, at: Point) -> None:
        area_map = self.bench.map
        if area_map.grid:
            self._take(map(self.bench.hexes.get, self._reach_cells(area_map.grid, at)))
        if not (area_map.grid and area_map.grid.cell_at(at) in self.bench.hexes):
            self._take([area_map.area_at(at)])

    def apply(self) -> None:
        trait, word = self.pot.trait.word, self.pot.words.typed
        self.bench.change(f"paint the {trait}", lambda map: described(map, self._names, trait, word))


class Fill(AreaTool):
    name, shortcut = "Fill", "I"
    hint = (
        "Click to paint all that is alike and joined, as far as the shore. Alt+click picks up what is there."
    )

    def __init__(self, easel: AreaEditorCanvas, pot: PaintBox) -> None:
        super().__init__(easel)
        self.pot = pot

    def options(self) -> list[QWidget]:
        return [self.pot]

    def click(self, pointer: Pointer) -> None:
        area, trait, word = self.under(pointer), self.pot.trait.word, self.pot.words.typed
        if pointer.unsnapped:
            self.pot.pick_up(area)
        elif area:
            self.bench.change(
                f"fill the {trait}", lambda map: described(map, region(map, area.name, trait), trait, word)
            )


class HexTool(StrokeTool):
    name, shortcut = "Hexes", "E"
    hint = "Choose Add or Remove above the map, and drag. The map grows to hold hexes added beyond its edge."

    def __init__(self, easel: AreaEditorCanvas, size: SizeBox) -> None:
        super().__init__(easel, size)
        self.way = Choice("Add or remove hexes", ("remove", "add"))

    def options(self) -> list[QWidget]:
        return [self.way, self.size]

    def touch(self, at: Point) -> None:
        if grid := self.bench.map.grid:
            cells = self._reach_cells(grid, at)
            if self.way.word == "add":
                self._wet(map(grid.outline, cells - self.bench.hexes.keys()))
            else:
                self._take(map(self.bench.hexes.get, cells))

    def apply(self) -> None:
        if self.way.word == "add":
            self.bench.change("add hexes", lambda map: hexes_added(map, self._cells), select=())
        else:
            self.bench.change("remove hexes", lambda map: removed(map, self._names), select=())
