"""Searches within one region, which remember what they have been asked."""

import math
from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from nappy.plane import Point
from nappy.table.caching import LazyProperty, SharedCache
from nappy.table.joined.route_memory import Found, RefinedRoutes, RouteMemory
from nappy.table.route import Route
from nappy.table.search.approach import Approach
from nappy.table.search.enemy_moves import EnemyMoveBounds
from nappy.table.search.field import CostField, Edge, PathSource
from nappy.table.search.refine import refine, slack
from nappy.table.search.region_pathfinder import RegionPathfinder

Start = tuple[Point | Edge, float]
"""An origin, and what is added to every cost from it."""

_MOST_GROUPS = 3
_MOST_REMEMBERED = 4096
"""Points. A drag asks about a new one at every frame."""


class Reached(NamedTuple):
    cost: float
    """Quick, and with the start's own; infinite if the search did not get there."""
    start: int


UNREACHED = Reached(math.inf, -1)


class _Approaches:
    """Those of the points asked about, which are found together where they can be."""

    def __init__(self, pathfinder: RegionPathfinder) -> None:
        self.pathfinder = pathfinder
        self._of: dict[Point, Approach] = {}

    def covering(self, points: Sequence[Point]) -> list[Approach]:
        known = {point: self._of.get(point) for point in points}
        groups = list(dict.fromkeys(filter(None, known.values())))
        missing = [point for point, group in known.items() if group is None]
        if len(groups) > _MOST_GROUPS:
            groups, missing = [], list(known)
        if missing:
            groups.append(Approach(self.pathfinder.network, missing))
            if len(self._of) > _MOST_REMEMBERED:
                self._of = {}
            self._of.update(dict.fromkeys(missing, groups[-1]))
        return groups

    def source(self, origin: Point | Edge) -> PathSource:
        if isinstance(origin, Edge):
            return self.pathfinder.source(origin)
        return PathSource.at(self.covering([origin])[0], origin)


class RegionSearch:
    """From some starts, as far as a limit, without leaving the region."""

    def __init__(
        self, approaches: _Approaches, memory: RouteMemory, starts: tuple[Start, ...], limit: float
    ) -> None:
        self._approaches, self._starts, self._limit = approaches, starts, limit
        self._memory = memory
        self._reached: dict[Point, Reached] = {}
        self._routes = SharedCache[Found](512)

    def reached(self, points: Sequence[Point]) -> list[Reached]:
        known = self._reached
        if missing := [point for point in points if point not in known]:
            if len(known) > _MOST_REMEMBERED + 2 * len(points):
                known = self._reached = {point: known[point] for point in points if point in known}
            for group in self._approaches.covering(missing):
                arrivals = self._field.find_arrivals(group)
                found = map(Reached, arrivals.cost.tolist(), self._field.origins(arrivals).tolist())
                known.update(zip(group.points, found, strict=True))
        return [known[point] for point in points]

    def at_least(self, point: Point) -> float:
        """What the true cost is taken to be no less than."""
        ((cost, _),) = self.reached([point])
        return cost if cost == math.inf else max(cost - slack(self._approaches.pathfinder.ground, cost), 0)

    def route(self, point: Point, exact: bool) -> Found:
        """To a point that it reached: from which start, and how."""
        return self._routes.get_or_make((point, exact), lambda: self._route(point, exact))

    def _route(self, point: Point, exact: bool) -> Found:
        ((_, start),), (group,) = self.reached([point]), self._approaches.covering([point])
        if self._starts[start][0] == point:
            return start, Route((), (point,), 0.0)
        if exact:
            stands, make = partial(self._stands, group, point), lambda: refine(self._field, group, point)
            return self._memory.get_or_make((self._starts, point), stands, make)
        route = self._field.route(group, point)
        assert route is not None
        return start, route

    def _stands(self, group: Approach, point: Point, found: Found, bounds: EnemyMoveBounds) -> bool:
        """Whether every path by way of a moved enemy is dearer than this route."""
        there = math.inf
        for (origin, cost), source in zip(self._starts, self._field.sources, strict=True):
            least = bounds.from_points(source.approach)
            own = least.min() if isinstance(origin, Edge) else least[source.approach.number[origin]]
            there = min(there, cost + own)
        total = self._starts[found[0]][1] + found[1].cost
        by_enemy = there + bounds.from_points(group)[group.number[point]]
        return bool(by_enemy > total + self._approaches.pathfinder.max_error(total))

    @LazyProperty
    def _field(self) -> CostField:
        self._approaches.covering([at for at, _ in self._starts if not isinstance(at, Edge)])
        sources = [self._approaches.source(origin) for origin, _ in self._starts]
        return CostField(sources, self._limit, [cost for _, cost in self._starts])


class RegionSearches:
    """All the searches of a region, under one price list and the obstacles that lie on it."""

    def __init__(self, pathfinder: RegionPathfinder, refined: SharedCache[RefinedRoutes]) -> None:
        self.pathfinder = pathfinder
        self._search = partial(RegionSearch, _Approaches(pathfinder), RouteMemory(pathfinder, refined))
        self._of_ends: dict[Point, RegionSearch] = {}
        self._others = SharedCache[RegionSearch](128)

    def from_starts(self, starts: tuple[Start, ...], limit: float) -> RegionSearch:
        return self._others.get_or_make((starts, limit), lambda: self._search(starts, limit))

    def from_end(self, end: Point) -> RegionSearch:
        """Over the whole region, since every line that comes by that link will use it."""
        if end not in self._of_ends:
            self._of_ends[end] = self._search(((end, 0.0),), math.inf)
        return self._of_ends[end]
