"""The smallest load of depots for some destinations, over one chain or two that share no depot."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import count

import numpy as np

from nappy.table.arrays import Ints
from nappy.table_game.planning.search import ChainLink, ChainSearch, Group
from nappy.table_game.planning.spacing import APART, ChainSpacing, InTime
from nappy.table_game.planning.stock import Size, Stock, lightest, splits, strongest
from nappy.table_game.planning.ways import SiteGraph

MOST_AT_ONCE = 4
"""The work trebles with each destination that is planned for together with the others."""

_OFF_ROAD = 2.0


@dataclass
class DepotLayout:
    """The depots chosen so far. It also picks among spots that would do equally well."""

    ways: SiteGraph
    stock: Stock
    aboard: Stock
    room: int
    """The bulk that the trains could still take on."""
    posts: list[ChainLink]
    chains: tuple[tuple[ChainSearch, list[ChainLink]], ...] = ()
    """The posts of the latest `supply`, by the search that gave them."""

    @property
    def new(self) -> list[ChainLink]:
        return [post for post in self.posts if post.new]

    @property
    def missing(self) -> Stock:
        return _spent(self.posts).less(self.stock)

    @property
    def rank(self) -> tuple[int, int, int]:
        return self.missing.bulk, _spent(self.posts).bulk, len(self.new)

    def restarted(self) -> "DepotLayout":
        return replace(self, posts=[], chains=())

    def supply(self, searches: Sequence[ChainSearch], destinations: Sequence[int]) -> "DepotLayout":
        """Add a chain from each search to every destination, overdrawing the stock if it must.

        A chain to the hardest few usually supplies the rest, so others are taken in only as it fails them.
        """
        waiting, self.chains = list(destinations), tuple((search, []) for search in searches)
        while waiting := [d for d in waiting if not all(_serves(search, [], d) for search in searches)]:
            before, group, failed = len(self.posts), frozenset[int](), waiting
            while failed and len(group) < MOST_AT_ONCE:
                group |= {failed[0]}
                del self.posts[before:]
                pairs = list(zip(searches, self._lay(searches, group), strict=True))
                failed = [d for d in waiting if d not in group and not all(_serves(*p, d) for p in pairs)]
            for (_, whole), (_, chain) in zip(self.chains, pairs, strict=True):
                whole.extend(chain)
            searches, waiting = [search.building_on(chain) for search, chain in pairs], failed
        return self

    def spaced_out(self, destinations: Sequence[int], in_time: InTime) -> dict[ChainLink, int]:
        """The spots for its new depots that share out the slack of the same chains."""
        spots: dict[ChainLink, int] = {}
        for search, chain in self.chains:
            moves = ChainSpacing(search, chain, in_time).moves(
                destinations, [*self.ways.depots, *spots.values()]
            )
            spots |= {post: moves.get(post.spot, post.spot) for post in chain if post.new}
        return spots

    def cut_to_stock(self) -> "DepotLayout":
        return replace(self, posts=_as_far_as(self.stock, self.posts), chains=())

    def _lay(self, searches: Sequence[ChainSearch], group: Group) -> list[list[ChainLink]]:
        """Each search's chain. A batch of the stock that falls short is laid, and the next builds on it."""
        batches = self.stock.less(_spent(self.posts)).batches()
        chains: list[list[ChainLink]] = [[] for _ in searches]
        for batch in batches:
            start, is_last = len(self.posts), batch is batches[-1]
            onward = [search.building_on(chain) for search, chain in zip(searches, chains, strict=True)]
            loads = _loads(batch, onward, group, is_last)
            shares = next(shares for load in loads if (shares := _shared(onward, group, load)))
            for chain, more in zip(chains, self._put_down(onward, group, shares, batch), strict=True):
                chain += more
            if is_last or not _spent(self.posts[start:]).less(batch):
                break
            self.posts[start:] = _as_far_as(batch, self.posts[start:])
            chains = [[post for post in chain if post in self.posts] for chain in chains]
        return chains

    def _put_down(
        self, searches: Sequence[ChainSearch], group: Group, shares: Sequence[Stock], batch: Stock
    ) -> Iterator[list[ChainLink]]:
        load = Stock(size for share in shares for size in share)
        short, fetched, start = bool(load.less(batch)), load.less(self.aboard), len(self.posts)
        unwanted = self.aboard.less(load)

        def choose(group: Group, sites: Mapping[Size, Ints]) -> tuple[Size, int]:
            left = batch.less(_spent(self.posts[start:]))
            # What has to be fetched goes nearest to the edge, after any drops that must make room for it.
            freed = sum(post.size.bulk for post in self.new if post.size not in fetched)
            fits = self.room + unwanted.bulk + freed >= min(fetched.bulk, self.room + self.aboard.bulk)
            size = max(sites, key=lambda size: (size in left, (size in fetched) == fits, size))
            return size, self._furthest(group, size, sites[size]) if short else self._handiest(sites[size])

        for search, share in zip(searches, shares, strict=True):
            first = len(self.posts)
            for post in search.lay(group, share, choose):
                self.posts.append(post)
            yield self.posts[first:]

    def _furthest(self, group: Group, size: Size, spots: Ints) -> int:
        return int(spots[self.ways.spread(sorted(group))[self.ways.row(size), spots].argmin()])

    def _handiest(self, spots: Ints) -> int:
        """The spot that a wagon gets to soonest, on a road and clear of other depots if it can be."""
        ways = self.ways
        others = [ways.at[spot] for spot in (*ways.depots, *(post.spot for post in self.new))]
        crowded = np.array([any(math.dist(ways.at[s], at) < APART for at in others) for s in spots])
        return int(
            spots[(ways.haul[spots] + _OFF_ROAD * ~ways.on_road[spots] + 2 * APART * crowded).argmin()]
        )


def _spent(posts: Sequence[ChainLink]) -> Stock:
    return Stock(post.size for post in posts if post.new)


def _as_far_as(stock: Stock, posts: Sequence[ChainLink]) -> list[ChainLink]:
    """The part of a chain that this stock runs to."""
    kept: list[ChainLink] = []
    for post in posts:
        linked = post.supplier in kept or post.supplier not in posts
        if linked and not _spent([*kept, post]).less(stock):
            kept.append(post)
    return kept


def _serves(search: ChainSearch, chain: Sequence[ChainLink], destination: int) -> bool:
    return search.will_do(frozenset({destination}), Stock()) or search.supplies(chain, destination)


def _loads(batch: Stock, searches: Sequence[ChainSearch], group: Group, is_last: bool) -> Iterator[Stock]:
    """Loads out of the batch, the smallest first; after those, the batch and ever more."""
    yield from batch.parts()
    # A batch that others will follow only needs a direction, and its own sizes give that the soonest.
    own = not is_last and all(search.can_supply(spot, batch.sizes) for search in searches for spot in group)
    sizes = batch.sizes if own else searches[0].ways.sizes
    for number in count():
        yield Stock((*batch, *strongest(sizes) * number, lightest(sizes)))
        yield Stock((*batch, *strongest(sizes) * (number + 1)))


def _shared(searches: Sequence[ChainSearch], group: Group, stock: Stock) -> list[Stock]:
    """Each search's share of a stock that will do for them all; nothing if it will not."""
    first, *others = searches
    if not others:
        return [stock] if first.will_do(group, stock) else []
    for part, rest in splits(stock):
        if first.will_do(group, part) and (shares := _shared(others, group, rest)):
            return [part, *shares]
    return []
