"""The named tables of a big map: their outlines, their names, and the corners that lengths count from."""

from collections.abc import Iterator, Sequence

import shapely
from PySide6.QtGui import QPainter, QPainterPath

from nappy.draw.common.lettering import Label, Style, words
from nappy.draw.common.palette import CARD, INK, pen, tint
from nappy.draw.common.view import SCALE_BREADTH, View
from nappy.table.tabletop import Section, Tabletop

Span = tuple[float, float]
"""A stretch of one axis, in inches."""

_NAME = Style(12, CARD, bold=True, tag=INK)
_AISLE = 6
"""Inches: a narrower strip between tables needs no scale."""
_SLIVER = 12
"""A table that shows no more than these pixels does not count as in view."""


def tables_of(tabletop: Tabletop) -> tuple[Section, ...]:
    """A map that is not divided is one table with no name."""
    return tabletop.sections or (Section("", (0, 0, tabletop.width, tabletop.height)),)


def paint_sections(painter: QPainter, sections: Sequence[Section], view: View) -> None:
    outlines = QPainterPath()
    for section in sections:
        outlines.addRect(view.rect_of(section.bounds).intersected(view.rect().adjusted(-8, -8, 8, 8)))
    painter.strokePath(outlines, pen(tint(CARD, 0.7), 4.5))
    painter.strokePath(outlines, pen(INK, 1.8))


def section_names(tabletop: Tabletop, view: View) -> Iterator[Iterator[Label]]:
    """For each table, the spots for its name: in the corner that it is measured from, or near it."""
    for section in tabletop.sections:
        shown = view.rect_of(section.bounds).intersected(view.rect())
        name = words(section.name, _NAME)
        across, down = name.reach()
        if min(shown.width(), shown.height()) > _SLIVER:
            steps = sorted(((right, up) for right in range(12) for up in range(12)), key=sum)
            x, y = shown.left() + across + 5, shown.bottom() - down - 5
            yield iter([Label(name, x + 12 * right, y - 12 * up) for right, up in steps])


def own_spans(tabletop: Tabletop, view: View) -> tuple[list[Span], list[Span]] | None:
    """The stretches of the scales, across and up, that each count from a table's own corner.

    None if one stretch would have to count from two corners, as where the tables in view are staggered,
    or if some of the map in view is on no named table.
    """
    seen = view.rect().adjusted(SCALE_BREADTH + _SLIVER, _SLIVER, -_SLIVER, -SCALE_BREADTH - _SLIVER)
    tables = [
        section.bounds for section in tabletop.sections if view.rect_of(section.bounds).intersects(seen)
    ]
    rest = (
        shapely.box(*view.bounds())
        .intersection(tabletop.outline)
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
