"""Small figures that are drawn many times: from a cached image on screen, as vectors on paper."""

import math
from collections.abc import Iterable
from functools import lru_cache
from typing import Protocol

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QImage, QPaintEngine, QPainter, QPainterPath, QPen

from nappy.draw.common.palette import saved
from nappy.plane import Point


class Stamp(Protocol):
    """Equal stamps look alike, so a named tuple or a frozen dataclass makes a good one."""

    def __hash__(self) -> int: ...

    def reach(self) -> Point:
        """How far it extends from its centre, across and down."""

    def paint(self, painter: QPainter) -> None:
        """Paints it about the origin."""


def is_raster(painter: QPainter) -> bool:
    return painter.paintEngine().type() == QPaintEngine.Type.Raster


def paint_stamps(painter: QPainter, stamps: Iterable[tuple[Stamp, float, float]]) -> None:
    if not is_raster(painter):
        for stamp, x, y in stamps:
            with saved(painter):
                painter.translate(x, y)
                stamp.paint(painter)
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
    with QPainter(image) as painter, saved(painter):
        painter.translate(across / ratio, down / ratio)
        stamp.paint(painter)
    return image, across / ratio, down / ratio


def blank_image(width: int, height: int) -> QImage:
    image = QImage(width, height, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(Qt.GlobalColor.transparent)
    return image


def paint_shape(painter: QPainter, path: QPainterPath, fill: str | QColor, outline: QPen) -> None:
    painter.setPen(outline)
    painter.setBrush(QColor(fill))
    painter.drawPath(path)
