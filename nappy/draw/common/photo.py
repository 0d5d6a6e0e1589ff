"""Reads a scan or a photo.

Pillow does most of it: Qt takes half a JPEG for a whole one, and stops every thread while it scales an image.
"""

import io
import math

from PIL import ExifTags, Image, UnidentifiedImageError
from PySide6.QtCore import QBuffer, QByteArray
from PySide6.QtGui import QImage, QImageReader

from nappy.draw.common.palette import PAPER
from nappy.errors import NappyError
from nappy.formats.maps.pictures import DAMAGE, FORMATS, KINDS, check_size

KEPT_PIXELS = 80_000_000
"""A larger picture is reduced as it is read."""

_STRIP_ROWS = 128
_UPRIGHTING = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}

# Qt has a limit of its own, which is lower than ours.
QImageReader.setAllocationLimit(0)
# Blocks this large come from the system ready zeroed. Smaller ones are cleared while every thread waits.
Image.core.set_block_size(64 * 2**20)  # type: ignore[attr-defined]


def read_photo(data: bytes, kept_pixels: int = KEPT_PIXELS) -> Image.Image:
    """In RGB, and turned the way that the camera was held."""
    try:
        image: Image.Image = Image.open(io.BytesIO(data), formats=FORMATS)
        check_size(*image.size)
        share = min(1, math.sqrt(kept_pixels / (image.width * image.height)))
        kept = max(1, round(image.width * share)), max(1, round(image.height * share))
        # A JPEG can be decoded straight to a half, a quarter or an eighth of its size.
        image.draft(None, kept)
        decoded = _webp(data) if image.format == "WEBP" else image
        decoded.load()
        turn = _uprighting(image)
        image = _opaque(decoded)
        if image.size != kept:
            image = image.resize(kept, Image.Resampling.HAMMING)
        return image if turn is None else image.transpose(turn)
    except UnidentifiedImageError as error:
        raise NappyError(f"this is not a {KINDS} picture, or it is damaged") from error
    except DAMAGE as error:
        raise NappyError("the picture is damaged or incomplete; copy or save it again") from error
    except MemoryError as error:
        raise NappyError("there is not enough memory for this picture; save it at a smaller size") from error


def as_jpeg(image: Image.Image, quality: int = 88) -> bytes:
    file = io.BytesIO()
    image.save(file, "JPEG", quality=quality)
    return file.getvalue()


def _webp(data: bytes) -> Image.Image:
    """By way of Qt, because Pillow stops every thread while it decodes this format."""
    file = QBuffer()
    file.setData(data)
    decoded = QImageReader(file, QByteArray(b"webp")).read()
    if decoded.isNull():
        raise ValueError("not a whole WebP file")
    width, height = decoded.width(), decoded.height()
    image = Image.new("RGBA" if decoded.hasAlphaChannel() else "RGB", (width, height))
    for top in range(0, height, _STRIP_ROWS):
        rows = min(_STRIP_ROWS, height - top)
        strip = decoded.copy(0, top, width, rows).convertToFormat(QImage.Format.Format_RGBA8888)
        image.paste(Image.frombytes("RGBA", (width, rows), bytes(strip.constBits())), (0, top))
    return image


def _uprighting(image: Image.Image) -> Image.Transpose | None:
    """A picture whose EXIF notes cannot be read is still a good picture."""
    try:
        return _UPRIGHTING.get(image.getexif().get(ExifTags.Base.Orientation, 1))
    except DAMAGE:
        return None


def _opaque(image: Image.Image) -> Image.Image:
    if image.mode.startswith("I"):
        # Converted as they are, sixteen-bit greys would all but the darkest turn white.
        return image.point(lambda grey: grey / 257).convert("RGB")
    if image.has_transparency_data:
        clear = image if image.mode == "RGBA" else image.convert("RGBA")
        backed = Image.new("RGB", image.size, PAPER)
        backed.paste(clear, mask=clear)
        return backed
    return image if image.mode == "RGB" else image.convert("RGB")
