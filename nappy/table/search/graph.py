"""The bare table's links under one price list, in the form that scipy searches.

A copy for each set of obstacles would be slow to make and big to keep. So there is one, and whoever searches
it first lays his own *overlay* on it.
"""

from threading import Lock
from typing import Any

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import dijkstra

from nappy.table.arrays import Floats, Ints
from nappy.table.mesh.links import Links
from nappy.table.search.overlay import Overlay


class Graph:
    def __init__(self, links: Links, prices: Floats) -> None:
        self._links = links
        self._heads: Ints = np.pad(links.heads, (0, _room(len(links.starts))))
        self._costs: Floats = np.empty(len(self._heads))
        bare = self._costs[: len(links.heads)]
        prices.take(links.patches, out=bare, mode="clip")
        bare *= links.inches
        self._laid: Overlay | None = None
        self._covered: tuple[Ints, Floats] = np.empty(0, dtype=int), np.empty(0)
        """The links that the overlay has changed, and what they cost without it."""
        self._searching = Lock()

    def search(
        self, overlay: Overlay, spots: Ints, head_starts: Floats, limit: float, rows: Ints | None = None
    ) -> tuple[Floats, Ints]:
        """The cost of each row, and the row before it. Given `rows`, it is known to leave no others."""
        starts, used = overlay.starts, int(overlay.starts[-1])
        with self._searching:
            self._lay(overlay)
            if rows is None:
                end = used + len(spots)
                self._heads[used:end], self._costs[used:end] = spots, head_starts
                return search(starts, self._heads[:end], self._costs[:end], limit)
            # scipy checks every link before it searches any, so it is shown only these rows.
            near = _matrix(starts, self._heads[:used], self._costs[:used])[rows]
        sizes = np.zeros(len(starts), dtype=np.int32)
        sizes[rows + 1] = starts[rows + 1] - starts[rows]
        heads = np.concatenate([near.indices, spots], dtype=np.int32)
        return search(sizes.cumsum(dtype=np.int32), heads, np.concatenate([near.data, head_starts]), limit)

    def _lay(self, overlay: Overlay) -> None:
        if overlay is self._laid:
            return
        bare, used, rows = len(self._links.heads), overlay.starts[-1], len(overlay.starts) - 1
        if used + rows > len(self._heads):
            room = _room(used + rows - bare)
            self._heads, self._costs = (
                np.pad(self._heads[:bare], (0, room)),
                np.pad(self._costs[:bare], (0, room)),
            )
        changed, costs = self._covered
        self._costs[changed] = costs
        if self._laid:
            self._heads[self._links.starts[self._laid.annexed]] = self._laid.annexed
        spares = self._links.starts[overlay.annexed]
        changed = np.append(overlay.closed, spares)
        self._laid, self._covered = overlay, (changed, self._costs[changed])
        self._costs[overlay.closed] = np.inf
        self._heads[spares], self._costs[spares] = np.arange(rows - len(spares), rows), 0
        self._heads[bare:used], self._costs[bare:used] = overlay.heads, overlay.costs


def search(starts: Ints, heads: Ints, costs: Floats, limit: float) -> tuple[Floats, Ints]:
    """Dijkstra's search of links in rows. Those after the last row are the ways in, and lead from no spot."""
    size = len(starts) - 1
    graph = _matrix(np.concatenate([starts, [len(heads)]], dtype=np.int32), heads, costs)
    spent, before = dijkstra(graph, indices=[size], limit=limit, return_predecessors=True)
    return spent[0, :size], before[0, :size]


def _room(needed: int) -> int:
    """After the last row, for an overlay's rows and the links by which a search starts, with some in hand."""
    return 2 * needed


def _matrix(starts: Ints, heads: Ints, costs: Floats) -> Any:
    return csr_array((costs, heads, starts), shape=(len(starts) - 1, len(starts) - 1))
