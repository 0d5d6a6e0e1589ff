"""Roads, rivers and outlines of terrain, drawn by clicks, freehand, or some of each."""

from PySide6.QtGui import QPainter
from shapely import LineString, Polygon

from nappy.engine.scene import Scene
from nappy.mapedit.common import EDGE, Snap, kind_words, on_map, smoothed
from nappy.mapedit.table.edits import added
from nappy.mapedit.table.features import Feature
from nappy.mapedit.table.points import with_junctions
from nappy.mapedit.table.snapping import threaded, trimmed
from nappy.mapedit.table.terrain import outlined
from nappy.plane import Point
from nappy.table.tabletop import RIVER_WIDTHS, River, Road, Terrain
from nappy.ui.editor.common.fields import WordChoice
from nappy.ui.editor.common.tools import LineTool
from nappy.ui.editor.table.boxes import InchesBox, KindBox
from nappy.ui.editor.table.canvas import TableEditorCanvas
from nappy.ui.editor.table.sketch import sketch
from nappy.ui.editor.table.tool import TableEditTool
from nappy.ui.widgets.basics import label
from nappy.ui.widgets.tool import Pointer

_HOW = "Click point by point and double-click to finish, or drag to draw freehand."


class _FeatureLineTool(LineTool[Scene], TableEditTool):
    layer = ""

    def feature(self, points: list[Point]) -> Feature:
        raise NotImplementedError

    def commit(self, points: list[Point]) -> None:
        if len(set(points)) > 1:
            line, words = self.feature(points), f"draw a {self.name.lower()}"
            self.document.add(words, lambda table: with_junctions(added(table, line), self.layer, points))

    def ends_at(self, snap: Snap) -> bool:
        return snap.onto == EDGE or snap.at == self.points[-1]

    def steadied(self, track: list[Point]) -> list[Point]:
        return smoothed(trimmed(track, self.document.map), self.pixel)

    def snapped(self, pointer: Pointer) -> Snap:
        return self.snap(pointer, self.layer)

    def followed(self, pointer: Pointer) -> Point:
        return on_map(self.document.map, pointer.at)

    def sketch(self, painter: QPainter, points: list[Point]) -> None:
        sketch(painter, self.canvas.view, self.feature(points))

    def note(self, points: list[Point]) -> str:
        return self.length(LineString(points).length)


class RoadTool(_FeatureLineTool):
    name, shortcut, layer = "Road", "R", "roads"
    hint = f"{_HOW} A green ring shows a join; Alt stops it."

    def feature(self, points: list[Point]) -> Feature:
        return Road(LineString(points))

    def steadied(self, track: list[Point]) -> list[Point]:
        places = (place.at for place in self.document.map.places)
        free = self.pointer and self.pointer.unsnapped
        return threaded(super().steadied(track), () if free else places, self.reach)


class RiverTool(_FeatureLineTool):
    name, shortcut, layer = "River", "W", "rivers"
    hint = f"{_HOW} Take it right to the edge, a lake or another river."

    def __init__(self, canvas: TableEditorCanvas) -> None:
        super().__init__(canvas)
        self.width = InchesBox("Width of the river", canvas.document, RIVER_WIDTHS["major-river"])
        self.kind = WordChoice(
            "Kind of river", RIVER_WIDTHS, lambda kind: self.width.set_to(RIVER_WIDTHS[kind])
        )
        self.options = [self.kind, label("Width", wrap=False), self.width]

    def feature(self, points: list[Point]) -> Feature:
        return River(self.kind.word, LineString(points), self.width.inches)


class OutlineTool(_FeatureLineTool):
    name, shortcut, layer = "Outline", "O", "terrain"
    hint = "Click the corners of the terrain and then the first again, or drag round it."

    def __init__(self, canvas: TableEditorCanvas, kinds: KindBox) -> None:
        super().__init__(canvas)
        self._kinds = kinds
        self.options = [self._kinds]

    def feature(self, points: list[Point]) -> Feature:
        shape = Polygon(points if len(points) > 2 else None)
        return Terrain(self._kinds.kind.word, shape) if shape.area else LineString(points)

    def ends_at(self, snap: Snap) -> bool:
        return snap.at in (self.points[0], self.points[-1])

    def steadied(self, track: list[Point]) -> list[Point]:
        return smoothed(track, self.pixel)

    def commit(self, points: list[Point]) -> None:
        kind = self._kinds.kind
        self.document.add(f"outline {kind_words(kind.word)}", lambda table: outlined(table, kind, points))
