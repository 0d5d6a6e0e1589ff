from itertools import combinations

import networkx as nx
import pytest
import shapely


def bank(river, at):
    """Rivers are drawn from source to mouth, and banks are named looking downstream."""
    along = river.line.project(shapely.Point(at))
    up, down = (river.line.interpolate(along + step).coords[0] for step in (-0.2, 0.2))
    return "left" if shapely.LinearRing([up, down, at]).is_ccw else "right"


def test_every_place_is_dry_and_on_one_road_network(shipped):
    assert nx.is_connected(shipped.network)
    for place in shipped.table.places:
        assert place.at in shipped.network, place.name
        assert shipped.water.distance(shapely.Point(place.at)) > 0.3, place.name


def test_roads_stay_on_the_table_and_reach_both_edges(shipped):
    assert shipped.table.outline.covers(shipped.roads)
    for edge in (0, shipped.table.width):
        assert sum(x == edge for x, _ in shipped.network) >= 3


def test_roads_meet_only_at_their_ends(shipped):
    lines = [road.line for road in shipped.table.roads]
    assert not [(a, b) for a, b in combinations(lines, 2) if a.intersects(b) and not a.touches(b)]


def test_roads_cross_rivers_squarely_and_keep_out_of_lakes(shipped):
    for river in shipped.table.rivers:
        for bridge in shipped.bridges(river):
            assert bridge.crosses(river.line), bridge
            assert bridge.length < 1.4 * river.width, bridge
    for patch in shipped.table.terrain:
        assert patch.kind not in ("lake", "sea") or patch.shape.disjoint(shipped.roads), patch.name


def test_every_river_runs_off_the_table_or_into_other_water(shipped):
    table = shipped.table
    seas = [patch.shape for patch in table.terrain if patch.kind == "sea"]
    for river in table.rivers:
        mouth = river.line.coords[-1]
        outlets = seas + [other.strip for other in table.rivers if other is not river]
        assert not table.holds(mouth) or shapely.contains_xy(outlets, *mouth).any(), river.name


@pytest.mark.parametrize(
    ("river", "side", "places"),
    [
        ("Niemen", "right", "Kovno Olita Grodno"),
        ("Niemen", "left", "Preny Mariampol Vilkovishki"),
        ("Viliya", "left", "Kovno Vilna"),
        ("Berezina", "left", "Borisov"),
        ("Berezina", "right", "Bobruisk"),
        ("Dvina", "right", "Riga Dunaburg Drissa Polotsk"),
        ("Dvina", "left", "Friedrichstadt Jakobstadt Druya Disna Beshenkovichi Vitebsk Surazh Velizh"),
        ("Dnieper", "right", "Orsha Shklov Mogilev Rogachev Rechitsa Kiev"),
        ("Dnieper", "left", "Smolensk Krasny Dubrovno"),
    ],
)
def test_places_stand_on_their_own_bank(campaign, river, side, places):
    assert [name for name in places.split() if bank(campaign.river(river), campaign.at(name)) != side] == []


def test_beyond_means_over_the_dvina_or_the_dnieper(campaign):
    table = campaign.table
    barriers = [campaign.river(name).strip for name in ("Dvina", "Dnieper")]
    barriers += [patch.shape for patch in table.terrain if patch.kind == "sea"]
    lands = shapely.get_parts(table.outline.difference(shapely.union_all(barriers)))
    (near_side,) = lands[shapely.contains_xy(lands, *campaign.at("Kovno"))]
    for place in table.places:
        assert place.notes.get("beyond", False) != shapely.contains_xy(near_side, *place.at), place.name


def test_scores_and_objectives_are_the_scenarios(campaign):
    places = campaign.table.places
    scores = {place.name: place.notes["score"] for place in places if "score" in place.notes}
    assert scores == {"Drissa": 5, "Kiev": 5, "Minsk": 10, "Smolensk": 15, "Riga": 25}
    objectives = {place.name: place.kind for place in places if place.notes.get("objective")}
    assert objectives == {"Minsk": "city", "Riga": "fortress", "Smolensk": "city"}


def test_riga_is_reached_by_one_bridge(campaign):
    riga = shapely.Point(campaign.at("Riga"))
    nearest, second, *_ = sorted(riga.distance(campaign.bridges(campaign.river("Dvina"))))
    assert nearest < 1
    assert second > 20


def test_the_haystack_and_one_trains_barrels_reach_smolensk(campaign):
    kovno, smolensk = (campaign.from_the_west[campaign.at(name)] for name in ("Kovno", "Smolensk"))
    assert 17 < kovno < 20
    assert 137 < smolensk < 145
    assert smolensk - kovno < 36 + 4 * 24


def test_no_objective_is_fed_by_the_west_edge_alone(campaign):
    for name in ("Minsk", "Riga", "Smolensk"):
        assert campaign.from_the_west[campaign.at(name)] > 36


def test_vilna_needs_one_barrel_on_the_first_table(niemen):
    assert 36 < nx.dijkstra_path_length(niemen.network, niemen.at("Kovno"), niemen.at("Vilna")) < 36 + 24
    assert niemen.from_the_west[niemen.at("Vilna")] > 36 + 24
