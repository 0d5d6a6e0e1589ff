"""Drawing a line by clicks, freehand, or some of each."""

import math
from typing import Any

from PySide6.QtCore import QPoint
from PySide6.QtGui import QPainter

from nappy.mapedit.table.freehand import smoothed
from nappy.mapedit.table.snapping import Snap
from nappy.plane import Point
from nappy.ui.editor.document import MapDocument
from nappy.ui.editor.map_tool import EditTool
from nappy.ui.editor.sketch import paint_handles, paint_snap
from nappy.ui.widgets.map_view import MapView
from nappy.ui.widgets.tool import Pointer, S


class Tracer(EditTool[S]):
    def __init__(self, easel: MapView[Any], bench: MapDocument[Any, Any]) -> None:
        super().__init__(easel, bench)
        self._strokes: list[list[Point]] = []
        """The point of each click, and the points of each drag."""
        self._track: list[Point] = []

    def put_down(self, points: list[Point]) -> None:
        raise NotImplementedError

    def snapped(self, pointer: Pointer) -> Snap:
        raise NotImplementedError

    def sketch(self, painter: QPainter, points: list[Point]) -> None:
        raise NotImplementedError

    def ends_at(self, snap: Snap) -> bool:
        return snap.at in (self.points[0], self.points[-1])

    def followed(self, pointer: Pointer) -> Point:
        return pointer.at

    def steadied(self, track: list[Point]) -> list[Point]:
        return smoothed(track, self.pixel)

    def note(self, points: list[Point]) -> str:
        """What the tag at the pointer says of the line so far."""
        return ""

    @property
    def under_way(self) -> bool:
        return bool(self._strokes)

    @property
    def points(self) -> list[Point]:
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
        self._track.append(self.followed(pointer))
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
        if len(self.points) > 1:
            self.finish()

    def right_click(self, pointer: Pointer, on_screen: QPoint) -> None:
        self.finish()

    def finish(self) -> None:
        points = self.points
        self.cancel()
        self.put_down(points)

    def step_back(self) -> None:
        self._take(self._strokes[:-1])

    def cancel(self) -> bool:
        had, self._track = bool(self._strokes or self._track), []
        self._take([])
        return had

    def paint(self, painter: QPainter) -> None:
        view = self.easel.view
        snap: Snap | None = self._aim(self.pointer) if self.pointer else None
        points = [*self.points, *self._track, *([snap.at] if snap else [])]
        if len(points) > 1:
            self.sketch(painter, points)
        paint_handles(painter, view, (stroke[-1] for stroke in self._strokes), 2.5)
        if snap:
            paint_snap(painter, view, snap, self.note(points) if points[1:] else "")

    def _aim(self, pointer: Pointer) -> Snap:
        """A line snaps to its own two ends as well: to close a ring, or to finish."""
        points: list[Point] = self.points
        for at in (*points[-1:], *points[: len(points) > 2]):
            if math.dist(at, pointer.at) <= self.reach / 2:
                return Snap(at, "" if at == points[-1] else "its start")
        return self.snapped(pointer)

    def _add(self, stroke: list[Point]) -> None:
        if stroke := stroke[1:] if stroke[:1] == self.points[-1:] else stroke:
            self._take([*self._strokes, stroke])

    def _take(self, strokes: list[list[Point]]) -> None:
        if strokes != self._strokes:
            self._strokes = strokes
            self.bench.tried.emit()
