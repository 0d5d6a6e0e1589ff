"""What any map is drawn on: its paper and the picture under it and, in a print, its frame and credit."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import Protocol

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from nappy.draw.common.keyed import Keyed
from nappy.draw.common.lettering import MapLabel, Style, Words, wrapped, write
from nappy.draw.common.palette import CARD, FADED_INK, PAPER, RED, pen, saved, tint
from nappy.draw.common.photo import read_photo
from nappy.draw.common.pyramid import Pyramid
from nappy.draw.common.view import View
from nappy.errors import NappyError
from nappy.plane import Bounds, Point, Underlay

_VEIL = 0.3
"""Paper laid over the picture, so that ink and pieces stand out even from a dark cloth."""
_UNREADABLE = Words("The picture under the map cannot be read", Style(11, RED, tag=CARD))
_CREDIT = Style(9, FADED_INK)
_CREDIT_LINE = 12


def sheet_in_view(width: float, height: float, view: View) -> QRectF:
    """The pixels that a map of this size covers, cut off just outside the view."""
    return view.rect_of((0, 0, width, height)).intersected(view.rect().adjusted(-4, -4, 4, 4))


@contextmanager
def on_sheet(painter: QPainter, sheet: QRectF, view: View, colour: str, edge: float) -> Iterator[None]:
    """Fills the sheet, clips what is then painted to it, and outlines it last."""
    with clipped(painter, sheet.intersected(view.rect())):
        painter.fillRect(sheet, QColor(colour))
        yield
    paint_frame(painter, sheet, edge)


@contextmanager
def clipped(painter: QPainter, rect: QRectF) -> Iterator[None]:
    with saved(painter):
        painter.setClipRect(rect, Qt.ClipOperation.IntersectClip)
        yield


def paint_frame(painter: QPainter, rect: QRectF, width: float) -> None:
    with saved(painter):
        painter.setPen(pen(FADED_INK, width))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawRect(rect)


def paint_underlay(painter: QPainter, underlay: Underlay, view: View, sheet: QRectF) -> list[MapLabel]:
    """A picture that cannot be read is left out, and the result is a note of that to paint over the map."""
    rect = view.rect_of(underlay.bounds)
    shown = rect.intersected(sheet).intersected(view.rect())
    if shown.isEmpty():
        return []
    # By its digest, because each correction to a map makes a new underlay of the same picture.
    pyramid = _pyramid(Keyed(underlay.digest, underlay.data))
    if pyramid is None:
        return [MapLabel(_UNREADABLE, shown.center().x(), shown.top() + 14)]
    pyramid.paint(painter, rect, shown)
    painter.fillRect(shown, tint(PAPER, _VEIL))
    return []


@lru_cache(maxsize=2)
def _pyramid(picture: Keyed[bytes]) -> Pyramid | None:
    try:
        return Pyramid(read_photo(picture.value))
    except NappyError:
        return None


class FramedMap(Protocol):
    """A map with its key and credit, laid out within a width and height. It may not need all the height."""

    height: float

    def paint(self, painter: QPainter) -> None: ...


class Credit:
    """Who made a map, in up to four lines at the foot of its figure."""

    def __init__(self, text: str, width: float) -> None:
        self._lines = wrapped(text, _CREDIT, width)[:4]
        self.height = _CREDIT_LINE * len(self._lines)

    def paint(self, painter: QPainter, x: float, bottom: float, align: float = 0) -> None:
        for number, line in enumerate(reversed(self._lines)):
            write(painter, line, _CREDIT, x, bottom - (number + 0.6) * _CREDIT_LINE, align)


def framing(size: Point, focus: Bounds | None, space: Point, closest: float, rim: float = 0) -> View:
    """Shows the focus, at no more than the `closest` scale, and spends what space is left on more of the map.

    The view is never wider or taller than a map of this size with `rim` pixels around it.
    """
    west, south, east, north = focus or (0, 0, *size)
    west, south, east, north = max(west, 0), max(south, 0), min(east, size[0]), min(north, size[1])
    scale = View.fitting((min(west, east), min(south, north), east, north), *space, rim).scale
    scale = min(scale, closest) if focus else scale
    width, height = (min(pixels, whole * scale + 2 * rim) for pixels, whole in zip(space, size, strict=True))

    def start(middle: float, pixels: float, whole: float) -> float:
        return min(max(middle - pixels / scale / 2, -rim / scale), whole + (rim - pixels) / scale)

    left, bottom = start((west + east) / 2, width, size[0]), start((south + north) / 2, height, size[1])
    return View(scale, left, bottom + height / scale, width, height)
