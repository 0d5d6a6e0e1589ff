"""Small tables for the tests, and a second way of pricing a path that shares no code with the first."""

import csv
import json
import math
from functools import cache
from itertools import pairwise
from pathlib import Path

import numpy as np
import shapely
from shapely import LineString, box

from nappy.formats.maps.tables import read_tabletop
from nappy.table.obstacles import Obstacles
from nappy.table.supply.chain import Depot, Edge
from nappy.table.survey import Survey
from nappy.table.tabletop import River, Road, Tabletop, Terrain

CASES = Path(__file__).parents[1] / "cases"
RANGES = {"haystack": 36, "barrel": 24, "cauldron": 24, "urn": 12}
PRICES = {"woods": 4, "hills": 4, "marsh": 6, "minor-river": 6, "ford": 6}
WATER = ("major-river", "minor-river", "lake", "sea")


def road(*points):
    return Road(LineString(points))


def river(*points, kind="major-river", width=1.0, name=""):
    return River(kind, LineString(points), width, name)


def patch(kind, *bounds, cost=None):
    return Terrain(kind, box(*bounds), cost=cost)


def table(*features, width=72, height=48, places=()):
    roads, rivers, terrain = (
        tuple(feature for feature in features if isinstance(feature, kind)) for kind in (Road, River, Terrain)
    )
    return Tabletop(width, height, roads, rivers, terrain, places)


def pathfinder(*features, **obstacles):
    return Survey(table(*features)).pathfinder(obstacles=Obstacles(**obstacles))


@cache
def case_survey(name):
    return Survey(read_tabletop((CASES / name / "table.geojson").read_bytes()))


def _rows(name, file):
    return list(csv.DictReader((CASES / name / file).read_text().splitlines()))


def closed_forms():
    for line in (CASES / "closed-form.jsonl").read_text().splitlines():
        case = json.loads(line)
        tabletop = read_tabletop(json.dumps(case["map"]).encode())
        yield case | {"map": tabletop, "from": tuple(case["from"]), "to": tuple(case["to"])}


def club_routes():
    for row in _rows("club-table", "routes.csv"):
        x0, y0, x1, y1, best = map(float, row.values())
        yield (x0, y0), (x1, y1), best


def verdicts(name):
    return {row["name"]: row["in_supply"] == "true" for row in _rows(name, "verdicts.csv")}


def case_position(name):
    """The obstacles, the edge, the depots and the units of a case, with the id of each name."""
    pieces = dict(enumerate(_rows(name, "pieces.csv"), 1))
    at = {id: (float(piece["x"]), float(piece["y"])) for id, piece in pieces.items()}
    french = {id: piece["kind"] for id, piece in pieces.items() if piece["side"] == "French"}
    return (
        Obstacles(tuple(at[id] for id in pieces if id not in french)),
        Edge((0, 0), (0, case_survey(name).tabletop.height), 36),
        [Depot(id, at[id], RANGES[kind]) for id, kind in french.items() if kind in RANGES],
        {id: at[id] for id, kind in french.items() if kind not in RANGES},
        {piece["name"]: id for id, piece in pieces.items()},
    )


def random_table(seed, size=24):
    """Overlapping terrain of every kind, with bent roads and rivers."""
    random = np.random.default_rng(seed)

    def bent_line():
        start, end = random.uniform(-4, size + 4, (2, 2))
        return np.linspace(start, end, 6) + random.normal(0, 1, (6, 2))

    features = [road(*bent_line()) for _ in range(4)]
    features += [river(*bent_line()), river(*bent_line(), kind="minor-river", width=0.5)]
    for kind in ("woods", "woods", "hills", "marsh", "marsh", "lake", "ford"):
        angles = np.linspace(0, 2 * np.pi, 9, endpoint=False) + random.uniform(0, 0.6, 9)
        ring = random.uniform(1.5, 5) * random.uniform(0.5, 1, 9) * np.array([np.cos(angles), np.sin(angles)])
        features.append(Terrain(kind, shapely.Polygon(ring.T + random.uniform(0, size, 2))))
    return table(*features, width=size, height=size)


def outline_error(pathfinder, origin, limit, samples):
    """The furthest, in inches, that sampled points of an outline are from the true limit."""
    outline = pathfinder.reach(origin, limit)
    shares = (np.arange(samples) + 0.5) / samples
    points = shapely.get_coordinates(
        shapely.line_interpolate_point(outline.boundary, shares, normalized=True)
    )
    roads = shapely.union_all([road.line for road in pathfinder.tabletop.roads])

    def in_range(at):
        route = pathfinder.route(origin, at, exact=False)
        if route is None or any(math.dist(at, enemy) < 1 for enemy in pathfinder.obstacles.enemies):
            return False
        return route.cost <= limit or pathfinder.route(origin, at).cost <= limit

    def error(x, y):
        """The least radius that holds ground both in range and out of it."""
        seen = {in_range((x, y))}
        for radius in np.arange(0.05, 0.6, 0.05):
            ring = shapely.Point(x, y).buffer(radius, quad_segs=2).exterior
            for at in (*ring.coords[:-1], *shapely.get_coordinates(ring.intersection(roads)).tolist()):
                seen.add(in_range(tuple(at)))
                if len(seen) == 2:
                    return radius
        return math.inf

    return max(error(x, y) for x, y in points.tolist())


class Pricer:
    """Prices a path at the usual prices, straight from the map's own shapes."""

    def __init__(self, tabletop):
        self.tabletop = tabletop
        self.areas = [(area.kind, area.cost, area.shape) for area in tabletop.terrain]
        self.areas += [(river.kind, None, river.strip) for river in tabletop.rivers]
        self.tree = shapely.STRtree([shape for *_, shape in self.areas])
        self.roads = shapely.union_all([road.line for road in tabletop.roads])

    def cost(self, path):
        assert self.tabletop.outline.buffer(1e-6).covers(LineString(path))
        return sum(self._straight(np.array(tail), np.array(head)) for tail, head in pairwise(path))

    def _straight(self, tail, head):
        line = LineString([tail, head])
        if all(self.roads.dwithin(shapely.Point(at), 0.0101) for at in np.linspace(tail, head, 9)):
            return line.length
        borders = shapely.boundary(self.tree.geometries[self.tree.query(line)])
        cuts = shapely.points(shapely.get_coordinates(shapely.intersection(borders, line)))
        marks = np.unique([0, *shapely.line_locate_point(line, cuts), line.length])
        # A path along a border pays for the easier side.
        aside = np.array([tail[1] - head[1], head[0] - tail[0]]) / line.length * 1e-6
        total = 0
        for start, end in pairwise(marks):
            middle = tail + (head - tail) * (start + end) / 2 / line.length
            if end - start > 1e-4:
                total += (end - start) * min(self.price(middle + aside), self.price(middle - aside))
        return total

    def price(self, at):
        if not self.tabletop.holds(at):
            return math.inf
        here = [self.areas[index] for index in self.tree.query(shapely.Point(at), "intersects")]
        if any(kind == "ford" for kind, *_ in here):
            wet = any(kind in WATER for kind, *_ in here)
            here = [area for area in here if area[0] not in (WATER if wet else ["ford"])]
        return max((cost or PRICES.get(kind, math.inf) for kind, cost, _ in here), default=2)
