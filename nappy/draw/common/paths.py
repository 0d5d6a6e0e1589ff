"""Turns shapely shapes in inches into Qt paths in pixels."""

import math
import struct
from collections.abc import Iterable, Sequence
from itertools import pairwise

import numpy as np
import shapely
from PySide6.QtCore import QByteArray, QDataStream, QPointF, QRectF
from PySide6.QtGui import QPainterPath, QPolygonF
from shapely.geometry.base import BaseGeometry

from nappy.draw.common.view import View
from nappy.plane import Point

_ELEMENT = np.dtype([("joined", ">i4"), ("x", ">f8"), ("y", ">f8")])
_UNSEEN_PIXELS = 0.25


def in_view(shapes: Sequence[BaseGeometry], view: View, margin: float = 12) -> list[BaseGeometry]:
    """What can be seen of each shape, without detail too fine to see. Those out of view are left out."""
    clipped = shapely.clip_by_rect(np.array(shapes, dtype=object), *view.bounds(margin))
    plain = shapely.simplify(clipped, _UNSEEN_PIXELS / view.scale, preserve_topology=False)
    return list(plain[~shapely.is_empty(plain)])


def paths_of(shapes: Sequence[BaseGeometry], view: View) -> list[QPainterPath]:
    """A path for each shape, be it lines or polygons with holes."""
    outlines = np.array(shapes, dtype=object)
    kinds = shapely.get_type_id(outlines)
    filled = (kinds == shapely.GeometryType.POLYGON) | (kinds == shapely.GeometryType.MULTIPOLYGON)
    outlines[filled] = shapely.boundary(outlines[filled])
    lines, shape_of_line = shapely.get_parts(outlines, return_index=True)
    points, line_of_point = shapely.get_coordinates(lines, return_index=True)
    pixels = in_pixels(points, view)
    joined = np.diff(line_of_point, prepend=-1) == 0
    starts = np.searchsorted(shape_of_line[line_of_point], np.arange(len(shapes) + 1)).tolist()
    return [path_through(pixels[start:end], joined[start:end]) for start, end in pairwise(starts)]


def paths_in_view(shapes: Sequence[BaseGeometry], view: View, margin: float = 12) -> list[QPainterPath]:
    return paths_of(in_view(shapes, view, margin), view)


def path_through(pixels: np.ndarray, joined: np.ndarray) -> QPainterPath:
    """A path through the pixels, lifting the pen before each that is not joined to the last."""
    path = QPainterPath()
    if len(pixels):
        # Reading Qt's own serial form is some fifty times faster than a call for each point.
        elements = np.empty(len(pixels), _ELEMENT)
        elements["joined"], elements["x"], elements["y"] = joined, pixels[:, 0], pixels[:, 1]
        last_start = len(joined) - 1 - int(joined[::-1].argmin())
        data = QByteArray(
            struct.pack(">i", len(pixels)) + elements.tobytes() + struct.pack(">ii", last_start, 0)
        )
        QDataStream(data) >> path
    return path


def polyline(*lines: Iterable[Point], closed: bool = False) -> QPainterPath:
    """A small figure, from the pixels of each of its lines."""
    path = QPainterPath()
    for line in lines:
        path.addPolygon(QPolygonF([QPointF(x, y) for x, y in line]))
        if closed:
            path.closeSubpath()
    return path


def circle(radius: float, x: float = 0, y: float = 0) -> QPainterPath:
    path = QPainterPath()
    path.addEllipse(QPointF(x, y), radius, radius)
    return path


def in_pixels(points: np.ndarray, view: View) -> np.ndarray:
    return np.asarray((points - (view.left, view.top)) * (view.scale, -view.scale))


def segments(ends: np.ndarray, view: View) -> QPainterPath:
    return path_through(in_pixels(ends.reshape(-1, 2), view), np.arange(2 * len(ends)) % 2 == 1)


def star(points: int, outer: float, inner: float) -> QPainterPath:
    corners = ((inner if n % 2 else outer, n * math.pi / points) for n in range(2 * points))
    return polyline([(r * math.sin(turn), -r * math.cos(turn)) for r, turn in corners], closed=True)


def rounded_box(across: float, down: float, radius: float = 0) -> QPainterPath:
    """A rectangle that reaches this far from the origin, with corners of this radius."""
    path = QPainterPath()
    path.addRoundedRect(QRectF(-across, -down, 2 * across, 2 * down), radius, radius)
    return path


def tolerance_for(view: View, pixels: float) -> float:
    """About this many pixels, in map units. It moves in steps, so one simplified shape serves many zooms."""
    return float(2.0 ** math.floor(math.log2(pixels / view.scale)))
