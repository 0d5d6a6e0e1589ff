"""Roads, rivers and outlines of terrain, drawn by clicks, freehand, or some of each."""

import math

from PySide6.QtCore import QPoint
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QWidget
from shapely import LineString, Polygon

from nappy.drafting.edits import newcomers
from nappy.drafting.features import Feature, kind_words
from nappy.drafting.freehand import smoothed, threaded, trimmed
from nappy.drafting.points import welded
from nappy.drafting.snapping import EDGE, Snap, on_table
from nappy.drafting.terrain import outlined
from nappy.errors import NappyError
from nappy.plane import Point
from nappy.table.tabletop import RIVER_WIDTHS, River, Road, Terrain
from nappy.ui.editor.easel import Easel
from nappy.ui.editor.fields import Choice, Inches
from nappy.ui.editor.kinds import KindBox
from nappy.ui.editor.map_tool import MapTool
from nappy.ui.editor.sketch import paint_handles, paint_snap, sketch
from nappy.ui.tool import Pointer
from nappy.ui.widgets import label

_HOW = "Click point by point and double-click to finish, or drag to draw freehand."


class _LineTool(MapTool):
    shelf = ""

    def __init__(self, easel: Easel) -> None:
        super().__init__(easel)
        self._strokes: list[list[Point]] = []
        """The point of each click, and the points of each drag."""
        self._track: list[Point] = []

    def feature(self, points: list[Point]) -> Feature:
        raise NotImplementedError

    def put_down(self, points: list[Point]) -> None:
        if len(set(points)) > 1:
            words = f"draw a {self.name.lower()}"
            self.bench.add(words, self.feature(points), then=lambda table: welded(table, self.shelf, points))

    def ends_at(self, snap: Snap) -> bool:
        return snap.onto == EDGE or snap.at == self._points[-1]

    def steadied(self, track: list[Point]) -> list[Point]:
        return smoothed(trimmed(track, self.bench.table), self.pixel)

    @property
    def under_way(self) -> bool:
        return bool(self._strokes)

    @property
    def _points(self) -> list[Point]:
        return [at for stroke in self._strokes for at in stroke]

    def click(self, pointer: Pointer) -> None:
        snap = self._aim(pointer)
        last = self.under_way and self.ends_at(snap)
        self._add([snap.at])
        if last:
            self.finish()

    def grab(self, pointer: Pointer) -> bool:
        self._track = [self._aim(pointer).at]
        return True

    def drag(self, pointer: Pointer) -> None:
        self._track.append(on_table(self.bench.table, pointer.at))
        self.hover(pointer)

    def drop(self, pointer: Pointer) -> None:
        track, self._track = [*self._track[:-1], self._aim(pointer).at], []
        if max(math.dist(at, track[0]) for at in track) <= self.reach:
            # The mouse slipped in the middle of a click.
            self.click(pointer)
            return
        alone = not self.under_way
        self._add(self.steadied(track))
        if alone:
            self.finish()

    def double_click(self, pointer: Pointer) -> None:
        if len(self._points) > 1:
            self.finish()

    def right_click(self, pointer: Pointer, on_screen: QPoint) -> None:
        self.finish()

    def finish(self) -> None:
        points = self._points
        self.cancel()
        self.put_down(points)

    def step_back(self) -> None:
        self._take(self._strokes[:-1])

    def cancel(self) -> bool:
        had, self._track = bool(self._strokes or self._track), []
        self._take([])
        return had

    def paint(self, painter: QPainter) -> None:
        view, snap = self.easel.view, self._aim(self.pointer) if self.pointer else None
        points = [*self._points, *self._track, *([snap.at] if snap else [])]
        if len(points) > 1:
            sketch(painter, view, self.feature(points))
        paint_handles(painter, view, (stroke[-1] for stroke in self._strokes), 2.5)
        if snap:
            paint_snap(painter, view, snap, self.length(LineString(points).length) if points[1:] else "")

    def _aim(self, pointer: Pointer) -> Snap:
        """A line snaps to its own two ends as well: to close a ring, or to finish."""
        points = self._points
        for at in (*points[-1:], *points[: len(points) > 2]):
            if math.dist(at, pointer.at) <= self.reach / 2:
                return Snap(at, "" if at == points[-1] else "its start")
        return self.snap(pointer, self.shelf)

    def _add(self, stroke: list[Point]) -> None:
        if stroke := stroke[1:] if stroke[:1] == self._points[-1:] else stroke:
            self._take([*self._strokes, stroke])

    def _take(self, strokes: list[list[Point]]) -> None:
        if strokes != self._strokes:
            self._strokes = strokes
            self.bench.tried.emit()


class RoadTool(_LineTool):
    name, shortcut, shelf = "Road", "R", "roads"
    hint = f"{_HOW} A green ring shows a join; Alt stops it."

    def feature(self, points: list[Point]) -> Feature:
        return Road(LineString(points))

    def steadied(self, track: list[Point]) -> list[Point]:
        places = (place.at for place in self.bench.table.places)
        free = self.pointer and self.pointer.unsnapped
        return threaded(super().steadied(track), () if free else places, self.reach)


class RiverTool(_LineTool):
    name, shortcut, shelf = "River", "W", "rivers"
    hint = f"{_HOW} Take it right to the edge, a lake or another river."

    def __init__(self, easel: Easel) -> None:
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

    def __init__(self, easel: Easel, kinds: KindBox) -> None:
        super().__init__(easel)
        self._kinds = kinds

    def options(self) -> list[QWidget]:
        return [self._kinds]

    def feature(self, points: list[Point]) -> Feature:
        shape = Polygon(points if len(points) > 2 else None)
        return Terrain(self._kinds.kind.word, shape) if shape.area else LineString(points)

    def ends_at(self, snap: Snap) -> bool:
        return snap.at in (self._points[0], self._points[-1])

    def steadied(self, track: list[Point]) -> list[Point]:
        return smoothed(track, self.pixel)

    def put_down(self, points: list[Point]) -> None:
        if len(points) < 2:
            return
        before, kind = self.bench.table, self._kinds.kind
        try:
            after = outlined(before, kind, points)
        except NappyError as error:
            self.bench.notices.warn(f"{error}.")
        else:
            self.bench.change(f"outline {kind_words(kind.word)}", lambda _: after, newcomers(before, after))
