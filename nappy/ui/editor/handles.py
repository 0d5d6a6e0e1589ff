"""The squares and dots by which a selected line is reshaped, and the box that selects."""

import math
from collections.abc import Iterable, Sequence
from functools import partial
from itertools import pairwise

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QPainterPath

from nappy.draw.common.palette import CARD, pen, tint
from nappy.draw.common.paths import circle
from nappy.draw.common.stamps import paint_shape
from nappy.draw.common.view import View
from nappy.plane import Point
from nappy.ui.editor.sketch import CHOSEN, paint_handles
from nappy.ui.widgets.tool import Pointer

_APART = 12
_ROOM_FOR_A_NEW_POINT = 44
_GRIP = 8


class Handles:
    """The lines' points, thinned where they would crowd at this zoom, and the middles of long stretches."""

    def __init__(self, lines: Iterable[Sequence[Point]], view: View, bendable: bool = True) -> None:
        self._view = view
        self.corners, self.middles = list[Point](), list[Point]()
        west, south, east, north = view.bounds()
        for line in lines:
            self.corners += [line[-1], line[0]]
            for one, other in pairwise(line):
                apart = min(math.dist(other, self.corners[-1]), math.dist(other, line[-1])) * view.scale
                if apart >= _APART and west <= other[0] <= east and south <= other[1] <= north:
                    self.corners.append(other)
                if bendable and math.dist(one, other) * view.scale >= _ROOM_FOR_A_NEW_POINT:
                    self.middles.append(((one[0] + other[0]) / 2, (one[1] + other[1]) / 2))

    def at(self, spot: Point) -> Point | None:
        return self._nearest([*self.corners, *self.middles], spot)

    def corner_at(self, spot: Point) -> Point | None:
        return self._nearest(self.corners, spot)

    def paint(self, painter: QPainter, pointer: Pointer | None) -> None:
        view = self._view
        if pointer and (at := self.at(pointer.at)):
            painter.fillPath(circle(9, *view.pixel(at)), tint(CHOSEN, 0.35))
        for middle in self.middles:
            paint_shape(painter, circle(2.8, *view.pixel(middle)), CHOSEN, pen(CARD, 1))
        paint_handles(painter, view, self.corners)

    def _nearest(self, points: list[Point], spot: Point) -> Point | None:
        near = (at for at in points if math.dist(at, spot) * self._view.scale <= _GRIP)
        return min(near, key=partial(math.dist, spot), default=None)


def paint_box(painter: QPainter, view: View, start: Pointer, end: Pointer) -> None:
    box = QPainterPath()
    box.addRect(QRectF(view.to_screen(start.at), end.pixel).normalized())
    paint_shape(painter, box, tint(CHOSEN, 0.1), pen(CHOSEN, 1, (4, 3)))
