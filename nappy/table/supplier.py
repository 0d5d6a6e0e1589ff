"""What is known of the distances from one supplier. It outlives a chain, so a drag searches little."""

from functools import cached_property

import numpy as np

from nappy.table.approach import Approach
from nappy.table.arrays import Ints
from nappy.table.field import Arrivals, Field, Source
from nappy.table.network import Network
from nappy.table.refine import doubt, refine, slack
from nappy.table.route import Route
from nappy.table.tabletop import Point

_FEW = 40


class Muster:
    """The approaches of many pieces. Those that have not moved since the muster before are kept."""

    def __init__(self, network: Network, points: list[Point], before: "Muster | None") -> None:
        points = list(dict.fromkeys(points))
        kept = before.groups[:1] if before and before.groups[0].network is network else []
        moved = [point for point in points if not kept or point not in kept[0].number]
        if not kept or len(moved) > _FEW:
            self.groups = [Approach(network, points)]
        elif before and moved == before.groups[-1].points:
            self.groups = [*kept, before.groups[-1]]
        else:
            self.groups = [*kept, Approach(network, moved)] if moved else kept

    def group(self, point: Point) -> Approach:
        return next(group for group in self.groups if point in group.number)


class Search:
    """A field, with its arrivals at the groups of pieces last asked about."""

    def __init__(self, field: Field) -> None:
        self.field = field
        self._arrivals: dict[Approach, Arrivals] = {}

    def arrivals(self, group: Approach) -> Arrivals:
        if (arrivals := self._arrivals.get(group)) is None:
            arrivals = self.field.arrivals(group)
            self._arrivals = dict([*self._arrivals.items(), (group, arrivals)][-6:])
        return arrivals

    def route(self, group: Approach, point: Point) -> Route | None:
        return self.field.route(group, self.arrivals(group), group.number[point])

    def refine(self, group: Approach, point: Point) -> tuple[int, Route]:
        return refine(self.field, group, point, float(self.arrivals(group).cost[group.number[point]]))


class Supplier:
    def __init__(self, source: Source, furthest: float) -> None:
        """It searches far enough to refine any call that is close at `furthest`."""
        self.source, self.furthest = source, furthest
        self.exact: dict[Point, Route] = {}
        self._costs: dict[Point, float] = {}
        self._routes: dict[Point, Route | None] = {}
        self._reached: Ints | None = None

    @cached_property
    def search(self) -> Search:
        doubtful = self.furthest + doubt(self.furthest)
        field = Field([self.source], doubtful + slack(doubtful))
        self._reached = field.reached[field.reached < field.network.bare]
        return Search(field)

    def costs(self, muster: Muster, points: list[Point]) -> list[float]:
        """The best figures known; infinite for a point well out of range."""
        for point in points:
            if point not in self._costs:
                group = muster.group(point)
                found = self.search.arrivals(group).cost.tolist()
                self._costs = dict(zip(group.points, found, strict=True)) | self._costs
        exact, quick = self.exact, self._costs
        return [exact[point].cost if point in exact else quick[point] for point in points]

    def route(self, muster: Muster, point: Point) -> Route | None:
        if point in self.exact:
            return self.exact[point]
        if point not in self._routes:
            self._routes[point] = self.search.route(muster.group(point), point)
        return self._routes[point]

    def refined(self, muster: Muster, point: Point) -> Route:
        """The true route to a point whose cost is finite."""
        if point not in self.exact:
            self.exact[point] = self.search.refine(muster.group(point), point)[1]
        return self.exact[point]

    def inherit(self, old: "Supplier", disturbed: Ints) -> None:
        """Keep what was learnt before the enemy moved, unless that search met the spots he disturbed."""
        if old._reached is not None and len(old._reached) and not np.isin(disturbed, old._reached).any():
            self._reached, self._costs, self._routes = old._reached, dict(old._costs), dict(old._routes)
            self.exact = {
                at: route for at, route in dict(old.exact).items() if route.cost <= self.furthest + 1
            }
