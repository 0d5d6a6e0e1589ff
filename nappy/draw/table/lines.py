"""Chains, routes, rulers and the other lines of a scene."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from PySide6.QtGui import QColor, QPainter, QPainterPath
from shapely import LineString

from nappy.draw.common.palette import BLUE, CARD, INK, ORANGE, PURPLE, RED, pen, tint
from nappy.draw.common.paths import circle, paths_in_view, polyline
from nappy.draw.common.stamps import paint_shape
from nappy.draw.common.view import View
from nappy.engine.scene import Line
from nappy.plane import Point


@dataclass(frozen=True)
class Look:
    meaning: str
    colour: str
    width: float
    dashes: tuple[float, ...] = ()
    casing: str = ""
    opacity: float = 1


# In the order they are painted.
LINE_LOOKS = {
    "edge": Look("Supply edge", BLUE, 8, opacity=0.45),
    "chain": Look("Depot chain", BLUE, 2.4),
    "plan": Look("Planned chain", PURPLE, 2.4, (2.5, 2.5)),
    "gap": Look("Gap in the chain", RED, 2.4, (7, 4)),
    "march": Look("March", INK, 1.6, (9, 3, 2, 3)),
    "pontoon": Look("Pontoon bridge", "#e0b877", 4.5, (2.5, 1.2), casing=INK),
    "route": Look("Route", "#0a78f0", 3.2, casing=CARD),
    "short": Look("Beyond range", RED, 3, (4, 3), casing=CARD),
    "tape": Look("Straight tape", INK, 1, (4, 3)),
    "ruler": Look("Ruler", ORANGE, 2, casing=CARD),
}


def paint_lines(painter: QPainter, lines: Sequence[Line], view: View) -> None:
    for style, look in LINE_LOOKS.items():
        courses = [line.points for line in lines if line.style == style and len(line.points) > 1]
        for course in courses:
            paint_line(painter, _path(course, view), look)
        if style == "ruler":
            for end in (course[index] for course in courses for index in (0, -1)):
                paint_shape(painter, circle(3, *view.pixel(end)), CARD, pen(look.colour, 1.6))
        elif style == "march":
            for course in courses:
                painter.fillPath(arrowhead([view.pixel(at) for at in course]), QColor(look.colour))


@lru_cache(maxsize=1024)
def _path(course: tuple[Point, ...], view: View) -> QPainterPath:
    xs, ys = zip(*course, strict=True)
    west, south, east, north = view.bounds()
    if west <= min(xs) and max(xs) <= east and south <= min(ys) and max(ys) <= north:
        return polyline(map(view.pixel, course))
    return next(iter(paths_in_view([LineString(course)], view)), QPainterPath())


def paint_line(painter: QPainter, path: QPainterPath, look: Look) -> None:
    if look.casing:
        painter.strokePath(path, pen(look.casing, look.width + 2))
    painter.strokePath(path, pen(tint(look.colour, look.opacity), look.width, look.dashes))


def arrowhead(pixels: list[Point], size: float = 1) -> QPainterPath:
    tip = complex(*pixels[-1])
    tail = next((at for at in reversed(pixels) if math.dist(at, pixels[-1]) > 8), None)
    if tail is None:
        return QPainterPath()
    heading = (tip - complex(*tail)) / math.dist(tail, pixels[-1])
    corners = (tip + heading * size * corner for corner in (1, -9 + 4.5j, -6.5, -9 - 4.5j))
    return polyline([(corner.real, corner.imag) for corner in corners], closed=True)
