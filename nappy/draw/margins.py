"""What is drawn at the edges of a view: the scales, and the key with its scale bar."""

import math
from dataclasses import dataclass

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter, QPainterPath

from nappy.draw.key import ROW, Key, entries, key_within
from nappy.draw.lettering import Label, Style, Words, paint_labels, text_width, write
from nappy.draw.palette import CARD, FADED_INK, INK, RULE, pen, saved
from nappy.draw.paths import polyline
from nappy.draw.stamps import paint_shape, paint_stamps
from nappy.draw.view import SCALE_BREADTH, View
from nappy.game.scene import Scene
from nappy.game.words import CM
from nappy.table.tabletop import Point, Tabletop

__all__ = ["BAR_WIDTH", "SCALE_BREADTH", "ScaleBar", "paint_key", "paint_scales"]

BAR_WIDTH = 130
BAR_HEIGHT = 22
_FIGURES = Style(9, "#554a37")
_PADDING = 7
_KEY_WIDTH = 280

# Each step between figures, with the ticks it is divided into. Inches are counted in feet.
_INCH_STEPS = ((1, 4), (2, 2), (3, 3), (6, 6), (12, 4), (24, 4), (48, 4), (120, 2), (240, 2), (1200, 2))
_CM_STEPS = ((1, 2), (2, 2), (5, 5), (10, 2), (20, 2), (50, 5), (100, 2), (200, 2), (500, 5), (2000, 2))


def paint_scales(painter: QPainter, tabletop: Tabletop, view: View, metric: bool = False) -> None:
    """Table coordinates along the bottom and left edges, within the view."""
    unit = 1 / CM if metric else 1
    steps = _CM_STEPS if metric else _INCH_STEPS
    step, parts = next((pair for pair in steps if pair[0] * unit * view.scale >= 38), steps[-1])
    west, south, east, north = view.bounds()
    edge, floor = SCALE_BREADTH, view.height - SCALE_BREADTH
    tick = step * unit / parts
    ticks: list[list[Point]] = [[(edge, 0), (edge, floor), (view.width, floor)]]
    figures = [Label(Words("cm" if metric else "in", _FIGURES), edge / 2, floor + edge / 2 + 2)]
    for count in _multiples(tick, west, min(east, tabletop.width), view):
        x, _ = view.pixel((count * tick, 0))
        if x >= edge:
            ticks.append([(x, floor), (x, floor + (3 if count % parts else 6))])
            if not count % parts and x < view.width - 9:
                figures.append(Label(Words(str(count // parts * step), _FIGURES), x, floor + 14))
    for count in _multiples(tick, south, min(north, tabletop.height), view):
        _, y = view.pixel((0, count * tick))
        if y <= floor:
            ticks.append([(edge, y), (edge - (2.5 if count % parts else 4.5), y)])
            if not count % parts and y > 5:
                figures.append(Label(Words(str(count // parts * step), _FIGURES), edge / 2 - 2, y))
    with saved(painter):
        painter.fillRect(QRectF(0, 0, edge, view.height), QColor(CARD))
        painter.fillRect(QRectF(0, floor, view.width, edge), QColor(CARD))
        painter.strokePath(polyline(*ticks), pen(FADED_INK, 0.8))
        paint_labels(painter, figures)


def _multiples(tick: float, low: float, high: float, view: View) -> range:
    """None, from so far away that they would run together."""
    return range(
        max(0, math.ceil(low / tick)), math.floor(high / tick + 1e-9) + 1 if tick * view.scale > 2 else 0
    )


def paint_key(painter: QPainter, scene: Scene, view: View, metric: bool = False) -> None:
    """In the bottom right corner. A small view gets only the first entries, and a tiny one the bar alone."""
    rows = int(view.height * 0.3 / ROW) if view.width > 2 * _KEY_WIDTH else 0
    card = _Card(key_within(entries(scene)[: 2 * rows], _KEY_WIDTH), ScaleBar.at(view.scale, metric))
    across, down = card.reach()
    paint_stamps(painter, [(card, view.width - across - 8, view.height - SCALE_BREADTH - down - 8)])


@dataclass(frozen=True)
class ScaleBar:
    pixels: float
    text: str

    @classmethod
    def at(cls, scale: float, metric: bool) -> "ScaleBar":
        unit = scale / CM if metric else scale
        lengths = [0.1, 0.25, 0.5, *(step for step, _ in (_CM_STEPS if metric else _INCH_STEPS))]
        length = max((length for length in lengths if length * unit <= BAR_WIDTH - 44), default=lengths[0])
        return cls(round(length * unit, 1), f"{length:g} cm" if metric else f"{length:g}″")

    def width(self) -> float:
        return self.pixels + 6 + text_width(self.text, Style(10))

    def paint(self, painter: QPainter, left: float, middle: float) -> None:
        for quarter in range(4):
            block = QPainterPath()
            block.addRect(left + quarter * self.pixels / 4, middle - 2, self.pixels / 4, 4)
            paint_shape(painter, block, CARD if quarter % 2 else INK, pen(INK, 0.7))
        write(painter, self.text, Style(10), left + self.pixels + 6, middle)


@dataclass(frozen=True)
class _Card:
    key: Key
    bar: ScaleBar

    def reach(self) -> Point:
        width = max(self.key.width() - 8, self.bar.width())
        return width / 2 + _PADDING, (self.key.height() + BAR_HEIGHT) / 2 + _PADDING / 2

    def paint(self, painter: QPainter) -> None:
        across, down = self.reach()
        card = QPainterPath()
        card.addRoundedRect(QRectF(-across, -down, 2 * across, 2 * down), 4, 4)
        paint_shape(painter, card, CARD, pen(RULE, 1))
        self.key.paint(painter, _PADDING - across, _PADDING - down - 1)
        self.bar.paint(painter, _PADDING - across, down - BAR_HEIGHT / 2 - 2)
