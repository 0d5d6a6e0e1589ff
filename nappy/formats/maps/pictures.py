"""The formats and the size limit of every picture that Nappy reads."""

import io
import struct
from contextlib import suppress
from typing import Any

from pi_heif import heif, register_heif_opener  # type: ignore[import-untyped]
from PIL import Image

from nappy.errors import NappyError

MOST_PIXELS = 400_000_000
FORMATS = ("JPEG", "PNG", "WEBP", "HEIF")
ENDINGS = (".jpg", ".jpeg", ".png", ".webp", ".heic", ".heif")
KINDS = "JPEG, PNG, WebP or HEIC"
DAMAGE = (OSError, ValueError, SyntaxError, EOFError, RuntimeError, struct.error)
"""What Pillow and pi-heif raise for a damaged file."""


class _HeicPixels(heif.BaseImage):  # type: ignore[misc]
    """A HEIC image without its metadata, which Nappy does not need: libheif turns the picture upright.

    pi-heif 1.4 ends the whole process if a metadata item's type is not UTF-8, and has no option to skip them.
    """

    def __init__(self, c_image: Any) -> None:
        super().__init__(c_image)
        self.info = {"primary": bool(c_image.primary)}


heif.HeifImage = _HeicPixels
register_heif_opener()
# Pillow has a limit of its own, which is lower than ours.
Image.MAX_IMAGE_PIXELS = None


def check_size(width: int, height: int) -> None:
    if width * height > MOST_PIXELS:
        raise NappyError(
            f"{width:,} × {height:,} pixels is past the limit of {MOST_PIXELS // 1_000_000} megapixels"
        )


def check_header(data: bytes) -> None:
    """Nothing is decoded. Damage is left to whatever draws the picture, as the map is of use without it."""
    with suppress(*DAMAGE), Image.open(io.BytesIO(data), formats=FORMATS) as image:
        check_size(*image.size)
