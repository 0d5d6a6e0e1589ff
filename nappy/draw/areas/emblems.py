"""The small figures of an area map: ports, cities, capitals, and the emblems of signs."""

from typing import NamedTuple

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter, QPainterPath

from nappy.draw.common.lettering import Style, write
from nappy.draw.common.palette import AMBER, CARD, GREEN, INK, RED, WATER_INK, WHITE, pen
from nappy.draw.common.paths import circle, polyline, star
from nappy.draw.common.stamps import paint_shape
from nappy.draw.common.symbols import PlaceSign, paint_silhouette, paint_status
from nappy.plane import Point

MEANINGS = {
    "battle": "Battle",
    "cut": "Supply line cut",
    "source": "Source of supply",
    "blockade": "Blockade",
    "convoy": "Convoy",
    "fort": "Fort",
    "ruin": "Destroyed",
    "capital": "Capital",
    "port": "Port",
    "city": "City",
}


def town_radius(breadth: float) -> float:
    """In pixels, where a middling area is this many across."""
    return round(min(11, max(4, 3 + breadth / 24)))


class Emblem(NamedTuple):
    kind: str
    radius: float

    def reach(self) -> Point:
        return self.radius * 1.2, self.radius * 1.2

    def paint(self, painter: QPainter) -> None:
        painter.scale(self.radius / 10, self.radius / 10)
        match self.kind:
            case "capital":
                paint_shape(painter, star(5, 11, 4.6), AMBER, pen(INK, 1.3))
            case "city":
                PlaceSign("city", 8.5).paint(painter)
            case "port":
                paint_shape(painter, circle(9.5), CARD, pen(WATER_INK, 1.2))
                painter.strokePath(_anchor(), pen("#1d4863", 1.7))
            case "blockade":
                paint_shape(painter, circle(9.3), CARD, pen(RED, 2.2))
                painter.strokePath(_anchor(), pen(INK, 1.4))
                painter.strokePath(polyline([(-6.3, 6.3), (6.3, -6.3)]), pen(RED, 2.2))
            case "battle":
                paint_shape(painter, star(10, 11.8, 8.6), RED, pen(CARD, 0.9))
                blades = ([(-x * 4.6, 4.6), (x * 4.8, -4.8)] for x in (-1, 1))
                guards = ([(x * 1.2, 4.4), (x * 4.4, 1.2)] for x in (-1, 1))
                painter.strokePath(polyline(*blades, *guards), pen(WHITE, 1.5))
            case "cut":
                painter.scale(1.6, 1.6)
                paint_status(painter, "out")
            case "source":
                diamond = polyline([(0, -11), (11, 0), (0, 11), (-11, 0)], closed=True)
                paint_shape(painter, diamond, GREEN, pen(CARD, 1))
                write(painter, "S", Style(12, WHITE, bold=True), 0, 0, 0.5)
            case "ruin":
                paint_shape(painter, circle(10), INK, pen(CARD, 1))
                wall = [(-6, 5), (-6, -5), (-3.5, -3), (-2.5, 1), (0, -1), (2, 2), (4, -3), (6, -1), (6, 5)]
                painter.fillPath(polyline(wall, closed=True), QColor(AMBER))
            case _:
                colour = WATER_INK if self.kind == "convoy" else INK
                paint_shape(painter, circle(10), CARD, pen(colour, 1.2))
                painter.scale(0.85, 0.85)
                paint_silhouette(painter, "transport" if self.kind == "convoy" else self.kind, colour)


class IncomeStamp(NamedTuple):
    figure: str
    radius: float

    def reach(self) -> Point:
        return self.radius + 1, self.radius + 1

    def paint(self, painter: QPainter) -> None:
        paint_shape(painter, circle(self.radius), "#fbf0c8", pen("#8a7440", 0.7))
        pixels = round(self.radius * min(1.5, 2.6 / len(self.figure)))
        write(painter, self.figure, Style(pixels, bold=True), 0, 0, 0.5)


def _anchor() -> QPainterPath:
    anchor = polyline([(0, -6), (0, 6)], [(-3, -3), (3, -3)])
    flukes = QRectF(-5.2, -3.5, 10.4, 9.5)
    anchor.arcMoveTo(flukes, 185)
    anchor.arcTo(flukes, 185, 170)
    return anchor
