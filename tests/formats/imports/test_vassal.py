import io

import pytest
from PIL import Image

from nappy.formats.imports import boards_in, import_map
from nappy.mapedit.areas.grids import refitted
from tests.foreign import as_folder, as_zip, board, hexes, picture, tag, vassal, zone

OBLIQUE = "ObliqueHexGridNumbering"


def name_at(area_map, x, y):
    """At a pixel of the image."""
    return area_map.area_at((x, area_map.height - y)).name


def zoned(*children, **attributes):
    return vassal(board(tag("ZonedGrid", *children), **attributes))


def test_the_grid_sits_on_its_image(convert):
    files = vassal(board(hexes()))
    area_map, remarks = convert(files)
    assert (area_map.name, remarks, len(area_map.areas)) == ("Skirmish: Main", "", 65)
    assert (area_map.underlay.data, area_map.underlay.bounds) == (files["images/map.png"], (0, 0, 400, 300))
    assert area_map["0101"].centre == pytest.approx((20, 275))
    assert area_map["0201"].centre == pytest.approx((60, 250))
    assert set(area_map["0202"].neighbours) == {"0201", "0203", "0102", "0103", "0302", "0303"}


# Column 2 and column 3, both in row 1. Descending columns count from 400 / 50, and rows from 300 / 40.
@pytest.mark.parametrize(
    ("numbering", "labels"),
    [
        ({}, ("0302", "0402")),
        ({"stagger": "true"}, ("0302", "0403")),
        ({"first": "V", "sep": ".", "hOff": 10, "vOff": -3, "hLeading": 2}, ("-02.012", "-02.013")),
        ({"hType": "A", "hOff": 23, "vLeading": 0}, ("Z2", "AA2")),
        ({"hDescend": "true"}, ("0702", "0602")),
        ({"vDescend": "true", "stagger": "true"}, ("0308", "0407")),
        ({"kind": OBLIQUE, "stagger": "true"}, ("0303", "0404")),
        ({"kind": OBLIQUE}, ("0302", "0402")),
        ({"sideways": True}, ("0302", "0402")),
        ({"sideways": True, "vDescend": "true", "hOff": 0}, ("0602", "0502")),
        ({"sideways": True, "hDescend": "true", "stagger": "true"}, ("0308", "0407")),
    ],
)
def test_numberings(convert, numbering, labels):
    area_map, _ = convert(vassal(board(hexes(**numbering))))
    pixels = [(75, 100), (100, 140)] if numbering.get("sideways") else [(100, 75), (140, 100)]
    assert tuple(name_at(area_map, *pixel) for pixel in pixels) == labels
    assert [
        area.name for area in area_map.areas if area_map.grid.numbering.label(area.cell) != area.name
    ] == []


def test_oblique_rows_divide_towards_zero_left_of_the_origin(convert):
    area_map, _ = convert(vassal(board(hexes(OBLIQUE, x0=140, hOff=5, vOff=5))))
    assert [name_at(area_map, x, y) for x, y in ((20, 50), (60, 25), (100, 50))] == ["0207", "0307", "0406"]


def test_oblique_rows_follow_descending_columns(convert):
    area_map, _ = convert(vassal(board(hexes(OBLIQUE, hDescend="true"))))
    assert [name_at(area_map, 100, 75), name_at(area_map, 140, 100)] == ["0700", "0601"]


def test_an_unnumbered_grid_is_numbered_from_its_corner(convert):
    area_map, remarks = convert(vassal(board(hexes(kind=None, x0=-60, y0=120))))
    assert name_at(area_map, 20, 20) == "0101" and "no numbering" in remarks


def test_labels_that_run_together_are_told_apart(convert):
    area_map, remarks = convert(vassal(board(hexes(hLeading=0, vLeading=0), image="", width=500, height=600)))
    assert area_map.distance("111", "111 (2)") == 15 and "111 (2)" in remarks


def test_zones_share_out_the_board_and_the_first_wins(convert):
    area_map, remarks = convert(
        zoned(
            hexes(),
            zone("Turn track", 0, 0, 80, 100, tag("SquareGrid")),
            zone("Turn marker", 10, 10, 30, 30),
            zone("Dead pile", 40, 0, 120, 100),
            zone("Belgium", 0, 0, 200, 300, useParentGrid="true"),
        )
    )
    assert [(a.name, a.shape.bounds, a.neighbours) for a in area_map.areas if not a.cell] == [
        ("Turn track", (0, 200, 80, 300), ()),
        ("Dead pile", (80, 200, 120, 300), ()),
    ]
    assert "0101" not in area_map.by_name and "earlier zones: Turn marker." in remarks
    assert (area_map["0401"].notes, area_map["0601"].notes) == ({"zone": "Belgium"}, {})


def test_sheets_with_grids_of_their_own_join_up(convert):
    area_map, _ = convert(
        zoned(zone("West", 0, 0, 240, 300, hexes()), zone("East", 240, 0, 400, 300, hexes(x0=261)))
    )
    assert (name_at(area_map, 20, 25), name_at(area_map, 260, 25)) == ("0101", "East 0101")
    assert "0601" in area_map["East 0101"].neighbours and area_map.distance("0101", "East 0101") == 6


def test_an_inset_out_of_line_keeps_to_itself(convert):
    area_map, remarks = convert(
        zoned(hexes(), zone("Inset", 240, 0, 400, 150, hexes(x0=260, y0=45, hOff=51)))
    )
    assert set(area_map["5101"].neighbours) == {"5102", "5200", "5201"} and area_map["5101"].cell is None
    assert "The hexes of Inset are out of line" in remarks


def test_descending_in_a_zone_counts_from_the_size_of_the_zone(convert):
    area_map, _ = convert(zoned(zone("Map", 0, 0, 200, 300, hexes(hDescend="true"))))
    assert name_at(area_map, 20, 25) == "0501"


def test_a_board_of_zones_is_linked_by_their_borders(convert):
    snaps = tag("RegionGrid", tag("Region", name="1", originx=50, originy=50))
    area_map, remarks = convert(
        zoned(zone("Gaul", 0, 0, 99, 99, snaps), zone("Spain", 0, 99, 99, 200), zone("", 200, 0, 300, 99))
    )
    assert [(a.name, a.neighbours) for a in area_map.areas] == [
        ("Gaul", ("Spain",)),
        ("Spain", ("Gaul",)),
        ("Zone 3", ()),
    ]
    assert area_map.grid is None and "check them" in remarks


def test_squares_and_named_points(convert):
    rules = tag("SquareGridNumbering", hType="A", hOff=0, vLeading=0, vOff=0, vDescend="true")
    area_map, _ = convert(vassal(board(tag("SquareGrid", rules, dx=100, dy=100, x0=50, y0=50))))
    assert name_at(area_map, 10, 290) == "A1" and set(area_map["A1"].neighbours) == {"A2", "B1", "B2"}
    towns = (tag("Region", name=name, originx=x, originy=80) for name, x in (("Metz", 50), ("Toul", 90)))
    area_map, remarks = convert(vassal(board(tag("RegionGrid", *towns))))
    assert (name_at(area_map, 60, 80), name_at(area_map, 80, 80)) == (
        "Metz",
        "Toul",
    ) and "no links" in remarks


def test_a_missing_image_is_named_and_the_zones_give_the_size(convert):
    area_map, remarks = convert(
        zoned(zone("Map", 0, 0, 240, 150, hexes(vDescend="true")), image="lost map.png")
    )
    assert (area_map.width, area_map.height, area_map.underlay, len(area_map.areas)) == (240, 150, None, 18)
    assert "lost map.png, is missing" in remarks and "count down from the edge" in remarks


@pytest.mark.parametrize(
    ("called", "file", "kind", "kept"),
    [
        ("old", "old.gif", "GIF", "PNG"),
        ("MAP.JPG", "map.jpg", "JPEG", "JPEG"),
        ("a.bmp", "a.bmp", "BMP", "PNG"),
    ],
)
def test_other_kinds_of_image(convert, called, file, kind, kept):
    area_map, _ = convert(vassal(board(hexes(), image=called)) | {f"images/{file}": picture((200, 90), kind)})
    image = Image.open(io.BytesIO(area_map.underlay.data))
    assert (image.format, image.size, area_map.height) == (kept, (200, 90), 90)


def test_a_photo_is_not_turned_from_under_its_grid(convert):
    turned = Image.Exif()
    turned[274] = 6
    area_map, _ = convert(vassal(board(hexes())) | {"images/map.png": picture(kind="JPEG", exif=turned)})
    image = Image.open(io.BytesIO(area_map.underlay.data))
    assert (image.size, dict(image.getexif())) == ((400, 300), {})


@pytest.mark.parametrize("size", ['width="2.5in" height="120px"', 'width="100%" viewBox="0 0 240 120.2"'])
def test_a_drawing_gives_only_its_size(convert, size):
    drawing = {"images/a.svg": f'<!DOCTYPE svg [<!ENTITY a "b">]><svg stroke-width="3" {size}/>'}
    area_map, remarks = convert(vassal(board(hexes(), image="a.svg")) | drawing)
    assert (area_map.width, area_map.height, area_map.underlay) == (240, 120, None) and "SVG" in remarks


@pytest.mark.parametrize("chart", [tag("ZonedGrid", zone("Dead", 0, 0, 90, 90)), tag("SquareGrid")])
def test_hexes_come_before_a_larger_chart(convert, chart):
    area_map, _ = convert(vassal(board(chart, name="Pool", image="", width=900, height=900), board(hexes())))
    assert area_map.name == "Skirmish: Main"


def test_the_largest_board_with_a_grid_is_the_default(tmp_path):
    files = vassal(
        board(name="Chart", image="", width=900, height=900),
        board(hexes(), image="", width=100, height=100),
        board(hexes()),
    )
    files["buildFile"] = files.pop("buildFile.xml")
    source = as_zip(tmp_path / "a.vmod", files)
    assert list(boards_in(source).items()) == [
        ("Main (2)", "hexes, 400 × 300 pixels"),
        ("Main", "hexes, 100 × 100 pixels"),
        ("Chart", "no grid, 900 × 900 pixels"),
    ]
    assert (import_map(source).area_map.width, import_map(source, "main").area_map.width) == (400, 100)
    assert import_map(as_folder(tmp_path / "unpacked", files) / "buildFile").others == ("Main", "Chart")


@pytest.mark.parametrize(("method", "steps"), [("Metric", 3), ("Manhattan", 5)])
def test_squares_are_as_far_apart_as_the_module_counts(convert, method, steps):
    area_map, _ = convert(vassal(board(tag("SquareGrid", dx=100, dy=100, x0=50, y0=50, range=method))))
    assert area_map.distance("0101", "0403") == steps


@pytest.mark.parametrize(
    ("of_numbering", "of_zone", "name"),
    [
        ("$row$/$column$", "$name$", "02/03"),
        ("N$gridLocation$", "$gridLocation$", "N0302"),
        ("$gridLocation$", "$gridLocation$ ($name$)", "0302 (West)"),
        ("$column$-$row$", "$name$ $gridLocation$", "West 03-02"),
    ],
)
def test_hexes_are_named_as_the_module_reports_them(convert, of_numbering, of_zone, name):
    west = zone("West", 0, 0, 200, 300, useParentGrid="true", locationFormat=of_zone)
    box = zone("Dead", 300, 0, 400, 90, locationFormat="$name$ pile $gridLocation$")
    area_map, remarks = convert(zoned(hexes(locationFormat=of_numbering), west, box))
    assert (name_at(area_map, 100, 75), name_at(area_map, 350, 10), remarks) == (name, "Dead pile", "")
    assert refitted(area_map, area_map.grid, area_map.underlay, cover=False)[name].cell == area_map[name].cell


def test_a_format_that_only_joins_the_numbers_becomes_the_grids_own(convert):
    area_map, _ = convert(vassal(board(hexes(locationFormat="$row$.$column$"))))
    assert area_map.grid.numbering.label(area_map["02.03"].cell) == "02.03"


@pytest.mark.parametrize("pattern", ["{row+column}", "$Weather$ $gridLocation$"])
def test_a_format_that_needs_a_running_game_is_remarked_on(convert, pattern):
    area_map, remarks = convert(vassal(board(hexes(locationFormat=pattern))))
    assert name_at(area_map, 100, 75) == "0302" and f"only VASSAL can work out: {pattern}." in remarks


def test_every_named_point_is_kept_or_named(convert):
    def points(**places):
        return tag("RegionGrid", *(tag("Region", name=n, originx=x, originy=50) for n, x in places.items()))

    area_map, remarks = convert(
        zoned(
            points(Metz=350, Twin=350, Covered=50),
            zone("Track", 0, 0, 100, 100, points(Snap=20)),
            zone("Saxony", 100, 0, 200, 100, points(Jena=150, Stray=250), locationFormat="$gridLocation$"),
        )
    )
    assert set(area_map.by_name) == {"Metz", "Jena", "Track"}
    assert "named points: Twin, Covered, Snap and Stray." in remarks
