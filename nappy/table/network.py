"""What is searched: the table's links, priced, with the obstacles laid over them."""

from collections.abc import Callable, Sequence
from itertools import accumulate
from typing import TYPE_CHECKING, NamedTuple
from weakref import ref

import numpy as np

from nappy.table.arrays import Floats, Ints, Mask, cheapest, distinct, in_order
from nappy.table.ground import Ground
from nappy.table.links import Links, Overlay, links_along
from nappy.table.recent import Recent
from nappy.table.rings import Ring, Sights, sights
from nappy.table.spots import Spots

if TYPE_CHECKING:
    from nappy.table.graph import Graph

START = -1
"""Comes before the first spot of a path."""
GONE = -2

_BIG = 500_000


class Spread(NamedTuple):
    """One search. A depot reaches little of a big table and hundreds may be kept, so it lists only that."""

    reached: Ints
    costs: Floats
    before: Ints


class Sure(NamedTuple):
    """The part of an earlier search that still holds."""

    spread: Spread
    doubtful: Mask
    """The patches on which the rest of it begins."""


class Changes(NamedTuple):
    """From one network to another."""

    numbers: Ints
    """The new number of each old spot, or GONE."""
    patches: Mask
    """Those where an enemy has come or gone."""


class _Searched(NamedTuple):
    head_starts: Floats
    limit: float
    spread: Spread


class Network:
    """The spots round enemies and along pontoons come after those of the bare table."""

    def __init__(
        self, ground: Ground, spots: Spots, links: Links, graph: "Graph", rings: Sequence[Ring]
    ) -> None:
        self.ground, self._links, self._graph, self._rings = ground, links, graph, rings
        self.bare = len(spots)
        self.spots = spots.plus(*(ring.spots for ring in rings))
        self.members = self.spots.patches.transposed(len(ground.price))
        """The spots of each patch."""
        self.altered: Mask = ground.circles.crowded.copy()
        """The patches that are not as they are on the bare table."""
        self.altered[self.spots.patches.items[len(spots.patches.items) :]] = True
        self._added = added = self._new_links(rings)
        sizes = np.diff(added.starts)
        annexed = np.flatnonzero(sizes[: self.bare])
        self._spot_of = np.concatenate([np.arange(len(self.spots)), annexed, [START]])
        """For each row of the graph, and for the one that a search starts from."""
        ends = len(links.heads) + np.append(sizes[self.bare :], sizes[annexed]).cumsum()
        order = np.roll(np.arange(len(added.heads)), -added.starts[self.bare])
        self._overlay = Overlay(
            np.concatenate([ring.closed for ring in rings]),
            annexed,
            np.concatenate([links.starts, ends], dtype=np.int32),
            added.heads[order],
            (ground.price[added.patches] * added.inches)[order],
        )
        self._searched: Recent[_Searched] = Recent(32)
        self._last_since: tuple[Callable[[], object], Changes | None] = object, None

    def _new_links(self, rings: Sequence[Ring]) -> Links:
        ground, at = self.ground, self.spots.at
        sizes = np.array([len(ring.spots) for ring in rings])
        shift = (sizes.cumsum() - sizes).repeat([len(ring.sights.tails) for ring in rings])
        tails, heads, patches = Sights.together([ring.sights for ring in rings])
        own = Sights(tails + shift, np.where(heads < self.bare, heads, heads + shift), patches)
        new, patches = self.spots.patches.take(np.arange(self.bare, len(at)))
        ring_of = np.arange(len(rings)).repeat(sizes)
        outward = np.concatenate([ring.outward for ring in rings])
        free = ground.passable[patches] & ~ground.circles.hold(at[self.bare + new], patches)
        new, patches = new[free], patches[free]
        tails, heads, patches = sights(ground, at[self.bare :], outward, new, patches, ring_of[new])
        tails, heads, patches = Sights.together([own, Sights(tails + self.bare, heads + self.bare, patches)])
        clear = ground.passable[patches] & ~ground.circles.bar(at[tails], at[heads], patches)
        tails, heads = np.append(tails[clear], heads[clear]), np.append(heads[clear], tails[clear])
        order = in_order(tails, len(at))
        tails, heads, patches = tails[order], heads[order], np.tile(patches[clear], 2)[order]
        starts = np.append(0, np.bincount(tails, minlength=len(at)).cumsum())
        return Links(starts, heads, patches, np.abs(at[heads] - at[tails]))

    def since(self, old: "Network") -> Changes | None:
        """None if more has changed than where the enemies are."""
        seen, changes = self._last_since
        if seen() is not old:
            self._last_since = seen, changes = ref(old), self._changes(old)
        return changes

    def _changes(self, old: "Network") -> Changes | None:
        same_price = np.array_equal(self.ground.price, old.ground.price)
        if self._rings[-1] is not old._rings[-1] or not same_price:
            return None
        changes = Changes(np.arange(len(old.spots)), np.zeros(len(self.ground.price), dtype=bool))
        was, now = old._ring_starts(), self._ring_starts()
        for ring in (*old._rings, *self._rings):
            if id(ring) not in was or id(ring) not in now:
                changes.patches[ring.patches] = True
        for ring in old._rings:
            numbers = changes.numbers[was[id(ring)] :][: len(ring.spots)]
            numbers[:] = numbers + (now[id(ring)] - was[id(ring)]) if id(ring) in now else GONE
        return changes

    def _ring_starts(self) -> dict[int, int]:
        starts = accumulate((len(ring.spots) for ring in self._rings), initial=self.bare)
        return dict(zip(map(id, self._rings), starts, strict=False))

    def search(self, spots: Ints, head_starts: Floats, limit: float, sure: Sure | None = None) -> Spread:
        """Spread out from these different spots: those reached, the cost of each, and the spot before it."""
        # A depot is searched from three times over: for its links, its units and its outline.
        if len(spots) and (known := self._searched.find(spots.tobytes())):
            later = head_starts[0] - known.head_starts[0]
            if limit - later <= known.limit and np.abs(head_starts - known.head_starts - later).max() <= 1e-9:
                reached, costs, before = known.spread
                within = costs + later <= limit
                return Spread(reached[within], costs[within] + later, before[within])
        if sure:
            costs, before = self._search_the_rest(spots, head_starts, limit, sure)
        else:
            costs, before = self._graph.search(
                self._overlay, spots, head_starts, limit, self._window(spots, limit)
            )
        reached = np.flatnonzero(costs[: len(self.spots)] < np.inf)
        found = Spread(reached, costs[reached], self._spot_of[before[reached]])
        self._searched.replace(spots.tobytes(), _Searched(head_starts, limit, found))
        return found

    def _search_the_rest(
        self, spots: Ints, head_starts: Floats, limit: float, sure: Sure
    ) -> tuple[Floats, Ints]:
        """From those of the sure spots that share a patch with one in doubt."""
        known = np.full(len(self.spots), np.inf)
        known[sure.spread.reached] = sure.spread.costs
        searched = known == np.inf
        starting, around = searched[spots], distinct(self.members.take(np.flatnonzero(sure.doubtful))[1])
        around = around[~searched[around]]
        searched[around] = True
        costs, before = self._graph.search(
            self._overlay,
            np.append(spots[starting], around),
            np.append(head_starts[starting], known[around]),
            limit,
            np.flatnonzero(searched[self._spot_of[:-1]]),
        )
        costs[sure.spread.reached], before[sure.spread.reached] = sure.spread.costs, sure.spread.before
        return costs, before

    def patches_along(self, path: Ints) -> Ints:
        """The patch of the cheapest link between each spot of a path and the next."""
        is_new = np.maximum(path[:-1], path[1:]) >= self.bare
        patches = np.empty(len(is_new), dtype=int)
        for links, hops in ((self._links, np.flatnonzero(~is_new)), (self._added, np.flatnonzero(is_new))):
            if len(hops):
                hop, link = links_along(path[hops], path[hops + 1], links.starts, links.heads)
                on = links.patches[link]
                patches[hops] = on[cheapest(hop, self.ground.price[on])]
        return patches

    def _window(self, spots: Ints, limit: float) -> Ints | None:
        """The rows that a search of a big table could reach at all, unless they are much of it."""
        at, tabletop = self.spots.at, self.ground.mesh.tabletop
        if len(self._links.heads) <= _BIG or not len(spots):
            return None
        middle = at[spots].mean()
        radius = np.abs(at[spots] - middle).max() + limit / self.ground.lowest_price
        if 30 * radius**2 > tabletop.width * tabletop.height:
            return None
        # The bare table's spots are in order of x.
        west, east = at[: self.bare].searchsorted([middle - radius - 1, middle + radius + 1])
        rows = np.append(np.arange(west, east), np.arange(self.bare, len(self._spot_of) - 1))
        return np.asarray(rows[np.abs(at[self._spot_of[rows]] - middle) <= radius + 1e-6])
