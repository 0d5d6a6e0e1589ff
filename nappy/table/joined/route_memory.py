"""The refined routes of one region, which outlast the moves of enemies who are nowhere near them."""

import math
from collections.abc import Callable, Hashable, Iterator
from functools import partial
from typing import NamedTuple

from nappy.plane import Point
from nappy.table.arrays import Floats
from nappy.table.caching import SharedCache
from nappy.table.obstacles import Obstacles
from nappy.table.prices import Prices
from nappy.table.route import Route
from nappy.table.search.approach import Approach
from nappy.table.search.enemy_moves import EnemyMoveBounds
from nappy.table.search.region_pathfinder import RegionPathfinder

Found = tuple[int, Route]
"""Which start a route is from, and the route."""


class RefinedRoutes(NamedTuple):
    prices: Prices
    obstacles: Obstacles
    answers: SharedCache[Found]


class RouteMemory:
    def __init__(self, pathfinder: RegionPathfinder, every: SharedCache[RefinedRoutes]) -> None:
        self._pathfinder, self._every = pathfinder, every
        self._bounds = SharedCache[EnemyMoveBounds](2)
        self._least = SharedCache[Floats](16)

    def get_or_make(
        self, question: Hashable, stands: Callable[[Found, frozenset[Point]], bool], make: Callable[[], Found]
    ) -> Found:
        """`stands` says whether an older answer is still right, given where enemies have come or gone."""

        def answer() -> Found:
            if older := min(self._older(question), key=lambda pair: len(pair[0]), default=None):
                moved, found = older
                if not moved or stands(found, moved):
                    return found
            return make()

        key = self._pathfinder.prices, self._pathfinder.obstacles
        own = self._every.get_or_make(key, lambda: RefinedRoutes(*key, SharedCache(2048)))
        return own.answers.get_or_make(question, answer)

    def least_from(self, moved: frozenset[Point], group: Approach) -> Floats:
        """Lower bounds on the cost from the nearest of those places to each of these points."""
        return self._least.get_or_make((moved, group), lambda: self.bounds(moved).from_points(group))

    def bounds(self, moved: frozenset[Point]) -> EnemyMoveBounds:
        make = partial(EnemyMoveBounds, self._pathfinder.network, moved, math.inf, ())
        return self._bounds.get_or_make(moved, make)

    def _older(self, question: Hashable) -> Iterator[tuple[frozenset[Point], Found]]:
        for prices, obstacles, answers in self._every.snapshot().values():
            with answers.lock:
                found = answers.get(question)
            if found and (moved := self._pathfinder.enemies_since(prices, obstacles)) is not None:
                yield frozenset(moved), found
