"""The one-foot grid, to find a spot on the real table by. Each named table has its own."""

import math
from collections.abc import Iterator

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainterPath

from nappy.draw.common.lettering import Label, Style, words
from nappy.draw.common.palette import BLUE, CARD
from nappy.draw.common.paths import polyline
from nappy.draw.common.view import View
from nappy.draw.table.sections import tables_of
from nappy.plane import Point
from nappy.table.tabletop import Section, Tabletop

FOOT = 12
_SMALLEST_NAMED = 30
"""Pixels to a square."""


def grid_lines(tabletop: Tabletop, view: View) -> QPainterPath:
    lines = []
    for table, shown, columns, rows in _tables_in_view(tabletop, view):
        left, bottom = view.pixel(table.bounds[:2])
        xs = (left + column * FOOT * view.scale for column in columns if column)
        ys = (bottom - row * FOOT * view.scale for row in rows if row)
        lines += [[(x, shown.top()), (x, shown.bottom())] for x in xs if x >= shown.left()]
        lines += [[(shown.left(), y), (shown.right(), y)] for y in ys if y <= shown.bottom()]
    return polyline(*lines)


def square_labels(tabletop: Tabletop, view: View) -> Iterator[Label]:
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
                yield Label(name, square.left() + across + 3, square.top() + down + 3)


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
