"""Prints a summary on a printer or into a PDF, whatever its paper and resolution."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPagedPaintDevice, QPageLayout, QPainter
from PySide6.QtPrintSupport import QPrinter

from nappy.draw.fonts import start_qt
from nappy.draw.lettering import Style, shortened, text_width, write
from nappy.draw.palette import FADED_INK, RULE, saved
from nappy.errors import NappyError
from nappy.game.summary import Summary
from nappy.report.blocks import summary_slips
from nappy.report.slips import Page, paginate

_UNITS_TO_THE_INCH = 96
_MARGIN = 48
_FOOTER_HEIGHT = 24
_FOOTER = Style(9, FADED_INK)
_NARROWEST = 620
"""On paper narrower or shorter than this, everything is scaled down."""


def print_summary(summary: Summary, device: QPagedPaintDevice) -> None:
    start_qt()
    area = _text_area(device)
    shrink = min(1.0, area.width() / _NARROWEST, area.height() / _NARROWEST)
    width, height = area.width() / shrink, area.height() / shrink - _FOOTER_HEIGHT
    pages = paginate(list(summary_slips(summary, width, height)), height)
    numbers = _wanted(device, len(pages))
    painter = QPainter()
    if not painter.begin(device):
        raise NappyError("could not start printing: the printer or the file cannot be written to")
    with painter:
        for number in numbers:
            if number != numbers[0] and not device.newPage():
                raise NappyError(f"printing stopped before page {number}")
            with saved(painter):
                painter.scale(
                    device.logicalDpiX() / _UNITS_TO_THE_INCH, device.logicalDpiY() / _UNITS_TO_THE_INCH
                )
                painter.translate(area.topLeft())
                painter.scale(shrink, shrink)
                _paint_page(painter, pages[number - 1])
                painter.translate(0, height)
                _paint_footer(painter, summary, f"page {number} of {len(pages)}", width)


def _text_area(device: QPagedPaintDevice) -> QRectF:
    """Within both the device's margins and our own, measured from where the device starts painting."""
    layout = device.pageLayout()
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


def _paint_page(painter: QPainter, page: Page) -> None:
    for y, slip in page:
        with saved(painter):
            painter.translate(0, y)
            slip.paint(painter)


def _paint_footer(painter: QPainter, summary: Summary, folio: str, width: float) -> None:
    title = " · ".join(filter(None, (summary.title, summary.subtitle)))
    with saved(painter):
        # The rule is one long dash. Unless letters span most of its width, Chrome's PDF reader takes a page
        # of narrow columns for vertical writing, and cannot search it.
        painter.scale(width / text_width("—", _FOOTER), 1)
        write(painter, "—", _FOOTER._replace(colour=RULE), 0, 9)
    write(painter, shortened(title, _FOOTER, width - text_width(folio, _FOOTER) - 24), _FOOTER, 0, 18)
    write(painter, folio, _FOOTER, width, 18, 1)
