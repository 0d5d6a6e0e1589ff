"""The graph that is searched: the table's links, priced, with the obstacles patched in."""

from collections.abc import Sequence
from threading import Lock
from typing import Any, NamedTuple

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import dijkstra

from nappy.table.arrays import Floats, Ints, Mask, Positions, Ragged, batches, cheapest, in_order, spread
from nappy.table.ground import Ground
from nappy.table.links import Links
from nappy.table.recent import Recent
from nappy.table.rings import Ring
from nappy.table.spots import Spots, spots_along

_BIG = 500_000
_BATCH = 12_000


class Spread(NamedTuple):
    """One search. A depot reaches little of a big table and hundreds may be kept, so it lists only that."""

    reached: Ints
    costs: Floats
    before: Ints


class _Searched(NamedTuple):
    head_starts: Floats
    limit: float
    spread: Spread


class Network:
    """The spots round enemies and along pontoons come after those of the bare table."""

    def __init__(self, ground: Ground, spots: Spots, links: Links, rings: Sequence[Ring]) -> None:
        self.ground = ground
        self.bare = len(spots)
        self.spots = spots.plus(*(ring.spots for ring in rings), _ways_over(ground))
        self.members = self.spots.patches.transposed(len(ground.price))
        """The spots of each patch."""
        costs = links.costs(ground.price)
        at = self.spots.at
        closed = np.concatenate([np.empty(0, dtype=int), *(ring.closed for ring in rings)])
        outward = np.concatenate([np.zeros(self.bare), *(ring.outward for ring in rings)])

        tails, heads, patches, added = self._new_links(np.pad(outward, (0, len(at) - len(outward))))
        old_starts = np.pad(links.starts, (0, len(at) - self.bare), "edge")
        self._starts = (old_starts + tails.searchsorted(np.arange(len(at) + 1))).astype(np.int32)
        # Each search writes its own starting links into the room left after the last row.
        total = len(costs) + len(added)
        is_old = np.zeros(total + len(self.spots), dtype=bool)
        is_old[:total] = True
        new = old_starts[tails] + np.arange(len(tails))
        is_old[new] = False

        def woven(old: Ints | Floats, fresh: Ints | Floats) -> np.ndarray:
            both = np.empty(len(is_old), dtype=old.dtype)
            both[is_old], both[new] = old, fresh
            return both

        self._heads: Ints = woven(links.heads, heads)
        self._patches: Ints = woven(links.patches, patches)
        self._costs: Floats = woven(costs, added)
        self._costs[closed + old_starts[tails].searchsorted(closed, "right")] = np.inf
        rows_only = self._costs[:total], self._heads[:total], self._starts
        self._graph = csr_array(rows_only, shape=(len(at), len(at)))
        self._searched: Recent[_Searched] = Recent(32)
        self._searching = Lock()

    def _new_links(self, outward: Positions) -> tuple[Ints, Ints, Ints, Floats]:
        ground, at = self.ground, self.spots.at
        new, patches = self.spots.patches.take(np.arange(self.bare, len(at)))
        new += self.bare
        usable = ground.passable[patches] & ~ground.circles.hold(at[new], patches)
        new, patches = new[usable], patches[usable]
        parts = batches(self.members.sizes()[patches], _BATCH)
        found = [self._sights(new[part], patches[part], outward) for part in parts]
        tails, heads, patches = (np.concatenate(column) for column in zip(*found, strict=True))
        costs = ground.costs(at[tails], at[heads], patches)
        clear = np.flatnonzero(np.isfinite(costs))
        tails, heads = np.append(tails[clear], heads[clear]), np.append(heads[clear], tails[clear])
        order = in_order(tails, len(at))
        link = np.tile(clear, 2)[order]
        return tails[order], heads[order], patches[link], costs[link]

    def _sights(self, new: Ints, patches: Ints, outward: Positions) -> tuple[Ints, Ints, Ints]:
        """From each new spot to the earlier spots of its patch: tails, heads and patches."""
        which, heads = self.members.take(patches)
        tails, runs = new[which], self.spots.at[heads] - self.spots.at[new][which]
        useful = np.flatnonzero((heads < tails) & self._skirts(outward[tails], runs))
        useful = useful[self._skirts(outward[heads[useful]], runs[useful])]
        return tails[useful], heads[useful], patches[which[useful]]

    def _skirts(self, outward: Positions, runs: Positions) -> Mask:
        """Which of these links to keep: a path turns at the corner of a ring only when it is skirting it."""
        widest = 1.5 * np.pi / len(self.ground.circles.corners)
        across = outward.real * runs.real + outward.imag * runs.imag
        return np.asarray(across**2 <= widest**2 * (runs.real**2 + runs.imag**2))

    def search(self, spots: Ints, head_starts: Floats, limit: float) -> Spread:
        """Spread out from these different spots: those reached, the cost of each, and the spot before it."""
        # A depot is searched from three times over: for its links, its units and its outline.
        if len(spots) and (known := self._searched.find(spots.tobytes())):
            later = head_starts[0] - known.head_starts[0]
            if limit - later <= known.limit and np.abs(head_starts - known.head_starts - later).max() <= 1e-9:
                reached, costs, before = known.spread
                within = costs + later <= limit
                return Spread(reached[within], costs[within] + later, before[within])
        costs, before = self._search_afresh(spots, head_starts, limit)
        reached = np.flatnonzero(costs < np.inf)
        found = Spread(reached, costs[reached], before[reached])
        self._searched.replace(spots.tobytes(), _Searched(head_starts, limit, found))
        return found

    def _search_afresh(self, spots: Ints, head_starts: Floats, limit: float) -> tuple[Floats, Ints]:
        used = int(self._starts[-1])
        if used > _BIG and len(spots) and (rows := self._window(spots, limit)) is not None:
            return self._search_window(rows, spots, head_starts, limit)
        end = used + len(spots)
        with self._searching:
            self._heads[used:end], self._costs[used:end] = spots, head_starts
            return search(self._starts, self._heads[:end], self._costs[:end], limit)

    def patches_along(self, path: Ints) -> Ints:
        """The patch of the cheapest link between each spot of a path and the next."""
        return self._patches[links_along(path, self._starts, self._heads, self._costs)]

    def _window(self, spots: Ints, limit: float) -> Ints | None:
        """The spots that a search could reach at all, unless they are much of the table."""
        at, tabletop = self.spots.at, self.ground.mesh.tabletop
        middle = at[spots].mean()
        radius = np.abs(at[spots] - middle).max() + limit / self.ground.lowest_price
        if 30 * radius**2 > tabletop.width * tabletop.height:
            return None
        # The bare table's spots are in order of x.
        west, east = at[: self.bare].searchsorted([middle - radius - 1, middle + radius + 1])
        rows = np.append(np.arange(west, east), np.arange(self.bare, len(at)))
        return np.asarray(rows[np.abs(at[rows] - middle) <= radius + 1e-6])

    def _search_window(
        self, rows: Ints, spots: Ints, head_starts: Floats, limit: float
    ) -> tuple[Floats, Ints]:
        """scipy checks every link before it searches any, so on a big table it is shown only these rows."""
        sizes = np.zeros(len(self._starts), dtype=np.int32)
        sizes[rows + 1] = self._starts[rows + 1] - self._starts[rows]
        near = self._graph[rows]
        heads = np.concatenate([near.indices, spots], dtype=np.int32)
        return search(sizes.cumsum(dtype=np.int32), heads, np.concatenate([near.data, head_starts]), limit)


def search(starts: Ints, heads: Ints, costs: Floats, limit: float) -> tuple[Floats, Ints]:
    """Dijkstra's search of links in rows. Those after the last row are the ways in, and lead from no spot."""
    size = len(starts) - 1
    rows = np.concatenate([starts, [len(heads)]], dtype=np.int32)
    graph: Any = csr_array((costs, heads, rows), shape=(size + 1, size + 1))
    spent, before = dijkstra(graph, indices=[size], limit=limit, return_predecessors=True)
    return spent[0, :size], before[0, :size]


def links_along(path: Ints, starts: Ints, heads: Ints, costs: Floats) -> Ints:
    """The cheapest link between each spot of a path and the next."""
    hop, link = spread(starts[path[:-1]], starts[path[:-1] + 1] - starts[path[:-1]])
    joins = heads[link] == path[1:][hop]
    hop, link = hop[joins], link[joins]
    return np.asarray(link[cheapest(hop, costs[link])])


def _ways_over(ground: Ground) -> Spots:
    laid = np.arange(len(ground.mesh.tails), len(ground.tails))
    beside = Ragged.of(*ground.beside.take(laid), len(laid))
    spots = spots_along(ground.tails[laid], ground.heads[laid], beside)
    return Spots(spots.at, spots.heading, Ragged.of(*ground.under(spots.at), len(spots)))
