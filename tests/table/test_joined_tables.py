"""Routes, ranges and supply over tables that stand apart."""

import math
from dataclasses import replace
from functools import cache
from itertools import pairwise

import networkx
import numpy as np
import pytest
import shapely
from pytest import approx
from shapely.affinity import translate

from nappy.table.bridges import bridges
from nappy.table.obstacles import Obstacles
from nappy.table.prices import AISLE, LINK, Prices
from nappy.table.supply.chain import EDGE, Depot, Edge
from nappy.table.supply.supply_net import PricedDepot, SupplyNet
from nappy.table.survey import Survey
from nappy.table.tabletop import Section, TableLink, Tabletop
from tests.table.tables import patch, random_table, river, road, table

ROW = Section("A", (0, 0, 24, 18)), Section("B", (30, 0, 54, 18)), Section("C", (60.3, 1.7, 84.3, 18))
AB, BC = TableLink("AB", ((24, 9), (30, 9)), 5), TableLink("BC", ((54, 9), (84.3, 9)))
HIGHWAYS = road((0, 9), (24, 9)), road((30, 9), (54, 9)), road((60.3, 9), (84.3, 9))
WEST = Edge((0, 0), (0, 18), 36)


def joined(*features, sections=ROW, links=(AB, BC)):
    return Survey(replace(table(*features, width=90, height=18), sections=sections, links=links))


THREE = joined(*HIGHWAYS)


def net(units, depots=(), sources=(), edge=WEST, enemies=(), survey=THREE):
    way = survey.pathfinder(obstacles=Obstacles(enemies))
    posts = [PricedDepot(id, at, reach, way) for id, at, reach in depots]
    return SupplyNet(way, edge, posts, units, touch=False, exact=True, sources=sources)


@pytest.mark.parametrize("exact", [True, False])
def test_a_route_pays_each_links_length_both_ways(exact):
    there, back = (
        THREE.pathfinder().route(*ends, exact=exact) for ends in [((4, 9), (80, 9)), ((80, 9), (4, 9))]
    )
    assert there.cost == back.cost == approx(20 + 5 + 24 + 4.3)
    assert (there.links, back.links) == ((AB, BC), (BC, AB))
    assert [leg.ground for leg in there.legs] == ["road", LINK, "road", LINK, "road"]
    assert THREE.tabletop.on_the_ground(there.path) == [
        ((4, 9), (24, 9)),
        ((30, 9), (54, 9)),
        ((84.3, 9), (80, 9)),
    ]


def test_a_route_leaves_the_far_road_at_60_degrees():
    assert THREE.pathfinder().route((4, 9), (45, 14)).cost == approx(20 + 5 + 15 + 5 * math.sqrt(3), abs=0.02)


def test_a_route_may_start_and_end_on_a_links_ends():
    route = THREE.pathfinder().route((24, 9), (30, 9))
    assert (route.path, route.cost, route.links) == (AB.ends, 5, (AB,))
    assert THREE.pathfinder().route((24, 9), (24, 9)).cost == 0
    assert THREE.pathfinder().tape([(20, 9), (24, 9), (30, 9), (31, 9)]).cost == approx(10)
    assert THREE.pathfinder().tape([(20, 9), (31, 9)]) is None


def test_a_march_stops_short_of_a_link_that_it_cannot_pay_for():
    route = THREE.pathfinder().route((4, 9), (40, 9))
    assert [route.point_at(cost) for cost in (19, 22, 26)] == [approx((23, 9)), (24, 9), approx((31, 9))]


def test_a_way_round_by_another_table_can_beat_the_straight_line():
    links = TableLink("out", ((1, 1), (31, 1))), TableLink("back", ((32, 1), (23, 17)))
    assert joined(sections=ROW[:2], links=links).pathfinder().route((1, 2), (23, 16)).cost == approx(6)


def test_an_aisle_is_no_ground_and_tables_that_abut_are_one():
    way = joined(sections=(Section("A", (0, 0, 24, 18)), Section("D", (24.004, 6, 28, 18)), ROW[1]), links=())
    way = way.pathfinder()
    assert way.route((20, 9), (27, 9)).cost == approx(14, abs=0.02)
    assert way.route((22, 1), (27, 7)).cost == approx(2 * (math.hypot(2, 5) + math.hypot(3, 1)), abs=0.02)
    assert way.route((20, 9), (31, 9)) is None
    assert [(way.passable(at), way.ground_at(at)) for at in [(29, 9), (26, 2)]] == [(False, AISLE)] * 2


def test_tables_that_meet_at_a_corner_are_not_joined():
    corner = Section("A", (0, 0, 9, 9)), Section("B", (9, 9, 18, 18))
    assert joined(sections=corner, links=()).pathfinder().route((8, 8), (10, 10)) is None


def test_a_road_drawn_across_the_aisle_carries_but_one_that_trails_off_does_not():
    way = joined(road((0, 9), (57, 9)), road((20, 2), (27, 2)), links=()).pathfinder()
    assert way.route((4, 9), (40, 9)).cost == approx(36)
    assert way.route((24, 15), (30, 15)).cost == approx(6 + 2 * 12, abs=0.02)
    assert [way.passable(at) for at in [(27, 9), (27, 10), (26, 2), (56, 9)]] == [True, False, False, False]
    assert way.reach((20, 9), 12).covers(shapely.MultiPoint([(27, 9), (31, 9)]))
    assert not way.reach((20, 9), 12).intersects(shapely.Point(27, 10))


@pytest.mark.parametrize("features", [(), (road((0, 1), (48, 1)),)])
def test_an_enemys_circle_does_not_reach_across_an_aisle(features):
    narrow = Section("A", (0, 0, 24, 18)), Section("B", (24.5, 0, 48, 18))
    survey = joined(*features, sections=narrow, links=())
    way = survey.pathfinder(obstacles=Obstacles(((23.9, 12),), radius=3))
    assert way.route((25, 8), (25, 16)).cost == approx(16, abs=0.02)
    assert way.route((23, 8), (23, 16)).cost > 18
    assert (way.encloses((25, 12)), way.encloses((23, 12))) == (False, True)
    assert survey.tabletop.inches_between((23.9, 12), (25, 12)) == math.inf


def test_a_range_carries_on_through_links_with_what_is_left():
    reach = THREE.pathfinder().reach((14, 9), 10 + 5 + 24 + 8)
    assert reach.covers(shapely.MultiPoint([(53, 9), (76.6, 9), (84, 12.5)]))
    assert not reach.intersects(shapely.MultiPoint([(27, 9), (76, 9), (84, 13.4), (61, 9)]))
    assert THREE.pathfinder().reach((14, 9), 14.9).bounds[2] == approx(24, abs=0.1)


def test_a_broken_bridge_and_wagons_bind_on_the_far_table():
    survey = joined(*HIGHWAYS, river((40, -2), (40, 20)), patch("woods", 33, 12, 37, 18))
    (bridge,) = bridges(survey.tabletop)
    assert survey.pathfinder().route((4, 9), (50, 9)).cost == approx(45)
    assert (
        survey.pathfinder(obstacles=Obstacles(broken=frozenset({bridge.id}))).route((4, 9), (50, 9)) is None
    )
    assert survey.pathfinder(Prices().for_wagons()).route((4, 9), (35, 15)) is None


def test_supply_carries_on_through_a_link_and_a_chain_of_depots():
    traced = net({1: (37, 9), 2: (37.1, 9), 3: (80, 9), 4: (61, 9)}, [(5, (36, 9), 12), (6, (48, 9), 12)])
    assert {id: (link.supplier, round(link.spare, 2)) for id, link in traced.links.items()} == {
        1: (5, 11), 2: (5, 10.9), 3: (6, 1.7), 4: (6, -17.3), 5: (EDGE, 1), 6: (5, 0),
    }  # fmt: skip
    assert traced.route(3).links == (BC,)
    assert networkx.shortest_path(traced.supply_graph(), EDGE, 3) == [EDGE, 5, 6, 3]
    assert [link.in_supply for link in net({1: (37, 9), 2: (37.1, 9)}).links.values()] == [True, False]


@pytest.mark.parametrize(
    ("enemy", "open"), [((23.5, 9.5), False), ((30.5, 9.5), False), ((30.5, 10.5), True)]
)
def test_an_enemys_circle_over_either_end_closes_a_link(enemy, open):
    links = net({1: (34, 9), 2: (30, 9)}, enemies=(enemy,)).links
    assert [link.supplier for link in links.values()] == [EDGE if open else None] * 2


ONE = Survey(table(road((0, 9), (54, 9)), river((20, -2), (20, 20)), width=54, height=18))


@pytest.mark.parametrize("survey", [ONE, THREE])
def test_a_source_supplies_like_a_linked_depot(survey):
    source, units = Depot(-1, (52, 9), 10), {1: (45, 9), 2: (33, 9), 3: (3, 9)}
    traced = net(units, [(4, (42, 9), 9)], [source], edge=None, survey=survey)
    assert [(traced.links[id].supplier, traced.links[id].in_supply) for id in (1, 2, 3, 4)] == [
        (4, True), (4, True), (4, False), (-1, True),
    ]  # fmt: skip
    assert traced.refined(4).cost == approx(10) and traced.route(4).path[0] == (52, 9)
    assert networkx.shortest_path(traced.supply_graph(), EDGE, 2) == [EDGE, -1, 4, 2]
    held = net(units, [(4, (42, 9), 9)], [source], edge=None, enemies=((52.5, 9),), survey=survey)
    assert {link.supplier for link in held.links.values()} == {held.probe((45, 9)).supplier} == {None}


@pytest.mark.parametrize("survey", [ONE, THREE])
def test_a_source_supplies_where_an_unlimited_edge_cannot(survey):
    blocked, edge = ((20, 9), (24, 9)), replace(WEST, range=math.inf)
    traced = net({1: (45, 9), 2: (3, 9)}, (), [Depot(-1, (52, 9), 10)], edge, blocked, survey)
    assert [traced.refined(id)[:3] for id in (1, 2)] == [(True, -1, approx(7)), (True, EDGE, approx(3))]
    assert traced.probe((46, 9)).supplier == -1


def test_depots_with_prices_of_their_own_link_to_a_source():
    way, slow = THREE.pathfinder(), THREE.pathfinder(Prices().across_country(3))
    depots = [PricedDepot(2, (32, 9), 12, slow), PricedDepot(3, (42, 9), 12, way)]
    traced = SupplyNet(
        way, None, depots, {1: (50, 9)}, touch=False, exact=True, sources=[Depot(-1, (20, 9), 12)]
    )
    assert [traced.refined(id)[:2] for id in (2, 3, 1)] == [(True, -1), (True, 2), (True, 3)]


def test_an_enemys_move_searches_only_his_own_table_again(monkeypatch):
    from nappy.table.search.network import Network

    units, searched, search = {1: (10, 3), 2: (40, 3), 3: (70, 3)}, set(), Network.search
    net(units, enemies=((10, 15), (40, 15), (70, 15)))

    def counted(self, *arguments):
        searched.add(self.ground.mesh.tabletop.bounds)
        return search(self, *arguments)

    monkeypatch.setattr(Network, "search", counted)
    net(units, enemies=((10, 15), (41, 15), (70, 15)))
    assert searched == {ROW[1].bounds}


def test_a_dragged_depot_gives_the_true_verdicts_and_searches_only_its_own_range(monkeypatch):
    from nappy.table.search.network import Network

    units = {1: (10, 3), 2: (33, 9), 3: (44, 9), 4: (53, 9), 5: (82, 9), 6: (62, 9)}
    way, limits, search = THREE.pathfinder(), [], Network.search

    def traced(x, exact, previous=None):
        posts = [PricedDepot(7, (x, 9), 20, way), PricedDepot(8, (50, 9), 12, way)]
        return SupplyNet(way, WEST, posts, units, touch=False, exact=exact, previous=previous)

    def counted(self, spots, head_starts, limit, *rest):
        limits.append(limit)
        return search(self, spots, head_starts, limit, *rest)

    last = traced(21, False, traced(20, True))
    for x in (22, 31, 36, 40, 35):
        with monkeypatch.context() as patched:
            patched.setattr(Network, "search", counted)
            last = traced(x, False, last)
        for id, true in traced(x, True).links.items():
            assert last.links[id].in_supply == true.in_supply
            if true.in_supply:
                assert last.links[id][:3] == (True, true.supplier, approx(true.cost))
                assert last.route(id, exact=False).cost == approx(true.cost)
    assert limits and max(limits) < 30


def test_a_piece_on_dry_ground_needs_no_survey():
    survey = joined(*HIGHWAYS, river((40, -2), (40, 20)))
    way = survey.pathfinder()
    assert way.passable((5, 5)) and way.passable((45, 5)) and not survey.arrays.by_name
    assert [way.passable(at) for at in [(40, 5), (40, 9), (27, 9)]] == [False, True, False]
    wooded = joined(patch("woods", 3, 3, 9, 9))
    assert not wooded.pathfinder(Prices().for_wagons()).passable((5, 5))


def test_a_link_closed_on_a_table_that_was_not_reached_opens_again():
    survey = joined(*HIGHWAYS)
    steps = [net({1: (34, 9)}, enemies=((30.5, y),), survey=survey).links[1] for y in (9.5, 15, 9.4)]
    assert [link.in_supply for link in steps] == [False, True, False]


SIZE, PITCH, TABLES = 18, 25.3, 4


def spread(point):
    return point[1] + PITCH * point[0], point[2]


@cache
def random_map(seed):
    """The joined map's pathfinder, and a graph of the routes that each table gives when surveyed alone."""
    random, alone, features = np.random.default_rng(seed), [], []
    enemies = [(n, *random.uniform(0, SIZE, 2).tolist()) for n in range(TABLES) for _ in range(2)]
    for n in range(TABLES):
        one, box = random_table(10 * seed + n, SIZE), shapely.box(0, 0, SIZE, SIZE)
        # Short of the table's sides, so that nothing of one table reaches the next.
        lines = [line for r in one.roads for line in shapely.get_parts(r.line & box) if line.length]
        shapes = [(t.kind, s) for t in one.terrain for s in shapely.get_parts(t.shape & box) if s.area]
        shapes += [("lake", s) for s in shapely.get_parts(one.rivers[0].strip & box) if s.area]

        def moved(by, lines=lines, shapes=shapes):
            terrain = [replace(patch(kind, 0, 0, 1, 1), shape=translate(s, by)) for kind, s in shapes]
            return [*terrain, *(road(*translate(line, by).coords) for line in lines)]

        own = Obstacles(tuple(enemy[1:] for enemy in enemies if enemy[0] == n))
        alone.append(Survey(table(*moved(0), width=SIZE, height=SIZE)).pathfinder(obstacles=own))
        features += moved(PITCH * n)

    def spot(n):
        while not alone[n].passable(at := tuple(random.uniform(0, SIZE, 2).round(2).tolist())):
            pass
        return n, *at

    pairs = [(spot(a), spot(b)) for a, b in [(0, 1), (1, 2), (2, 3), (3, 0), (0, 1), (1, 3)]]
    lengths = random.choice([0, 0, 2.5, 7], len(pairs)).tolist()
    links = tuple(
        TableLink("", (spread(a), spread(b)), by) for (a, b), by in zip(pairs, lengths, strict=True)
    )
    points = [spot(n % TABLES) for n in range(8)]
    graph = networkx.Graph()
    graph.add_nodes_from(points)
    for ends, length in zip(pairs, lengths, strict=True):
        if not any(alone[end[0]].encloses(end[1:]) for end in ends):
            graph.add_edge(*ends, weight=length)
    nodes = list(graph)
    for place, a in enumerate(nodes):
        for b in nodes[:place]:
            if a[0] == b[0] and (route := alone[a[0]].route(a[1:], b[1:])):
                graph.add_edge(a, b, weight=route.cost)
    sections = tuple(Section(str(n), (PITCH * n, 0, PITCH * n + SIZE, SIZE)) for n in range(TABLES))
    whole: Tabletop = replace(table(*features, width=100, height=SIZE), sections=sections, links=links)
    way = Survey(whole).pathfinder(obstacles=Obstacles(tuple(map(spread, enemies))))
    clear = [point for point in points if not way.encloses(spread(point))]
    return way, clear, dict(networkx.all_pairs_dijkstra_path_length(graph))


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(3))
def test_routes_on_random_joined_maps_match_a_brute_force(seed):
    way, points, best = random_map(seed)
    for start, end in pairwise(points):
        route, true = way.route(spread(start), spread(end)), best[start].get(end, math.inf)
        assert (route.cost if route else math.inf) == approx(true, abs=0.05)
        assert true - 0.05 <= way.costs(spread(start), [spread(end)])[0] <= true + way.max_error(true)
        if route:
            assert (route.path[0], route.path[-1]) == (spread(start), spread(end))
            assert len(way.tabletop.on_the_ground(route.path)) == len(route.links) + 1


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(3))
def test_supply_on_random_joined_maps_matches_a_brute_force(seed):
    way, (source, *points), best = random_map(seed)
    reach, depots, units = 30, points[:3], points[3:]
    linked = [source]
    for giver in linked:
        linked += [d for d in depots if d not in linked and best[giver].get(d, math.inf) <= reach]
    posts = [PricedDepot(n, spread(at), reach, way) for n, at in enumerate(depots, 1)]
    standing, first = dict(enumerate(map(spread, units), 10)), Depot(-1, spread(source), reach)
    traced = SupplyNet(way, None, posts, standing, touch=False, exact=True, sources=[first])
    assert [traced.links[post.id].in_supply for post in posts] == [depot in linked for depot in depots]
    for id, unit in enumerate(units, 10):
        true = min(best[giver].get(unit, math.inf) for giver in linked)
        assert traced.links[id].in_supply == (true <= reach)
        assert traced.refined(id).cost == approx(true, abs=0.05)


@pytest.mark.slow
def test_what_is_kept_while_enemies_move_is_what_a_fresh_survey_gives():
    random, units = np.random.default_rng(4), {1: (10, 3), 2: (40, 3), 3: (50, 16), 4: (70, 3)}
    enemies = [(12.0, 9.0), (44.0, 9.0), (35.0, 16.0)]
    for step in range(6):
        enemies[step % 3] = (enemies[step % 3][0] + random.uniform(-3, 3), random.choice([9.2, 5.0, 15.0]))
        kept, fresh = (net(units, enemies=tuple(enemies), survey=one) for one in (THREE, joined(*HIGHWAYS)))
        assert [kept.links[id].cost for id in units] == approx([fresh.links[id].cost for id in units])
        assert [kept.route(id, exact=False).cost for id in units] == approx(
            [fresh.links[id].cost for id in units]
        )
        assert [kept.refined(id).cost for id in units] == approx(
            [fresh.refined(id).cost for id in units], abs=0.01
        )


@pytest.mark.slow
def test_searches_carried_through_an_enemys_drag_give_what_fresh_ones_do():
    way, (source, *points), _ = random_map(0)
    kept, (first, *rest) = Survey(way.tabletop), way.obstacles.enemies
    units, sources = dict(enumerate(map(spread, points), 1)), [Depot(-1, spread(source), 60)]
    for x in np.linspace(1, SIZE - 1, 12).tolist():
        enemies = ((x, first[1]), *rest)
        carried, fresh = (
            net(units, (), sources, None, enemies, one) for one in (kept, Survey(way.tabletop, kept.arrays))
        )
        assert [carried.links[id].cost for id in units] == approx([fresh.links[id].cost for id in units])
