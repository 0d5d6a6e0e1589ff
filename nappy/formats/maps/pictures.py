"""The formats and the size limit of every picture that Nappy reads."""

import io
import struct
from contextlib import suppress

from pi_heif import register_heif_opener  # type: ignore[import-untyped]
from PIL import Image

from nappy.errors import NappyError

MOST_PIXELS = 400_000_000
FORMATS = ("JPEG", "PNG", "WEBP", "HEIF")
ENDINGS = (".jpg", ".jpeg", ".png", ".webp", ".heic", ".heif")
KINDS = "JPEG, PNG, WebP or HEIC"
DAMAGE = (OSError, ValueError, SyntaxError, EOFError, RuntimeError, struct.error)
"""What Pillow and pi-heif raise for a damaged file."""

register_heif_opener(thumbnails=False, depth_images=False, aux_images=False)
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
