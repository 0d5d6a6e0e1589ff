"""For any point, the linked supplier that leaves it most to spare, however far away that is."""

import math
from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

import numpy as np

from nappy.plane import Point
from nappy.table.caching import LazyProperty, Recent
from nappy.table.route import Route
from nappy.table.search.approach import Approach
from nappy.table.search.field import Field
from nappy.table.search.network import Sure
from nappy.table.supply.approach_cache import Search
from nappy.table.supply.depots import Depots
from nappy.table.supply.supplier import Supplier
from nappy.table.supply.verdict import SupplyLink, link_at

_DRAG_HORIZON = 1.5
"""During a drag, a piece further than this beyond the moving depot's range is measured from the others."""


class Runner(NamedTuple):
    giver: int
    supplier: Supplier
    range: float
    behind: float


class Win(NamedTuple):
    giver: int
    link: SupplyLink
    """As it is for a unit."""
    search: Search
    total: float
    """The cost with the winner's handicap."""


class Race:
    """One search from several suppliers, each starting behind by as much as its range is the shorter."""

    def __init__(self, runners: Iterable[Runner], limit: float = math.inf, sure: Sure | None = None) -> None:
        self.runners = sorted(runners)
        sources = [runner.supplier.source for runner in self.runners]
        self.search = Search(Field(sources, limit, [runner.behind for runner in self.runners], sure))
        self._wins: Recent[dict[Point, Win]] = Recent(8)

    def wins(self, group: Approach) -> dict[Point, Win]:
        return self._wins.get(group, lambda: self.judge(group, self.search))

    def judge(self, group: Approach, search: Search) -> dict[Point, Win]:
        """For each point reached."""
        arrivals, wins = search.arrivals(group), {}
        origins = search.field.origins(arrivals).tolist()
        for point, origin, total in zip(group.points, origins, arrivals.cost.tolist(), strict=True):
            if origin >= 0:
                giver, _, reach, behind = self.runners[origin]
                wins[point] = Win(
                    giver, link_at(giver, max(total - behind, 0.0), reach, exact=False), search, total
                )
        return wins


class Nearest:
    """While a depot is dragged, the search from those that stand still is kept from frame to frame."""

    def __init__(self, depots: Depots, dragging: bool, before: "Nearest | None") -> None:
        self.pathfinder = depots.pathfinder
        self._lowest_price = depots.pathfinder.ground.lowest_price
        self.longest = max(depots.range[giver] for giver in depots.suppliers)
        self._runners: set[Runner] = set()
        for giver, supplier in depots.suppliers.items():
            behind = 0 if depots.range[giver] == self.longest else self.longest - depots.range[giver]
            if behind < math.inf:
                self._runners.add(Runner(giver, supplier, depots.range[giver], behind))
        self._still: Race = self._after(depots, before) or self._from_still(before, dragging)
        self._moving = self._runners - set(self._still.runners)

    def wins(self, groups: Sequence[Approach], wanted: Collection[Point]) -> dict[Point, Win]:
        """The best supplier of each wanted point that any can reach."""
        found: dict[Point, Win] = {}
        for group in groups:
            found |= self._still.wins(group)
        if self._moving and wanted:
            to_beat = {point: found[point].total if point in found else math.inf for point in wanted}
            race = Race(self._moving, self._worth_searching(to_beat))
            for group in groups:
                found |= {at: win for at, win in race.wins(group).items() if win.total < to_beat.get(at, 0)}
        return found

    def probe(self, group: Approach) -> Win | None:
        """For a group of one point, which is not worth remembering."""
        return next(iter(self._all.judge(group, Search(self._all.search.field)).values()), None)

    def refine(self, group: Approach, point: Point) -> tuple[int, Route]:
        """The best supplier of a point that can be reached, and the true route from it."""
        origin, route = self._all.search.refine(group, point)
        return self._all.runners[origin].giver, route

    @LazyProperty
    def _all(self) -> Race:
        return Race(self._runners) if self._moving else self._still

    def _after(self, depots: Depots, before: "Nearest | None") -> Race | None:
        """If enemies have moved and the suppliers have not, most of the last search still holds."""
        if before is None or depots.upheaval is None or before.pathfinder is depots.pathfinder:
            return None
        if _line_up(before._still.runners) != _line_up(self._runners):
            return None
        return Race(self._runners, sure=depots.upheaval.spares(before._still.search.field))

    def _from_still(self, before: "Nearest | None", dragging: bool) -> Race:
        if before is None:
            return Race(self._runners)
        if before._runners == self._runners:
            return before._all
        if not dragging:
            return Race(self._runners)
        if self._runners.issuperset(before._still.runners):
            return before._still
        still, earlier = (before._runners & self._runners) or self._runners, before._still.runners
        if not still.issubset(earlier):
            return Race(still)
        return Race(
            still, sure=before._still.search.field.won_by(np.array([one in still for one in earlier]))
        )

    def _worth_searching(self, to_beat: dict[Point, float]) -> float:
        """The highest cost to beat that the moving suppliers might, given a road all the way."""
        costs, hopeful = np.array(list(to_beat.values())), np.zeros(len(to_beat), dtype=bool)
        for runner in self._moving:
            inches = np.fromiter(map(runner.supplier.inches_to, to_beat), float)
            hopeful |= runner.behind + inches * self._lowest_price < costs
        return min(float(costs[hopeful].max(initial=0)), self.longest + _DRAG_HORIZON)


def _line_up(runners: Iterable[Runner]) -> set[tuple[int, object, float]]:
    return {(runner.giver, runner.supplier.origin, runner.behind) for runner in runners}
