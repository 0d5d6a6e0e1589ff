"""Suppliers, and the choice between them, on a map whose tables stand apart.

Little is carried over from one chain to the next, since each region keeps its own searches.
"""

import math
from collections.abc import Collection, Mapping, Sequence
from itertools import filterfalse
from typing import NamedTuple

from nappy.plane import Point
from nappy.table.caching import LazyProperty
from nappy.table.joined.joined_pathfinder import JoinedPathfinder
from nappy.table.joined.link_search import LinkSearch
from nappy.table.route import Route
from nappy.table.search.field import Edge
from nappy.table.supply.supplier import ApproachCache, BestSupplier, Chooser, Supplier
from nappy.table.supply.verdict import link_at

_MOST_REMEMBERED = 4096


class JoinedSupplier(Supplier):
    def __init__(self, pathfinder: JoinedPathfinder, origin: Edge | Point, furthest: float) -> None:
        super().__init__(origin, furthest, pathfinder.max_error)
        self.search = pathfinder.search([(origin, 0.0)], furthest + 1.5 * pathfinder.max_error(furthest))
        self._by_region = pathfinder.by_region
        self._quick: dict[Point, float] = {}

    def costs(self, approaches: ApproachCache, points: Collection[Point]) -> list[float]:
        quick, exact = self._quick, self.exact
        for region, new in self._by_region(filterfalse(quick.__contains__, points)).items():
            quick.update(zip(new, (cost for cost, _ in self.search.reached(region, new)), strict=True))
        return [exact[at].cost if at in exact and quick[at] < math.inf else quick[at] for at in points]

    def near(self, approaches: ApproachCache, points: set[Point]) -> dict[Point, float]:
        here = (at for region in self.search.gateways for at in approaches.by_region.get(region, ()))
        maybe = list(filter(points.__contains__, here))
        return {
            at: cost for at, cost in zip(maybe, self.costs(approaches, maybe), strict=True) if cost < math.inf
        }

    def may_reach(self, point: Point) -> bool:
        return self.search.reached_at(point).cost < math.inf

    def route(self, approaches: ApproachCache, point: Point) -> Route | None:
        return self.search.route(point, exact=False)[1] if self.may_reach(point) else None

    def _refine(self, approaches: ApproachCache, point: Point) -> Route:
        return self.search.route(point, exact=True)[1]


class _Giver(NamedTuple):
    id: int
    origin: Edge | Point
    range: float
    handicap: float
    """How much shorter its range is than the longest."""


class JoinedChooser(Chooser):
    """While a depot is dragged, it is measured only about as far as its range, and the rest as before."""

    def __init__(
        self,
        pathfinder: JoinedPathfinder,
        suppliers: Mapping[int, Supplier],
        ranges: Mapping[int, float],
        dragging: bool,
        before: "JoinedChooser | None",
    ) -> None:
        """`ranges` has the givers to choose among: either all are unlimited, or none is."""
        self._pathfinder, longest = pathfinder, max(ranges.values())
        self._givers = [
            _Giver(id, suppliers[id].origin, reach, 0 if reach == longest else longest - reach)
            for id, reach in sorted(ranges.items())
        ]
        stood = set(before._still) if dragging and before and before._pathfinder is pathfinder else ()
        self._still: list[_Giver] = [giver for giver in self._givers if giver in stood] or self._givers
        self._search, still = self._from(self._still), {giver.id for giver in self._still}
        self._moving = {
            giver.id: (giver, supplier.search)
            for giver in self._givers
            if giver.id not in still and isinstance(supplier := suppliers[giver.id], JoinedSupplier)
        }
        same = before and before._search is self._search and before._still == self._still
        self._chosen: dict[Point, BestSupplier | None] = before._chosen if before and same else {}
        """Among those that stand still."""

    def choices(self, among: Sequence[ApproachCache], wanted: Collection[Point]) -> dict[Point, BestSupplier]:
        if len(self._chosen) > _MOST_REMEMBERED + len(wanted):
            self._chosen = {}
        chosen, by_region = self._chosen, self._pathfinder.by_region
        for region, points in by_region(filterfalse(chosen.__contains__, wanted)).items():
            for point, (total, start) in zip(points, self._search.reached(region, points), strict=True):
                chosen[point] = _choice(self._still[start], total) if total < math.inf else None
        found = {point: choice for point in wanted if (choice := chosen[point])}
        on_each = by_region(wanted) if self._moving else {}
        for giver, search in self._moving.values():
            for region in search.gateways.keys() & on_each.keys():
                for point, (cost, _) in zip(
                    on_each[region], search.reached(region, on_each[region]), strict=True
                ):
                    if cost + giver.handicap < (found[point].total if point in found else math.inf):
                        found[point] = _choice(giver, cost + giver.handicap)
        return found

    def probe(self, approaches: ApproachCache, point: Point) -> BestSupplier | None:
        total, start = self._all.reached_at(point)
        return _choice(self._givers[start], total) if total < math.inf else None

    def route(self, choice: BestSupplier, approaches: ApproachCache, point: Point) -> Route | None:
        search = self._moving[choice.giver][1] if choice.giver in self._moving else self._search
        return search.route(point, exact=False)[1]

    def refine(self, approaches: ApproachCache, point: Point) -> tuple[int, Route]:
        start, route = self._all.route(point, exact=True)
        return self._givers[start].id, route

    @LazyProperty
    def _all(self) -> LinkSearch:
        return self._from(self._givers) if self._moving else self._search

    def _from(self, givers: Sequence[_Giver]) -> LinkSearch:
        return self._pathfinder.search([(giver.origin, giver.handicap) for giver in givers], math.inf)


def _choice(giver: _Giver, total: float) -> BestSupplier:
    link = link_at(giver.id, max(total - giver.handicap, 0.0), giver.range, exact=False)
    return BestSupplier(giver.id, link, None, total)
