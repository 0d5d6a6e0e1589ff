"""Cards to cut out. Those of a row are equally tall, so that every cut is straight."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QPainterPath

from nappy.draw.common.lettering import Style, text_width, write
from nappy.draw.common.palette import BLUE, FADED_INK, pen, saved
from nappy.draw.common.paths import polyline
from nappy.engine.summary import Card, Slips
from nappy.report.flowables import Flowable, paragraph

_NARROWEST = 300
_INSET = 13
_BLANK = 24
_LINE = Style(11)


def card_slips(block: Slips, width: float, height: float) -> Iterator[Flowable]:
    across = max(1, int(width // _NARROWEST))
    each = width / across
    for start in range(0, len(block.cards), across):
        cards = [list(_lines(card, each - 2 * _INSET)) for card in block.cards[start : start + across]]
        tall = 2 * _INSET + max(sum(line.above + line.height for line in lines) for lines in cards)
        scale = min(1, height / tall)
        paint = partial(_paint_row, cards=cards, cell=QRectF(0, 0, each, tall), scale=scale)
        yield Flowable(tall * scale, paint, above=0 if start else 12)


def _lines(card: Card, width: float) -> Iterator[Flowable]:
    yield from paragraph(card.title, Style(17, serif=True, bold=True), width, above=0)
    yield from paragraph(card.subtitle, Style(11, BLUE, bold=True), width, above=0)
    for line in card.lines:
        yield from paragraph(line, _LINE, width, above=4)
    for prompt in card.blanks:
        yield Flowable(_BLANK, partial(_paint_blank, prompt=prompt, width=width))


def _paint_blank(painter: QPainter, prompt: str, width: float) -> None:
    write(painter, prompt, _LINE, 0, _BLANK - 6)
    start = min(text_width(prompt, _LINE) + 5, width) if prompt else 0
    painter.strokePath(polyline([(start, _BLANK - 1), (width, _BLANK - 1)]), pen(FADED_INK, 0.6))


def _paint_row(painter: QPainter, cards: list[list[Flowable]], cell: QRectF, scale: float) -> None:
    painter.scale(scale, scale)
    outline = QPainterPath()
    # Each edge runs the same way as its neighbour's, so that their dashes fall together.
    for corner in (cell.topRight(), cell.bottomLeft()):
        for start, end in ((cell.topLeft(), corner), (corner, cell.bottomRight())):
            outline.moveTo(start)
            outline.lineTo(end)
    for lines in cards:
        painter.strokePath(outline, pen(FADED_INK, 0.7, (5, 4)))
        with saved(painter):
            painter.translate(_INSET, _INSET)
            for line in lines:
                painter.translate(0, line.above)
                line.paint(painter)
                painter.translate(0, line.height)
        painter.translate(cell.width(), 0)
