"""Counters to be cut out of paper. Lengths are 96ths of an inch."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QPainterPath

from nappy.draw.areas.colours import livery
from nappy.draw.common.lettering import Style, text_width, write
from nappy.draw.common.palette import CARD, INK, WHITE, paled, pen, saved
from nappy.draw.common.stamps import paint_shape
from nappy.draw.table.symbols import paint_silhouette
from nappy.engine.summary import CounterSheet, Cutout

_A_MILLIMETRE = 96 / 25.4
_UNIT = 100
"""A counter is drawn this wide, and then scaled."""


def side_of(sheet: CounterSheet) -> float:
    return sheet.millimetres * _A_MILLIMETRE


def rows_of(sheet: CounterSheet, width: float) -> list[Sequence[Cutout]]:
    across = max(1, int(width // side_of(sheet)))
    return [sheet.counters[start : start + across] for start in range(0, len(sheet.counters), across)]


def paint_row(painter: QPainter, sheet: CounterSheet, row: Sequence[Cutout]) -> None:
    """Edge to edge, so that one cut serves two counters."""
    with saved(painter):
        painter.scale(*2 * [side_of(sheet) / _UNIT])
        for cutout in row:
            # As on the map, even sides are solid and odd sides pale, which tells them apart in grey.
            colours = livery(sheet.scene, cutout.side)
            if not cutout.side:
                _paint(painter, cutout, CARD, INK)
            elif colours.order % 2:
                _paint(painter, cutout, paled(colours.colour, 0.3), paled(colours.ink, 0.5, "#000000"))
            else:
                _paint(painter, cutout, colours.ink, WHITE)
            painter.translate(_UNIT, 0)


def _paint(painter: QPainter, cutout: Cutout, fill: str, ink: str) -> None:
    square = QPainterPath()
    square.addRect(QRectF(0, 0, _UNIT, _UNIT))
    paint_shape(painter, square, fill, pen("#999999", 1.2))
    with saved(painter):
        painter.translate(50, 46)
        painter.scale(2.2, 2.2)
        paint_silhouette(painter, cutout.symbol, ink)
    for text, style, y in ((cutout.title, Style(15, ink), 14), (cutout.face, Style(23, ink, bold=True), 82)):
        with saved(painter):
            painter.translate(50, y)
            painter.scale(*2 * [min(1, 86 / max(text_width(text, style), 1))])
            write(painter, text, style, 0, 0, 0.5)
