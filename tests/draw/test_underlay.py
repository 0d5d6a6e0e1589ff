from dataclasses import replace

import pytest
from PIL import Image
from shapely import box

from nappy.draw.common.photo import as_jpeg
from nappy.draw.common.pyramid import Pyramid
from nappy.draw.common.view import View
from nappy.draw.table.ground import paint_ground
from nappy.plane import Underlay
from nappy.table.tabletop import Tabletop, Terrain

TABLE = Tabletop(72, 48)
VIEW = View.fitting((0, 0, 72, 48), 720, 480)


def black_in_the_north_west(bounds=(0, 0, 72, 48)):
    image = Image.new("RGB", (1500, 1000), "white")
    image.paste("black", (0, 0, 750, 500))
    return replace(TABLE, underlay=Underlay(as_jpeg(image), bounds))


def grey_at(grey, view, at):
    x, y = view.pixel(at)
    return grey[round(y), round(x)]


@pytest.mark.parametrize("scale", [1.5, 10, 160])
def test_the_picture_lies_where_it_belongs_at_any_zoom(greys, scale):
    view = View(scale, 40, 31, 0, 0).resized(300, 200)
    grey = greys(paint_ground, black_in_the_north_west((10, 11, 70, 51)), view)
    step = 6 / scale
    assert grey_at(grey, view, (40 - step, 31 + step)) < 100
    assert min(grey_at(grey, view, (40 + x, 31 + y)) for x, y in ((step, step), (-step, -step))) > 200


def test_the_picture_shows_through_terrain(greys):
    wooded = replace(black_in_the_north_west(), terrain=(Terrain("woods", box(0, 0, 72, 48)),))
    grey = greys(paint_ground, wooded, VIEW)
    bare = greys(paint_ground, black_in_the_north_west(), VIEW)
    dark, light = grey[20:220, 20:340].mean(), grey[20:220, 380:700].mean()
    assert bare[20:220, 20:340].mean() + 30 < dark < light - 60


def test_a_picture_that_cannot_be_read_leaves_the_map_and_a_note(greys):
    spoilt = replace(TABLE, underlay=Underlay(b"\xff\xd8 spoilt", (0, 0, 72, 48)))
    changed = greys(paint_ground, spoilt, VIEW) < 150
    assert changed[4:26, 200:520].any()
    assert not changed[30:470, 10:710].any()


def test_a_distant_view_is_painted_from_a_small_copy():
    pyramid = Pyramid(Image.new("RGB", (2000, 1000)))
    assert [pyramid.level(shrink)[0].width for shrink in (0.2, 1.9, 2, 5, 900)] == [
        2000,
        2000,
        1000,
        500,
        250,
    ]
