"""Roads, rivers and outlines of terrain, drawn by clicks, freehand, or some of each."""

from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QWidget
from shapely import LineString, Polygon

from nappy.engine.scene import Scene
from nappy.errors import NappyError
from nappy.mapedit.table.edits import newcomers
from nappy.mapedit.table.features import Feature, kind_words
from nappy.mapedit.table.freehand import smoothed, threaded, trimmed
from nappy.mapedit.table.points import welded
from nappy.mapedit.table.snapping import EDGE, Snap, on_table
from nappy.mapedit.table.terrain import outlined
from nappy.plane import Point
from nappy.table.tabletop import RIVER_WIDTHS, River, Road, Terrain
from nappy.ui.editor.canvas import EditorCanvas
from nappy.ui.editor.fields import Choice, Inches
from nappy.ui.editor.kinds import KindBox
from nappy.ui.editor.map_tool import MapTool
from nappy.ui.editor.sketch import sketch
from nappy.ui.editor.tracer import Tracer
from nappy.ui.widgets.basics import label
from nappy.ui.widgets.tool import Pointer

_HOW = "Click point by point and double-click to finish, or drag to draw freehand."


class _LineTool(MapTool, Tracer[Scene]):
    shelf = ""

    def feature(self, points: list[Point]) -> Feature:
        raise NotImplementedError

    def put_down(self, points: list[Point]) -> None:
        if len(set(points)) > 1:
            words = f"draw a {self.name.lower()}"
            self.bench.add(words, self.feature(points), then=lambda table: welded(table, self.shelf, points))

    def ends_at(self, snap: Snap) -> bool:
        return snap.onto == EDGE or snap.at == self.points[-1]

    def steadied(self, track: list[Point]) -> list[Point]:
        return smoothed(trimmed(track, self.bench.map), self.pixel)

    def snapped(self, pointer: Pointer) -> Snap:
        return self.snap(pointer, self.shelf)

    def followed(self, pointer: Pointer) -> Point:
        return on_table(self.bench.map, pointer.at)

    def sketch(self, painter: QPainter, points: list[Point]) -> None:
        sketch(painter, self.easel.view, self.feature(points))

    def note(self, points: list[Point]) -> str:
        return self.length(LineString(points).length)


class RoadTool(_LineTool):
    name, shortcut, shelf = "Road", "R", "roads"
    hint = f"{_HOW} A green ring shows a join; Alt stops it."

    def feature(self, points: list[Point]) -> Feature:
        return Road(LineString(points))

    def steadied(self, track: list[Point]) -> list[Point]:
        places = (place.at for place in self.bench.map.places)
        free = self.pointer and self.pointer.unsnapped
        return threaded(super().steadied(track), () if free else places, self.reach)


class RiverTool(_LineTool):
    name, shortcut, shelf = "River", "W", "rivers"
    hint = f"{_HOW} Take it right to the edge, a lake or another river."

    def __init__(self, easel: EditorCanvas) -> None:
        super().__init__(easel)
        self.width = Inches("Width of the river", easel.bench, RIVER_WIDTHS["major-river"])
        self.kind = Choice("Kind of river", RIVER_WIDTHS, lambda kind: self.width.set_to(RIVER_WIDTHS[kind]))

    def options(self) -> list[QWidget]:
        return [self.kind, label("Width", wrap=False), self.width]

    def feature(self, points: list[Point]) -> Feature:
        return River(self.kind.word, LineString(points), self.width.inches)


class OutlineTool(_LineTool):
    name, shortcut, shelf = "Outline", "O", "terrain"
    hint = "Click the corners of the terrain and then the first again, or drag round it."

    def __init__(self, easel: EditorCanvas, kinds: KindBox) -> None:
        super().__init__(easel)
        self._kinds = kinds

    def options(self) -> list[QWidget]:
        return [self._kinds]

    def feature(self, points: list[Point]) -> Feature:
        shape = Polygon(points if len(points) > 2 else None)
        return Terrain(self._kinds.kind.word, shape) if shape.area else LineString(points)

    def ends_at(self, snap: Snap) -> bool:
        return snap.at in (self.points[0], self.points[-1])

    def steadied(self, track: list[Point]) -> list[Point]:
        return smoothed(track, self.pixel)

    def put_down(self, points: list[Point]) -> None:
        if len(points) < 2:
            return
        before, kind = self.bench.map, self._kinds.kind
        try:
            after = outlined(before, kind, points)
        except NappyError as error:
            self.bench.notices.warn(f"{error}.")
        else:
            self.bench.change(f"outline {kind_words(kind.word)}", lambda _: after, newcomers(before, after))
