"""What joins a map's tables and what parts them: the aisles, each table's north, and its exits."""

import math
from collections.abc import Iterator
from functools import lru_cache

from PySide6.QtGui import QColor, QPainter

from nappy.draw.common.lettering import MapLabel, Style, words
from nappy.draw.common.palette import CARD, DESK, INK, ORANGE, pen, saved
from nappy.draw.common.paths import circle, paths_in_view, polyline
from nappy.draw.common.stamps import paint_shape
from nappy.draw.common.view import View
from nappy.plane import Point
from nappy.table.exits import TableExit, exits_of
from nappy.table.tabletop import Section, Tabletop

EXIT_REACH = 11
"""The pixels that an exit's sign covers about its spot."""
_EXIT_INK = "#7d3a00"
_ARROW = [(8.5, 0), (1, -7), (1, -3.2), (-6, -3.2), (-6, 3.2), (1, 3.2), (1, 7)]
_NEEDLE = [(0, -1), (0.55, 0.75), (0, 0.35), (-0.55, 0.75)]
_ROOM_FOR_NORTH, _ROOM_FOR_NAMES = 70, 165
"""A table's pixels across, the shorter way."""
_ROADS_NAMED = 8
"""From this many pixels to the inch."""


def paint_aisles(painter: QPainter, tabletop: Tabletop, view: View) -> None:
    """Over the terrain and under the roads, since a road across an aisle carries."""
    if tabletop.floor.has_aisles:
        for path in paths_in_view([tabletop.outline.difference(tabletop.floor.shape)], view):
            painter.fillPath(path, QColor(DESK))


def paint_joins(painter: QPainter, tabletop: Tabletop, view: View) -> None:
    for section, x, y, radius in _compasses(tabletop, view):
        with saved(painter, x, y):
            paint_shape(painter, circle(radius + 1.5), CARD, pen(INK, 0.7))
            painter.rotate(section.north)
            needle = polyline([(across * radius, down * radius) for across, down in _NEEDLE], closed=True)
            painter.fillPath(needle, QColor(INK))
    size = min(1.25, max(0.7, view.scale / 8))
    for way in _exits_in_view(tabletop, view):
        with saved(painter, *view.pixel(way.at), size):
            painter.rotate(-math.degrees(math.atan2(way.outwards[1], way.outwards[0])))
            paint_shape(painter, polyline(_ARROW, closed=True), ORANGE, pen(CARD, 1.2))


def join_labels(tabletop: Tabletop, view: View) -> Iterator[Iterator[MapLabel]]:
    """The spots for each label. An exit's lie on its own table, so that it is not taken for a neighbour's."""
    for section, x, y, radius in _compasses(tabletop, view):
        letter = words("N", Style(round(radius * 1.1), INK, serif=True, bold=True, halo=CARD))
        turn, far = math.radians(section.north), radius * 1.7 + 2
        yield iter([MapLabel(letter, x + far * math.sin(turn), y - far * math.cos(turn))])
        # A blank label keeps other names off the needle.
        yield iter([MapLabel(words("", Style(round(radius))), x, y)])
    for way in _exits_in_view(tabletop, view):
        own = tabletop.section_by(way.at)
        table = view.rect_of(own.bounds if own else tabletop.bounds)
        if min(table.width(), table.height()) >= _ROOM_FOR_NAMES:
            yield _exit_labels(way, view, (table.left(), table.top(), table.right(), table.bottom()))


def _exit_labels(way: TableExit, view: View, table: tuple[float, ...]) -> Iterator[MapLabel]:
    near = view.scale >= _ROADS_NAMED
    style = Style(11 if near else 9, _EXIT_INK, bold=True, tag=CARD, snug=not near)
    texts = [f"{way.link.name} to {way.leads_to}"] if near and way.link.name else []
    (x, y), (left, top, right, bottom) = view.pixel(way.at), table
    east, north = way.outwards
    for text in (*texts, f"to {way.leads_to}"):
        for rank in range(3):
            name = words(text, style)
            across, down = name.reach()
            # Beside the road if possible, since pieces stand on it.
            ahead, abreast = (across, down) if east else (down, across)
            inwards = ahead + 4 + rank * (2 * down + 1) * (not east)
            for aside in (-1, 1, 0):
                along = aside * (abreast + EXIT_REACH + rank * (2 * down + 1) * bool(east))
                deep = inwards + EXIT_REACH * (not aside)
                spot = x - east * deep + along * (not east), y + north * deep + along * (not north)
                yield MapLabel(
                    name,
                    min(max(spot[0], left + across + 2), right - across - 2),
                    min(max(spot[1], top + down + 2), bottom - down - 2),
                )


def _exits_in_view(tabletop: Tabletop, view: View) -> list[TableExit]:
    west, south, east, north = view.bounds(EXIT_REACH)
    return [way for way in exits_of(tabletop) if west <= way.at[0] <= east and south <= way.at[1] <= north]


def _compasses(tabletop: Tabletop, view: View) -> Iterator[tuple[Section, float, float, float]]:
    """Each table's, with its pixel and its radius. Tables that are parts of one sheet of map need none."""
    if not tabletop.links and not any(section.north for section in tabletop.sections):
        return
    radius = min(13, max(7, 4 + view.scale * 0.7))
    for section in tabletop.sections:
        rect = view.rect_of(section.bounds)
        if min(rect.width(), rect.height()) >= _ROOM_FOR_NORTH and rect.intersects(view.rect()):
            corner, inset = view.to_screen(_quietest_corner(tabletop, section)), radius * 2.3 + 7
            x = corner.x() + math.copysign(inset, rect.center().x() - corner.x())
            yield section, x, corner.y() + math.copysign(inset, rect.center().y() - corner.y()), radius


@lru_cache(maxsize=512)
def _quietest_corner(tabletop: Tabletop, section: Section) -> Point:
    """Of the three that do not hold the table's name, the first that is clear of exits and places."""
    west, south, east, north = section.bounds
    spots = [way.at for way in exits_of(tabletop)] + [place.at for place in tabletop.places]
    things = list(filter(section.holds, spots))

    def room(corner: Point) -> float:
        return min([18.0, *(math.dist(corner, at) for at in things)])

    return max(((east, north), (west, north), (east, south)), key=room)
