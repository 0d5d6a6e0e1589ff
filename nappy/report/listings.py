"""Tables on paper: columns sized to what they hold, and a flowable for each row."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter

from nappy.draw.common.lettering import Style, text_width, wrapped, write
from nappy.draw.common.palette import BLUE, FADED_INK, INK, RED
from nappy.engine.summary import Band, Listing, Row
from nappy.report.flowables import Flowable, line_height, paint_rule

_BAND_FILL = "#ece7d9"
_STRONG_FILL = "#fcefeb"
_ROW_RULE = "#ddd8ca"
_SIDE = 5
_ABOVE = 2


def cells_of(row: Row, listing: Listing) -> tuple[str, ...]:
    """One for each column. Any left over join the last, rather than be lost."""
    last = len(listing.columns) - 1
    return (*(row.cells + ("",) * last)[:last], " ".join(row.cells[last:]))


def listing_rows(listing: Listing, width: float, page_height: float) -> Iterator[Flowable]:
    if not listing.columns:
        return
    grid = _grid(listing, width)
    heading = grid.heading()
    yield heading
    # Only a row taller than most of a page is ever continued on the next.
    most = max(1, int((page_height * 0.8 - heading.height) / grid.line))
    for row in listing.rows:
        if isinstance(row, Band):
            lines = wrapped(row.text, grid.band_style, width - 2 * _SIDE) or [""]
            yield Flowable(
                grid.height([lines]) + 1,
                partial(grid.paint_band, lines=lines),
                with_next=True,
                heading=heading,
            )
            continue
        cells = grid.wrap(cells_of(row, listing), grid.style._replace(bold=row.strong))
        for start in range(0, max(1, *map(len, cells)), most):
            part = [lines[start : start + most] for lines in cells]
            yield Flowable(
                grid.height(part), partial(grid.paint_row, cells=part, strong=row.strong), heading=heading
            )


@dataclass(frozen=True)
class _Grid:
    listing: Listing
    widths: list[float]
    style: Style

    @property
    def line(self) -> float:
        return line_height(self.style)

    @property
    def band_style(self) -> Style:
        return self.style._replace(bold=True, colour=BLUE)

    def wrap(self, cells: Sequence[str], style: Style) -> list[list[str]]:
        return [
            wrapped(cell, style, width - 2 * _SIDE + 0.01)
            for cell, width in zip(cells, self.widths, strict=True)
        ]

    def height(self, cells: list[list[str]]) -> float:
        return max(1, *map(len, cells)) * self.line + 2 * _ABOVE

    def heading(self) -> Flowable:
        style = _title_style(self.style)
        titles = self.wrap([column.title for column in self.listing.columns], style)

        def paint(painter: QPainter) -> None:
            self._paint_cells(painter, titles, style)
            paint_rule(painter, sum(self.widths), self.height(titles), INK, 0.9)

        return Flowable(self.height(titles) + 0.5, paint, above=4, with_next=bool(self.listing.rows))

    def paint_band(self, painter: QPainter, lines: list[str]) -> None:
        painter.fillRect(QRectF(0, 0, sum(self.widths), self.height([lines]) + 1), QColor(_BAND_FILL))
        for number, line in enumerate(lines):
            write(painter, line, self.band_style, _SIDE, _ABOVE + 0.5 + (number + 0.5) * self.line)

    def paint_row(self, painter: QPainter, cells: list[list[str]], strong: bool) -> None:
        height = self.height(cells)
        if strong:
            painter.fillRect(QRectF(0, 0.3, sum(self.widths), height - 0.3), QColor(_STRONG_FILL))
            painter.fillRect(QRectF(0, 0.3, 2.2, height - 0.3), QColor(RED))
        self._paint_cells(painter, cells, self.style._replace(bold=strong))
        paint_rule(painter, sum(self.widths), height, _ROW_RULE, 0.5)

    def _paint_cells(self, painter: QPainter, cells: list[list[str]], style: Style) -> None:
        left = 0.0
        for column, width, lines in zip(self.listing.columns, self.widths, cells, strict=True):
            x = left + (width - _SIDE if column.numeric else _SIDE)
            for number, line in enumerate(lines):
                write(painter, line, style, x, _ABOVE + (number + 0.5) * self.line, int(column.numeric))
            left += width


def _title_style(style: Style) -> Style:
    return Style(style.pixels - 1, FADED_INK, bold=True)


def _grid(listing: Listing, width: float) -> _Grid:
    """The type drops a size to keep most rows on one line, and further sizes before a word is broken."""
    for pixels in (11, 10):
        _, usual, most = _needs(listing, Style(pixels), width)
        if sum(usual) <= width:
            return _Grid(listing, _shared(width, usual, most), Style(pixels))
    for pixels in (10, 9, 8):
        least, usual, _ = _needs(listing, Style(pixels), width)
        if sum(least) <= width:
            break
    return _Grid(listing, _shared(width, least, usual), Style(pixels))


def _needs(listing: Listing, style: Style, width: float) -> tuple[list[float], list[float], list[float]]:
    """For each column: the width of its longest word, of all but its outsize lines, and of them all."""
    rows = [
        (cells_of(row, listing), style._replace(bold=row.strong))
        for row in listing.rows
        if isinstance(row, Row)
    ]
    least, usual, most = [], [], []
    for number, column in enumerate(listing.columns):
        texts = [(column.title, _title_style(style)), *((cells[number], face) for cells, face in rows)]
        words = (text_width(word, face) for text, face in set(texts) for word in text.split())
        lines = sorted(text_width(line, face) for text, face in texts for line in text.splitlines()) or [0]
        least.append(min(max(words, default=0), width / 4) + 2 * _SIDE)
        common = lines[len(lines) * 9 // 10]
        usual.append(max(least[-1], max(line for line in lines if line <= common * 1.15) + 2 * _SIDE))
        most.append(max(usual[-1], lines[-1] + 2 * _SIDE))
    return least, usual, most


def _shared(width: float, least: list[float], most: list[float]) -> list[float]:
    """Narrow columns get all that they want, and the widest wrap to share the rest equally."""
    if sum(most) <= width:
        return [wanted + (width - sum(most)) * wanted / sum(most) for wanted in most]
    if sum(least) >= width:
        return [needed * width / sum(least) for needed in least]

    def capped(cap: float) -> list[float]:
        return [max(needed, min(wanted, cap)) for needed, wanted in zip(least, most, strict=True)]

    low, high = 0.0, width
    while high - low > 0.01:
        middle = (low + high) / 2
        low, high = (middle, high) if sum(capped(middle)) <= width else (low, middle)
    return capped(low)
