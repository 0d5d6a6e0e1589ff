"""Hex grids, and the ways that board games number them.

A *column* is a straight run of hexes: upright if the hexes are flat-topped, and lying across the map if
they are pointed. Odd columns stand half a hex further along than even ones.
"""

import re
from typing import Literal

from msgspec import Struct
from shapely import Polygon

from nappy.plane import Point

Cell = tuple[int, int]
"""A column and a row."""

_CORNERS = ((2 / 3, 0), (1 / 3, 0.5), (-1 / 3, 0.5), (-2 / 3, 0), (-1 / 3, -0.5), (1 / 3, -0.5))


def cells_around(cell: Cell) -> list[Cell]:
    column, row = cell
    beside = [(column + side, row + column % 2 - back) for side in (-1, 1) for back in (0, 1)]
    return [(column, row - 1), (column, row + 1), *beside]


def hexes_between(start: Cell, end: Cell) -> int:
    across = end[0] - start[0]
    along = end[1] - end[0] // 2 - (start[1] - start[0] // 2)
    return max(abs(across), abs(along), abs(across + along))


class Count(Struct, frozen=True, forbid_unknown_fields=True):
    """How the columns, or the rows, are counted."""

    start: int = 1
    """The number of the first. Letters count from A as 0: A to Z, then AA, BB and so on."""
    descending: bool = False
    letters: bool = False
    digits: int = 2
    """Zeros are put in front, up to this many."""

    def number(self, index: int) -> int:
        return self.start - index if self.descending else self.start + index

    def index(self, number: int) -> int:
        return self.start - number if self.descending else number - self.start

    def written(self, number: int) -> str:
        sign, size = "-" * (number < 0), abs(number)
        return sign + (chr(65 + size % 26) * (size // 26 + 1) if self.letters else f"{size:0{self.digits}}")

    def read(self, text: str) -> int | None:
        """None unless it is written just so."""
        if not (match := re.fullmatch(r"(-?)([A-Z]+)" if self.letters else r"(-?)([0-9]{1,9})", text)):
            return None
        size = (len(match[2]) - 1) * 26 + ord(match[2][0]) - 65 if self.letters else int(match[2])
        number = -size if match[1] else size
        return number if self.written(number) == text else None


class Numbering(Struct, frozen=True, forbid_unknown_fields=True):
    columns: Count = Count()
    rows: Count = Count()
    first: Literal["column", "row"] = "column"
    separator: str = ""
    stagger: int = 0
    """Added to the row's number in odd columns."""
    slant: int = 0
    """Added to the row's number for every two columns. It is 1 or -1 where the rows run obliquely."""

    def label(self, cell: Cell) -> str:
        column, row = cell
        parts = [
            self.columns.written(self.columns.number(column)),
            self.rows.written(self.rows.number(row) + self._shift(column)),
        ]
        return self.separator.join(parts if self.first == "column" else parts[::-1])

    def cells(self, label: str) -> list[Cell]:
        """Every hex with that label. There are several only if the numbers outrun their digits."""
        text, gap, found = label.strip().upper(), self.separator.upper(), []
        for cut in range(1, len(text)):
            if text.startswith(gap, cut):
                parts = text[:cut], text[cut + len(gap) :]
                across, along = parts if self.first == "column" else parts[::-1]
                number, row = self.columns.read(across), self.rows.read(along)
                if number is not None and row is not None:
                    column = self.columns.index(number)
                    found.append((column, self.rows.index(row - self._shift(column))))
        return found

    def _shift(self, column: int) -> int:
        return self.stagger * (column % 2) + self.slant * (column // 2)


class HexGrid(Struct, frozen=True, forbid_unknown_fields=True):
    """Its two steps need not be square to the map or to each other, so it can follow a crooked scan."""

    origin: Point
    """The centre of the hex in column 0 and row 0."""
    across: Point
    """Half the step from one hex to that in the same row, two columns on."""
    along: Point
    """The step from one row to the next."""
    numbering: Numbering = Numbering()

    def centre(self, cell: Cell) -> Point:
        return self._point(cell[0], cell[1] + cell[0] % 2 / 2)

    def outline(self, cell: Cell) -> Polygon:
        column, row = cell[0], cell[1] + cell[0] % 2 / 2
        # Rounded, so that neighbours share their corners exactly.
        corners = (self._point(round(column + u, 9), row + v) for u, v in _CORNERS)
        return Polygon([(round(x, 2), round(y, 2)) for x, y in corners])

    def place_of(self, at: Point) -> Point:
        """A point in columns and rows, with their fractions."""
        (ax, ay), (bx, by) = self.across, self.along
        x, y, size = at[0] - self.origin[0], at[1] - self.origin[1], ax * by - ay * bx
        return (x * by - y * bx) / size, (ax * y - ay * x) / size

    def cell_at(self, at: Point) -> Cell:
        u, v = self.place_of(at)
        near = [(column, round(v - column % 2 / 2)) for column in (int(u // 1), int(u // 1) + 1)]
        return min(near, key=lambda c: 0.75 * (c[0] - u) ** 2 + (c[1] + c[0] % 2 / 2 - v) ** 2)

    def _point(self, u: float, v: float) -> Point:
        (x, y), (ax, ay), (bx, by) = self.origin, self.across, self.along
        return x + u * ax + v * bx, y + u * ay + v * by
