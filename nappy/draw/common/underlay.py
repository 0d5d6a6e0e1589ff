"""The picture under the map."""

import threading
from dataclasses import dataclass, field
from functools import lru_cache

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from nappy.draw.common.lettering import Label, Style, words
from nappy.draw.common.palette import CARD, PAPER, RED, tint
from nappy.draw.common.photo import read_photo
from nappy.draw.common.pyramid import Pyramid
from nappy.draw.common.view import View
from nappy.errors import NappyError
from nappy.plane import Underlay

_VEIL = 0.3
"""Paper laid over the picture, so that ink and pieces stand out even from a dark cloth."""
_UNREADABLE = "The picture under the map cannot be read"
_decoding = threading.Lock()


def paint_underlay(painter: QPainter, underlay: Underlay, view: View, table: QRectF) -> list[Label]:
    """`table` is the part of the view that the table covers.

    A picture that cannot be read is left out, and the result is a note of that to paint over the map.
    """
    rect = view.rect_of(underlay.bounds)
    shown = rect.intersected(table).intersected(view.rect())
    if shown.isEmpty():
        return []
    with _decoding:
        pyramid = _pyramid(_Picture(underlay.digest, underlay.data))
    if pyramid is None:
        return [Label(words(_UNREADABLE, Style(11, RED, tag=CARD)), shown.center().x(), shown.top() + 14)]
    pyramid.paint(painter, rect, shown)
    painter.fillRect(shown, tint(PAPER, _VEIL))
    return []


@dataclass(frozen=True)
class _Picture:
    """Known by its digest, because each correction to a map makes a new underlay of the same picture."""

    digest: str
    data: bytes = field(compare=False)


@lru_cache(maxsize=2)
def _pyramid(picture: _Picture) -> Pyramid | None:
    try:
        return Pyramid(read_photo(picture.data))
    except NappyError:
        return None
