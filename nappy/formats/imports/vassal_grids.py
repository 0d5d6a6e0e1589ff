"""VASSAL's three kinds of grid as areas: hexes, squares and named points."""

import math
import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple
from xml.etree.ElementTree import Element

import shapely
from shapely import Polygon

from nappy.areas.hexes import Cell, Count, HexGrid, Numbering, cells_around
from nappy.areas.tiling import cells_within
from nappy.errors import NappyError
from nappy.formats.imports.common import check_areas, tidy
from nappy.formats.imports.markup import flag_of, number_of, text_of
from nappy.plane import Bounds, Point

_MOST_OFFSET, _MOST_DIGITS = 2000, 6
_LARGEST_SPOT = 40
_LONGEST_FORMAT = 100
_PROPERTY = re.compile(r"\$([^$]*)\$")


class Space(NamedTuple):
    """One place on a grid."""

    label: str
    cell: Cell
    centre: Point
    shape: Polygon


@dataclass(frozen=True)
class Grid:
    spaces: list[Space]
    around: Callable[[Cell], list[Cell]]
    hexes: HexGrid | None = None


class Frame(NamedTuple):
    """The board or zone that a grid is laid on."""

    bounds: Bounds
    """With y running up, and no larger than the board."""
    size: Point
    """What a descending numbering counts down from."""
    board_height: float


def read_grid(grid: Element, frame: Frame) -> Grid:
    return {"HexGrid": _hexes, "SquareGrid": _squares, "RegionGrid": _spots}[grid.tag](grid, frame)


def numbering_of(grid: Element) -> Element | None:
    return next((child for child in grid if child.tag.endswith("Numbering")), None)


def format_of(element: Element) -> str | None:
    """How a zone or a numbering words a location. None if that takes a running game to work out."""
    own = ("name",) if element.tag == "Zone" else ("row", "column")
    pattern = text_of(element, "locationformat")[:_LONGEST_FORMAT]
    if pattern.startswith("{") or not set(_PROPERTY.findall(pattern)) <= {*own, "gridLocation"}:
        return None
    return pattern


def formatted(pattern: str, **values: str) -> str:
    return tidy(_PROPERTY.sub(lambda name: values[name[1]], pattern))


def _hexes(grid: Element, frame: Frame) -> Grid:
    dy = _pitch(grid, "dy", 64)
    dx = _pitch(grid, "dx", dy * math.sqrt(3) / 2)
    x, y, sideways = number_of(grid, "x0", 0), number_of(grid, "y0", 32), flag_of(grid, "sideways")
    if sideways:
        steps = (y, frame.board_height - x), (0.0, -dx), (dy, 0.0)
    else:
        steps = (x, frame.board_height - y), (dx, 0.0), (0.0, -dy)
    cells = cells_within(HexGrid(*steps), frame.bounds)
    if (rules := numbering_of(grid)) is None:
        numbering = _from_one(cells)
        label = numbering.label
    else:
        # VASSAL divides each side by the other's pitch, and on a sideways grid swaps the two directions.
        tops = _top(rules, "h", frame.size[0] / dy), _top(rules, "v", frame.size[1] / dx)
        labels = _Labels(rules, *(tops[::-1] if sideways else tops), stagger=flag_of(rules, "stagger", True))
        numbering, label = labels.numbering(), labels.label
    hexes = HexGrid(*steps, numbering)
    return Grid([Space(label(c), c, hexes.centre(c), hexes.outline(c)) for c in cells], cells_around, hexes)


def _squares(grid: Element, frame: Frame) -> Grid:
    dx, dy = _pitch(grid, "dx", 48), _pitch(grid, "dy", 48)
    x0, y0 = number_of(grid, "x0", 24), frame.board_height - number_of(grid, "y0", 24)
    west, south, east, north = frame.bounds
    columns = range(math.ceil((west - x0) / dx), math.floor((east - x0) / dx) + 1)
    rows = range(math.ceil((y0 - north) / dy), math.floor((y0 - south) / dy) + 1)
    check_areas(len(columns) * len(rows))
    cells = [(column, row) for column in columns for row in rows]
    if (rules := numbering_of(grid)) is None:
        label = _from_one(cells).label
    else:
        tops = _top(rules, "h", frame.size[0] / dx), _top(rules, "v", frame.size[1] / dy)
        label = _Labels(rules, *tops, stagger=False).label

    def square(cell: Cell) -> Space:
        x, y = x0 + cell[0] * dx, y0 - cell[1] * dy
        left, foot, right, top = (round(n, 2) for n in (x - dx / 2, y - dy / 2, x + dx / 2, y + dy / 2))
        return Space(label(cell), cell, (x, y), shapely.box(left, foot, right, top))

    # VASSAL's usual range, which it calls Metric, counts a diagonal as one step.
    steps = [(0, -1), (0, 1), (-1, 0), (1, 0)]
    if text_of(grid, "range") in ("", "Metric"):
        steps += [(-1, -1), (-1, 1), (1, -1), (1, 1)]
    return Grid(list(map(square, cells)), lambda cell: [(cell[0] + x, cell[1] + y) for x, y in steps])


def _spots(grid: Element, frame: Frame) -> Grid:
    """Each point becomes a disc that stops short of the next."""
    regions = grid.findall("Region")
    check_areas(len(regions))
    names = {
        (number_of(spot, "originx", 0), frame.board_height - number_of(spot, "originy", 0)): spot
        for spot in reversed(regions)
    }
    tree, spaces = shapely.STRtree([shapely.Point(at) for at in names]), list[Space]()
    for at, spot in reversed(names.items()):
        _, gaps = tree.query_nearest(point := shapely.Point(at), return_distance=True, exclusive=True)
        disc = point.buffer(max(min([_LARGEST_SPOT, *gaps * 0.45]), 1), quad_segs=4)
        spaces.append(Space(point_name(spot), (len(spaces), 0), at, disc))
    return Grid(spaces, lambda _: [])


def point_name(region: Element) -> str:
    return text_of(region, "name") or "Point"


class _Labels:
    """A module's own labels. Each top is what that direction counts down from, or None if it counts up."""

    def __init__(self, rules: Element, top_column: int | None, top_row: int | None, stagger: bool) -> None:
        self._columns, self._rows = _count(rules, "h", top_column), _count(rules, "v", top_row)
        self._top_column, self._stagger = top_column, stagger
        self._oblique = rules.tag.startswith("Oblique")
        self._row_first = text_of(rules, "first").upper().startswith("V")
        self._separator = rules.get("sep", "")[:8]
        self._format = format_of(rules) or "$gridLocation$"

    def label(self, cell: Cell) -> str:
        column, row = (
            self._columns.written(self._columns.number(cell[0])),
            self._rows.written(self._row(*cell)),
        )
        both = self._separator.join((row, column) if self._row_first else (column, row))
        return formatted(self._format, gridLocation=both, column=column, row=row)

    def numbering(self) -> Numbering:
        """The same in Nappy's terms. It lacks any words round the numbers, and an oblique row's kinks."""
        start, rows = self._row(0, 0), self._rows
        row_first, separator = self._row_first, self._separator
        if joined := re.fullmatch(r"\$(row|column)\$([^$]{0,8})\$(?!\1)(row|column)\$", self._format):
            row_first, separator = joined[1] == "row", joined[2]
        return Numbering(
            self._columns,
            Count(start, rows.descending, rows.letters, rows.digits),
            "row" if row_first else "column",
            separator,
            stagger=max(-1, min(self._row(1, 0) - start, 1)),
            slant=self._row(2, 0) - start,
        )

    def _row(self, column: int, row: int) -> int:
        number = self._rows.number(row)
        if self._stagger and column % 2:
            number += -1 if self._rows.descending else 1
        if self._oblique:
            half = math.trunc((column if self._top_column is None else self._top_column - column) / 2)
            number += half if self._stagger else 1 - half
        return number


def _top(rules: Element, axis: str, fits: float) -> int | None:
    return math.floor(fits + 0.5) if flag_of(rules, f"{axis}descend") else None


def _count(rules: Element, axis: str, top: int | None) -> Count:
    start = int(number_of(rules, f"{axis}off", 1)) + (top or 0)
    digits = max(int(number_of(rules, f"{axis}leading", 1)), 0) + 1
    if abs(start) > _MOST_OFFSET or digits > _MOST_DIGITS:
        raise NappyError(f"a numbering may have {_MOST_DIGITS} digits, and start at up to {_MOST_OFFSET:,}")
    return Count(start, top is not None, text_of(rules, f"{axis}type").upper().startswith("A"), digits)


def _from_one(cells: list[Cell]) -> Numbering:
    def count(indices: list[int]) -> Count:
        least, most = min(indices, default=0), max(indices, default=0)
        return Count(1 - least, digits=max(len(str(most - least + 1)), 2))

    return Numbering(count([column for column, _ in cells]), count([row for _, row in cells]))


def _pitch(grid: Element, key: str, default: float) -> float:
    if (pitch := number_of(grid, key, default)) < 1:
        raise NappyError(f"{grid.tag}: {key}={pitch:g} is less than a pixel")
    return pitch
