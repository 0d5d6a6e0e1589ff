"""Which part of the table is shown, and how large."""

from dataclasses import dataclass, replace
from typing import Self

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QTransform

from nappy.plane import Bounds, Point

SCALE_BREADTH = 24
"""The pixels that the scales cover, along the left and the bottom of a view."""


@dataclass(frozen=True)
class View:
    scale: float
    """Pixels to the inch."""
    left: float
    top: float
    """With `left`, the table coordinates at the view's top-left pixel."""
    width: float
    height: float
    """With `width`, the view's size in logical pixels."""

    @classmethod
    def fitting(cls, bounds: Bounds, width: float, height: float, margin: float = 0) -> Self:
        """The closest view that shows all of `bounds`, with `margin` pixels around. A point gets an inch."""
        west, south, east, north = bounds
        scale = min(
            max(width - 2 * margin, 1) / (east - west or 1),
            max(height - 2 * margin, 1) / (north - south or 1),
        )
        left, top = (west + east - width / scale) / 2, (south + north + height / scale) / 2
        return cls(scale, left, top, width, height)

    def pixel(self, at: Point) -> Point:
        return (at[0] - self.left) * self.scale, (self.top - at[1]) * self.scale

    def to_screen(self, at: Point) -> QPointF:
        return QPointF(*self.pixel(at))

    def to_table(self, pixel: QPointF) -> Point:
        return self.left + pixel.x() / self.scale, self.top - pixel.y() / self.scale

    def transform(self) -> QTransform:
        """From inches to pixels."""
        return QTransform(self.scale, 0, 0, -self.scale, -self.left * self.scale, self.top * self.scale)

    def rect(self) -> QRectF:
        return QRectF(0, 0, self.width, self.height)

    def rect_of(self, bounds: Bounds) -> QRectF:
        west, south, east, north = bounds
        return QRectF(self.to_screen((west, north)), self.to_screen((east, south)))

    def bounds(self, margin: float = 0) -> Bounds:
        """What is in view, or within `margin` pixels of it."""
        west, north = self.to_table(QPointF(-margin, -margin))
        east, south = self.to_table(QPointF(self.width + margin, self.height + margin))
        return west, south, east, north

    def zoomed(self, factor: float, about: QPointF) -> Self:
        x, y = self.to_table(about)
        scale = self.scale * factor
        return replace(self, scale=scale, left=x - about.x() / scale, top=y + about.y() / scale)

    def panned(self, dx: float, dy: float) -> Self:
        """The map moves by these pixels."""
        return replace(self, left=self.left - dx / self.scale, top=self.top + dy / self.scale)

    def resized(self, width: float, height: float) -> Self:
        """Keeps the centre."""
        moved = self.panned((width - self.width) / 2, (height - self.height) / 2)
        return replace(moved, width=width, height=height)
