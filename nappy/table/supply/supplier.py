"""What is known of the distances from one supplier. It is reused from frame to frame of a drag."""

import math
from collections.abc import Collection, Iterable
from functools import partial
from itertools import filterfalse

from nappy.plane import Point
from nappy.table.caching import LazyProperty
from nappy.table.route import Route
from nappy.table.search.approach import Approach
from nappy.table.search.field import CostField, Edge, PathSource
from nappy.table.search.network import Network
from nappy.table.search.refine import max_error, refine, slack
from nappy.table.supply.enemy_moves import EnemyMoveBounds
from nappy.table.supply.verdict import TOLERANCE

_MOST_MOVED = 40
_MOST_GROUPS = 3


class ApproachCache:
    """The approaches of many pieces, in a few groups, so that a drag pays only for those that have moved."""

    def __init__(self, network: Network, points: Iterable[Point], before: "ApproachCache | None") -> None:
        points = list(dict.fromkeys(points))
        self.groups: list[Approach] = []
        missing = points
        for old in before.groups if before else ():
            if (group := old.on(network)) and not group.number.keys().isdisjoint(missing):
                self.groups.append(group)
                missing = [point for point in missing if point not in group.number]
        if missing and len(self.groups) == _MOST_GROUPS:
            del self.groups[1:]
            missing = [point for point in points if point not in self.groups[0].number]
        if len(missing) > _MOST_MOVED:
            self.groups, missing = [], points
        if missing:
            self.groups.append(Approach(network, missing))

    def group(self, point: Point) -> Approach:
        return next(group for group in self.groups if point in group.number)


class Supplier:
    def __init__(self, origin: Edge | Point, source: PathSource, furthest: float) -> None:
        self.origin, self.source, self.furthest = origin, source, furthest
        self.inches_to = origin.inches_to if isinstance(origin, Edge) else partial(math.dist, origin)
        """The distance to a point in a straight line."""
        self._ground = source.approach.network.ground
        doubtful = furthest + max_error(self._ground, furthest)
        self._limit = doubtful + slack(self._ground, doubtful)
        """Far enough to refine any call that is close at `furthest`."""
        self.exact: dict[Point, Route] = {}
        self._costs: dict[Point, float] = {}
        self._far: set[Point] = set()
        self._routes: dict[Point, Route | None] = {}

    def costs(self, approaches: ApproachCache, points: Collection[Point]) -> list[float]:
        """The best figures known; infinite for a point well out of range."""
        exact, quick = self.exact, self._costs
        for point in filterfalse(quick.__contains__, points):
            if not self.may_reach(point):
                quick[point] = math.inf
            else:
                group = approaches.group(point)
                found = self._field.arrivals(group).cost.tolist()
                quick.update((one, found[number]) for one, number in group.number.items())
        if not exact:
            return list(map(quick.__getitem__, points))
        return [exact[point].cost if point in exact else quick[point] for point in points]

    def near(self, approaches: ApproachCache, points: set[Point]) -> dict[Point, float]:
        """The same, for those in or near range. Most are known not to be, and are passed over quickly."""
        maybe = points - self._far
        costs = dict(zip(maybe, self.costs(approaches, maybe), strict=True))
        self._far.update([point for point, cost in costs.items() if cost == math.inf])
        return {point: cost for point, cost in costs.items() if cost < math.inf}

    def may_reach(self, point: Point) -> bool:
        return self.inches_to(point) * self._ground.lowest_price <= self._limit

    def is_close(self, cost: float, reach: float) -> bool:
        """Whether a quick cost is out of range by so little that the true one may not be."""
        return reach + TOLERANCE < cost <= reach + max_error(self._ground, reach)

    def route(self, approaches: ApproachCache, point: Point) -> Route | None:
        """A quick route, if the point is in or near range."""
        if point not in self._routes:
            self._routes[point] = self._field.route(approaches.group(point), point)
        return self._routes[point]

    def refined(self, approaches: ApproachCache, point: Point) -> Route:
        """The true route to a point whose cost is finite."""
        if point in self.exact:
            return self.exact[point]
        return self.exact.setdefault(point, refine(self._field, approaches.group(point), point)[1])

    def inherit(self, old: "Supplier", bounds: EnemyMoveBounds) -> None:
        """Keep what was learnt of each point, unless a path by way of a moved enemy might be as cheap."""
        least, margin = bounds.least, slack(self._ground, self._limit)
        if isinstance(self.origin, Edge):
            there = float(bounds.from_points(self.source.approach).min())
        else:
            there = least[self.origin]
        self._costs = dict(old._costs)
        if there <= self._limit:
            self._costs = {
                point: cost
                for point, cost in self._costs.items()
                if there + least.get(point, -math.inf) > min(cost + margin, self._limit)
            }
        self._routes = {point: route for point, route in dict(old._routes).items() if point in self._costs}
        self.exact = {
            point: route
            for point, route in dict(old.exact).items()
            if point in least and there + least[point] > route.cost + max_error(self._ground, route.cost)
        }

    @LazyProperty
    def _field(self) -> CostField:
        return CostField([self.source], self._limit)
