"""Fits a summary on one page: two columns, the longest parts cut short, and the map in what is left."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache, partial
from textwrap import shorten

from PySide6.QtGui import QPainter

from nappy.draw.common.lettering import Style
from nappy.draw.common.palette import BLUE, FADED_INK, INK, RED, saved
from nappy.engine.summary import Band, Block, Heading, Listing, Picture, Row, Summary, Text
from nappy.report.blocks import flowables_of, map_flowable
from nappy.report.flowables import Flowable, Page, paginate, paint_page, paint_rule, paragraph, stacked

_GAP = 20
_LEAST_MAP, _MOST_MAP = 0.34, 0.6
"""Shares of the page's height."""
_MOST_ITEMS = 80
_LETTERS_AN_ITEM = 120
_LETTERS_OF_NAMES = 900
_HEADING = Style(14, BLUE, serif=True, bold=True)
_CUT = "The full summary has the rest."


def short_flowables(summary: Summary, width: float, height: float) -> list[Flowable]:
    pictures = [block for block in summary.blocks if isinstance(block, Picture)]
    opening, *parts = _parts([block for block in summary.blocks if not isinstance(block, Picture)])
    head = stacked(flowables_of(_title(summary, width), opening, width, height))
    room = height - head.height - _GAP - (height * _LEAST_MAP if summary.most_pages == 1 else 0)
    each = (width - _GAP) / 2

    @cache
    def cut(part: int, most: int) -> list[Flowable]:
        return list(_flowables(_cut_to(parts[part], most), each, room))

    def within(part: int, share: int) -> list[Flowable]:
        if _length(whole := cut(part, _MOST_ITEMS)) <= share:
            return whole
        too_many = bisect_left(range(_MOST_ITEMS), True, 2, key=lambda most: _length(cut(part, most)) > share)
        return cut(part, too_many - 1)

    def flowing(share: int) -> list[Flowable]:
        """Each part is held to the same length, so only the long ones lose anything."""
        return [line for part in range(len(parts)) for line in within(part, share)]

    shares = range(0, int(2 * room), 10)
    too_long = bisect_left(shares, True, 1, key=lambda share: len(paginate(flowing(share), room)) > 2)
    lines = flowing(shares[too_long - 1])
    # The least height at which two columns hold it all makes them about equal.
    level = bisect_left(range(int(room)), True, key=lambda tall: _holds(paginate(lines, tall), tall))
    columns = paginate(lines, min(level + 1, room))
    body = [_abreast(columns[first : first + 2], each + _GAP) for first in range(0, len(columns), 2)]
    left = height - head.height - sum(part.above + part.height for part in body) - _GAP / 2 - 1
    fits = left >= height * (_LEAST_MAP / 2 if summary.most_pages == 1 else _LEAST_MAP)
    tall = min(left, height * _MOST_MAP) if fits else height * 0.9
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
    # Whoever is in trouble is still named, even if there is no room for the details.
    urgent = [row.cells[0] for row in items if isinstance(row, Row) and row.strong and id(row) not in ids]
    if urgent:
        yield Text(shorten(f"Also: {'; '.join(urgent)}.", _LETTERS_OF_NAMES, placeholder="…"), tone="bad")
    if (more := len(items) - len(kept) - len(urgent)) or urgent or shortened:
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


def _length(flowables: list[Flowable]) -> float:
    return sum(flowable.above + flowable.height for flowable in flowables)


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
