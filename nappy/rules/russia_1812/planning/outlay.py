"""The smallest outlay of depots for some destinations, over one chain or two that share no depot."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import count

import numpy as np

from nappy.rules.russia_1812.planning.search import Group, Post, Search
from nappy.rules.russia_1812.planning.stock import BARREL, SIZES, URN, Stock
from nappy.rules.russia_1812.planning.ways import Ways
from nappy.table.arrays import Ints

MOST_AT_ONCE = 4
"""The work trebles with each destination that is planned for together with the others."""

_OFF_ROAD = 2.0
_APART = 2.5
"""One enemy unit cannot stand on two depots this far apart."""


@dataclass
class Outlay:
    """Depots as they are laid out, and the taste that picks among spots that would do equally well."""

    ways: Ways
    stock: Stock
    aboard: Stock
    posts: list[Post] = field(default_factory=list)

    @property
    def new(self) -> list[Post]:
        return [post for post in self.posts if post.size]

    @property
    def spent(self) -> Stock:
        return Stock.of(post.size for post in self.posts if post.size)

    @property
    def left(self) -> Stock:
        return self.stock.less(self.spent)

    @property
    def missing(self) -> Stock:
        return self.spent.less(self.stock)

    @property
    def rank(self) -> tuple[int, int, int]:
        return self.missing.bulk, self.spent.bulk, len(self.new)

    def afresh(self) -> "Outlay":
        return Outlay(self.ways, self.stock, self.aboard)

    def supply(self, searches: Sequence[Search], destinations: Sequence[int]) -> "Outlay":
        """Add a chain from each search to every destination, overdrawing the stock if it must.

        A chain to the hardest few usually supplies the rest, so others are taken in only as it fails them.
        """
        waiting = list(destinations)
        while waiting := [
            d for d in waiting if not all(s.will_do(frozenset({d}), Stock()) for s in searches)
        ]:
            before, group, failed = len(self.posts), frozenset[int](), waiting
            while failed and len(group) < MOST_AT_ONCE:
                group |= {failed[0]}
                del self.posts[before:]
                chains = self._lay(searches, group)
                pairs = list(zip(searches, chains, strict=True))
                failed = [d for d in waiting if d not in group and not all(_serves(*p, d) for p in pairs)]
            searches, waiting = [search.building_on(chain) for search, chain in pairs], failed
        return self

    def cut_to_stock(self) -> "Outlay":
        """The part of it that the stock runs to."""
        kept = self.afresh()
        for post in self.posts:
            linked = post.supplier in kept.posts or post.supplier not in self.posts
            if linked and (post.size is None or kept.left.has(post.size)):
                kept.posts.append(post)
        return kept

    def _lay(self, searches: Sequence[Search], group: Group) -> list[list[Post]]:
        left = self.left
        stock, shares = next(
            (stock, shares) for stock in _by_size(left) if (shares := _shared(searches, group, stock))
        )
        short = any(stock.less(left))
        # What has to be fetched from the edge goes nearest to it.
        first = URN if stock.urns > self.aboard.urns and stock.barrels <= self.aboard.barrels else BARREL

        def choose(group: Group, sites: Mapping[str, Ints]) -> tuple[str, int]:
            size = min(sites, key=lambda size: (not self.left.has(size), size != first, SIZES.index(size)))
            return size, self._furthest(group, sites[size]) if short else self._handiest(sites[size])

        chains = []
        for search, share in zip(searches, shares, strict=True):
            start = len(self.posts)
            for post in search.lay(group, share, choose):
                self.posts.append(post)
            chains.append(self.posts[start:])
        return chains

    def _furthest(self, group: Group, spots: Ints) -> int:
        return int(spots[self.ways.spread(sorted(group))[spots].argmin()])

    def _handiest(self, spots: Ints) -> int:
        """The spot that a wagon gets to soonest, on a road and clear of other depots if it can be."""
        ways = self.ways
        others = [ways.at[spot] for spot in (*ways.depots, *(post.spot for post in self.new))]
        crowded = np.array([any(math.dist(ways.at[s], at) < _APART for at in others) for s in spots])
        return int(
            spots[(ways.haul[spots] + _OFF_ROAD * ~ways.on_road[spots] + 2 * _APART * crowded).argmin()]
        )


def _serves(search: Search, chain: Sequence[Post], destination: int) -> bool:
    return search.will_do(frozenset({destination}), Stock()) or search.supplies(chain, destination)


def _by_size(stock: Stock) -> Iterator[Stock]:
    """Loads out of this stock, smallest and then fewest first; after those, the stock and ever more."""
    yield from sorted(stock.parts(), key=lambda part: (part.bulk, sum(part)))
    for extra in count(1):
        yield Stock(stock.barrels + extra // 2, stock.urns + extra % 2)


def _shared(searches: Sequence[Search], group: Group, stock: Stock) -> list[Stock]:
    """Each search's share of a stock that will do for them all; nothing if it will not."""
    first, *others = searches
    if not others:
        return [stock] if first.will_do(group, stock) else []
    for part in stock.parts():
        if first.will_do(group, part) and (rest := _shared(others, group, stock.less(part))):
            return [part, *rest]
    return []
