from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import combinations
from typing import get_args, get_type_hints

import pytest
import shapely
from PySide6.QtGui import QColor, QFontInfo, QRawFont
from shapely import LineString, box

from nappy.draw.common.chart import paint_chart
from nappy.draw.common.fonts import sans, serif
from nappy.draw.common.key import ScaleBar
from nappy.draw.common.palette import DESK, PAPER, WATER
from nappy.draw.common.view import SCALE_BREADTH, View
from nappy.draw.table.ground import paint_ground
from nappy.draw.table.margins import entries, paint_key, paint_scales, scale_bar
from nappy.draw.table.scene import ScenePainter
from nappy.draw.table.symbols import marker_radius, symbol_image
from nappy.engine.scene import Line, Marker, Note, Scene, Zone
from nappy.engine.summary import Chart
from nappy.shipped import RESOURCES
from nappy.table.tabletop import River, Road, Tabletop, Terrain
from tests.draw.thumbnails import table_picture

TABLE = Tabletop(10, 10)
VIEW = View(20, 0, 10, 200, 200)
PIECE = Marker(1, (5, 5), "infantry", 0, "")


def styles(kind):
    return get_args(get_type_hints(kind)["style"])


def alike(pictures, pixels=12):
    """The pairs that a grey printer would not tell apart: too few pixels are plainly different."""
    pairs = combinations(pictures.items(), 2)
    return [(one, other) for (one, a), (other, b) in pairs if (abs(a - b) > 40).sum() < pixels]


@pytest.mark.parametrize("scale", [4, 30])
@pytest.mark.parametrize("symbol", ["infantry", "barrel"])
def test_every_state_and_side_differs_in_grey(greys, symbol, scale):
    states = [{}, {"side": 1}, {"ghost": True}, {"selected": True}, {"waiting": True}, {"badge": "4"}]
    states += [{"status": status} for status in ("out", "close", "fed")]
    view = View.fitting((0, 0, 10, 10), 10 * scale, 10 * scale)
    scenes = {str(state): Scene(TABLE, markers=(replace(PIECE, symbol=symbol, **state),)) for state in states}
    assert alike({name: greys(ScenePainter().paint, scene, view) for name, scene in scenes.items()}) == []


def test_every_symbol_differs_in_grey(greys):
    symbols = [path.stem for path in (RESOURCES / "pieces").glob("*.svg")] + ["zeppelin"]
    assert len(symbols) > 10
    scenes = {symbol: Scene(TABLE, markers=(replace(PIECE, symbol=symbol),)) for symbol in symbols}
    assert alike({symbol: greys(ScenePainter().paint, scene, VIEW) for symbol, scene in scenes.items()}) == []


def test_every_style_of_zone_line_and_note_differs_in_grey(greys):
    scenes = {style: Scene(TABLE, zones=(Zone(box(2, 2, 8, 8), style),)) for style in styles(Zone)}
    scenes |= {style: Scene(TABLE, lines=(Line(((1, 1), (9, 7)), style),)) for style in styles(Line)}
    scenes |= {style: Scene(TABLE, notes=(Note((5, 5), "Here", style),)) for style in styles(Note)}
    scenes["nothing"] = Scene(TABLE)
    assert alike({style: greys(ScenePainter().paint, scene, VIEW) for style, scene in scenes.items()}) == []


def test_overlapping_ranges_are_one_shape_and_keep_their_holes(greys):
    holed = box(1, 1, 6, 9).difference(box(2, 7, 3, 8))
    grey = greys(
        ScenePainter().paint, Scene(TABLE, zones=(Zone(holed, "range"), Zone(box(4, 1, 9, 9), "range"))), VIEW
    )
    assert len(set(grey[100, 25:175])) == 1
    assert grey[100, 100] < grey[5, 5] == grey[50, 50]


def test_a_dragged_range_leaves_nothing_behind(greys):
    still = Zone(box(1, 1, 3, 3), "range")
    for west in (1, 4, 7):
        grey = greys(
            ScenePainter().paint, Scene(TABLE, zones=(still, Zone(box(west, 6, west + 2, 8), "range"))), VIEW
        )
        assert [grey[60, 20 * x + 20] == grey[160, 40] for x in (1, 4, 7)] == [x == west for x in (1, 4, 7)]


def test_odd_shapes_are_no_trouble(greys):
    mixed = shapely.GeometryCollection([box(1, 1, 4, 4), LineString([(5, 5), (9, 9)]), shapely.Point(1, 9)])
    zones = (Zone(shapely.Polygon(), "move"), Zone(mixed, "range"), Zone(box(50, 50, 60, 60), "enemy"))
    lines = (Line((), "route"), Line(((5, 5),), "chain"), Line(((5, 5), (5, 5)), "march"))
    grey = greys(ScenePainter().paint, Scene(TABLE, zones=zones, lines=lines), VIEW)
    assert grey[150, 50] < grey[20, 100]


def test_a_river_is_drawn_at_its_true_width():
    river = River("major-river", LineString([(5, 0), (5, 10)]), 2)
    image = table_picture(Scene(replace(TABLE, rivers=(river,))), 200, 200)
    assert sum(image.pixelColor(x, 100) == QColor(WATER) for x in range(200)) == pytest.approx(40, abs=2)
    assert image.pixelColor(40, 100) == QColor(PAPER)


def test_every_kind_of_terrain_differs_in_grey(greys):
    kinds = ("woods", "marsh", "hills", "ford", "lake", "vineyard")
    tables = {kind: replace(TABLE, terrain=(Terrain(kind, box(1, 1, 9, 9)),)) for kind in kinds}
    assert (
        alike({kind: greys(paint_ground, table, VIEW) for kind, table in (tables | {"": TABLE}).items()})
        == []
    )


def test_a_bridge_is_drawn_where_a_road_crosses_a_river(greys):
    river, road = River("major-river", LineString([(5, 0), (5, 10)]), 2), Road(LineString([(0, 5), (10, 5)]))
    grey = greys(paint_ground, replace(TABLE, rivers=(river,), roads=(road,)), VIEW)
    assert grey[90:110, 100].min() < 90 < grey[90:110, 30].min()


def test_the_ground_is_the_same_from_any_thread(greys, campaign):
    view = View.fitting((0, 75, 100, 135), 500, 300)
    with ThreadPoolExecutor(3) as pool:
        threaded = list(pool.map(lambda _: greys(paint_ground, campaign.tabletop, view), range(3)))
    here = greys(paint_ground, campaign.tabletop, view)
    # Qt shades the edges of letters a few levels differently, by what each thread's glyph cache holds.
    assert all(abs(grey - here).max() < 16 for grey in threaded)


@pytest.mark.parametrize("scale", [0.05, 2000])
def test_the_farthest_and_closest_zooms_can_be_painted(greys, campaign, scale):
    kovno = campaign.tabletop.place("Kovno").at
    view = View(scale, *kovno, 0, 0).resized(300, 200)
    ground = greys(paint_ground, campaign.tabletop, view)
    assert ground.min() < ground.max()
    assert (
        greys(ScenePainter().paint, campaign, view) != greys(ScenePainter().paint, Scene(TABLE), view)
    ).any()
    assert 6 <= marker_radius(view) <= 20


def test_a_view_off_the_table_shows_only_the_desk(greys):
    grey = greys(paint_ground, TABLE, VIEW.panned(900, 0))
    assert grey.min() == grey.max() == pytest.approx(QColor(DESK).green(), abs=3)


def test_the_key_lists_only_what_the_scene_holds():
    scene = Scene(TABLE, ("French", "Russian"), (replace(PIECE, status="out"),), lines=(Line((), "gap"),))
    assert [entry.text for entry in entries(scene)] == [
        "French",
        "Infantry",
        "Out of supply",
        "Gap in the chain",
    ]


def test_the_scale_bar_is_as_long_as_it_says():
    assert scale_bar(7, metric=False) == ScaleBar(84, "12″")
    assert scale_bar(10.16, metric=True) == ScaleBar(80, "20 cm")


def test_scales_and_key_keep_to_their_edges(greys, campaign):
    view = View.fitting((0, 0, 144, 168), 800, 600)
    inches = greys(paint_scales, campaign.tabletop, view)
    metric = greys(lambda *arguments: paint_scales(*arguments, metric=True), campaign.tabletop, view)
    assert (inches != metric).any()
    assert inches[: -SCALE_BREADTH - 1, SCALE_BREADTH + 1 :].std() == 0
    key = greys(paint_key, campaign, view)
    assert key[:300].std() == key[:, :400].std() == 0 < key.std()


def test_pictures_and_symbols_come_in_the_size_asked(campaign):
    assert table_picture(campaign, 420, 300, (10, 100, 10, 100)).size().toTuple() == (420, 300)
    symbol = symbol_image("barrel", 0, 24, "out")
    assert symbol.size().toTuple() == (24, 24)
    assert (symbol.pixelColor(0, 23).alpha(), symbol.pixelColor(12, 12).alpha()) == (0, 255)


@pytest.mark.parametrize("turns", [1, 200])
def test_a_chart_keeps_within_its_rectangle(greys, turns):
    values = tuple(1500.0 - 11 * turn for turn in range(turns))
    chart = Chart(
        "Score " * 40, tuple(range(1, turns + 1)), (("French", values), ("Russian", (0.0,) * turns))
    )
    view = View(1, 0, 0, 440, 260)
    grey = greys(paint_chart_within_a_margin, chart, view)
    assert grey[70:200, 70:420].min() < 110
    grey[19:241, 19:421] = grey[0, 0]
    assert grey.std() == 0


def paint_chart_within_a_margin(painter, chart, view):
    paint_chart(painter, chart, view.rect().adjusted(20, 20, -20, -20))


def test_the_shipped_fonts_hold_the_letters_and_signs_we_use():
    for font in (sans(12), sans(12, bold=True), serif(12), serif(12, bold=True), serif(12, italic=True)):
        assert QFontInfo(font).family().startswith("Nappy")
        assert all(QRawFont.fromFont(font).supportsCharacter(ord(c)) for c in "ЖёіŁąż·×½″–—−’“”…→")
    assert all(QRawFont.fromFont(sans(12)).supportsCharacter(ord(c)) for c in "✓✗")
