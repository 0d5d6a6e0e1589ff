"""Keeps track of where on a map there is still room for a label."""

from collections import defaultdict
from collections.abc import Iterable

from nappy.table.tabletop import Point

Box = tuple[float, float, float, float]
"""Left, top, right and bottom, in pixels."""

# East first, as mapmakers prefer; y runs down.
DIRECTIONS = ((1, 0), (1, -1), (1, 1), (-1, 0), (0, -1), (0, 1), (-1, -1), (-1, 1))
_CELL = 2


class Room:
    """A grid of small cells, each row of it the bits of one integer."""

    def __init__(self, bounds: Box, taken: Iterable[Box] = ()) -> None:
        self._left, self._top, self._right, self._bottom = bounds
        self._rows: defaultdict[int, int] = defaultdict(int)
        for box in taken:
            self.take(box)

    def is_free(self, box: Box) -> bool:
        if box[0] < self._left or box[1] < self._top or box[2] > self._right or box[3] > self._bottom:
            return False
        rows, columns = self._cells(box)
        return not any(self._rows[row] & columns for row in rows)

    def take(self, box: Box) -> None:
        if box[2] >= self._left and box[0] <= self._right:
            rows, columns = self._cells(box)
            for row in rows:
                self._rows[row] |= columns

    def claim(self, boxes: list[Box]) -> bool:
        """Takes all the boxes if all are free."""
        if not all(map(self.is_free, boxes)):
            return False
        for box in boxes:
            self.take(box)
        return True

    def _cells(self, box: Box) -> tuple[range, int]:
        first, last = max(0, int((box[0] - self._left) / _CELL)), int((box[2] - self._left) / _CELL)
        return range(int(box[1] // _CELL), int(box[3] // _CELL) + 1), (2 << last) - (1 << first)


def square(x: float, y: float, radius: float) -> Box:
    return x - radius, y - radius, x + radius, y + radius


def beside(x: float, y: float, gap: float, reach: Point, direction: Point) -> Point:
    """The centre of a label that stands `gap` clear of a point in one of the DIRECTIONS."""
    dx, dy = direction
    return x + dx * (gap + reach[0]), y + dy * (gap + reach[1]) * (0.7 if dx else 1)
