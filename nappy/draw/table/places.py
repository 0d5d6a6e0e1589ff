"""The signs for villages, towns, cities and fortresses, and the flags of those who hold them."""

import math
from dataclasses import dataclass

from PySide6.QtGui import QColor, QPainter

from nappy.draw.common.palette import CARD, INK, paled, pen, side_colour
from nappy.draw.common.paths import circle, polyline
from nappy.draw.common.stamps import paint_shape
from nappy.plane import Point

_BRICK = "#b9533c"
_RADII = {"village": 2.0, "town": 3.1, "city": 4.6, "fortress": 6.2}


@dataclass(frozen=True)
class PlaceSign:
    kind: str
    radius: float

    def reach(self) -> Point:
        return self.radius + 1, self.radius + 1

    def paint(self, painter: QPainter) -> None:
        outline = circle(self.radius)
        if self.kind == "fortress":
            corners = ((self.radius * (0.62 if n % 2 else 1), n * math.pi / 5) for n in range(10))
            outline = polyline(
                [(r * math.sin(turn), -r * math.cos(turn)) for r, turn in corners], closed=True
            )
        paint_shape(painter, outline, _BRICK if self.kind in ("town", "fortress") else CARD, pen(INK, 0.9))
        if self.kind == "city":
            paint_shape(painter, circle(self.radius * 0.58), _BRICK, pen(INK, 0.6))
        elif self.kind == "fortress":
            painter.fillPath(circle(self.radius * 0.24), QColor(CARD))


def place_sign(kind: str, scale: float) -> PlaceSign:
    growth = min(2.0, max(0.8, (scale / 6) ** 0.35))
    return PlaceSign(kind, round(_RADII[kind] * growth * 4) / 4)


@dataclass(frozen=True)
class FlagSign:
    """Its staff stands on the origin. Like their pieces, even sides are solid and odd sides pale."""

    side: int
    height: float

    def reach(self) -> Point:
        return 14, self.height + 1

    def paint(self, painter: QPainter) -> None:
        colour, top = side_colour(self.side), -self.height
        fly = min(13, self.height * 0.56)
        hoist = fly * 0.7
        if self.side % 2:
            cloth, fill = [(0, top), (fly, top + hoist / 2), (0, top + hoist)], paled(colour, 0.4)
        else:
            cloth, fill = [(0, top), (fly, top), (fly, top + hoist), (0, top + hoist)], colour
        paint_shape(painter, polyline(cloth, closed=True), fill, pen(colour, 0.9))
        painter.strokePath(polyline([(0, -1), (0, top)]), pen(INK, 0.9))
