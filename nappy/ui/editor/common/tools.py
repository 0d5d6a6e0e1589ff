"""The tools that both editors build on: any tool, the one that selects, and those that draw a line."""

import math
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from PySide6.QtCore import QPoint, QRectF, Qt
from PySide6.QtGui import QPainter, QPainterPath
from PySide6.QtWidgets import QMenu, QWidget
from shapely import LineString

from nappy.draw.common.palette import pen, tint
from nappy.draw.common.stamps import paint_shape
from nappy.mapedit.common import Snap, smoothed
from nappy.plane import Bounds, Point
from nappy.ui.editor.common.document import MapDocument
from nappy.ui.editor.common.painting import SELECTED, Handles, paint_handles, paint_snap
from nappy.ui.widgets.controls import Acts
from nappy.ui.widgets.map_view import MapView
from nappy.ui.widgets.tool import Pointer, S, Tool


class EditTool(Tool[S]):
    cursor = Qt.CursorShape.CrossCursor
    options: Sequence[QWidget] = ()
    """The boxes in the strip above the map while this tool is active."""
    held: Any = None
    """What `take_hold` returned, for as long as the drag lasts."""

    def __init__(self, canvas: MapView[S], document: MapDocument[Any, Any]) -> None:
        self.canvas: MapView[S] = canvas
        self.document = document
        self.pointer: Pointer | None = None

    def take_hold(self, pointer: Pointer) -> Any:
        """What a drag from there works on. With None, the drag pans the map."""

    def release(self, held: Any, pointer: Pointer) -> None:
        """The drag has ended there."""

    def grab(self, pointer: Pointer) -> bool:
        self.held = self.take_hold(pointer)
        return self.held is not None

    def drag(self, pointer: Pointer) -> None:
        self.hover(pointer)

    def drop(self, pointer: Pointer) -> None:
        held, self.held = self.held, None
        if held is not None:
            self.release(held, pointer)

    def click(self, pointer: Pointer) -> None:
        """Unless the tool says otherwise, a drag that goes nowhere."""
        self.grab(pointer)
        self.drop(pointer)

    def cancel(self) -> bool:
        held, self.held = self.held, None
        return held is not None

    @property
    def under_way(self) -> bool:
        """Whether a line or an outline has been begun."""
        return False

    def finish(self) -> None:
        """Add whatever is under way to the map."""

    def step_back(self) -> None:
        """Take back the last part of whatever is under way."""

    def hover(self, pointer: Pointer | None) -> None:
        self.pointer = pointer
        self.canvas.update()

    @property
    def pixel(self) -> float:
        """In the map's units."""
        return 1 / self.canvas.view.scale

    @property
    def reach(self) -> float:
        """The distance within which the pointer finds a thing, at this zoom."""
        return _REACH_PIXELS * self.pixel


class SelectionTool(EditTool[S]):
    """A click selects, and so does a box. While a box is dragged, `held` is the Pointer at its start."""

    name, shortcut, cursor = "Select", "S", Qt.CursorShape.ArrowCursor
    menu_entries: Callable[[Point], Acts]
    """What the page offers on a right click there."""

    def key_at(self, pointer: Pointer) -> Any:
        """What would be selected there, or None."""
        raise NotImplementedError

    def keys_within(self, bounds: Bounds) -> Iterable[Any]:
        raise NotImplementedError

    def handles(self) -> Handles:
        raise NotImplementedError

    def grab(self, pointer: Pointer) -> bool:
        self.held = pointer if pointer.adding else self.take_hold(pointer)
        return self.held is not None

    def drop(self, pointer: Pointer) -> None:
        if isinstance(self.held, Pointer):
            inside: Iterable[Any] = self.keys_within(LineString([self.held.at, pointer.at]).bounds)
            self.held = None
            self.document.select([*self.document.selected, *inside])
        super().drop(pointer)

    def click(self, pointer: Pointer) -> None:
        key, selected = self.key_at(pointer), self.document.selected
        if pointer.adding:
            others: list[Any] = [other for other in selected if other != key]
            self.document.select([*others, key] if key and key not in selected else others)
        elif not self.handles().corner_at(pointer.at):
            self.document.select([key] if key else [])

    def show_menu(self, on_screen: QPoint, *groups: Acts) -> None:
        menu = QMenu(self.canvas)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        for entries in groups:
            if not menu.isEmpty():
                menu.addSeparator()
            for words, act in entries.items():
                menu.addAction(words, act)
        menu.popup(on_screen)

    def paint_box(self, painter: QPainter) -> None:
        if isinstance(self.held, Pointer) and self.pointer:
            box = QPainterPath()
            box.addRect(QRectF(self.canvas.view.to_screen(self.held.at), self.pointer.pixel).normalized())
            paint_shape(painter, box, tint(SELECTED, 0.1), pen(SELECTED, 1, (4, 3)))


class LineTool(EditTool[S]):
    """Draws a line by clicks, freehand, or some of each."""

    held: list[Point] | None
    _strokes: Sequence[list[Point]] = ()
    """The point of each click, and the points of each drag."""

    def commit(self, points: list[Point]) -> None:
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

    def take_hold(self, pointer: Pointer) -> list[Point]:
        return [self._aim(pointer).at]

    def drag(self, pointer: Pointer) -> None:
        if self.held:
            self.held.append(self.followed(pointer))
        self.hover(pointer)

    def release(self, held: list[Point], pointer: Pointer) -> None:
        track = [*held[:-1], self._aim(pointer).at]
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
        if len(points) > 1:
            self.commit(points)

    def step_back(self) -> None:
        self._take(self._strokes[:-1])

    def cancel(self) -> bool:
        had = super().cancel() or self.under_way
        self._take([])
        return had

    def paint(self, painter: QPainter) -> None:
        view = self.canvas.view
        snap: Snap | None = self._aim(self.pointer) if self.pointer else None
        points = [*self.points, *(self.held or ()), *([snap.at] if snap else [])]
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

    def _take(self, strokes: Sequence[list[Point]]) -> None:
        if list(strokes) != list(self._strokes):
            self._strokes = strokes
            self.document.previewed.emit()


_REACH_PIXELS = 10
