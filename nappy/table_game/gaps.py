"""Where a broken chain falls short, which says more than the distance to the last linked depot."""

import math
from collections.abc import Mapping, Sequence
from functools import cache

import numpy as np

from nappy.plane import Point
from nappy.table.supply.chain import TOLERANCE
from nappy.table.supply.supply_net import PricedDepot

_FURTHEST = 3
"""A cut-off depot is not considered for a piece more than this many of its ranges away."""


class Gaps:
    """For each piece that is out, the way back through cut-off depots that falls least short in all."""

    def __init__(
        self, at: Mapping[int, Point], short: Sequence[float], depots: Sequence[PricedDepot], touch: bool
    ) -> None:
        """`at` has the pieces that are out, `depots` among them, and `short` is by how much each is."""
        ids, points = list(at), list(at.values())
        self._at, self._depots, self._touch = at, {depot.id: depot for depot in depots}, touch
        self._before: dict[int, int] = {}
        self._hops: dict[int, float] = {}
        self._refined: dict[int, float] = {}
        searcher = cache(lambda pathfinder: pathfinder.costs_among(points))
        total, own_range = np.array(short), np.array([self._own_range(id) for id in ids])
        waiting = {ids.index(depot.id) for depot in depots}
        while waiting:
            waiting.remove(index := min(waiting, key=lambda index: (total[index], index)))
            depot = self._depots[ids[index]]
            costs = searcher(depot.pathfinder)(depot.at, _FURTHEST * depot.range + own_range.max())
            hops = (costs - depot.range - own_range).clip(0)
            for other in np.flatnonzero(total[index] + hops < total - TOLERANCE).tolist():
                total[other] = total[index] + hops[other]
                self._before[ids[other]], self._hops[ids[other]] = depot.id, float(hops[other])

    def way_to(self, piece: int) -> list[int]:
        """From the first cut-off depot to the piece; the piece alone if no such depot would help it."""
        way = [piece]
        while way[0] in self._before:
            way.insert(0, self._before[way[0]])
        return way

    def short(self, piece: int, exact: bool) -> float:
        """How far it is out of the range of the depot before it on its way."""
        if not exact or not self._hops[piece]:
            return self._hops[piece]
        if piece not in self._refined:
            depot = self._depots[self._before[piece]]
            route = depot.pathfinder.route(depot.at, self._at[piece])
            self._refined[piece] = (route.cost if route else math.inf) - depot.range - self._own_range(piece)
        return self._refined[piece]

    def _own_range(self, piece: int) -> float:
        return self._depots[piece].range if self._touch and piece in self._depots else 0
