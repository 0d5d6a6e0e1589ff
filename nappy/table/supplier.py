"""What is known of the distances from one supplier. It outlives a chain, so a drag searches little."""

import math
from collections.abc import Collection, Sequence

import numpy as np

from nappy.plane import Point
from nappy.table.arrays import Floats, Positions
from nappy.table.edge import Edge
from nappy.table.field import Field, Source
from nappy.table.muster import Muster, Search
from nappy.table.recent import Once
from nappy.table.refine import doubt, slack
from nappy.table.route import Route
from nappy.table.upheaval import Upheaval
from nappy.table.verdict import TOLERANCE


class Supplier:
    def __init__(self, origin: Edge | Point, source: Source, furthest: float) -> None:
        self.origin, self.source, self.furthest = origin, source, furthest
        self._ground = source.approach.network.ground
        doubtful = furthest + doubt(self._ground, furthest)
        self._limit = doubtful + slack(self._ground, doubtful)
        """Far enough to refine any call that is close at `furthest`."""
        self.exact: dict[Point, Route] = {}
        self._costs: dict[Point, float] = {}
        self._routes: dict[Point, Route | None] = {}
        self._footprints: tuple[Positions, Floats] = np.empty(0, dtype=complex), np.empty(0)
        """Those of the last search. Enemies may have moved since, but not near a path that is still known."""

    def costs(self, muster: Muster, points: Collection[Point]) -> list[float]:
        """The best figures known; infinite for a point well out of range."""
        exact, quick = self.exact, self._costs
        for point in [point for point in points if point not in quick]:
            if point in quick:
                continue
            if self.inches_to(point) * self._ground.lowest_price > self._limit:
                quick[point] = math.inf
            else:
                group = muster.group(point)
                quick.update(zip(group.points, self._search.arrivals(group).cost.tolist(), strict=True))
        return [exact[point].cost if point in exact else quick[point] for point in points]

    def is_close(self, cost: float, reach: float) -> bool:
        """Whether a quick cost is out of range by so little that the true one may not be."""
        return reach + TOLERANCE < cost <= reach + doubt(self._ground, reach)

    def route(self, muster: Muster, point: Point) -> Route | None:
        """A quick route, if the point is in or near range."""
        if point not in self._routes:
            self._routes[point] = self._search.route(muster.group(point), point)
        return self._routes[point]

    def refined(self, muster: Muster, point: Point) -> Route:
        """The true route to a point whose cost is finite."""
        if point in self.exact:
            return self.exact[point]
        return self.exact.setdefault(point, self._search.refine(muster.group(point), point)[1])

    def inherit(self, old: "Supplier", upheavals: Sequence[Upheaval]) -> None:
        """Keep what was learnt of each point, unless a path by way of a moved enemy might be as cheap."""
        self._costs, self._footprints = dict(old._costs), old._footprints
        price, margin = self._ground.lowest_price, slack(self._ground, self._limit)
        for enemy in upheavals:
            if (out := enemy.least_to(*self._footprints, price) - enemy.width * price) < self._limit:
                self._costs = {
                    point: cost
                    for point, cost in self._costs.items()
                    if out + math.dist(enemy.at, point) * price > min(cost + margin, self._limit)
                }
        self._routes = {point: route for point, route in dict(old._routes).items() if point in self._costs}
        for point, route in dict(old.exact).items():
            # A route from beyond the search's limit can be judged only as the crow flies.
            by_crow = (self.inches_to(one.at) + math.dist(one.at, point) - one.width for one in upheavals)
            if self._costs.get(point, math.inf) < math.inf or all(
                way * price > route.cost for way in by_crow
            ):
                self.exact[point] = route

    def inches_to(self, point: Point) -> float:
        """At least this far, as the crow flies."""
        if isinstance(self.origin, Edge):
            return self.origin.inches_to(point)
        return math.dist(self.origin, point)

    @Once
    def _search(self) -> Search:
        field = Field([self.source], self._limit)
        self._footprints = field.footprints()
        return Search(field)
