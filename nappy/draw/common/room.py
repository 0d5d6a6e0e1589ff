"""Keeps track of where on a map there is still room for a label."""

from collections.abc import Iterable
from copy import copy
from functools import reduce
from operator import or_

from nappy.plane import Point

Box = tuple[float, float, float, float]
"""Left, top, right and bottom, in pixels."""

# East first, as mapmakers prefer; y runs down.
DIRECTIONS = ((1, 0), (1, -1), (1, 1), (-1, 0), (0, -1), (0, 1), (-1, -1), (-1, 1))
_CELL = 2


class Room:
    """A grid of small cells, each row of it the bits of one integer. A frame makes thousands of calls."""

    def __init__(self, bounds: Box, taken: Iterable[Box] = ()) -> None:
        self._left, self._top, self._right, self._bottom = bounds
        self._rows = [0] * (int((self._bottom - self._top) / _CELL) + 1)
        for box in taken:
            self.take(box)

    def copy(self) -> "Room":
        twin = copy(self)
        twin._rows = self._rows.copy()
        return twin

    def is_free(self, box: Box) -> bool:
        left, top, right, bottom = box
        if left < self._left or top < self._top or right > self._right or bottom > self._bottom:
            return False
        columns = (2 << int((right - self._left) / _CELL)) - (1 << int((left - self._left) / _CELL))
        rows = self._rows[int((top - self._top) / _CELL) : int((bottom - self._top) / _CELL) + 1]
        return not reduce(or_, rows) & columns

    def take(self, box: Box) -> None:
        left, top = max(box[0] - self._left, 0), max(box[1] - self._top, 0)
        right, bottom = min(box[2], self._right) - self._left, min(box[3], self._bottom) - self._top
        if left <= right and top <= bottom:
            columns, rows = (2 << int(right / _CELL)) - (1 << int(left / _CELL)), self._rows
            for row in range(int(top / _CELL), int(bottom / _CELL) + 1):
                rows[row] |= columns

    def claim(self, boxes: list[Box]) -> bool:
        """Takes all the boxes if all are free."""
        if not all(map(self.is_free, boxes)):
            return False
        for box in boxes:
            self.take(box)
        return True


def square(x: float, y: float, radius: float) -> Box:
    return x - radius, y - radius, x + radius, y + radius


def beside(x: float, y: float, gap: float, reach: Point, direction: Point) -> Point:
    """The centre of a label that stands `gap` clear of a point in one of the DIRECTIONS."""
    dx, dy = direction
    return x + dx * (gap + reach[0]), y + dy * (gap + reach[1]) * (0.7 if dx else 1)


def box_about(at: Point, reach: Point) -> Box:
    return at[0] - reach[0], at[1] - reach[1], at[0] + reach[0], at[1] + reach[1]


def overlap(one: Box, other: Box) -> bool:
    return one[0] < other[2] and other[0] < one[2] and one[1] < other[3] and other[1] < one[3]


def nearest_in(box: Box, x: float, y: float, inset: float = 0) -> Point:
    return min(max(x, box[0] + inset), box[2] - inset), min(max(y, box[1] + inset), box[3] - inset)
