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

from nappy.table.arrays import Floats, Ints
from nappy.table_game.planning.stock import Size, Stock, splits, strongest
from nappy.table_game.planning.ways import EDGE_SPOT, SiteGraph

Group = frozenset[int]

ROUNDING = 1e-3


@dataclass(frozen=True)
class StandingDepot:
    """A depot that is already down."""

    size: Size
    suppliers: tuple[int, ...]
    """The edge and the other standing depots that reach it. Those links are as they are, margin or no."""


@dataclass(frozen=True, eq=False)
class ChainLink:
    """A link of the chain: the edge, a standing depot, or a new one."""

    spot: int
    size: Size
    supplier: "ChainLink | None" = None
    new: bool = False

    @property
    def upstream(self) -> tuple[int, ...]:
        """The spots of its supplier, of that one's supplier, and so on."""
        return (self.supplier.spot, *self.supplier.upstream) if self.supplier else ()


Choice = Callable[[Group, Mapping[Size, Ints]], tuple[Size, int]]
"""Picks the size and the spot of a group's next depot, out of those that would do."""


class _Need(NamedTuple):
    range: Floats
    through: tuple[int, ...]
    """The standing depots that could supply the group, each needing only those before it."""


class ChainSearch:
    def __init__(
        self, ways: SiteGraph, edge: Size, standing: Mapping[int, StandingDepot], margin: float, touch: bool
    ) -> None:
        self.ways, self.standing = ways, standing
        self.margin, self.touch = margin, touch
        self._edge = ChainLink(EDGE_SPOT, edge)
        suppliers = (self._edge.size, *ways.sizes, *(depot.size for depot in standing.values()))
        self._longest = max(size.range for size in suppliers)
        self._needs: dict[tuple[Group, Stock], _Need] = {}

    def building_on(self, posts: Sequence[ChainLink]) -> "ChainSearch":
        """The same search with these depots down and linked."""
        down = {post.spot: StandingDepot(post.size, (EDGE_SPOT,)) for post in posts}
        standing = {**self.standing, **down}
        return ChainSearch(self.ways, self._edge.size, standing, self.margin, self.touch) if down else self

    def will_do(self, group: Group, stock: Stock) -> bool:
        return self._covers(self._edge, self._need(group, stock).range)

    def can_supply(self, destination: int, sizes: Sequence[Size] = ()) -> bool:
        """Given depots enough: of these sizes, or else of any."""
        group, stock = frozenset({destination}), Stock()
        while not self.will_do(group, stock):
            before, stock = self._need(group, stock), Stock(stock + strongest(sizes or self.ways.sizes))
            if np.array_equal(before.range, self._need(group, stock).range):
                return False
        return True

    def supplies(self, posts: Sequence[ChainLink], destination: int) -> bool:
        return any(self._covers(post, self.ways.spread([destination])) for post in posts)

    def lay(self, group: Group, stock: Stock, choose: Choice) -> Iterator[ChainLink]:
        """The depots, old and new, of a chain for which this stock will do. Each follows its supplier."""
        return self._lay(self._edge, group, stock, choose)

    def _covers(self, post: ChainLink, need: Floats) -> bool:
        return bool(need[self.ways.row(post.size), post.spot] + self.margin <= post.size.range + ROUNDING)

    def to_link(self, spots: Ints | Sequence[int], size: Size) -> Floats:
        """The range needed at each spot to link a depot on one of these."""
        own = size.range if self.touch else 0
        return self.ways.spread(spots, self._longest + own + ROUNDING) - own

    def _sites(self, group: Group, stock: Stock, size: Size) -> Ints:
        """Where a depot of this size could stand, and supply the group with the rest of the stock."""
        need = self._need(group, stock.less([size])).range[self.ways.row(size)]
        fits = need + self.margin <= size.range + ROUNDING
        return np.flatnonzero(fits & np.isfinite(self.ways.haul))

    def _forks(self, group: Group, stock: Stock) -> Iterator[tuple[tuple[Group, Stock], ...]]:
        first, *others = sorted(group)
        for number in range(len(others)):
            for some in combinations(others, number):
                branch = frozenset({first, *some})
                yield from (((branch, part), (group - branch, rest)) for part, rest in splits(stock))

    def _need(self, group: Group, stock: Stock) -> _Need:
        if (group, stock) not in self._needs:
            self._needs[group, stock] = self._work_out(group, stock)
        return self._needs[group, stock]

    def _work_out(self, group: Group, stock: Stock) -> _Need:
        need = self.ways.spread([*group] if len(group) == 1 else []).copy()
        need[need > self._longest + ROUNDING] = math.inf
        for one, other in self._forks(group, stock):
            np.minimum(need, np.maximum(self._need(*one).range, self._need(*other).range), out=need)
        for size in stock.sizes:
            np.minimum(need, self.to_link(self._sites(group, stock, size), size), out=need)
        through: list[int] = []
        while able := [
            spot
            for spot, depot in self.standing.items()
            if spot not in through and self._covers(ChainLink(spot, depot.size), need)
        ]:
            through += able
            for spot in able:
                np.minimum(need, self.to_link([spot], self.standing[spot].size), out=need)
                need[:, list(self.standing[spot].suppliers)] = -math.inf
        return _Need(need, tuple(through))

    def _lay(self, post: ChainLink, group: Group, stock: Stock, choose: Choice) -> Iterator[ChainLink]:
        if len(group) == 1 and self.supplies([post], *group):
            return
        through = self._need(group, stock).through
        for spot in through[: through.index(post.spot)] if not post.new and post.spot in through else through:
            depot = self.standing[spot]
            if post.spot in depot.suppliers or self._covers(post, self.to_link([spot], depot.size)):
                yield (onward := ChainLink(spot, depot.size, post))
                yield from self._lay(onward, group, stock, choose)
                return
        for fork in self._forks(group, stock):
            if all(self._covers(post, self._need(*branch).range) for branch in fork):
                for branch in sorted(fork, key=lambda branch: branch[1].bulk):
                    yield from self._lay(post, *branch, choose)
                return
        size, spot = choose(group, self._within_reach(post, group, stock))
        yield (onward := ChainLink(spot, size, post, new=True))
        yield from self._lay(onward, group, stock.less([size]), choose)

    def _within_reach(self, post: ChainLink, group: Group, stock: Stock) -> dict[Size, Ints]:
        sites, costs = {}, self.ways.costs_from(post.spot, post.size)
        for size in stock.sizes:
            spots = self._sites(group, stock, size)
            reach = post.size.range + (size.range if self.touch else 0) - self.margin + ROUNDING
            if len(spots := spots[costs[spots] <= reach + 1e-9]):
                sites[size] = spots
        return sites
