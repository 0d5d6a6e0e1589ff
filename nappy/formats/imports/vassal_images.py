"""The image of a VASSAL board."""

import io
import re
from collections.abc import Iterator
from contextlib import contextmanager

from PIL import ExifTags, Image

from nappy.errors import NappyError, naming
from nappy.formats.imports.source import ImportSource, Name, escapes
from nappy.formats.maps.pictures import DAMAGE, FORMATS

Size = tuple[int, int]

_READABLE = (*FORMATS, "GIF", "BMP")
_SVG_HEAD = 100_000
_LONGEST_SIDE = 500_000
_PIXELS_IN = {"": 1, "px": 1, "pt": 96 / 72, "pc": 16, "in": 96, "cm": 96 / 2.54, "mm": 96 / 25.4}
_NUMBER = r"([0-9]{1,6}(?:\.[0-9]*)?)"


def find_image(source: ImportSource, build_file: Name, called: str) -> Name | None:
    if escapes(called):
        raise NappyError(f"the image {called!r:.80} leads outside the module")
    # Old modules leave the ending off, and a few keep their images at the top.
    places = (f"images/{called}", f"images/{called}.gif", f"images/{called}.png", called)
    return next(filter(None, (source.at(build_file.parent / place) for place in places)), None)


def is_drawing(image: Name) -> bool:
    return image.suffix.casefold() == ".svg"


def size_of(source: ImportSource, image: Name) -> Size | None:
    """From its first few bytes. None if they make no sense."""
    with naming(image), source.open(image) as file:
        if is_drawing(image):
            return _drawing_size(file.read(_SVG_HEAD).decode("latin-1"))
        try:
            return Image.open(file, formats=_READABLE).size
        except DAMAGE:
            return None


def _drawing_size(head: str) -> Size | None:
    """Not read as XML, since drawing programs fill their files with entities."""
    tag = head.partition("<svg")[2].partition(">")[0]
    sides = [re.search(rf"""\s{key}\s*=\s*["']{_NUMBER}(\w*)["']""", tag) for key in ("width", "height")]
    size = [float(side[1]) * _PIXELS_IN.get(side[2], 0) for side in sides if side]
    if len(size) < 2:
        box = re.search(rf"""viewBox\s*=\s*["'](?:[-0-9.]+[ ,]+){{2}}{_NUMBER}[ ,]+{_NUMBER}""", tag)
        size = [float(box[1]), float(box[2])] if box else [0, 0]
    return (round(size[0]), round(size[1])) if 1 <= min(size) <= max(size) <= _LONGEST_SIDE else None


def read_image(source: ImportSource, image: Name) -> bytes:
    """As a JPEG, PNG or WebP that will be shown pixel for pixel as VASSAL shows it."""
    with naming(image):
        data = source.read(image)
        with _decoding():
            picture = Image.open(io.BytesIO(data), formats=_READABLE)
            if picture.format == "PNG" and b"eXIf" not in data:
                picture.verify()
                return data
            # VASSAL takes no notice of which way up a camera was held.
            if picture.format in FORMATS and picture.getexif().get(ExifTags.Base.Orientation, 1) == 1:
                picture.draft(None, (1, 1))
                picture.load()
                return data
            plain = io.BytesIO()
            (picture.convert("RGB") if picture.mode == "CMYK" else picture).save(
                plain, "PNG", compress_level=3
            )
            return plain.getvalue()


@contextmanager
def _decoding() -> Iterator[None]:
    try:
        yield
    except (*DAMAGE, IndexError) as error:
        raise NappyError("the image is damaged, or is not a PNG, JPEG, GIF, BMP or WebP") from error
    except MemoryError as error:
        raise NappyError("there is not enough memory for this image") from error
