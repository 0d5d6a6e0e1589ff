"""Eight sides, heaps, morale and links on the map."""

from dataclasses import replace
from itertools import combinations

import pytest
from shapely import box

from nappy.draw.common.view import View
from nappy.draw.table.heaps import without_heaps
from nappy.draw.table.margins import entries
from nappy.draw.table.scene import ScenePainter
from nappy.engine.scene import Flag, Line, Marker, MoraleMark, Scene, Zone
from nappy.table.tabletop import TableLink, Tabletop

TABLE = Tabletop(40, 40)
FAR, NEAR = View.fitting((0, 0, 40, 40), 160, 160), View.fitting((0, 0, 40, 40), 600, 600)
PIECE = Marker(1, (20, 20), "infantry", 0, "")
SIDES, ALL_BLACK = tuple("ABCDEFGH"), ("#000000",) * 8
PANIC = MoraleMark("Panic", "P", "bad", 3)


@pytest.mark.parametrize(
    "shown",
    [
        lambda side: {"markers": (replace(PIECE, side=side),)},
        lambda side: {"markers": (replace(PIECE, side=side, symbol="barrel"),)},
        lambda side: {"flags": (Flag((20, 20), side),)},
        lambda side: {"zones": (Zone(box(9, 9, 30, 30), "range", side),)},
        lambda side: {"lines": (Line(((1, 1), (1, 39)), "edge", side),)},
    ],
    ids=["unit", "depot", "flag", "range", "edge"],
)
def test_eight_sides_differ_even_in_one_colour(greys, shown):
    scenes = [Scene(TABLE, SIDES, colours=ALL_BLACK, **shown(side)) for side in range(8)]
    pictures = [greys(ScenePainter().paint, scene, NEAR).astype(int) for scene in scenes]
    assert min((abs(one - other) > 40).sum() for one, other in combinations(pictures, 2)) >= 8


def test_a_corps_is_one_marker_from_afar_and_shows_its_worst():
    corps = [replace(PIECE, id=n, at=(20 + n, 20), group="I Corps") for n in range(4)]
    corps[3] = replace(corps[3], status="out")
    corps[0] = replace(corps[0], morale=PANIC)
    train, foe = replace(corps[1], symbol="supply-train"), replace(corps[1], side=1)
    shown = without_heaps([*corps, train, foe], FAR)
    [heap] = (marker for marker in shown if marker not in (train, foe))
    assert (len(shown), heap.count, heap.status, heap.morale) == (3, 4, "out", PANIC)
    assert heap.at in [marker.at for marker in corps]
    assert without_heaps(corps, NEAR) == corps


def test_a_long_column_keeps_its_length_and_a_selected_unit_stands_out():
    column = [replace(PIECE, id=n, at=(5 + n, 20), group="I Corps", selected=n == 3) for n in range(30)]
    shown = without_heaps(column, FAR)
    assert sum(marker.count for marker in shown) == 30 and column[3] in shown
    assert len(shown) < 9 and max(m.at for m in shown)[0] - min(m.at for m in shown)[0] > 23


def test_morale_is_drawn_and_the_key_explains_it(greys):
    firm, shaken = (Scene(TABLE, SIDES, (replace(PIECE, morale=mark),)) for mark in (None, PANIC))
    assert (greys(ScenePainter().paint, firm, FAR) != greys(ScenePainter().paint, shaken, FAR)).sum() > 40
    assert [entry.text for entry in entries(shaken) if entry not in entries(firm)] == ["Panic"]


def test_a_path_is_not_drawn_along_a_link(greys):
    path = ((2, 20), (10, 20), (30, 20), (38, 20))
    table = replace(TABLE, links=(TableLink("Road", path[1:3]),))
    bare, drawn = (
        greys(ScenePainter().paint, Scene(table, lines=ls), NEAR) for ls in ((), (Line(path, "route"),))
    )
    assert [bool(bare[300, x * 15] != drawn[300, x * 15]) for x in (5, 20, 35)] == [True, False, True]
