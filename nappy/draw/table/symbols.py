"""The stamps of a table scene: pieces with the marks of their state, flags, and the signs of notes."""

from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from PySide6.QtGui import QColor, QImage, QPainter

from nappy.draw.common.lettering import Style, Words, words
from nappy.draw.common.palette import CARD, INK, PURPLE, RED, WHITE, paled, pen, saved, side_colour, tint
from nappy.draw.common.paths import circle, polyline, rounded_box
from nappy.draw.common.stamps import paint_at, paint_shape, stamp_image
from nappy.draw.common.symbols import artwork, paint_hidden, paint_silhouette, paint_status, paint_svg
from nappy.draw.common.view import View
from nappy.plane import Point

TROOPS = ("infantry", "cavalry", "artillery")
_UNIT = 10
"""A piece is drawn with this radius, and then scaled."""
NOTE_SIGNS = {"limit": "Range ends", "broken-bridge": "Broken bridge", "destination": "Destination"}


def marker_radius(view: View) -> float:
    """In pixels: half an inch, but never too small to read nor so large as to hide the map."""
    return min(19.0, max(6.5, round(view.scale + 2) / 2))


@lru_cache(maxsize=128)
def symbol_image(symbol: str, side: int, pixels: int, status: str = "") -> QImage:
    """A piece on a clear square, for lists and buttons."""
    return stamp_image(PieceStamp(symbol, side, pixels * (0.33 if status else 0.37), status), pixels)


class PieceStamp(NamedTuple):
    symbol: str
    side: int
    radius: float
    status: str = ""
    badge: str = ""
    ghost: bool = False
    selected: bool = False
    waiting: bool = False
    hidden: bool = False

    def reach(self) -> Point:
        plain = self.radius * 1.7
        badge = self.radius * 0.5 + 2 * self._badge().reach()[0] if self.badge else 0
        return max(plain, badge), max(plain, self.radius + 8)

    def paint(self, painter: QPainter) -> None:
        with saved(painter, scale=self.radius / _UNIT):
            if self.selected:
                _paint_selection(painter)
            self._paint_body(painter)
            if self.ghost:
                # A veil, because Qt turns half-transparent artwork into a bitmap.
                paint_shape(painter, circle(13), tint(WHITE, 0.5), pen(PURPLE, 1.4, (3.2, 2.2)))
            if self.waiting:
                _paint_clock(painter)
            if self.hidden:
                with saved(painter, -8, 8, 0.9):
                    paint_hidden(painter)
            if self.status:
                painter.translate(8, -8)
                paint_status(painter, self.status)
        if self.badge:
            badge = self._badge()
            paint_at(painter, badge, self.radius * 0.45 + badge.reach()[0], self.radius * 0.85)

    def _badge(self) -> Words:
        return words(self.badge, Style(8 if self.radius < 11 else 10, bold=True, tag=CARD))

    def _paint_body(self, painter: QPainter) -> None:
        """Even sides are solid squares and odd sides pale discs, to tell them apart without colour."""
        colour, pale = side_colour(self.side), self.side % 2
        art = artwork().get(self.symbol)
        if art and self.symbol not in TROOPS:
            if pale:
                paint_shape(painter, circle(11), paled(colour, 0.25), pen(colour, 1.3))
            halo = "" if pale else f'<g stroke="{CARD}" stroke-width="3.4">{art}</g>'
            paint_svg(
                painter, f'{halo}<g stroke="{INK}" stroke-width=".9">{art}</g>', colour, 9.6 if pale else 13
            )
            return
        plate = circle(9.8) if pale else rounded_box(9, 9, 2.6)
        painter.strokePath(plate, pen(RED, 4) if self.status == "out" else pen(CARD, 2.8))
        edge = pen(CARD if self.status == "out" and not pale else colour, 1.1)
        paint_shape(painter, plate, paled(colour, 0.25) if pale else colour, edge)
        paint_silhouette(painter, self.symbol if art else self.symbol[:1], colour if pale else WHITE)


def _paint_selection(painter: QPainter) -> None:
    painter.fillPath(circle(15.5), tint("#ffd84a", 0.85))
    corners = ([(x * 7, y * 13), (x * 13, y * 13), (x * 13, y * 7)] for x in (-1, 1) for y in (-1, 1))
    painter.strokePath(polyline(*corners), pen(QColor(INK), 1.5))


def _paint_clock(painter: QPainter) -> None:
    paint_shape(painter, circle(4.8, -8, -8), WHITE, pen(INK, 1))
    painter.strokePath(polyline([(-8, -10.8), (-8, -8), (-5.8, -7)]), pen(INK, 1.1))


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


@dataclass(frozen=True)
class NoteSign:
    style: str

    def reach(self) -> Point:
        return 13, 13

    def paint(self, painter: QPainter) -> None:
        if self.style == "destination":
            ticks = ([(x * 4, y * 4), (x * 10.5, y * 10.5)] for x, y in ((1, 0), (0, 1), (-1, 0), (0, -1)))
            sign, colour, width = polyline(*ticks), PURPLE, 1.8
            sign.addPath(circle(7))
        elif self.style == "limit":
            sign, colour, width = polyline([(0, -7), (0, 7)]), RED, 2.4
            sign.addPath(circle(1.6))
        else:
            sign, colour, width = polyline([(-5, -5), (5, 5)], [(-5, 5), (5, -5)]), RED, 2.6
        painter.strokePath(sign, pen(CARD, width + 2.4))
        painter.strokePath(sign, pen(colour, width))
