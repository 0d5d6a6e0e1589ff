"""Fits a summary on one page: its parts in two columns, the longest cut short, and the map in what is left."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from textwrap import shorten

from PySide6.QtGui import QPainter

from nappy.draw.common.lettering import Style
from nappy.draw.common.palette import BLUE, FADED_INK, INK, RED, saved
from nappy.engine.summary import Band, Block, Heading, Listing, Picture, Row, Summary, Text
from nappy.report.blocks import flowables_of, map_flowable
from nappy.report.flowables import Flowable, Page, paginate, paint_page, paint_rule, paragraph, stacked

_GAP = 20
_LEAST_MAP, _MOST_MAP = 0.27, 0.6
"""Shares of the page's height."""
_MOST_ITEMS = 80
_LETTERS_AN_ITEM = 120
_HEADING = Style(14, BLUE, serif=True, bold=True)
_CUT = "The full summary has the rest."


def short_flowables(summary: Summary, width: float, height: float) -> list[Flowable]:
    pictures = [block for block in summary.blocks if isinstance(block, Picture)]
    opening, *parts = _parts([block for block in summary.blocks if not isinstance(block, Picture)])
    head = stacked(flowables_of(_title(summary, width), opening, width, height))
    room = height - head.height - _GAP - (height * _LEAST_MAP if summary.most_pages == 1 else 0)
    each = (width - _GAP) / 2

    def flowing(most: int) -> list[Flowable]:
        return [line for part in parts for line in _flowables(_cut_to(part, most), each, room)]

    def overflows(most: int) -> bool:
        return len(paginate(flowing(most), room)) > 2

    too_many = (
        bisect_left(range(_MOST_ITEMS), True, 1, key=overflows) if overflows(_MOST_ITEMS) else _MOST_ITEMS + 1
    )
    lines = flowing(max(1, too_many - 1))
    # The least height at which two columns hold it all makes them about equal.
    level = bisect_left(range(int(room)), True, key=lambda tall: _holds(paginate(lines, tall), tall))
    columns = paginate(lines, min(level + 1, room))
    body = [_abreast(columns[first : first + 2], each + _GAP) for first in range(0, len(columns), 2)]
    left = height - head.height - sum(part.above + part.height for part in body) - _GAP / 2 - 1
    tall = min(left, height * _MOST_MAP) if left >= height * _LEAST_MAP - _GAP else height * 0.9
    return [head, *body, *(map_flowable(picture, width, tall) for picture in pictures)]


def _title(summary: Summary, width: float) -> Iterator[Flowable]:
    yield from paragraph(summary.title, Style(20, serif=True, bold=True), width)
    yield from paragraph(summary.subtitle, Style(14, FADED_INK, serif=True, italic=True), width)
    yield Flowable(2, partial(paint_rule, width=width, y=1, colour=INK, weight=1.4), above=4)


def _parts(blocks: Sequence[Block]) -> list[list[Block]]:
    """What comes before any heading, and then each heading with what is under it."""
    parts: list[list[Block]] = [[]]
    for block in blocks:
        if isinstance(block, Heading):
            parts.append([])
        parts[-1].append(block)
    return parts


def _cut_to(part: Sequence[Block], most: int) -> Iterator[Block]:
    """No more than that many paragraphs and rows. What needs the reader's eye is kept first."""
    items = [
        item
        for block in part
        for item in (block.rows if isinstance(block, Listing) else [block])
        if isinstance(item, Row | Text)
    ]
    # To say "and 1 more" takes as much room as to print it.
    kept = sorted(items, key=lambda item: not _is_urgent(item))[: most + (len(items) == most + 1)]
    ids, letters, shortened = set(map(id, kept)), max(2, most) * _LETTERS_AN_ITEM, False

    def brief(text: str) -> str:
        nonlocal shortened
        shortened |= len(text) > letters
        return text if len(text) <= letters else shorten(text, letters, placeholder="…")

    for block in part:
        if isinstance(block, Listing):
            rows = [
                replace(row, cells=tuple(map(brief, row.cells))) if isinstance(row, Row) else row
                for row in block.rows
                if isinstance(row, Band) or id(row) in ids
            ]
            following = zip(rows, [*rows[1:], None], strict=False)
            if headed := tuple(row for row, after in following if Row in (type(row), type(after))):
                yield replace(block, rows=headed)
        elif not isinstance(block, Text):
            yield block
        elif id(block) in ids:
            yield replace(block, text=brief(block.text))
    if (more := len(items) - len(kept)) or shortened:
        yield Text(f"And {more} more. {_CUT}" if more else _CUT, quiet=True)


def _is_urgent(item: Row | Text) -> bool:
    return item.strong if isinstance(item, Row) else item.tone == "bad"


def _flowables(part: Iterator[Block], width: float, height: float) -> Iterator[Flowable]:
    for block in part:
        match block:
            case Heading():
                yield from paragraph(block.text, _HEADING, width, above=9, with_next=True)
            case Text():
                ink = RED if _is_urgent(block) else FADED_INK if block.quiet else INK
                yield from paragraph(block.text, Style(11 - block.quiet, ink), width, above=2)
            case _:
                yield from flowables_of((), [block], width, height)


def _height(column: Page) -> float:
    return column[-1][0] + column[-1][1].height if column else 0


def _holds(columns: list[Page], height: float) -> bool:
    return len(columns) <= 2 and all(_height(column) <= height for column in columns)


def _abreast(columns: list[Page], pitch: float) -> Flowable:
    def paint(painter: QPainter) -> None:
        for place, column in enumerate(columns):
            with saved(painter, place * pitch):
                paint_page(painter, column)

    return Flowable(max(map(_height, columns)), paint, above=_GAP / 2)
