import io
import re
from dataclasses import replace

import numpy as np
import pypdfium2
import pytest
from PIL import Image
from shapely import box

from nappy.draw.common.photo import as_jpeg
from nappy.engine.scene import Marker, Scene, Zone
from nappy.engine.summary import GridMap, Picture, Summary
from nappy.plane import Underlay
from nappy.report import files
from nappy.report.set_up import set_up_sheet
from nappy.table.tabletop import Place, Section, Tabletop

TABLE = Tabletop(72, 48, places=(Place("Vilna", "city", (61.2, 30.5)), Place("Ковно", "town", (10, 10))))
TABLES = (Section("Niemen", (0, 0, 30, 48)), Section("<b>Far</b>", (30, 0, 72, 48)))
SCENE = Scene(
    TABLE,
    ("French", "Russian"),
    (
        Marker(1, (5, 40), "infantry", 0, "Morand", "I Corps", status="out"),
        Marker(2, (50, 6), "cavalry", 1, "Platov", "Cossacks", hidden=True),
        Marker(3, (20, 20), "infantry", 0, "Legrand", "II Corps"),
        Marker(4, (36, 24), "supply-train", 0, "=Friant", "I Corps"),
        Marker(5, (40, 40), "barrel", 0, "Planned barrel", ghost=True),
    ),
    (Zone(box(0, 0, 30, 30), "range"),),
)


def on(**changes):
    return replace(SCENE, tabletop=replace(TABLE, **changes))


def pages_of(summary, paper="A4"):
    document = pypdfium2.PdfDocument(files.pdf(summary, paper))
    return [" ".join(page.get_textpage().get_text_range().split()) for page in document]


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_one_page_of_map_is_followed_by_places_and_pieces_by_side_and_group(paper):
    chart, lists = pages_of(set_up_sheet(SCENE, "Club night"), paper)
    assert "Club night" in chart and "6 by 4 feet" in chart
    assert all(f"{letter}{number}" in chart for letter in "ABCDEF" for number in "1234")
    in_order = (
        'Vilna city F3 61.2" E, 30.5" N',
        'Ковно town A1 10.0" E, 10.0" N',
        "French: 3 pieces",
        'I Corps Morand infantry A4 5.0" E, 40.0" N =Friant supply train D3 36.0" E, 24.0" N',
        "II Corps Legrand",
        "Russian: 1 piece",
        "Cossacks Platov cavalry, hidden E1",
    )
    assert re.search(".*".join(map(re.escape, in_order)), lists)


def test_only_what_stands_on_the_table_is_shown():
    text = " ".join(pages_of(set_up_sheet(SCENE, "Club night")))
    assert not re.search("Planned|In range|Out of supply", text)


def test_positions_name_their_table_and_count_from_its_corner():
    chart, lists = pages_of(set_up_sheet(on(sections=TABLES), "Club night", metric=True))
    assert "<b>Far</b>, 106.7 by 121.9 cm" in chart
    assert "Platov cavalry, hidden B1 <b>Far</b>: 50.8 cm E, 15.2 cm N" in lists
    assert "Morand infantry A4 Niemen: 12.7 cm E, 101.6 cm N" in lists


def test_tiles_have_an_index_and_each_piece_is_on_the_sheet_that_the_list_names():
    index, *tiles, lists = pages_of(set_up_sheet(SCENE, "Club night", tiled=True))
    assert len(tiles) == 4 and all(f"Sheet {number}" in index for number in range(1, 5))
    assert "Sheet 1 · A3 to C4" in tiles[0] and "Sheet 4 · D1 to F2" in tiles[3]
    for name, sheet, square in (("Morand", 1, "A4"), ("=Friant", 2, "D3"), ("Platov", 4, "E1")):
        assert re.search(rf"{name} [a-z, ]+ {sheet} {square} ", lists)
        assert name in tiles[sheet - 1]
    assert "Morand" not in "".join(tiles[1:])


@pytest.mark.parametrize("scene", [on(sections=TABLES), on(width=145, height=61), on(width=13, height=200)])
def test_tiles_cover_every_table_once_and_at_one_scale(scene):
    _, *tiles = (block for block in set_up_sheet(scene, "", tiled=True).blocks if isinstance(block, GridMap))
    areas, table = [box(*tile.bounds) for tile in tiles], scene.tabletop
    assert sum(area.area for area in areas) == table.width * table.height
    assert len({tile.span for tile in tiles}) == 1
    if table.sections:
        assert all(any(box(*section.bounds).covers(area) for section in TABLES) for area in areas)


def test_a_piece_between_the_tables_is_listed_from_the_maps_corner():
    lists = pages_of(set_up_sheet(on(sections=TABLES[:1]), "Club night", tiled=True))[-1]
    assert 'Platov cavalry, hidden 50.0" E, 6.0" N' in lists


def test_a_bare_small_table_is_one_page_however_it_is_asked_for():
    assert len(pages_of(set_up_sheet(Scene(Tabletop(24, 30)), "Skirmish", tiled=True))) == 1


def test_as_a_web_page_names_stay_text():
    page = files.html(set_up_sheet(on(sections=TABLES), "Club night", tiled=True)).decode()
    assert page.count("<figure>") == 5
    assert "&lt;b&gt;Far" in page and "<b>" not in page


def test_a_printed_map_can_be_scaled_in_centimetres():
    [inches], [metric] = (pages_of(Summary("", "", (Picture(SCENE, metric=way),))) for way in (False, True))
    assert "cm" not in inches and "″" not in metric and "160" in metric


@pytest.mark.slow
def test_the_picture_is_printed_at_a_sane_size_in_every_kind_of_file():
    scene = on(underlay=Underlay(as_jpeg(Image.new("RGB", (4500, 3000), "red")), (0, 0, 72, 48)))
    sheet = set_up_sheet(scene, "Club night")
    page = pypdfium2.PdfDocument(files.pdf(sheet))[0]
    bands = [part.get_px_size() for part in page.get_objects() if isinstance(part, pypdfium2.PdfImage)]
    assert all(1200 < width < 2400 for width, _ in bands)
    for image in (page.render().to_pil(), Image.open(io.BytesIO(files.png(scene, metric=True))).reduce(8)):
        red, green, _ = np.asarray(image.convert("RGB"), int).transpose(2, 0, 1)
        assert (red - green > 100).mean() > 0.3
    web = files.html(sheet)
    assert b"data:image/jpeg" in web and b"data:image/png" not in web


def test_a_picture_that_cannot_be_read_does_not_stop_the_print():
    chart, _ = pages_of(set_up_sheet(on(underlay=Underlay(b"spoilt", (0, 0, 72, 48))), "Club night"))
    assert "The picture under the map cannot be read" in chart and "Vilna" in chart
