"""Prints a summary on a printer or into a PDF, whatever its paper and resolution."""

from collections.abc import Iterator

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QImage, QPagedPaintDevice, QPageLayout, QPainter
from PySide6.QtPrintSupport import QPrinter

from nappy.draw.common.fonts import start_qt
from nappy.draw.common.lettering import Style, shortened, text_width, write
from nappy.draw.common.palette import FADED_INK, RULE, WHITE, saved
from nappy.engine.summary import Block, NewPage, Summary
from nappy.errors import NappyError
from nappy.report.blocks import flowables_of, title_flowables
from nappy.report.flowables import Page, paginate, paint_page
from nappy.report.short import short_flowables

_UNITS_TO_THE_INCH = 96
_MARGIN = 48
_COLUMN_GAP = 28
_FOOTER_HEIGHT = 24
_FOOTER = Style(9, FADED_INK)
_NARROWEST = 620
"""On paper narrower or shorter than this, everything is scaled down."""

_Columns = list[tuple[float, Page]]
"""What one side of paper holds, each column with the x of its left edge."""


class Pages:
    """A summary laid out for one size of paper. Pages are numbered from 1."""

    def __init__(self, summary: Summary, layout: QPageLayout) -> None:
        start_qt()
        self.layout = layout
        self._area = area = _text_area(layout)
        self._shrink = min(1.0, area.width() / _NARROWEST, area.height() / _NARROWEST)
        self._width, self._height = area.width() / self._shrink, area.height() / self._shrink - _FOOTER_HEIGHT
        self._pages = [
            (sheet, page)
            for sheet in summary.sheets or (summary,)
            for page in _laid_out(sheet, self._width, self._height)
        ]

    def __len__(self) -> int:
        return len(self._pages)

    def paint(self, painter: QPainter, number: int, across: float, down: float) -> None:
        """`across` and `down` are the device's dots to the inch."""
        with saved(painter):
            painter.scale(across / _UNITS_TO_THE_INCH, down / _UNITS_TO_THE_INCH)
            painter.translate(self._area.topLeft())
            painter.scale(self._shrink, self._shrink)
            sheet, columns = self._pages[number - 1]
            for x, column in columns:
                with saved(painter, x):
                    paint_page(painter, column)
            painter.translate(0, self._height)
            _paint_footer(painter, sheet, f"page {number} of {len(self)}", self._width)

    def image(self, number: int, width: int) -> QImage:
        """A page's paintable area, for a preview."""
        inches = self.layout.paintRect(QPageLayout.Unit.Inch)
        dots = width / inches.width()
        image = QImage(width, round(inches.height() * dots), QImage.Format.Format_RGB32)
        image.fill(QColor(WHITE))
        with QPainter(image) as painter:
            self.paint(painter, number, dots, dots)
        return image


def print_summary(summary: Summary, device: QPagedPaintDevice) -> None:
    pages = Pages(summary, device.pageLayout())
    numbers = _wanted(device, len(pages))
    painter = QPainter()
    if not painter.begin(device):
        raise NappyError("could not start printing: the printer or the file cannot be written to")
    with painter:
        for number in numbers:
            if number != numbers[0] and not device.newPage():
                raise NappyError(f"printing stopped before page {number}")
            pages.paint(painter, number, device.logicalDpiX(), device.logicalDpiY())


def _laid_out(summary: Summary, width: float, height: float) -> Iterator[_Columns]:
    if summary.most_pages:
        yield from ([(0.0, page)] for page in paginate(short_flowables(summary, width, height), height))
        return
    parts: list[tuple[int, list[Block]]] = [(1, [])]
    for block in summary.blocks:
        if isinstance(block, NewPage):
            parts.append((block.columns, []))
        else:
            parts[-1][1].append(block)
    for number, (abreast, blocks) in enumerate(parts):
        pitch = (width + _COLUMN_GAP) / abreast
        opening = () if number else title_flowables(summary, width)
        columns = paginate(flowables_of(opening, blocks, pitch - _COLUMN_GAP, height), height)
        for first in range(0, len(columns), abreast):
            yield [(place * pitch, column) for place, column in enumerate(columns[first : first + abreast])]


def _text_area(layout: QPageLayout) -> QRectF:
    """Within both the device's margins and our own, measured from where the device starts painting."""
    paper, paintable = (
        QRectF(*(inches * _UNITS_TO_THE_INCH for inches in (rect.x(), rect.y(), rect.width(), rect.height())))
        for rect in (layout.fullRect(QPageLayout.Unit.Inch), layout.paintRect(QPageLayout.Unit.Inch))
    )
    margin = min(_MARGIN, paper.width() / 12, paper.height() / 12)
    return (
        paper.adjusted(margin, margin, -margin, -margin)
        .intersected(paintable)
        .translated(-paintable.topLeft())
    )


def _wanted(device: QPagedPaintDevice, count: int) -> list[int]:
    ranges = device.pageRanges()
    numbers = [number for number in range(1, count + 1) if ranges.isEmpty() or ranges.contains(number)]
    if not numbers:
        raise NappyError(f"there is no page {ranges.firstPage()}: the summary ends on page {count}")
    if isinstance(device, QPrinter) and device.pageOrder() == QPrinter.PageOrder.LastPageFirst:
        numbers.reverse()
    return numbers


def _paint_footer(painter: QPainter, summary: Summary, page_number: str, width: float) -> None:
    title = " · ".join(filter(None, (summary.title, summary.subtitle)))
    with saved(painter):
        # The rule is one long dash. Unless letters span most of its width, Chrome's PDF reader takes a page
        # of narrow columns for vertical writing, and cannot search it.
        painter.scale(width / text_width("—", _FOOTER), 1)
        write(painter, "—", _FOOTER._replace(colour=RULE), 0, 9)
    write(painter, shortened(title, _FOOTER, width - text_width(page_number, _FOOTER) - 24), _FOOTER, 0, 18)
    write(painter, page_number, _FOOTER, width, 18, 1)
