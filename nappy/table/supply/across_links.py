"""Suppliers, and the choice between them, on a map whose tables stand apart.

Nothing is carried over from one chain to the next, since each region keeps its own searches.
"""

import math
from collections.abc import Collection, Mapping, Sequence

from nappy.plane import Point
from nappy.table.joined.joined_pathfinder import JoinedPathfinder
from nappy.table.route import Route
from nappy.table.search.field import Edge
from nappy.table.supply.supplier import ApproachCache, BestSupplier, Chooser, Supplier
from nappy.table.supply.verdict import link_at


class JoinedSupplier(Supplier):
    def __init__(self, pathfinder: JoinedPathfinder, origin: Edge | Point, furthest: float) -> None:
        super().__init__(origin, furthest, pathfinder.max_error)
        self._search = pathfinder.search([(origin, 0.0)], furthest + 1.5 * pathfinder.max_error(furthest))
        self._by_region = pathfinder.by_region

    def costs(self, approaches: ApproachCache, points: Collection[Point]) -> list[float]:
        known = self._known(approaches.by_region if len(points) > 1 else self._by_region(points))
        return [known.get(point, math.inf) for point in points]

    def near(self, approaches: ApproachCache, points: set[Point]) -> dict[Point, float]:
        return {at: cost for at, cost in self._known(approaches.by_region).items() if at in points}

    def may_reach(self, point: Point) -> bool:
        return self._search.reached_at(point).cost < math.inf

    def route(self, approaches: ApproachCache, point: Point) -> Route | None:
        return self._search.route(point, exact=False)[1] if self.may_reach(point) else None

    def _refine(self, approaches: ApproachCache, point: Point) -> Route:
        return self._search.route(point, exact=True)[1]

    def _known(self, by_region: Mapping[int, Sequence[Point]]) -> dict[Point, float]:
        known = {}
        for region in self._search.gateways:
            points = by_region.get(region, ())
            for point, (cost, _) in zip(points, self._search.reached(region, points), strict=True):
                if cost < math.inf:
                    known[point] = self.exact[point].cost if point in self.exact else cost
        return known


class JoinedChooser(Chooser):
    def __init__(
        self, pathfinder: JoinedPathfinder, suppliers: Mapping[int, Supplier], ranges: Mapping[int, float]
    ) -> None:
        """`ranges` has the givers to choose among: either all are unlimited, or none is."""
        longest = max(ranges.values())
        self._givers = [
            (id, reach, 0 if reach == longest else longest - reach) for id, reach in sorted(ranges.items())
        ]
        starts = [(suppliers[giver].origin, handicap) for giver, _, handicap in self._givers]
        self._by_region, self._search = pathfinder.by_region, pathfinder.search(starts, math.inf)

    def choices(self, among: Sequence[ApproachCache], wanted: Collection[Point]) -> dict[Point, BestSupplier]:
        found = {}
        for region, points in self._by_region(wanted).items():
            for point, (total, start) in zip(points, self._search.reached(region, points), strict=True):
                if total < math.inf:
                    giver, reach, handicap = self._givers[start]
                    link = link_at(giver, max(total - handicap, 0.0), reach, exact=False)
                    found[point] = BestSupplier(giver, link, None, total)
        return found

    def probe(self, approaches: ApproachCache, point: Point) -> BestSupplier | None:
        return self.choices([approaches], [point]).get(point)

    def route(self, choice: BestSupplier, approaches: ApproachCache, point: Point) -> Route | None:
        return self._search.route(point, exact=False)[1]

    def refine(self, approaches: ApproachCache, point: Point) -> tuple[int, Route]:
        start, route = self._search.route(point, exact=True)
        return self._givers[start][0], route
