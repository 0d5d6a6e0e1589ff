"""Whether a stock of depots can supply some destinations, and where they then go.

This is Dreyfus and Wagner's method for Steiner trees, worked back from the destinations: for each group of
them and each stock, it finds the range that a supplier would need at every spot.
"""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import NamedTuple

import numpy as np

from nappy.rules.russia_1812.pieces import DEPOTS
from nappy.rules.russia_1812.planning.stock import SIZES, Stock
from nappy.rules.russia_1812.planning.ways import EDGE_SPOT, Ways
from nappy.table.arrays import Floats, Ints

Group = frozenset[int]

_ROUNDING = 1e-3
_UNLIMITED = 1e9


@dataclass(frozen=True)
class Standing:
    """A depot that is already down."""

    range: float
    suppliers: tuple[int, ...]
    """The edge and the other standing depots that reach it. Those links are as they are, margin or no."""


@dataclass(frozen=True, eq=False)
class Post:
    """A link of the chain: the edge, a standing depot, or a new one of some size."""

    spot: int
    range: float
    supplier: "Post | None" = None
    size: str | None = None


Choice = Callable[[Group, Mapping[str, Ints]], tuple[str, int]]
"""Picks the size and the spot of a group's next depot, out of those that would do."""


class _Need(NamedTuple):
    range: Floats
    through: tuple[int, ...]
    """The standing depots that could supply the group, each needing only those before it."""


class Search:
    def __init__(
        self, ways: Ways, edge_range: float, standing: Mapping[int, Standing], margin: float, touch: bool
    ) -> None:
        self.ways, self.standing = ways, standing
        self._margin, self._touch = margin, touch
        self._edge = Post(EDGE_SPOT, min(edge_range, _UNLIMITED))
        self._longest = max(self._edge.range, *(kind.range for kind in DEPOTS.values()))
        self._needs: dict[tuple[Group, Stock], _Need] = {}

    def building_on(self, posts: Sequence[Post]) -> "Search":
        """The same search with these depots down and linked."""
        down = {post.spot: Standing(post.range, (EDGE_SPOT,)) for post in posts}
        return Search(self.ways, self._edge.range, {**self.standing, **down}, self._margin, self._touch)

    def will_do(self, group: Group, stock: Stock) -> bool:
        return self._covers(self._edge, self._need(group, stock).range)

    def can_supply(self, destination: int) -> bool:
        """Given barrels enough."""
        group, barrels = frozenset({destination}), 0
        while not self.will_do(group, Stock(barrels)):
            before, barrels = self._need(group, Stock(barrels)), barrels + 1
            if np.array_equal(before.range, self._need(group, Stock(barrels)).range):
                return False
        return True

    def supplies(self, posts: Sequence[Post], destination: int) -> bool:
        return any(self._covers(post, self.ways.spread([destination])) for post in posts)

    def lay(self, group: Group, stock: Stock, choose: Choice) -> Iterator[Post]:
        """The depots, old and new, of a chain for which this stock will do. Each follows its supplier."""
        return self._lay(self._edge, group, stock, choose)

    def _covers(self, post: Post, need: Floats) -> bool:
        return bool(need[post.spot] + self._margin <= post.range + _ROUNDING)

    def _to_link(self, spots: Ints | Sequence[int], own_range: float) -> Floats:
        """The range needed at each spot to link a depot on one of these."""
        own = own_range if self._touch else 0
        return self.ways.spread(spots, self._longest + own + _ROUNDING) - own

    def _sites(self, group: Group, stock: Stock, size: str) -> Ints:
        """Where a depot of this size could stand, and supply the group with the rest of the stock."""
        need = self._need(group, stock.less_one(size)).range
        fits = need + self._margin <= DEPOTS[size].range + _ROUNDING
        return np.flatnonzero(fits & np.isfinite(self.ways.haul))

    def _forks(self, group: Group, stock: Stock) -> Iterator[tuple[tuple[Group, Stock], ...]]:
        first, *others = sorted(group)
        for number in range(len(others)):
            for some in combinations(others, number):
                branch = frozenset({first, *some})
                yield from (((branch, part), (group - branch, stock.less(part))) for part in stock.parts())

    def _need(self, group: Group, stock: Stock) -> _Need:
        if (group, stock) not in self._needs:
            self._needs[group, stock] = self._work_out(group, stock)
        return self._needs[group, stock]

    def _work_out(self, group: Group, stock: Stock) -> _Need:
        need = self.ways.spread([*group]).copy() if len(group) == 1 else np.full(len(self.ways.at), math.inf)
        need[need > self._longest + _ROUNDING] = math.inf
        for one, other in self._forks(group, stock):
            np.minimum(need, np.maximum(self._need(*one).range, self._need(*other).range), out=need)
        for size in filter(stock.has, SIZES):
            np.minimum(need, self._to_link(self._sites(group, stock, size), DEPOTS[size].range), out=need)
        through: list[int] = []
        while able := [
            spot
            for spot, depot in self.standing.items()
            if spot not in through and self._covers(Post(spot, depot.range), need)
        ]:
            through += able
            for spot in able:
                np.minimum(need, self._to_link([spot], self.standing[spot].range), out=need)
                need[list(self.standing[spot].suppliers)] = -math.inf
        return _Need(need, tuple(through))

    def _lay(self, post: Post, group: Group, stock: Stock, choose: Choice) -> Iterator[Post]:
        if len(group) == 1 and self.supplies([post], *group):
            return
        through = self._need(group, stock).through
        is_old = post.size is None
        for spot in through[: through.index(post.spot)] if is_old and post.spot in through else through:
            depot = self.standing[spot]
            if post.spot in depot.suppliers or self._covers(post, self._to_link([spot], depot.range)):
                yield (onward := Post(spot, depot.range, post))
                yield from self._lay(onward, group, stock, choose)
                return
        for fork in self._forks(group, stock):
            if all(self._covers(post, self._need(*branch).range) for branch in fork):
                for branch in sorted(fork, key=lambda branch: branch[1].bulk):
                    yield from self._lay(post, *branch, choose)
                return
        size, spot = choose(group, self._within_reach(post, group, stock))
        yield (onward := Post(spot, DEPOTS[size].range, post, size))
        yield from self._lay(onward, group, stock.less_one(size), choose)

    def _within_reach(self, post: Post, group: Group, stock: Stock) -> dict[str, Ints]:
        sites = {}
        for size in filter(stock.has, SIZES):
            spots = self._sites(group, stock, size)
            reach = post.range + (DEPOTS[size].range if self._touch else 0) - self._margin + _ROUNDING
            if len(spots := spots[self.ways.costs_from(post.spot)[spots] <= reach + 1e-9]):
                sites[size] = spots
        return sites
