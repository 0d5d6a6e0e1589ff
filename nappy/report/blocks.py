"""How each block of a summary looks on paper."""

import math
from collections.abc import Iterable, Iterator
from functools import partial

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QPainterPath

from nappy.draw.areas import cutouts
from nappy.draw.common.chart import paint_chart
from nappy.draw.common.lettering import Style, text_width, write
from nappy.draw.common.palette import BLUE, FADED_INK, INK, RULE, pen
from nappy.draw.common.stamps import paint_shape
from nappy.draw.common.wrapping import wrapped
from nappy.draw.table.grid_figure import plate_of
from nappy.engine.summary import (
    Block,
    Chart,
    CounterSheet,
    Figures,
    GridMap,
    Heading,
    Listing,
    NewPage,
    Picture,
    Slips,
    Summary,
    Text,
)
from nappy.report.cards import card_slips
from nappy.report.flowables import Flowable, line_height, paint_rule, paragraph
from nappy.report.listings import listing_slips

FIGURE_FILL = "#faf7ee"
CHART_HEIGHT = 230
MAP_FINENESS = 1.3
"""Paper shows finer detail than a screen, so a map is drawn this much larger and scaled down."""

_CAPTION = Style(10, FADED_INK)
_ABOVE_A_MAP = 10
_GUTTER = 7
_INSET = 9


def title_slips(summary: Summary, width: float) -> Iterator[Flowable]:
    yield from paragraph(summary.title, Style(28, serif=True, bold=True), width, above=0)
    yield from paragraph(summary.subtitle, Style(15, FADED_INK, serif=True, italic=True), width, above=0)
    yield Flowable(2, partial(paint_rule, width=width, y=1, colour=INK, weight=1.4), above=6)


def flowed(
    opening: Iterable[Flowable], blocks: Iterable[Block], width: float, height: float
) -> list[Flowable]:
    """The slips of blocks that run on from one another, starting on a new page after `opening`."""
    slips, pictured = list(opening), False
    for block in blocks:
        if isinstance(block, Picture):
            # The first map shares its page with the headline figures and a short listing.
            share = 0.85 if pictured else 0.56 if height > width else 0.7
            slips.append(_map_slip(block, width, height * share))
            pictured = True
        elif isinstance(block, GridMap):
            left = height - sum(slip.above + slip.height for slip in slips) - _ABOVE_A_MAP - 1
            slips.append(_map_slip(block, width, left if left > height / 2 else height))
        elif isinstance(block, CounterSheet):
            for number, row in enumerate(cutouts.rows_of(block, width)):
                paint = partial(cutouts.paint_row, sheet=block, row=row)
                slips.append(Flowable(cutouts.side_of(block), paint, above=0 if number else 8))
        elif not isinstance(block, NewPage):
            slips += _block_slips(block, width, height)
    return slips


def _block_slips(
    block: Heading | Text | Figures | Listing | Chart | Slips, width: float, height: float
) -> Iterator[Flowable]:
    match block:
        case Heading():
            yield from paragraph(
                block.text, Style(18, BLUE, serif=True, bold=True), width, above=14, leads=True
            )
        case Text():
            yield from paragraph(
                block.text, Style(10, FADED_INK) if block.quiet else Style(12), width, above=6
            )
        case Figures():
            yield from _figure_slips(block, width)
        case Listing():
            yield from listing_slips(block, width, height)
        case Slips():
            yield from card_slips(block, width, height)
        case Chart():
            rect = QRectF(0, 0, width, min(CHART_HEIGHT, height * 0.8))
            yield Flowable(rect.height(), partial(paint_chart, chart=block, rect=rect), above=12)


def _map_slip(block: Picture | GridMap, width: float, height: float) -> Flowable:
    plate = plate_of(block, width * MAP_FINENESS, height * MAP_FINENESS)

    def paint(painter: QPainter) -> None:
        painter.scale(1 / MAP_FINENESS, 1 / MAP_FINENESS)
        plate.paint(painter)

    return Flowable(plate.height / MAP_FINENESS, paint, above=_ABOVE_A_MAP)


def _figure_slips(figures: Figures, width: float) -> Iterator[Flowable]:
    """Cards side by side, in as few rows as will hold them."""
    if not figures.items:
        return
    rows = math.ceil(len(figures.items) / max(1, width // 105))
    across = math.ceil(len(figures.items) / rows)
    card = (width + _GUTTER) / across - _GUTTER
    inner = card - 2 * _INSET
    styles = [Style(pixels, bold=True) for pixels in range(19, 11, -1)]
    fitting = (
        style for style in styles if all(text_width(text, style) <= inner for _, text in figures.items)
    )
    style = next(fitting, styles[-1])
    for start in range(0, len(figures.items), across):
        cards = [
            [
                (line, face)
                for text, face in ((caption, _CAPTION), (figure, style))
                for line in wrapped(text, face, inner)
            ]
            for caption, figure in figures.items[start : start + across]
        ]
        height = 9 + max(sum(line_height(face) for _, face in lines) for lines in cards)
        yield Flowable(height, partial(_paint_cards, cards=cards, width=card, height=height), above=9)


def _paint_cards(
    painter: QPainter, cards: list[list[tuple[str, Style]]], width: float, height: float
) -> None:
    for number, lines in enumerate(cards):
        left, y = number * (width + _GUTTER), 5.5
        card = QPainterPath()
        card.addRoundedRect(QRectF(left, 0, width, height), 4, 4)
        paint_shape(painter, card, FIGURE_FILL, pen(RULE, 0.6))
        for line, style in lines:
            write(painter, line, style, left + _INSET, y + line_height(style) / 2)
            y += line_height(style)
