"""What is searched: the table's links, priced, with the obstacles laid over them."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, NamedTuple
from weakref import ref

import numpy as np

from nappy.table.arrays import Floats, Ints, Mask, cheapest, distinct
from nappy.table.caching import Recent
from nappy.table.mesh.links import Links, links_along
from nappy.table.mesh.spots import Spots
from nappy.table.search.changes import Changes, changes_between
from nappy.table.search.ground import Ground
from nappy.table.search.overlay import added_links, overlay_of
from nappy.table.search.rings import Ring

if TYPE_CHECKING:
    from nappy.table.search.graph import Graph

START = -1
"""Comes before the first spot of a path."""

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
        self._added = added_links(ground, self.spots, self.bare, rings)
        self._overlay = overlay_of(ground, links, self._added, rings)
        self._spot_of = np.concatenate([np.arange(len(self.spots)), self._overlay.annexed, [START]])
        """For each row of the graph, and for the one that a search starts from."""
        self._searched: Recent[_Searched] = Recent(32)
        self._last_since: tuple[Callable[[], object], Changes | None] = object, None

    def since(self, old: "Network") -> Changes | None:
        """None if more has changed than where the enemies are."""
        seen, changes = self._last_since
        if seen() is not old:
            alike = self._rings[-1] is old._rings[-1] and np.array_equal(self.ground.price, old.ground.price)
            changes = (
                changes_between(old._rings, self._rings, self.bare, len(self.altered)) if alike else None
            )
            self._last_since = ref(old), changes
        return changes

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
