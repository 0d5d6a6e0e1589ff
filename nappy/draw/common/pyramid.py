"""A picture kept at several sizes, so that painting any part of it costs about the same."""

import math

from PIL import Image
from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter

from nappy.draw.common.stamps import is_raster

_SMALLEST = 256
_BAND_ROWS = 192
_PAPER_DENSITY = 1.7
"""Dots to each of a drawing's pixels: some 200 to the inch on a printed page."""


class Pyramid:
    def __init__(self, image: Image.Image) -> None:
        self.whole = image
        self._levels = [image]
        while max(self._levels[-1].size) > _SMALLEST:
            self._levels.append(self._levels[-1].reduce(2))

    def level(self, shrink: float) -> tuple[Image.Image, int]:
        """The smallest copy that is shrunk no more than this, and by how much it is."""
        halvings = min(int(math.log2(max(shrink, 1))), len(self._levels) - 1)
        return self._levels[halvings], 2**halvings

    def paint(self, painter: QPainter, rect: QRectF, within: QRectF) -> None:
        """Stretches the picture over `rect`, but paints only what lies `within`."""
        shown = rect.intersected(within)
        density = painter.deviceTransform().m11() if is_raster(painter) else _PAPER_DENSITY
        size = round(shown.width() * density), round(shown.height() * density)
        if min(size) < 1:
            return
        across, down = self.whole.width / rect.width(), self.whole.height / rect.height()
        level, shrink = self.level(min(across, down) / density)
        part = shown.translated(-rect.topLeft())
        box = (
            max(part.left() * across / shrink, 0),
            max(part.top() * down / shrink, 0),
            min(part.right() * across / shrink, level.width),
            min(part.bottom() * down / shrink, level.height),
        )
        image = qt_image(level.resize(size, Image.Resampling.BILINEAR, box))
        if is_raster(painter):
            painter.drawImage(shown, image)
        else:
            _paint_in_bands(painter, shown, image)


def _paint_in_bands(painter: QPainter, rect: QRectF, image: QImage) -> None:
    """Qt stops every thread while it compresses an image into a file. The bands overlap, to leave no seam."""
    row = rect.height() / image.height()
    for top in range(0, image.height(), _BAND_ROWS):
        band = image.copy(0, top, image.width(), min(_BAND_ROWS + 16, image.height() - top))
        painter.drawImage(
            QRectF(rect.left(), rect.top() + top * row, rect.width(), band.height() * row), band
        )


def qt_image(image: Image.Image) -> QImage:
    data = image.tobytes("raw", "RGBX")
    # The conversion also gives the image memory of its own.
    borrowed = QImage(data, image.width, image.height, 4 * image.width, QImage.Format.Format_RGBX8888)
    return borrowed.convertToFormat(QImage.Format.Format_RGB32)
