"""From a quick upper bound to the true cheapest path.

Searching from both ends shows every spot on a path that is nearly the cheapest. The borders round those
are marked more finely and searched again, a few times over, so near ties are settled as well.
"""

from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import dijkstra

from nappy.table.approach import Approach
from nappy.table.arrays import Floats, Ints, Positions, Ragged, cheapest, cross, matches, spread
from nappy.table.field import Field, Source, Starts, joined
from nappy.table.ground import Ground
from nappy.table.route import Route
from nappy.table.spots import Spots
from nappy.table.tabletop import Point


class _Round(NamedTuple):
    slack: float
    """How much dearer than the best a path may be and stay in the running, as a share of the first slack."""
    reach: float
    spacing: float


_ROUNDS = (_Round(1, 0.3, 1 / 8), _Round(0.07, 0.1, 1 / 32), _Round(0.006, 0.03, 1 / 128))


def doubt(cost: float) -> float:
    """How far above the true cost a quick one may be."""
    return 0.8 + 0.015 * cost


def slack(cost: float) -> float:
    """How far above the quickest path the true cheapest may seem, before it is refined."""
    return 0.5 + 0.004 * cost


def refine(field: Field, approach: Approach, point: Point, quick: float) -> tuple[int, Route]:
    """The true cheapest route to a point that the field reached for `quick`, and which source it is from."""
    ground, spots = field.network.ground, field.network.spots
    goal, bound = Source.at(approach, point), quick + slack(quick)
    at_least = field.stands.cost + np.abs(field.stands.at - complex(*point)) * ground.lowest_price
    hopeful = np.flatnonzero(at_least <= bound)
    back = Field([goal], bound - field.stands.cost[hopeful].min())
    near = back.reached[field.costs(back.reached) + back.costs(back.reached) <= bound]
    # The searches say nothing of the spots inside a circle that either end has to leave.
    for end in np.unique(np.append(field.stands.escaping[hopeful], complex(*point))):
        for centre in ground.circles.around(end):
            near = np.union1d(near, np.flatnonzero(np.abs(spots.at - centre) < ground.circles.radius + 0.05))
    corridor = spots.only(near)
    useful = np.isin(field.stands.on[hopeful], np.append(corridor.patches.items, goal.stands.on))
    stands = Starts(*(column[hopeful[useful]] for column in field.stands))
    for step in _ROUNDS:
        search = _Search(field, corridor, stands, goal.stands)
        corridor = search.closer(step.slack * slack(quick), step.reach, step.spacing)
    return _Search(field, corridor, stands, goal.stands).route(approach)


class _Search:
    """Every link among a few spots, followed by the stands of the sources and those of the goal."""

    def __init__(self, field: Field, corridor: Spots, stands: Starts, goals: Starts) -> None:
        self._field, self._stands, self._goals = field, stands, goals
        self._ground = ground = field.network.ground
        self._first_stand, self._first_goal = len(corridor), len(corridor) + len(stands.at)
        ends, on = np.concatenate([stands.at, goals.at]), np.concatenate([stands.on, goals.on])
        self._spots = corridor.plus(Spots(ends, np.zeros_like(ends), Ragged(np.arange(len(on) + 1), on)))
        self._tails, self._heads, self._patches = _pairs(ground, self._spots)
        tails, heads = self._spots.at[self._tails], self._spots.at[self._heads]
        self._costs = self._backwards = np.abs(heads - tails) * ground.price[self._patches]
        self._costs[ground.mesh.walls.hide(tails, heads, self._patches)] = np.inf
        start, end = stands.escaping[0], goals.escaping[0]
        if len(ground.circles.around(start)) or len(ground.circles.around(end)):
            leaving, reaching = np.broadcast_to(start, tails.shape), np.broadcast_to(end, tails.shape)
            barred = ground.circles.bar(tails, heads, self._patches, reaching, leaving)
            self._backwards = np.where(barred, np.inf, self._costs)
            self._costs[ground.circles.bar(tails, heads, self._patches, leaving, reaching)] = np.inf
        else:
            self._costs[ground.circles.bar(tails, heads, self._patches)] = np.inf

        starting = np.full(len(self._spots), np.inf)
        for source, head_start in zip(field.sources, field.head_starts, strict=True):
            if source.edge:
                starting[source.edge.holds(self._spots.at)] = head_start
        stood = starting[self._first_stand : self._first_goal]
        self._on_stand = np.flatnonzero(stands.cost <= stood) + self._first_stand
        np.minimum(stood, stands.cost, out=stood)
        sources = np.flatnonzero(starting < np.inf)
        self._spent, self._before = self._spread(self._costs, sources, starting[sources])
        totals = self._spent[self._first_goal :] + goals.cost
        self._goal, self._best = int(totals.argmin()), float(totals.min())

    def _spread(self, costs: Floats, sources: Ints, head_starts: Floats) -> tuple[Floats, Ints]:
        size = len(self._spots)
        starts = np.append(self._tails.searchsorted(np.arange(size + 1)), len(costs) + len(sources))
        heads = np.concatenate([self._heads, sources], dtype=np.int32)
        rows = np.concatenate([costs, head_starts]), heads, starts.astype(np.int32)
        graph = csr_array(rows, shape=(size + 1, size + 1))
        spent, before = dijkstra(graph, indices=size, return_predecessors=True)
        return spent[:size], before[:size]

    def closer(self, slack: float, reach: float, spacing: float) -> Spots:
        """Finer spots wherever a path within `slack` of the best turns or crosses a border."""
        spots, goals = self._spots, np.arange(self._first_goal, len(self._spots))
        to_go, _ = self._spread(self._backwards, goals, self._goals.cost)
        good = self._spent[self._tails] + self._costs + to_go[self._heads] <= self._best + slack
        tails, heads = self._tails[good], self._heads[good]
        ends, runs = np.concatenate([tails, heads]), np.tile(spots.at[heads] - spots.at[tails], 2)
        # Most spots of a road are only passed along it, and need no closer look.
        turns = (spots.heading[ends] == 0) | (np.abs(cross(spots.heading[ends], runs)) > 1e-6)
        turning = np.zeros(len(spots), dtype=bool)
        turning[ends[turns]] = True
        kept = turning & (spots.heading == 0)
        kept[self._path()] = True
        kept &= turning
        fine = _marks(self._ground, spots.at[turning], reach, spacing)
        return spots.only(np.flatnonzero(kept[: self._first_stand])).plus(fine).merged()

    def _path(self) -> Ints:
        path = [self._first_goal + self._goal]
        while 0 <= (spot := self._before.item(path[-1])) < len(self._spots):
            path.append(spot)
        return np.array(path[::-1])

    def route(self, approach: Approach) -> tuple[int, Route]:
        path, at = self._path(), self._spots.at
        hop, link = matches(path[:-1], self._tails)
        joins = self._heads[link] == path[1:][hop]
        hop, link = hop[joins], link[joins]
        middle = at[path], self._patches[link[cheapest(hop, self._costs[link])]]
        if path[0] in self._on_stand:
            stand = int(path[0]) - self._first_stand
            source, first = int(self._stands.source[stand]), self._field.trail(self._stands, stand)
        else:
            source = next(number for number, source in enumerate(self._field.sources) if source.edge)
            first = at[path[:1]], path[:0]
        return source, joined(self._ground, first, middle, approach.trail(int(self._goals.step[self._goal])))


def _pairs(ground: Ground, spots: Spots) -> tuple[Ints, Ints, Ints]:
    """Every two spots of a passable patch, each way, in order of the first."""
    spot, patch = spots.patches.pairs()
    spot, patch = spot[ground.passable[patch]], patch[ground.passable[patch]]
    order = patch.argsort()
    one, other = matches(patch, patch[order])
    return spot[one], spot[order][other], patch[one]


def _marks(ground: Ground, around: Positions, reach: float, spacing: float) -> Spots:
    """Evenly spaced spots on the borders within reach of these points."""
    _, border, feet = ground.borders_near(around, reach)
    along = np.abs(feet - ground.tails[border])
    length = np.abs(ground.heads[border] - ground.tails[border])
    first = np.ceil(np.maximum(along - reach, 0) / spacing).astype(int)
    last = np.where(along + reach < length, np.floor((along + reach) / spacing), np.ceil(length / spacing))
    which, mark = spread(first, last.astype(int) - first + 1)
    keys = np.unique(border[which] << 32 | mark)
    border, along = keys >> 32, (keys & 0xFFFFFFFF) * spacing
    tails, heads = ground.tails[border], ground.heads[border]
    length = np.abs(heads - tails)
    heading = np.where((along > 0) & (along < length), (heads - tails) / length, 0)
    at = np.where(along < length, tails + heading * along, heads)
    return Spots(at, heading, Ragged.of(*ground.beside.take(border), len(at)))
