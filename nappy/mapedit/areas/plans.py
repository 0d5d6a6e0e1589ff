"""A new hex map, described as its maker sees it: columns run down the page and rows across it."""

import math
from dataclasses import dataclass, field
from typing import Literal

from nappy.areas.area_map import AreaMap
from nappy.areas.hexes import Cell, Count, HexGrid, Numbering
from nappy.areas.tiling import MOST_AREAS, hex_areas
from nappy.errors import NappyError

_PITCH = 60.0
_ACROSS = round(_PITCH * math.sqrt(3) / 2, 2)


@dataclass(frozen=True)
class Axis:
    """The columns, or the rows."""

    count: int = 20
    style: Literal["01", "1", "A"] = "01"
    lowest: int = 1
    """Letters always start at A."""
    descending: bool = False

    def counting(self, first: int, spread: int = 0) -> Count:
        """`first` is the index of the first; an oblique numbering runs `spread` higher than the count."""
        lowest = 0 if self.style == "A" else self.lowest
        highest = lowest + self.count - 1
        digits = max(2, len(str(highest + spread))) if self.style == "01" else 1
        start = highest + first if self.descending else lowest - first
        return Count(start, self.descending, self.style == "A", digits)


@dataclass(frozen=True)
class HexPlan:
    columns: Axis = field(default_factory=Axis)
    rows: Axis = field(default_factory=Axis)
    pointed: bool = False
    row_first: bool = False
    separator: str = ""
    first_set_in: bool = False
    """The first straight line of hexes starts half a hex late, rather than the second."""
    slant: int = 0
    """The numbers along those lines gain half a hex with each line (1), lose it (-1), or zigzag (0)."""

    @property
    def _lines(self) -> tuple[Axis, Axis]:
        """The count of the straight lines of hexes, and the count along each."""
        return (self.rows, self.columns) if self.pointed else (self.columns, self.rows)

    def cell(self, column: int, row: int) -> Cell:
        """Counting from 0 at the top left."""
        line, along = (row, column) if self.pointed else (column, row)
        return line + self.first_set_in, along

    def cells(self) -> list[Cell]:
        if (count := self.columns.count * self.rows.count) > MOST_AREAS:
            raise NappyError(f"that is {count:,} hexes, past the limit of {MOST_AREAS:,}")
        return [self.cell(c, r) for c in range(self.columns.count) for r in range(self.rows.count)]

    def size(self) -> tuple[float, float]:
        lines, along = self._lines
        broad, long = round((lines.count + 1 / 3) * _ACROSS, 2), (along.count + 0.5) * _PITCH
        return (long, broad) if self.pointed else (broad, long)

    def grid(self) -> HexGrid:
        top, inset = self.size()[1], round((2 / 3 - self.first_set_in) * _ACROSS, 2)
        if self.pointed:
            return HexGrid((_PITCH / 2, top - inset), (0, -_ACROSS), (_PITCH, 0), self._numbering())
        return HexGrid((inset, top - _PITCH / 2), (_ACROSS, 0), (0, -_PITCH), self._numbering())

    def _numbering(self) -> Numbering:
        (lines, along), first = self._lines, int(self.first_set_in)
        way = -1 if along.descending else 1
        slant, stagger = way * self.slant, way * (self.slant == 1)
        shifts = [stagger * (line % 2) + slant * (line // 2) for line in range(first, first + lines.count)]
        count = along.counting(0, max(shifts) - min(shifts))
        return Numbering(
            lines.counting(first),
            Count(count.start - min(shifts), count.descending, count.letters, count.digits),
            "column" if self.row_first == self.pointed else "row",
            self.separator,
            stagger,
            slant,
        )

    def corners(self) -> list[str]:
        """Their labels, clockwise from the top left."""
        right, bottom = self.columns.count - 1, self.rows.count - 1
        cells = (self.cell(*at) for at in ((0, 0), (right, 0), (right, bottom), (0, bottom)))
        return [self._numbering().label(cell) for cell in cells]

    def check(self) -> None:
        cells, numbering = self.cells(), self._numbering()
        if len({numbering.label(cell) for cell in cells}) < len(cells):
            raise NappyError("two hexes would have the same label; put a sign between the two parts")

    def area_map(self, name: str = "") -> AreaMap:
        grid = self.grid()
        return AreaMap(*self.size(), tuple(hex_areas(grid, self.cells())), name=name, grid=grid)
