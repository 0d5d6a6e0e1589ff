import io
import struct
import zlib
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image

from nappy.draw.common.palette import PAPER
from nappy.draw.common.photo import read_photo
from nappy.errors import NappyError
from nappy.formats.maps.files import load_board, save_map
from nappy.plane import Underlay
from nappy.shipped import RESOURCES
from tests.photos import Photo
from tests.tables import game_of

SMALL = Photo(pixels=(400, 300))
KINDS = ("JPEG", "PNG", "WEBP")


def difference(image, other):
    return np.abs(np.asarray(image, int) - np.asarray(other, int)).mean()


def saved(image, kind="PNG", **options):
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("orientation", range(1, 9))
def test_a_photo_is_turned_the_way_the_camera_was_held(kind, orientation):
    photo = read_photo(SMALL.file(kind, orientation))
    assert photo.size == SMALL.pixels
    assert difference(photo, SMALL.image()) < 2


@pytest.mark.parametrize(
    ("image", "kind", "colour"),
    [
        (Image.new("L", (9, 9), 90), "JPEG", (90, 90, 90)),
        (Image.new("CMYK", (9, 9), (255, 0, 0, 0)), "JPEG", (0, 255, 255)),
        (Image.new("1", (9, 9), 1), "PNG", "white"),
        (Image.new("RGB", (9, 9), "red").quantize(), "PNG", "red"),
        (Image.new("I;16", (9, 9), 128 * 257), "PNG", (128, 128, 128)),
        (Image.new("LA", (9, 9)), "PNG", PAPER),
        (Image.new("RGBA", (9, 9)), "PNG", PAPER),
        (Image.new("RGBA", (9, 9)), "WEBP", PAPER),
    ],
)
def test_scanners_colours_are_kept_and_what_is_clear_shows_paper(image, kind, colour):
    assert difference(read_photo(saved(image, kind)), Image.new("RGB", (9, 9), colour)) < 2


def test_spoilt_exif_notes_do_not_spoil_the_picture():
    data = saved(SMALL.image(), exif=b"Exif\0\0not what it says")
    assert difference(read_photo(data), SMALL.image()) == 0


@pytest.mark.parametrize("kind", KINDS)
def test_a_picture_too_large_to_keep_is_reduced(kind):
    photo = read_photo(SMALL.file(kind, orientation=6), kept_pixels=30_000)
    assert photo.size == (200, 150)
    assert difference(photo, SMALL.image().reduce(2)) < 3


def claiming(kind, width, height):
    """A few pixels behind a header that promises more."""
    data = saved(Image.new("RGB", (8, 8)), kind)
    if kind == "JPEG":
        start = data.index(b"\xff\xc0") + 5
        return data[:start] + struct.pack(">HH", height, width) + data[start + 4 :]
    header = b"IHDR" + struct.pack(">II", width, height) + data[24:29]
    return data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:]


@pytest.mark.parametrize("kind", ["JPEG", "PNG"])
def test_a_picture_past_the_limit_is_refused_from_its_header(kind):
    with pytest.raises(NappyError, match="20,001 × 20,000 pixels is past the limit of 400 megapixels"):
        read_photo(claiming(kind, 20_001, 20_000))


def test_so_is_one_under_a_map(tmp_path):
    table = replace(
        game_of().position.board.tabletop, underlay=Underlay(claiming("PNG", 20_001, 20_000), (0, 0, 9, 9))
    )
    save_map(table, tmp_path / "map.geojson")
    with pytest.raises(NappyError, match=r"map\.geojson: picture: .* past the limit of 400 megapixels"):
        load_board(tmp_path / "map.geojson")


@pytest.mark.parametrize("kind", KINDS)
def test_half_a_file_is_called_damaged(kind):
    data = SMALL.file(kind)
    with pytest.raises(NappyError, match="damaged"):
        read_photo(data[: len(data) // 2])


@pytest.mark.parametrize("data", [b"", b"name,side\n", saved(Image.new("RGB", (9, 9)), "GIF")])
def test_any_other_file_is_told_which_kinds_will_do(data):
    with pytest.raises(NappyError, match="not a JPEG, PNG, WebP or HEIC"):
        read_photo(data)


HEIC = (RESOURCES / "samples" / "photo.heic").read_bytes()
"""Red above blue, taken with the phone upright, so that it is stored on its side."""


def test_a_heic_photo_is_turned_once_and_travels_with_its_map(tmp_path):
    table = replace(game_of().position.board.map, underlay=Underlay(HEIC, (0, 0, 48, 72)))
    save_map(table, tmp_path / "club.geojson")
    assert [path.read_bytes() for path in tmp_path.glob("picture-*.heic")] == [HEIC]
    photo = read_photo(load_board(tmp_path / "club.geojson").map.underlay.data)
    assert photo.size == (64, 96)
    assert np.allclose([photo.getpixel((32, y)) for y in (9, 86)], [(255, 0, 0), (0, 0, 255)], atol=8)


def test_a_heic_photo_with_damaged_metadata_is_still_read():
    photo = read_photo(HEIC.replace(b"Exif", b"Ex\xfff", 1))
    assert photo.size == (64, 96) and photo.tobytes() == read_photo(HEIC).tobytes()


@pytest.mark.slow
def test_a_heic_photo_with_any_byte_damaged_is_read_or_refused():
    refused = 0
    for at in range(len(HEIC)):
        try:
            read_photo(HEIC[:at] + b"\xff" + HEIC[at + 1 :])
        except NappyError:
            refused += 1
    assert 0 < refused < len(HEIC)


def test_a_heic_photo_cut_short_anywhere_is_refused():
    for length in range(0, len(HEIC) - 8, 7):
        with pytest.raises(NappyError, match="damaged"):
            read_photo(HEIC[:length])
