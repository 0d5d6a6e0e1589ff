"""Reads a scan or a photo. Pillow does it, because Qt takes half a JPEG for a whole one, and scales a big
image without letting any other thread run."""

import io
import math
import struct

from PIL import ExifTags, Image, UnidentifiedImageError

from nappy.draw.palette import PAPER
from nappy.errors import NappyError

MOST_PIXELS = 400_000_000
KEPT_PIXELS = 80_000_000
"""A larger picture is reduced as it is read."""
ENDINGS = (".jpg", ".jpeg", ".png", ".webp")

_FORMATS = ("JPEG", "PNG", "WEBP")
_DAMAGE = (OSError, ValueError, SyntaxError, EOFError, struct.error)
_UPRIGHTING = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}

# Pillow's own limit is lower than ours.
Image.MAX_IMAGE_PIXELS = None


def read_photo(data: bytes, kept_pixels: int = KEPT_PIXELS) -> Image.Image:
    """In RGB, and turned the way that the camera was held."""
    try:
        image: Image.Image = Image.open(io.BytesIO(data), formats=_FORMATS)
        _check_size(*image.size)
        if (shrink := _shrink(image, kept_pixels)) > 1:
            # A JPEG can be decoded straight to a half, a quarter or an eighth of its size.
            image.draft(None, (max(1, image.width // shrink), max(1, image.height // shrink)))
        image.load()
        turn = _uprighting(image)
        image = _opaque(image)
        if (shrink := _shrink(image, kept_pixels)) > 1:
            image = image.reduce(shrink)
        return image if turn is None else image.transpose(turn)
    except UnidentifiedImageError as error:
        raise NappyError("this is not a JPEG, PNG or WebP picture") from error
    except _DAMAGE as error:
        raise NappyError("the picture is damaged or incomplete; copy or save it again") from error
    except MemoryError as error:
        raise NappyError("there is not enough memory for this picture; save it at a smaller size") from error


def as_jpeg(image: Image.Image, quality: int = 88) -> bytes:
    file = io.BytesIO()
    image.save(file, "JPEG", quality=quality)
    return file.getvalue()


def _check_size(width: int, height: int) -> None:
    if width * height > MOST_PIXELS:
        raise NappyError(
            f"{width:,} × {height:,} pixels is past the limit of {MOST_PIXELS // 1_000_000} megapixels"
        )


def _shrink(image: Image.Image, kept_pixels: int) -> int:
    return math.ceil(math.sqrt(image.width * image.height / kept_pixels))


def _uprighting(image: Image.Image) -> Image.Transpose | None:
    """A picture whose EXIF notes cannot be read is still a good picture."""
    try:
        return _UPRIGHTING.get(image.getexif().get(ExifTags.Base.Orientation, 1))
    except _DAMAGE:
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
