"""What is drawn at the edges of a view: the scales, and the key with its scale bar."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter, QPainterPath

from nappy.draw.common.lettering import Label, Style, Words, paint_labels, text_width, write
from nappy.draw.common.palette import CARD, FADED_INK, INK, RULE, pen, saved
from nappy.draw.common.paths import polyline
from nappy.draw.common.stamps import paint_shape, paint_stamps
from nappy.draw.common.view import SCALE_BREADTH, View
from nappy.draw.table.key import ROW, Key, brief_entries
from nappy.draw.table.sections import Span, own_spans
from nappy.engine.scene import Scene
from nappy.engine.words import CM
from nappy.plane import Point
from nappy.table.arrays import positions
from nappy.table.tabletop import Tabletop

__all__ = ["BAR_WIDTH", "SCALE_BREADTH", "Card", "ScaleBar", "paint_key", "paint_scales"]

BAR_WIDTH = 130
BAR_HEIGHT = 22
_FIGURES = Style(9, "#554a37")
_CORNER = Style(9, CARD, bold=True, tag=INK)
_FIGURE_ROOM = 20
_PADDING = 7
_LABEL_ROOM = 30
_NARROWEST_KEYED = 400

# Each step between figures, with the ticks it is divided into. Inches are counted in feet.
_INCH_STEPS = ((1, 4), (2, 2), (3, 3), (6, 6), (12, 4), (24, 4), (48, 4), (120, 2), (240, 2), (1200, 2))
_CM_STEPS = ((1, 2), (2, 2), (5, 5), (10, 2), (20, 2), (50, 5), (100, 2), (200, 2), (500, 5), (2000, 2))


def paint_scales(painter: QPainter, tabletop: Tabletop, view: View, metric: bool = False) -> None:
    """Coordinates along the bottom and left edges, within the view.

    They count from each named table's own corner if they can; if not, the corner says "map".
    """
    own = own_spans(tabletop, view)
    across, up = own or ([(0, tabletop.width)], [(0, tabletop.height)])
    west, south, east, north = view.bounds()
    edge, floor = SCALE_BREADTH, view.height - SCALE_BREADTH
    ticks: list[list[Point]] = [[(edge, 0), (edge, floor), (view.width, floor)]]
    figures = [Label(Words("cm" if metric else "in", _FIGURES), edge / 2, floor + edge / 2 + 5)]
    if tabletop.sections and not own:
        figures.append(Label(Words("map", _FIGURES), edge / 2, floor + edge / 2 - 3))
    for along, figure in _ticks(across, (west, east), view.scale, metric):
        x, _ = view.pixel((along, 0))
        if x >= edge:
            ticks.append([(x, floor), (x, floor + (6 if figure else 3))])
            if figure and x < view.width - 9:
                figures.append(Label(_figure(figure, bool(own)), x, floor + 14))
    for along, figure in _ticks(up, (south, north), view.scale, metric):
        _, y = view.pixel((0, along))
        if y <= floor:
            ticks.append([(edge, y), (edge - (4.5 if figure else 2.5), y)])
            if figure and y > 5:
                figures.append(Label(_figure(figure, bool(own)), edge / 2 - 2, y))
    with saved(painter):
        painter.fillRect(QRectF(0, 0, edge, view.height), QColor(CARD))
        painter.fillRect(QRectF(0, floor, view.width, edge), QColor(CARD))
        painter.strokePath(polyline(*ticks), pen(FADED_INK, 0.8))
        paint_labels(painter, figures)


def _ticks(spans: list[Span], seen: Span, scale: float, metric: bool) -> Iterator[tuple[float, str]]:
    """Where each is, and its figure if it has one. None, from so far away that they would run together."""
    unit = 1 / CM if metric else 1
    steps = _CM_STEPS if metric else _INCH_STEPS
    step, parts = next((pair for pair in steps if pair[0] * unit * scale >= 38), steps[-1])
    tick = step * unit / parts
    if tick * scale <= 2:
        return
    for (start, end), (following, _) in pairwise([*spans, (math.inf, math.inf)]):
        first, last = max(seen[0] - start, 0) / tick, (min(end, seen[1]) - start) / tick
        for count in range(math.ceil(first), math.floor(last + 1e-9) + 1):
            along = start + count * tick
            crowding = (following - along) * scale < _FIGURE_ROOM
            yield along, "" if count % parts or crowding else str(count // parts * step)


def _figure(figure: str, own: bool) -> Words:
    """A named table's nought looks like its name, to show that the count starts again."""
    return Words(figure, _CORNER if own and figure == "0" else _FIGURES)


def paint_key(painter: QPainter, scene: Scene, view: View, metric: bool = False) -> None:
    """In a corner that hides no piece. A small view gets only the first entries."""
    rows = int(view.height * 0.3 / ROW) if view.width > _NARROWEST_KEYED else 0
    key = Key(brief_entries(scene)[:rows], max(rows, 1))
    pieces = positions(marker.at for marker in scene.markers if not marker.ghost)
    card, inset = Card(key, ScaleBar.at(view.scale, metric)), SCALE_BREADTH
    across, down = card.reach()
    columns = view.width - across - 8, inset + across + 8
    corners = [(x, y) for x in columns for y in (view.height - inset - down - 8, down + 8)]
    off = (pieces - positions(view.to_table(QPointF(*corner)) for corner in corners)[:, None]) * view.scale
    hidden = (np.abs(off.real) < across + _LABEL_ROOM) & (np.abs(off.imag) < down + _LABEL_ROOM)
    paint_stamps(painter, [(card, *corners[int(hidden.sum(axis=1).argmin())])])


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
class Card:
    key: Key
    bar: ScaleBar | None

    def reach(self) -> Point:
        width = max(self.key.width() - 8, self.bar.width() if self.bar else 0)
        foot = BAR_HEIGHT if self.bar else _PADDING - 2
        return width / 2 + _PADDING, (self.key.height() + foot) / 2 + _PADDING / 2

    def paint(self, painter: QPainter) -> None:
        across, down = self.reach()
        card = QPainterPath()
        card.addRoundedRect(QRectF(-across, -down, 2 * across, 2 * down), 4, 4)
        paint_shape(painter, card, CARD, pen(RULE, 1))
        self.key.paint(painter, _PADDING - across, _PADDING - down - 1)
        if self.bar:
            self.bar.paint(painter, _PADDING - across, down - BAR_HEIGHT / 2 - 2)
