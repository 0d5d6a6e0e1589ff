"""Searches within one region, which remember what they have been asked."""

import math
from collections.abc import Hashable, Iterable, Sequence
from functools import partial
from itertools import filterfalse
from typing import NamedTuple

from nappy.plane import Point
from nappy.table.arrays import Floats
from nappy.table.caching import LazyProperty, SharedCache
from nappy.table.joined.route_memory import Found, RefinedRoutes, RouteMemory
from nappy.table.route import Route
from nappy.table.search.approach import Approach
from nappy.table.search.field import CostField, Edge, PathSource
from nappy.table.search.refine import refine, slack
from nappy.table.search.region_pathfinder import RegionPathfinder

Start = tuple[Point | Edge, float]
"""An origin, and what is added to every cost from it."""

_MOST_GROUPS = 3
_MOST_EXPECTED = 40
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
        self._expected: list[Point] = []

    def expect(self, old: "_Approaches") -> None:
        """Most pieces stand where they did, so their approaches are found along with the first asked for."""
        # The way out of an enemy's circle is too slow to find on the chance that it is wanted.
        latest = list(old._of.copy())[-_MOST_EXPECTED:]
        self._expected = list(filterfalse(self.pathfinder.encloses, latest))

    def covering(self, points: Sequence[Point]) -> list[Approach]:
        known = {point: self._of.get(point) for point in points}
        groups = list(dict.fromkeys(filter(None, known.values())))
        missing = [point for point, group in known.items() if group is None]
        if len(groups) > _MOST_GROUPS:
            groups, missing = [], list(known)
        if missing:
            missing, self._expected = list(dict.fromkeys([*self._expected, *missing])), []
            groups.append(Approach(self.pathfinder.network, missing))
            if len(self._of) > _MOST_REMEMBERED:
                self._of = {}
            self._of.update(dict.fromkeys(missing, groups[-1]))
        return groups

    def source(self, origin: Point | Edge) -> PathSource:
        if isinstance(origin, Edge):
            return self.pathfinder.source(origin)
        # By way of the pathfinder, so that the outline of a range starts from the same source.
        return self.pathfinder.source(origin, lambda: PathSource.at(self.covering([origin])[0], origin))


class _Answers(NamedTuple):
    reached: dict[Point, Reached]
    routes: dict[Point, Found]
    """The quick ones."""


class _Earlier(NamedTuple):
    """The answers of the same search, from before some enemies moved."""

    answers: _Answers
    moved: frozenset[Point]
    field: CostField | None


class RegionSearch:
    """From some starts, as far as a limit, without leaving the region."""

    def __init__(
        self,
        approaches: _Approaches,
        memory: RouteMemory,
        starts: tuple[Start, ...],
        limit: float,
        earlier: _Earlier | None,
    ) -> None:
        self._approaches, self._memory, self._earlier = approaches, memory, earlier
        self._starts, self._limit, self._ground = starts, limit, approaches.pathfinder.ground
        self.answers = _Answers({}, {})
        self._to_enemies: dict[frozenset[Point], float] = {}

    def reached(self, points: Sequence[Point]) -> list[Reached]:
        known = self.answers.reached
        if missing := [point for point in points if point not in known]:
            if len(known) > _MOST_REMEMBERED + 2 * len(points):
                known = {point: known[point] for point in points if point in known}
                self.answers = _Answers(known, {})
            for group in self._approaches.covering(missing):
                known.update(self._inherited(group))
                if any(point in group.number and point not in known for point in missing):
                    arrivals = self._field.find_arrivals(group)
                    found = map(Reached, arrivals.cost.tolist(), self._field.origins(arrivals).tolist())
                    known.update(zip(group.points, found, strict=True))
        return [known[point] for point in points]

    def at_least(self, point: Point) -> float:
        """What the true cost is taken to be no less than."""
        ((cost, _),) = self.reached([point])
        return cost if cost == math.inf else max(cost - slack(self._ground, cost), 0)

    def route(self, point: Point, exact: bool) -> Found:
        """To a point that it reached: from which start, and how."""
        if not exact and (found := self.answers.routes.get(point)):
            return found
        ((_, start),) = self.reached([point])
        if self._starts[start][0] == point:
            return start, Route((), (point,), 0.0)
        if exact:
            stands, make = (
                partial(self._stands, point),
                lambda: refine(self._field, self._group(point), point),
            )
            return self._memory.get_or_make((self._starts, point), stands, make)
        group = self._group(point)
        route = self._field.route(group, point)
        assert route is not None
        start = self._field.origins(self._field.arrivals(group))[group.number[point]]
        return self.answers.routes.setdefault(point, (int(start), route))

    def _inherited(self, group: Approach) -> dict[Point, Reached]:
        """The earlier answers for these points that no moved enemy can have changed."""
        if self._earlier is None or self._earlier.answers.reached.keys().isdisjoint(group.points):
            return {}
        (reached, routes), moved, _ = self._earlier
        kept = {}
        for point, least in zip(group.points, self._by_enemies(group, moved).tolist(), strict=True):
            if (old := reached.get(point)) and least > min(
                old.cost + slack(self._ground, old.cost), self._limit
            ):
                kept[point] = old
                if point in routes:
                    self.answers.routes[point] = routes[point]
        return kept

    def _stands(self, point: Point, found: Found, moved: frozenset[Point]) -> bool:
        group, total = self._group(point), self._starts[found[0]][1] + found[1].cost
        least = self._by_enemies(group, moved)[group.number[point]]
        return bool(least > total + self._approaches.pathfinder.max_error(total))

    def _by_enemies(self, group: Approach, moved: frozenset[Point]) -> Floats:
        """For each point, the least that a path to it costs by way of where an enemy has come or gone."""
        least = partial(self._memory.least_from, moved)
        if moved not in self._to_enemies:
            self._to_enemies[moved] = min(
                cost + _own(least(source.approach), source.approach, origin)
                for (origin, cost), source in zip(self._starts, self._sources, strict=True)
            )
        return self._to_enemies[moved] + least(group)

    def _group(self, point: Point) -> Approach:
        return self._approaches.covering([point])[0]

    @LazyProperty
    def _sources(self) -> list[PathSource]:
        self._approaches.covering([at for at, _ in self._starts if not isinstance(at, Edge)])
        return [self._approaches.source(origin) for origin, _ in self._starts]

    @LazyProperty
    def _field(self) -> CostField:
        old = self._earlier
        reusable = self._memory.bounds(old.moved).reusable_part(old.field) if old and old.field else None
        return CostField(self._sources, self._limit, [cost for _, cost in self._starts], reusable)


class RegionSearches:
    """All the searches of a region, under one price list and the obstacles that lie on it."""

    def __init__(
        self,
        pathfinder: RegionPathfinder,
        refined: SharedCache[RefinedRoutes],
        others: Iterable["RegionSearches"],
    ) -> None:
        """It takes what it can from the most alike of the `others`."""
        self.pathfinder = pathfinder
        self._approaches, self._memory = _Approaches(pathfinder), RouteMemory(pathfinder, refined)
        self._searches = SharedCache[RegionSearch](256)
        self._earlier: dict[Hashable, _Earlier] = {}
        alike = [(moved, old) for old in others if (moved := pathfinder.enemies_moved(old.pathfinder))]
        if alike:
            moved, old = min(reversed(alike), key=lambda pair: len(pair[0]))
            self._approaches.expect(old._approaches)
            for key, search in old._searches.snapshot().items():
                self._earlier[key] = _Earlier(search.answers, frozenset(moved), vars(search).get("_field"))

    def from_starts(self, starts: tuple[Start, ...], limit: float) -> RegionSearch:
        def make() -> RegionSearch:
            return RegionSearch(
                self._approaches, self._memory, starts, limit, self._earlier.get((starts, limit))
            )

        return self._searches.get_or_make((starts, limit), make)

    def from_end(self, end: Point) -> RegionSearch:
        """Over the whole region, since every line that comes by that link will use it."""
        return self.from_starts(((end, 0.0),), math.inf)


def _own(figures: Floats, approach: Approach, origin: Point | Edge) -> float:
    """An origin's figure among those of its approach; for an edge, the least."""
    return float(figures.min() if isinstance(origin, Edge) else figures[approach.number[origin]])
