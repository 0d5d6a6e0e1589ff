from itertools import permutations

import pytest

from nappy.draw.common.photo import KEPT_PIXELS, read_photo
from nappy.draw.common.squaring import Fit, clockwise, squared
from nappy.errors import NappyError
from tests.photos import Photo, worst_miss

SQUARE = ((0, 0), (400, 0), (400, 400), (0, 400))


@pytest.mark.parametrize("photo", [Photo(), Photo(zoom=1.2), Photo(size=(144, 60), pixels=(2400, 1800))])
def test_known_points_land_within_a_quarter_of_an_inch(photo):
    underlay = squared(photo.image(), Fit(tuple(photo.corners), photo.size))
    assert underlay.bounds == (0, 0, *photo.size)
    assert worst_miss(underlay) < 0.25


def test_corners_may_be_given_in_any_order():
    corners = Photo().corners
    assert all(clockwise(order) == corners for order in permutations(corners))


@pytest.mark.parametrize(
    ("corners", "cause"),
    [
        (((0, 0), (400, 400), (400, 0), (0, 400)), "crossed"),
        (SQUARE[::-1], "crossed"),
        (((0, 0), (400, 0), (100, 100), (0, 400)), "inside the other three"),
        (((0, 0), (200, 2), (400, 0), (0, 400)), "in a line"),
        (((0, 0), (3, 0), (400, 400), (0, 400)), "same spot"),
    ],
)
def test_corners_that_make_no_table_are_refused(corners, cause):
    with pytest.raises(NappyError, match=cause):
        Fit(corners, (72, 48))


@pytest.mark.parametrize(("size", "cause"), [((0, 48), "at least an inch"), ((400, 400), "limit of 150,000")])
def test_a_size_that_makes_no_table_is_refused(size, cause):
    with pytest.raises(NappyError, match=cause):
        Fit(SQUARE, size)


def test_a_scan_scaled_from_two_points_keeps_every_pixel():
    ends = [(100, 100), (700, 900)]
    fit = Fit.by_scale((10275, 6675), ends, 10)
    assert (fit.size, fit.pixels()) == ((102.75, 66.75), (10275, 6675))
    assert Fit.by_scale((10275, 6675), ends, 10, quarters=1).size == (66.75, 102.75)
    with pytest.raises(NappyError, match="too close"):
        Fit.by_scale((10275, 6675), [(5, 5), (6, 6)], 10)


def test_a_squared_picture_fits_in_memory_and_in_a_jpeg():
    vast = tuple((x * 50, y * 50) for x, y in SQUARE)
    width, height = Fit(vast, (72, 48)).pixels()
    assert width * height == pytest.approx(KEPT_PIXELS, rel=1e-3)
    assert max(Fit(vast, (20_000, 1)).pixels()) < 2**16


def test_the_strips_join_without_a_seam_and_report_progress():
    photo, shares = Photo().image(), []
    whole = Fit.by_scale(photo.size, [(0, 0), (100, 0)], 5)
    result = read_photo(squared(photo, whole, shares.append).data)
    assert result.size == photo.size
    assert result.getpixel((800, 625)) == pytest.approx(photo.getpixel((800, 625)), abs=3)
    assert shares == [625 / 1200, 1]
