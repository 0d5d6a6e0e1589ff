"""The spots that the planner chooses among, joined by paths that supply could really take.

The measure answers for one spot at a time, and the search asks about thousands at once. So the cheapest
routes are marked out finely, and the roads and the country round them coarsely, as a small graph.
"""

import math
from collections.abc import Sequence

import numpy as np
import shapely
from scipy.sparse import csr_array
from scipy.sparse.csgraph import dijkstra
from scipy.spatial import KDTree

from nappy.rules.russia_1812.pieces import DEPOTS
from nappy.rules.russia_1812.planning.country import across_country, by_road, near_enemy, strokes
from nappy.rules.russia_1812.planning.stock import URN, gates, supply_trains
from nappy.rules.russia_1812.planning.trails import Trail
from nappy.rules.russia_1812.position import Situation
from nappy.table.arrays import Floats, Ints
from nappy.table.tabletop import Point

EDGE_SPOT = 0
"""The whole supply edge, as one spot."""

_MARKS = 0.5
_LATTICE = 1.5
_STRIDE = 3.4
"""Long enough for a knight's move on the lattice."""
_DOORSTEP = 6.0
_LONGEST_CHAIN = 100
_HAIR = 1e-6


class Ways:
    def __init__(
        self,
        situation: Situation,
        side: str,
        trails: Sequence[Trail],
        region: shapely.Geometry,
        depots: Sequence[Point],
        destinations: Sequence[Point],
        margin: float,
    ) -> None:
        self._situation, self._side = situation, side
        self._going = situation.supply.going(side)
        self._links: list[tuple[Ints, Ints, Floats]] = []
        self._numbers: dict[Point, int] = {}
        self.at: list[Point] = [situation.edge(side).start, *depots, *destinations]
        self.depots = range(1, 1 + len(depots))
        self.destinations = range(self.depots.stop, len(self.at))
        self._first_free = len(self.at)

        for trail in trails:
            self._mark_out(trail, margin)
        self._spots(depots)
        roads = self._roads(region)
        marked = len(self.at)
        self._spots(self._lattice(region))
        self._xy = np.array(self.at)
        self._dots = np.asarray(shapely.points(self._xy))
        self.on_road = np.zeros(len(self.at), dtype=bool)
        self._join_roads(roads)
        self._join_country(marked)
        self._join_ends()
        self._graph = self._woven()
        self._spread: dict[tuple[bytes, float], Floats] = {}
        self.haul = self._hauls()
        """What it costs a wagon to get to each spot; infinite where no depot can be put."""

    def spread(self, spots: Ints | Sequence[int], limit: float = math.inf) -> Floats:
        """What it costs to supply the nearest of these spots from each spot."""
        spots = np.asarray(spots, dtype=int)
        if not len(spots):
            return np.full(len(self.at), np.inf)
        if (key := (spots.tobytes(), limit)) not in self._spread:
            self._spread[key] = dijkstra(self._graph, indices=spots, limit=limit, min_only=True)
        return self._spread[key]

    def costs_from(self, spot: int) -> Floats:
        """What it costs to supply each spot from this one."""
        costs: Floats = dijkstra(self._graph.T, indices=[spot], min_only=True)
        return costs

    def _spots(self, points: Sequence[Point]) -> Ints:
        numbers = []
        for x, y in points:
            numbers.append(self._numbers.setdefault((round(x, 6), round(y, 6)), len(self.at)))
            if numbers[-1] == len(self.at):
                self.at.append((x, y))
        return np.array(numbers, dtype=int)

    def _join(self, these: Ints, those: Ints, costs: Floats) -> None:
        self._links += [(these, those, costs), (those, these, costs)]

    def _mark_out(self, trail: Trail, margin: float) -> None:
        """Mark a route evenly, and wherever a chain stretched to its limit would put a depot."""
        route, step = trail.route, DEPOTS[URN].range
        steps = range(min(int(route.cost / (step - margin)) + 1, _LONGEST_CHAIN))
        limits = [trail.range + step * far - margin * links for far in steps for links in range(1, far + 2)]
        marks = np.unique(np.concatenate([np.arange(0, route.cost, _MARKS), limits]))
        marks = np.append(marks[(marks >= 0) & (marks < route.cost)], route.cost)
        points = [route.point_at(mark) for mark in marks.tolist()]
        # Only a destination's own line may pass inside an enemy's circle; `_join_ends` sees to that.
        clear = ~near_enemy(self._going, np.asarray(shapely.points(points)), inside=True)
        spots = self._spots([point for point, free in zip(points, clear, strict=True) if free])
        unbroken = np.diff(np.flatnonzero(clear)) == 1
        self._join(spots[:-1][unbroken], spots[1:][unbroken], np.diff(marks[clear])[unbroken])

    def _roads(self, region: shapely.Geometry) -> list[shapely.LineString]:
        stretches = self._situation.board.roads.graph.edges(data=True)
        near = [road["line"] for _, _, road in stretches if shapely.intersects(region, road["line"])]
        self._spots(shapely.get_coordinates(shapely.segmentize(near, _MARKS)).tolist() if near else [])
        return near

    def _lattice(self, region: shapely.Geometry) -> list[Point]:
        table = self._going.tabletop
        across = (np.linspace(0, size, int(size / _LATTICE) + 1) for size in (table.width, table.height))
        xs, ys = np.meshgrid(*across)
        within = shapely.intersects_xy(region, xs, ys)
        return list(zip(xs[within].tolist(), ys[within].tolist(), strict=True))

    def _strides(self, these: Ints, those: Ints) -> np.ndarray:
        return strokes(np.hstack([self._xy[these], self._xy[those]]))

    def _join_roads(self, roads: Sequence[shapely.LineString]) -> None:
        tree = shapely.STRtree(self._dots[self._first_free :])
        for road in roads:
            spots = tree.query(road, "dwithin", 10 * _HAIR) + self._first_free
            spots = spots[np.argsort(shapely.line_locate_point(road, self._dots[spots]))]
            self.on_road[spots] = True
            costs = by_road(self._situation, self._going, self._strides(spots[:-1], spots[1:]))
            self._join(spots[:-1], spots[1:], costs)

    def _join_country(self, marked: int) -> None:
        """Join neighbours: the lattice, and one of the finer marks in each of its squares."""
        _, sparse = np.unique(self._xy[self._first_free : marked] // _LATTICE, axis=0, return_index=True)
        spots = np.append(sparse + self._first_free, np.arange(marked, len(self.at)))
        these, those = spots[KDTree(self._xy[spots]).query_pairs(_STRIDE, output_type="ndarray")].T
        self._join(these, those, across_country(self._going, self._strides(these, those)))

    def _join_ends(self) -> None:
        """Join the edge, the depots and the destinations to the spots round them."""
        edge, free = self._situation.edge(self._side), np.arange(self._first_free, len(self.at))
        x, y = self._xy[free].T
        along = (abs(x - edge.start[0]) <= _HAIR) & (y >= edge.start[1] - _HAIR) & (y <= edge.end[1] + _HAIR)
        self._links.append((free[along], np.full(along.sum(), EDGE_SPOT), np.zeros(along.sum())))
        free = free[~near_enemy(self._going, self._dots[free], inside=True)]
        doorstep = _DOORSTEP + 2 * self._going.obstacles.radius
        for end in (*self.depots, *self.destinations):
            near = free[np.hypot(*(self._xy[free] - self._xy[end]).T) <= doorstep]
            costs = self._going.costs(self.at[end], [self.at[spot] for spot in near], 6 * doorstep)
            self._links.append((np.full(len(near), end), near, costs))
            if end in self.depots:
                self._links.append((near, np.full(len(near), end), costs))

    def _woven(self) -> csr_array:
        tails, heads, costs = map(np.concatenate, zip(*self._links, strict=True))
        order = np.argsort(costs)[: np.isfinite(costs).sum()]
        # A sparse array would add up two links between the same spots, so only the cheapest is kept.
        kept = order[np.unique(tails[order] * len(self.at) + heads[order], return_index=True)[1]]
        ends = tails[kept].astype(np.int32), heads[kept].astype(np.int32)
        return csr_array((costs[kept], ends), shape=(len(self.at), len(self.at)))

    def _hauls(self) -> Floats:
        wagons, hauls = self._situation.going(wagons=True), np.full(len(self.at), np.inf)
        starts = [train.at for train in supply_trains(self._situation, self._side)] or sorted(
            gates(self._situation, self._side),
            key=lambda gate: math.dist(gate, self.at[self._first_free - 1]),
        )
        starts = [start for start in starts if wagons.passable(start)]
        # One search serves for all the wagons that can reach one another.
        while starts:
            costs = wagons.costs(starts[0], [*self.at, *starts[1:]])
            hauls = np.minimum(hauls, costs[: len(self.at)])
            starts = [
                at for at, cost in zip(starts[1:], costs[len(self.at) :], strict=True) if cost == np.inf
            ]
        hauls[: self._first_free] = np.inf
        hauls[near_enemy(self._going, self._dots)] = np.inf
        return hauls
