"""Links and sources as a game's players meet them."""

import json
from pathlib import Path

import pytest
import shapely
from pytest import approx

from nappy import catalog
from nappy.engine.board import TableBoard
from nappy.engine.spots import find_spot, whereabouts
from nappy.errors import NappyError
from nappy.formats.maps.tables import read_tabletop
from nappy.table_game.explain import explain
from nappy.table_game.scene import SceneOptions, scene
from nappy.table_game.weak_links import weak_links
from tests.tables import feature, geojson, get, give, river, road, verdict

FEATURES = (
    road((0, 9), (24, 9)),
    road((30, 9), (60, 9)),
    river(12, name="Sambre"),
    feature("link", "LineString", [(24, 9), (30, 9)], name="Namur road", length=4),
    feature("source", "Point", (2, 9), name="Liège", side="kgl", range=30),
)
ROSTER = """name,side,kind,x,y,arrives
Near,KGL,infantry,33,9,
Far,KGL,infantry,52,9,
Hay,KGL,haystack,32,9,
Wagon,KGL,supply-train,3,9,
Late,KGL,infantry,20,15,2
Raider,French,cavalry,33,16,
"""


@pytest.fixture
def game(tmp_path):
    tables = [{"name": "A", "bbox": [0, 0, 24, 18]}, {"name": "B", "bbox": [30, 0, 60, 18]}]
    document = json.loads(geojson(*FEATURES, size=(60, 18))) | {"tables": tables}
    (tmp_path / "map.geojson").write_text(json.dumps(document))
    (tmp_path / "roster.csv").write_text(ROSTER)
    return catalog.new_game("tabletop", map=tmp_path / "map.geojson", pieces=tmp_path / "roster.csv")


def test_a_source_is_named_and_explained_across_a_link(game):
    assert (verdict(game, "Hay").spare, verdict(game, "Far").spare) == approx((2, 16))
    assert verdict(game, "Raider").basis == "always"
    hay, far = (explain(game.position, get(game, name)) for name in ("Hay", "Far"))
    assert hay.source == 'Liège gives 30.0"'
    assert (
        hay.reasons[0] == 'The line runs 22.0" by road, then 4.0" by the link Namur road, then 2.0" by road.'
    )
    assert "The chain: Liège → Hay." in far.reasons


def test_the_wash_has_a_sources_range_and_no_edge(game):
    game = give(game, "remove", pieces=["Hay"])
    drawn = scene(game.position, SceneOptions("KGL"))
    wash = shapely.union_all([zone.shape for zone in drawn.zones if zone.style == "range"])
    assert [wash.covers(shapely.Point(x, 9)) for x in (20, 27, 33, 36, 59)] == [
        True,
        False,
        True,
        False,
        False,
    ]
    assert not [line for line in drawn.lines if line.style == "edge"]


def test_weak_links_lie_on_either_side_of_a_link(game):
    far = get(game, "Far").id
    assert [link.name[:17] for link in weak_links(game.position, "KGL") if far in link.cuts] == [
        "the Sambre bridge",
        "Hay",
    ]


def test_an_enemy_at_a_links_end_is_given_as_the_reason(game):
    game = give(game, "move", piece="Raider", to=[30.2, 9.5], overrule=True)
    assert "The enemy closes the link Namur road." in explain(game.position, get(game, "Far")).reasons[0]


def test_a_side_with_no_edge_reloads_at_its_source_and_enters_where_its_roster_says(game):
    assert get(give(game, "reload", piece="Wagon"), "Wagon").load
    assert get(give(give(game, "next-turn"), "enter", pieces=["Late"]), "Late").at == (20, 15)
    with pytest.raises(NappyError, match="Wagon must be at"):
        give(give(game, "move", piece="Wagon", to=[8, 1], overrule=True), "reload", piece="Wagon")


def test_an_older_game_with_a_piece_in_an_aisle_opens_whole_and_says_so():
    game = catalog.open_game(Path(__file__).with_name("aisle-format-1.nappy"))
    assert (len(game.position.on_table()), get(game, "In gap").at) == (7, (45, 10))
    told = explain(game.position, get(game, "In gap"))
    assert told.headline == "Out of supply, in an aisle"
    assert "Move it onto a table" in told.reasons[0]
    assert (verdict(game, "On road").spare, verdict(game, "Far").spare) == approx((21, 11))
    assert verdict(give(game, "move", piece="In gap", to=[39, 15]), "In gap").in_supply


@pytest.mark.parametrize(("north", "spot"), [(0, (40, 12)), (90, (43, 9)), (180, (40, 6)), (270, (37, 9))])
def test_bearings_follow_a_tables_own_north(north, spot):
    tables = [{"name": "A", "bbox": [0, 0, 24, 18]}, {"name": "B", "bbox": [30, 0, 60, 18], "north": north}]
    town = feature("town", "Point", (40, 9), name="Ath")
    source = json.dumps(json.loads(geojson(*FEATURES, town, size=(60, 18))) | {"tables": tables}).encode()
    board = TableBoard(source, read_tabletop(source))
    assert find_spot("3 north of Ath", board) == approx(spot)
    assert whereabouts(spot, board) == '3.0" north of Ath'
    assert ("N" in whereabouts((58, 2), board)) == (north == 0)
    assert find_spot(whereabouts((58, 2), board), board) == approx((58, 2))
