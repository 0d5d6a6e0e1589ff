"""What goes for every picture that Nappy reads."""

import io
import struct
from contextlib import suppress

from PIL import Image

from nappy.errors import NappyError

MOST_PIXELS = 400_000_000
FORMATS = ("JPEG", "PNG", "WEBP")
DAMAGE = (OSError, ValueError, SyntaxError, EOFError, struct.error)
"""What Pillow raises for a damaged file."""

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
