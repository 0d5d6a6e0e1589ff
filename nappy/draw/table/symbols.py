"""Pieces, drawn as what they are, with the marks that tell their state."""

from functools import lru_cache
from typing import NamedTuple

from PySide6.QtCore import QByteArray, QPointF, QRectF
from PySide6.QtGui import QColor, QImage, QPainter, QPainterPath
from PySide6.QtSvg import QSvgRenderer

from nappy.draw.common.lettering import Style, Words, words, write
from nappy.draw.common.palette import (
    AMBER,
    CARD,
    INK,
    PURPLE,
    RED,
    WHITE,
    paled,
    pen,
    saved,
    side_colour,
    tint,
)
from nappy.draw.common.paths import circle, polyline
from nappy.draw.common.stamps import blank_image, paint_shape
from nappy.draw.common.view import View
from nappy.plane import Point
from nappy.shipped import RESOURCES

TROOPS = ("infantry", "cavalry", "artillery")
_UNIT = 10
"""A piece is drawn with this radius, and then scaled."""


def marker_radius(view: View) -> float:
    """In pixels: half an inch, but never too small to read nor so large as to hide the map."""
    return min(19.0, max(6.5, round(view.scale + 2) / 2))


@lru_cache(maxsize=128)
def symbol_image(symbol: str, side: int, pixels: int, status: str = "") -> QImage:
    """A piece on a clear square, for lists and buttons."""
    image = blank_image(pixels, pixels)
    with QPainter(image) as painter, saved(painter):
        painter.translate(pixels / 2, pixels / 2)
        Piece(symbol, side, pixels * (0.33 if status else 0.37), status).paint(painter)
    return image


class Piece(NamedTuple):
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
        with saved(painter):
            painter.scale(self.radius / _UNIT, self.radius / _UNIT)
            if self.selected:
                _paint_selection(painter)
            self._paint_body(painter)
            if self.ghost:
                # A veil, because Qt turns half-transparent artwork into a bitmap.
                paint_shape(painter, circle(13), tint(WHITE, 0.5), pen(PURPLE, 1.4, (3.2, 2.2)))
            if self.waiting:
                _paint_clock(painter)
            if self.hidden:
                with saved(painter):
                    painter.translate(-8, 8)
                    painter.scale(0.9, 0.9)
                    paint_hidden(painter)
            if self.status:
                painter.translate(8, -8)
                paint_status(painter, self.status)
        if self.badge:
            with saved(painter):
                badge = self._badge()
                painter.translate(self.radius * 0.45 + badge.reach()[0], self.radius * 0.85)
                badge.paint(painter)

    def _badge(self) -> Words:
        return words(self.badge, Style(8 if self.radius < 11 else 10, bold=True, tag=CARD))

    def _paint_body(self, painter: QPainter) -> None:
        """Even sides are solid squares and odd sides pale discs, to tell them apart without colour."""
        colour, pale = side_colour(self.side), self.side % 2
        art = _artwork().get(self.symbol)
        if art and self.symbol not in TROOPS:
            if pale:
                paint_shape(painter, circle(11), paled(colour, 0.25), pen(colour, 1.3))
            halo = "" if pale else f'<g stroke="{CARD}" stroke-width="3.4">{art}</g>'
            _render(
                painter, f'{halo}<g stroke="{INK}" stroke-width=".9">{art}</g>', colour, 9.6 if pale else 13
            )
            return
        plate = circle(9.8) if pale else QPainterPath()
        if not pale:
            plate.addRoundedRect(QRectF(-9, -9, 18, 18), 2.6, 2.6)
        painter.strokePath(plate, pen(RED, 4) if self.status == "out" else pen(CARD, 2.8))
        edge = pen(CARD if self.status == "out" and not pale else colour, 1.1)
        paint_shape(painter, plate, paled(colour, 0.25) if pale else colour, edge)
        paint_silhouette(painter, self.symbol if art else self.symbol[:1], colour if pale else WHITE)


def paint_silhouette(painter: QPainter, symbol: str, ink: str) -> None:
    """Within a radius of 10. A word with no drawing gives its initials."""
    if art := _artwork().get(symbol):
        # Whatever has no stroke at all gets a black one when Qt writes it to SVG.
        _render(painter, f'<g stroke="{ink}" stroke-width=".1">{art}</g>', ink, 10)
    else:
        initials = "".join(word[0] for word in symbol.replace("-", " ").split()[:2]).upper()
        write(painter, initials, Style(12 if len(initials) < 2 else 10, ink, bold=True), 0, 0, 0.5)


@lru_cache(maxsize=1)
def _artwork() -> dict[str, str]:
    """What lies inside each symbol's <svg> element. Its currentColor is the side's."""
    files = (RESOURCES / "pieces").glob("*.svg")
    return {path.stem: path.read_text("utf-8").partition(">")[2].rpartition("<")[0] for path in files}


def _render(painter: QPainter, art: str, colour: str, radius: float) -> None:
    root = '<svg viewBox="-12 -12 24 24" stroke-linejoin="round" stroke-linecap="round">'
    document = f"{root}{art.replace('currentColor', colour)}</svg>"
    QSvgRenderer(QByteArray(document.encode())).render(
        painter, QRectF(-radius, -radius, 2 * radius, 2 * radius)
    )


def paint_status(painter: QPainter, status: str) -> None:
    """Out is a cross on a disc, close a warning triangle, fed a plus on a pale square."""
    if status == "out":
        paint_shape(painter, circle(5.6), RED, pen(WHITE, 1))
        painter.strokePath(polyline([(-2.2, -2.2), (2.2, 2.2)], [(-2.2, 2.2), (2.2, -2.2)]), pen(WHITE, 1.6))
    elif status == "close":
        paint_shape(
            painter, polyline([(0, -6.2), (6.2, 4.6), (-6.2, 4.6)], closed=True), AMBER, pen(INK, 0.9)
        )
        painter.strokePath(polyline([(0, -2), (0, 0.6)], [(0, 2.8), (0, 2.9)]), pen(INK, 1.4))
    else:
        box = polyline([(-4.6, -4.6), (4.6, -4.6), (4.6, 4.6), (-4.6, 4.6)], closed=True)
        paint_shape(painter, box, "#fbe9c8", pen(INK, 0.9))
        painter.strokePath(polyline([(-2.5, 0), (2.5, 0)], [(0, -2.5), (0, 2.5)]), pen(INK, 1.5))


def paint_hidden(painter: QPainter) -> None:
    """An eye, struck through, on a dark disc."""
    paint_shape(painter, circle(7), INK, pen(WHITE, 1))
    eye = QPainterPath(QPointF(-5.4, 0))
    eye.quadTo(0, -6.4, 5.4, 0)
    eye.quadTo(0, 6.4, -5.4, 0)
    painter.fillPath(eye, QColor(WHITE))
    painter.fillPath(circle(1.9), QColor(INK))
    stroke = polyline([(-3.8, 3.8), (3.8, -3.8)])
    painter.strokePath(stroke, pen(INK, 2.6))
    painter.strokePath(stroke, pen(WHITE, 1.1))


def _paint_selection(painter: QPainter) -> None:
    painter.fillPath(circle(15.5), tint("#ffd84a", 0.85))
    corners = ([(x * 7, y * 13), (x * 13, y * 13), (x * 13, y * 7)] for x in (-1, 1) for y in (-1, 1))
    painter.strokePath(polyline(*corners), pen(QColor(INK), 1.5))


def _paint_clock(painter: QPainter) -> None:
    paint_shape(painter, circle(4.8, -8, -8), WHITE, pen(INK, 1))
    painter.strokePath(polyline([(-8, -10.8), (-8, -8), (-5.8, -7)]), pen(INK, 1.1))
