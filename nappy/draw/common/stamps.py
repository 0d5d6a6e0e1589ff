"""Painting from cached images: stamps, which are small figures drawn many times, and whole layers.

On paper a stamp is drawn as vectors.
"""

import math
from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import Protocol

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QImage, QPaintEngine, QPainter, QPainterPath, QPen

from nappy.draw.common.palette import saved
from nappy.draw.common.view import View
from nappy.plane import Point


class Stamp(Protocol):
    """Equal stamps look alike, so a named tuple or a frozen dataclass makes a good one."""

    def __hash__(self) -> int: ...

    def reach(self) -> Point:
        """How far it extends from its centre, across and down."""

    def paint(self, painter: QPainter) -> None:
        """Paints it about the origin. `paint_at` restores the painter afterwards."""


def is_raster(painter: QPainter) -> bool:
    return painter.paintEngine().type() == QPaintEngine.Type.Raster


def paint_at(painter: QPainter, stamp: Stamp, x: float = 0, y: float = 0, scale: float = 1) -> None:
    """As vectors, whatever the device."""
    with saved(painter, x, y, scale):
        stamp.paint(painter)


def paint_stamps(painter: QPainter, stamps: Iterable[tuple[Stamp, float, float]]) -> None:
    if not is_raster(painter):
        for stamp, x, y in stamps:
            paint_at(painter, stamp, x, y)
        return
    ratio = painter.deviceTransform().m11()
    for stamp, x, y in stamps:
        image, across, down = _sprite(stamp, ratio)
        painter.drawImage(QPointF(x - across, y - down), image)


@lru_cache(maxsize=2048, typed=True)
def _sprite(stamp: Stamp, ratio: float) -> tuple[QImage, float, float]:
    across, down = (math.ceil((reach + 1) * ratio) for reach in stamp.reach())
    image = blank_image(2 * across, 2 * down)
    image.setDevicePixelRatio(ratio)
    with QPainter(image) as painter:
        paint_at(painter, stamp, across / ratio, down / ratio)
    return image, across / ratio, down / ratio


def stamp_image(stamp: Stamp, pixels: int) -> QImage:
    """In the middle of a clear square, for a list or a button."""
    image = blank_image(pixels, pixels)
    with QPainter(image) as painter:
        paint_at(painter, stamp, pixels / 2, pixels / 2)
    return image


def blank_image(width: int, height: int) -> QImage:
    image = QImage(width, height, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(Qt.GlobalColor.transparent)
    return image


def paint_shape(painter: QPainter, path: QPainterPath, fill: str | QColor, outline: QPen) -> None:
    painter.setPen(outline)
    painter.setBrush(QColor(fill))
    painter.drawPath(path)


class CachedLayer:
    """A transparent image over the view, redrawn only when the view or the key `shows` changes."""

    def __init__(self) -> None:
        self._shows: object = None
        self._image = QImage()

    def paint(self, painter: QPainter, view: View, shows: object, draw: Callable[[QPainter], None]) -> None:
        ratio = painter.deviceTransform().m11()
        if (view, ratio, shows) != self._shows:
            self._shows = view, ratio, shows
            self._image = blank_image(math.ceil(view.width * ratio), math.ceil(view.height * ratio))
            self._image.setDevicePixelRatio(ratio)
            with QPainter(self._image) as own, saved(own):
                draw(own)
        painter.drawImage(0, 0, self._image)
