"""Leaders: the lines that tie a stack, a name or a sign to an area that has no room for it."""

import math
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from PySide6.QtGui import QPainter

from nappy.draw.common.palette import CARD, INK, pen
from nappy.draw.common.paths import circle, polyline
from nappy.draw.common.room import Box, Room, overlap, square
from nappy.draw.common.stamps import paint_shape
from nappy.plane import Point

# East first, as mapmakers prefer; y runs down.
_WAYS = (
    *((1, 0), (-1, 0), (0, -1), (0, 1)),
    *((x * far, y * high) for far, high in ((1, 0.7), (0.5, 1), (0.85, 1)) for x in (1, -1) for y in (-1, 1)),
)
_STRIDE = 3


class Leader(NamedTuple):
    start: Point
    """In the area."""
    end: Point

    def boxes(self) -> Iterator[Box]:
        """The room that it takes."""
        (x0, y0), (x1, y1), length = *self, math.dist(*self)
        for along in range(0, math.ceil(length), _STRIDE):
            yield square(x0 + (x1 - x0) * along / length, y0 + (y1 - y0) * along / length, 0.5)

    def boxes_with_dot(self) -> tuple[Box, ...]:
        """For a stack's leader, whose dot is larger than a name's."""
        return square(*self.start, 3), *self.boxes()

    def is_clear(self, room: Room, home: Box) -> bool:
        """Once it has left whatever it starts under."""
        near = home[0] - 3, home[1] - 3, home[2] + 3, home[3] + 3
        return all(overlap(box, near) or room.is_free(box) for box in self.boxes())


def around(home: Box, reach: Point, gaps: Iterable[float]) -> Iterator[Point]:
    """The centres of boxes that stand each of these gaps clear of another box."""
    left, top, right, bottom = home
    across, down = (right - left) / 2 + reach[0], (bottom - top) / 2 + reach[1]
    for gap in gaps:
        for x, y in _WAYS:
            yield (left + right) / 2 + x * (across + gap), (top + bottom) / 2 + y * (down + gap)


def paint_leaders(painter: QPainter, leaders: Iterable[Leader], dx: float, dy: float, width: float) -> None:
    for leader in leaders:
        start, end = ((x + dx, y + dy) for x, y in leader)
        painter.strokePath(polyline([start, end]), pen(INK, width))
        paint_shape(painter, circle(1 + width, *start), INK, pen(CARD, 0.6))
