"""On random road nets, against trying every road and every set of points."""

import math
import random
from itertools import combinations, pairwise

import networkx
import pytest

from nappy.table_game.lines.tracing import lines_of
from tests.games.lines.roads_home import campaign, corps
from tests.tables import enemy, give, place, river, road

COLUMNS, ROWS, RIVER = 5, 4, 50


def random_net(dice):
    """A bent grid with gaps. Each road has a node at its bridge or its middle, and only some can be held."""
    at = {
        (x, y): (x and 20 * x + dice.uniform(-4, 4), 10 + 16 * y + dice.uniform(-3, 3))
        for x in range(COLUMNS)
        for y in range(ROWS)
    }
    graph, roads, bridges = networkx.Graph(), [], []
    for one, other in networkx.grid_2d_graph(COLUMNS, ROWS).edges:
        if other[0] and dice.random() < 0.8:
            (x, y), (east, north) = ends = at[one], at[other]
            share = (RIVER - x) / (east - x) if x < RIVER < east else 0.5
            middle = x + share * (east - x), y + share * (north - y)
            networkx.add_path(graph, [ends[0], middle, ends[1]])
            roads.append(road(*ends))
            bridges += [middle] if x < RIVER < east else []
    towns = {node: f"Town {number}" for number, node in enumerate(graph) if dice.random() < 0.25}
    towns = {node: name for node, name in towns.items() if node not in bridges}
    return graph, roads, bridges, towns


def length(path):
    return sum(math.dist(*step) for step in pairwise(path))


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(40))
def test_the_best_road_the_next_and_the_cut_are_those_of_brute_force(seed):
    dice = random.Random(seed)
    graph, roads, bridges, towns = random_net(dice)
    points = {*bridges, *towns, *(node for node in graph if graph.degree(node) > 2)}
    homes = {node for node in graph if node[0] == 0}
    spots = dice.sample([node for node in graph if node not in bridges and node not in homes], 6)
    starts, enemies = spots[:4], spots[4 : 4 + seed % 3]
    broken = dice.sample(bridges, min(len(bridges), seed % 2))
    game = campaign(
        *(corps(*at, name=f"Unit {n}", formation=f"Corps {n}") for n, at in enumerate(starts)),
        *(enemy(f"Enemy {n}", *at) for n, at in enumerate(enemies)),
        features=[*roads, river(RIVER), *(place(name, *at) for at, name in towns.items())],
    )
    for at in broken:
        id = min(game.position.bridges.values(), key=lambda bridge: math.dist(bridge.at, at)).id
        game = give(game, "destroy-bridge", bridge=id, overrule=True)
    graph.remove_nodes_from([*enemies, *broken])

    for start, line in zip(starts, lines_of(game.position), strict=True):
        ways, found = sorted(networkx.all_simple_paths(graph, start, homes), key=length), line.roads
        for way, road_home in zip([*ways, None, None], (found.best, found.next_best), strict=False):
            assert (road_home and (road_home.places, road_home.inches)) == (
                way and ([towns[node] for node in way if node in towns], pytest.approx(length(way), abs=1e-3))
            )
        passed = [points.intersection(way[1:]) for way in ways]
        if not all(passed):
            assert found.cut is None
            continue
        named = {min(points, key=lambda at: math.dist(at, point.at)) for point in found.cut}
        assert len(named) == len(found.cut)
        assert all(named & way for way in passed)
        for fewer in combinations(points, len(named) - 1) if named else ():
            assert not all(way.intersection(fewer) for way in passed)
