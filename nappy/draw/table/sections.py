"""The named tables of a big map, and the one-foot grid that counts from each one's south-west corner."""

import math
from collections.abc import Iterator, Sequence

import shapely
from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QPainterPath

from nappy.draw.common.lettering import MapLabel, Style, words
from nappy.draw.common.palette import BLUE, CARD, INK, pen, tint
from nappy.draw.common.paths import polyline
from nappy.draw.common.view import SCALE_BREADTH, View
from nappy.draw.table.joins import join_labels
from nappy.plane import Point
from nappy.table.tabletop import Section, Tabletop

Span = tuple[float, float]
"""A stretch of one axis, in inches."""

_NAME = Style(12, CARD, bold=True, tag=INK)
_AISLE = 6
"""Inches: a narrower strip between tables needs no scale."""
_SLIVER = 12
"""A table that shows no more than these pixels does not count as in view."""
FOOT = 12
_SMALLEST_NAMED = 30
"""Pixels to a square."""


def tables_of(tabletop: Tabletop) -> tuple[Section, ...]:
    """A map that is not divided is one table with no name."""
    return tabletop.sections or (Section("", (0, 0, tabletop.width, tabletop.height)),)


def paint_sections(painter: QPainter, sections: Sequence[Section], view: View) -> None:
    outlines = QPainterPath()
    for section in sections:
        outlines.addRect(view.rect_of(section.bounds).intersected(view.rect().adjusted(-8, -8, 8, 8)))
    painter.strokePath(outlines, pen(tint(CARD, 0.7), 4.5))
    painter.strokePath(outlines, pen(INK, 1.8))


def section_names(tabletop: Tabletop, view: View) -> Iterator[Iterator[MapLabel]]:
    """For each table, the spots for its name: in the corner that it is measured from, or near it.

    After those come the spots for its north and for the names of its exits.
    """
    for section in tabletop.sections:
        shown = view.rect_of(section.bounds).intersected(view.rect())
        name = words(section.name, _NAME)
        across, down = name.reach()
        if min(shown.width(), shown.height()) > _SLIVER:
            steps = sorted(((right, up) for right in range(12) for up in range(12)), key=sum)
            x, y = shown.left() + across + 5, shown.bottom() - down - 5
            yield iter([MapLabel(name, x + 12 * right, y - 12 * up) for right, up in steps])
    yield from join_labels(tabletop, view)


def own_spans(tabletop: Tabletop, view: View) -> tuple[list[Span], list[Span]] | None:
    """The stretches of the scales, across and up, that each count from a table's own corner.

    None if one stretch would have to count from two corners, as where the tables in view are staggered,
    or if some of the ground in view is on no named table.
    """
    seen = view.rect().adjusted(SCALE_BREADTH + _SLIVER, _SLIVER, -_SLIVER, -SCALE_BREADTH - _SLIVER)
    tables = [
        section.bounds for section in tabletop.sections if view.rect_of(section.bounds).intersects(seen)
    ]
    rest = (
        shapely.box(*view.bounds())
        .intersection(tabletop.floor.shape)
        .difference(shapely.union_all([shapely.box(*t) for t in tables]))
    )
    if not rest.buffer(-_AISLE / 2).is_empty:
        return None
    across = _apart([(west, east) for west, _, east, _ in tables])
    up = _apart([(south, north) for _, south, _, north in tables])
    return (across, up) if across and up else None


def _apart(spans: list[Span]) -> list[Span]:
    """Those that start together become one. Empty if any others overlap."""
    merged: list[Span] = []
    for start, end in sorted(spans):
        if merged and start - merged[-1][0] < 0.01:
            merged[-1] = merged[-1][0], max(end, merged[-1][1])
        elif merged and start < merged[-1][1] - 0.01:
            return []
        else:
            merged.append((start, end))
    return merged


def grid_lines(tabletop: Tabletop, view: View) -> QPainterPath:
    lines = []
    for table, shown, columns, rows in _tables_in_view(tabletop, view):
        left, bottom = view.pixel(table.bounds[:2])
        xs = (left + column * FOOT * view.scale for column in columns if column)
        ys = (bottom - row * FOOT * view.scale for row in rows if row)
        lines += [[(x, shown.top()), (x, shown.bottom())] for x in xs if x >= shown.left()]
        lines += [[(shown.left(), y), (shown.right(), y)] for y in ys if y <= shown.bottom()]
    return polyline(*lines)


def square_labels(tabletop: Tabletop, view: View) -> Iterator[MapLabel]:
    """In the top left corner of each square that has room for its name."""
    side = FOOT * view.scale
    if side < _SMALLEST_NAMED:
        return
    style = Style(round(min(16, 7 + side / 28)), BLUE, bold=True, halo=CARD)
    for table, shown, columns, rows in _tables_in_view(tabletop, view):
        left, bottom = view.pixel(table.bounds[:2])
        for column, row in ((column, row) for column in columns for row in rows):
            square = QRectF(left + column * side, bottom - (row + 1) * side, side, side).intersected(shown)
            name = words(_name(column, row), style)
            across, down = name.reach()
            if square.width() > 2 * across + 4 and square.height() > 2 * down + 4:
                yield MapLabel(name, square.left() + across + 3, square.top() + down + 3)


def square_of(at: Point, table: Section) -> str:
    """Letters run east and numbers north, from A1 in the south-west corner."""
    west, south, east, north = table.bounds
    column, row = (
        min(int(along // FOOT), feet(whole) - 1)
        for along, whole in ((at[0] - west, east - west), (at[1] - south, north - south))
    )
    return _name(column, row)


def feet(inches: float) -> int:
    """The squares that a length takes, the last of which may be cut short."""
    return max(1, math.ceil(inches / FOOT - 1e-6))


def _name(column: int, row: int) -> str:
    letters = ""
    while column >= 0:
        letters, column = chr(ord("A") + column % 26) + letters, column // 26 - 1
    return f"{letters}{row + 1}"


def _tables_in_view(tabletop: Tabletop, view: View) -> Iterator[tuple[Section, QRectF, range, range]]:
    """Each with the part of the view that it covers, and its columns and rows there."""
    left, bottom, right, top = view.bounds()
    for table in tables_of(tabletop):
        west, south, east, north = table.bounds
        shown = view.rect_of(table.bounds).intersected(view.rect())
        if not shown.isEmpty():
            columns = range(int(max(left - west, 0) // FOOT), feet(min(east, right) - west))
            rows = range(int(max(bottom - south, 0) // FOOT), feet(min(north, top) - south))
            yield table, shown, columns, rows
