"""Lines and shaded zones over a map. Each style has a pattern as well as a colour."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import shapely
from PySide6.QtCore import Qt
from PySide6.QtGui import QBrush, QColor, QPainter, QPainterPath
from shapely import MultiLineString
from shapely.geometry.base import BaseGeometry

from nappy.draw.common.palette import bevelled, pen, tint
from nappy.draw.common.paths import paths_of, polyline
from nappy.draw.common.stamps import is_raster
from nappy.draw.common.view import View
from nappy.plane import Point

_HATCH_PIXELS = 8


@dataclass(frozen=True)
class LineLook:
    meaning: str
    colour: str
    width: float
    dashes: tuple[float, ...] = ()
    casing: str = ""
    opacity: float = 1


@dataclass(frozen=True)
class ZoneLook:
    meaning: str
    colour: str
    wash: str
    opacity: float
    edge: float
    dashes: tuple[float, ...] = ()
    hatch: int = 0
    """The slope of its hatching, 1 or -1, if it has any."""
    rim: float = 0
    """The width of a band of deeper wash along its edge."""


def paint_line(painter: QPainter, path: QPainterPath, look: LineLook) -> None:
    if look.casing:
        painter.strokePath(path, pen(look.casing, look.width + 2))
    painter.strokePath(path, pen(tint(look.colour, look.opacity), look.width, look.dashes))


def arrowhead(pixels: Sequence[Point], size: float = 1) -> QPainterPath:
    tip = complex(*pixels[-1])
    tail = next((at for at in reversed(pixels) if math.dist(at, pixels[-1]) > 8), None)
    if tail is None:
        return QPainterPath()
    heading = (tip - complex(*tail)) / math.dist(tail, pixels[-1])
    corners = (tip + heading * size * corner for corner in (1, -9 + 4.5j, -6.5, -9 - 4.5j))
    return polyline([(corner.real, corner.imag) for corner in corners], closed=True)


def paint_zone(
    painter: QPainter, shape: BaseGeometry, edge: BaseGeometry, view: View, look: ZoneLook
) -> None:
    parts = [shape] if edge is shape else [shape, edge]
    paths = paths_of(list(shapely.clip_by_rect(parts, *view.bounds(8))), view)
    path, outline = paths[0], paths[-1]
    painter.fillPath(path, tint(look.wash, look.opacity))
    if look.rim:
        painter.strokePath(outline, bevelled(pen(tint(look.wash, 0.45), look.rim)))
    if look.hatch:
        paint_hatching(painter, shape, path, view, tint(look.colour, 0.4), look.hatch)
    # In grey the wash all but vanishes, so on paper the edge is heavier.
    width = look.edge + (0 if is_raster(painter) else 0.5)
    painter.strokePath(outline, bevelled(pen(tint(look.colour, 0.75), width, look.dashes)))


def paint_hatching(
    painter: QPainter, shape: BaseGeometry, path: QPainterPath, view: View, ink: QColor, slope: int
) -> None:
    """`path` is the shape in pixels."""
    if is_raster(painter):
        pattern = Qt.BrushStyle.BDiagPattern if slope > 0 else Qt.BrushStyle.FDiagPattern
        painter.setBrushOrigin(view.to_screen((0, 0)))
        painter.fillPath(path, QBrush(ink, pattern))
    else:
        # On paper a patterned brush turns into a bitmap, and in SVG Qt never lifts a clip.
        [hatching] = paths_of([shapely.intersection(_hatching(view, slope), shape)], view)
        painter.strokePath(hatching, pen(ink, 0.7))


def _hatching(view: View, slope: int) -> MultiLineString:
    west, south, east, north = view.bounds()
    rise = north - south
    starts = np.arange(west - rise, east + rise, _HATCH_PIXELS / view.scale)
    return MultiLineString([[(x, south), (x + slope * rise, north)] for x in starts])
