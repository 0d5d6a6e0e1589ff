"""The graph that is searched: the table's links, priced, with the obstacles patched in."""

from threading import Lock
from typing import Any, NamedTuple

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import dijkstra

from nappy.table.arrays import Floats, Ints, Positions, Ragged, cheapest, spread
from nappy.table.ground import Ground
from nappy.table.links import Links
from nappy.table.spots import Spots, spots_along

_BIG = 500_000


class _Spread(NamedTuple):
    spots: Ints
    head_starts: Floats
    limit: float
    costs: Floats
    before: Ints


class Network:
    """The spots round enemies and along pontoons come after those of the bare table."""

    def __init__(self, ground: Ground, spots: Spots, links: Links) -> None:
        self.ground = ground
        self.bare = len(spots)
        self.spots = spots.plus(_ways_round(ground)).plus(_ways_over(ground))
        self.members = self.spots.patches.transposed(len(ground.price))
        """The spots of each patch."""
        costs = links.costs(ground.price)
        near = np.flatnonzero(ground.circles.crowded.take(links.patches))
        at = self.spots.at
        barred = ground.circles.bar(at[links.tails[near]], at[links.heads[near]], links.patches[near])
        closed = near[barred]

        tails, heads, patches, added = self._new_links()
        rows = np.arange(len(self.spots) + 1, dtype=np.int32)
        old_starts = links.tails.searchsorted(rows)
        self._starts = (old_starts + tails.searchsorted(rows)).astype(np.int32)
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
        self._last: _Spread | None = None
        self._searching = Lock()

    def _new_links(self) -> tuple[Ints, Ints, Ints, Floats]:
        ground, at = self.ground, self.spots.at
        new, patches = self.spots.patches.take(np.arange(self.bare, len(at)))
        new += self.bare
        usable = ground.passable[patches] & ~ground.circles.hold(at[new], patches)
        new, patches = new[usable], patches[usable]
        which, heads = self.members.take(patches)
        once = heads < new[which]
        tails, heads, patches = new[which[once]], heads[once], patches[which[once]]
        useful = self._skirt(tails, at[heads] - at[tails])
        tails, heads, patches = tails[useful], heads[useful], patches[useful]
        useful = self._skirt(heads, at[heads] - at[tails])
        tails, heads, patches = tails[useful], heads[useful], patches[useful]
        costs = ground.costs(at[tails], at[heads], patches)
        clear = np.flatnonzero(np.isfinite(costs))
        tails, heads = np.append(tails[clear], heads[clear]), np.append(heads[clear], tails[clear])
        order = tails.argsort(kind="stable")
        link = np.tile(clear, 2)[order]
        return tails[order], heads[order], patches[link], costs[link]

    def _skirt(self, spots: Ints, runs: Positions) -> Ints:
        """Which of these links to keep: a path turns at the corner of a ring only when it is skirting it."""
        circles = self.ground.circles
        corners = circles.rings() - circles.centres[:, None]
        outward = np.zeros(len(self.spots), dtype=complex)
        outward[self.bare : self.bare + corners.size] = (corners / np.abs(corners)).ravel().conj()
        widest = 1.5 * np.pi / corners.shape[1]
        return np.flatnonzero(np.abs((outward[spots] * runs).real) <= widest * np.abs(runs))

    def search(self, spots: Ints, head_starts: Floats, limit: float) -> tuple[Floats, Ints]:
        """Spread out from these different spots: the cost of every spot, and the spot before it."""
        # A dragged depot is searched from three times running: for its links, its units and its outline.
        if (last := self._last) and np.array_equal(last.spots, spots) and len(spots):
            later = head_starts[0] - last.head_starts[0]
            if limit - later <= last.limit and np.allclose(
                head_starts, last.head_starts + later, rtol=0, atol=1e-9
            ):
                return np.where(last.costs + later <= limit, last.costs + later, np.inf), last.before
        costs, before = self._search_afresh(spots, head_starts, limit)
        self._last = _Spread(spots, head_starts, limit, costs, before)
        return costs, before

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


def _ways_round(ground: Ground) -> Spots:
    """The corners of the ring round each enemy, and the points where a ring crosses a border."""
    rings = ground.circles.rings()
    tails, heads = rings.ravel(), np.roll(rings, 1, axis=1).ravel()
    side, share = ground.crossings(tails, heads)
    at = np.append(tails, tails[side] + (heads - tails)[side] * share)
    return Spots(at, np.zeros_like(at), Ragged.of(*ground.under(at), len(at)))


def _ways_over(ground: Ground) -> Spots:
    laid = np.arange(len(ground.mesh.tails), len(ground.tails))
    beside = Ragged.of(*ground.beside.take(laid), len(laid))
    spots = spots_along(ground.tails[laid], ground.heads[laid], beside)
    return Spots(spots.at, spots.heading, Ragged.of(*ground.under(spots.at), len(spots)))
