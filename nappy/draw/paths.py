"""Turns shapely shapes in inches into Qt paths in pixels."""

import struct
from collections.abc import Iterable, Sequence

import numpy as np
import shapely
from PySide6.QtCore import QByteArray, QDataStream, QPointF
from PySide6.QtGui import QPainterPath, QPolygonF
from shapely.geometry.base import BaseGeometry

from nappy.draw.view import View
from nappy.table.tabletop import Point

_ELEMENT = np.dtype([("joined", ">i4"), ("x", ">f8"), ("y", ">f8")])
_UNSEEN_PIXELS = 0.25


def in_view(shapes: Sequence[BaseGeometry], view: View, margin: float = 12) -> list[BaseGeometry]:
    """What can be seen of each shape, without detail too fine to see. Those out of view are left out."""
    clipped = shapely.clip_by_rect(np.array(shapes, dtype=object), *view.bounds(margin))
    plain = shapely.simplify(clipped, _UNSEEN_PIXELS / view.scale, preserve_topology=False)
    return list(plain[~shapely.is_empty(plain)])


def path_of(shape: BaseGeometry, view: View) -> QPainterPath:
    """The path of lines or polygons, holes and all."""
    parts = shapely.get_parts(shape)
    rings = shapely.get_rings(parts)
    points, owners = shapely.get_coordinates(rings if len(rings) else parts, return_index=True)
    pixels = (points - (view.left, view.top)) * (view.scale, -view.scale)
    return strokes(pixels, np.diff(owners, prepend=-1) == 0)


def strokes(pixels: np.ndarray, joined: np.ndarray) -> QPainterPath:
    """A path through the pixels, lifting the pen before each that is not joined to the last."""
    path = QPainterPath()
    if len(pixels):
        # Reading Qt's own serial form is some fifty times faster than a call for each point.
        elements = np.empty(len(pixels), _ELEMENT)
        elements["joined"], elements["x"], elements["y"] = joined, pixels[:, 0], pixels[:, 1]
        last_start = int(np.flatnonzero(~joined)[-1])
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
