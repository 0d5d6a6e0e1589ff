"""What the map says about supply and secrecy, which must all read in grey."""

from dataclasses import replace

import pytest
from shapely import LineString, Polygon, box

from nappy.draw.common.view import View
from nappy.draw.table.margins import brief_entries, entries
from nappy.draw.table.overlays import open_limit
from nappy.draw.table.scene import ScenePainter
from nappy.engine.scene import Flag, Marker, Scene, Zone
from nappy.table.tabletop import River, Road, Tabletop, Terrain

TABLE = Tabletop(72, 48)
VIEW = View.fitting((0, 0, 72, 48), 720, 480)
PIECE = Marker(1, (36, 24), "infantry", 0, "")


def test_a_hidden_piece_carries_a_mark_that_the_key_explains(greys):
    seen, hidden = (Scene(TABLE, ("French",), (replace(PIECE, hidden=state),)) for state in (False, True))
    assert (
        abs(greys(ScenePainter().paint, hidden, VIEW) - greys(ScenePainter().paint, seen, VIEW)) > 80
    ).sum() > 20
    assert [entry.text for entry in entries(hidden) if entry not in entries(seen)] == ["Hidden"]


def test_the_windows_key_leaves_out_what_explains_itself():
    table = replace(
        TABLE,
        roads=(Road(LineString([(0, 0), (9, 9)])),),
        terrain=(Terrain("woods", box(0, 0, 5, 5)), Terrain("vineyard", box(6, 6, 9, 9), cost=3)),
    )
    markers, zones = (replace(PIECE, status="out", hidden=True),), (Zone(box(0, 0, 9, 9), "range"),)
    scene = Scene(table, ("French",), markers, zones, flags=(Flag((1, 1), 0),))
    assert [entry.text for entry in brief_entries(scene)] == [
        "Out of supply",
        "Hidden",
        "In range",
        "Vineyard",
    ]


def test_the_supplied_area_is_shaded_and_its_limit_dotted(greys):
    grey = greys(ScenePainter().paint, Scene(TABLE, zones=(Zone(box(0, 0, 30, 48), "range"),)), VIEW)
    assert grey[240, 100] < grey[240, 500] - 10
    limit = grey[100:380, 299]
    assert limit.min() < 120 and limit.max() > 180


def test_no_limit_is_drawn_along_a_bank_or_the_tables_edge():
    river = River("major-river", LineString([(10, -1), (10, 49)]), 1)
    supplied = box(0, 0, 30, 48) - river.strip
    limit = open_limit(supplied, replace(TABLE, rivers=(river,)), 0.1)
    assert (limit.bounds, limit.length) == ((30, 0, 30, 48), pytest.approx(48))
    assert open_limit(Polygon(), replace(TABLE, rivers=(river,)), 0.1).is_empty
