"""What a chain asks of its suppliers, whether they are measured within one region or across links."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Sequence
from typing import NamedTuple

from nappy.plane import Point
from nappy.table.joined.joined_pathfinder import JoinedPathfinder
from nappy.table.route import Route
from nappy.table.search.approach import Approach
from nappy.table.search.field import CostField, Edge
from nappy.table.search.network import Network
from nappy.table.search.pathfinder import Pathfinder
from nappy.table.search.region_pathfinder import RegionPathfinder
from nappy.table.supply.verdict import TOLERANCE, SupplyLink

_MOST_MOVED = 40
_MOST_GROUPS = 3


class ApproachCache:
    """The approaches of many pieces, in a few groups, so that a drag pays only for those that have moved."""

    def __init__(
        self, pathfinder: Pathfinder, points: Iterable[Point], before: "ApproachCache | None"
    ) -> None:
        points = list(dict.fromkeys(points))
        self.groups: list[Approach] = []
        self.by_region = pathfinder.by_region(points) if isinstance(pathfinder, JoinedPathfinder) else {}
        """On joined tables, in place of the groups: each region keeps its own approaches."""
        if isinstance(pathfinder, RegionPathfinder):
            self._gather(pathfinder.network, points, before)

    def _gather(self, network: Network, points: list[Point], before: "ApproachCache | None") -> None:
        missing = points
        for old in before.groups if before else ():
            if (group := old.on(network)) and not group.number.keys().isdisjoint(missing):
                self.groups.append(group)
                missing = [point for point in missing if point not in group.number]
        if missing and len(self.groups) == _MOST_GROUPS:
            del self.groups[1:]
            missing = [point for point in points if point not in self.groups[0].number]
        if len(missing) > _MOST_MOVED:
            self.groups, missing = [], points
        if missing:
            self.groups.append(Approach(network, missing))

    def group(self, point: Point) -> Approach:
        return next(group for group in self.groups if point in group.number)


class Supplier(ABC):
    """What is known of the distances from the edge, a source or a depot."""

    def __init__(self, origin: Edge | Point, furthest: float, max_error: Callable[[float], float]) -> None:
        self.origin, self.furthest, self._max_error = origin, furthest, max_error
        self.exact: dict[Point, Route] = {}

    @abstractmethod
    def costs(self, approaches: ApproachCache, points: Collection[Point]) -> list[float]:
        """The best figures known; infinite for a point well out of range."""

    @abstractmethod
    def near(self, approaches: ApproachCache, points: set[Point]) -> dict[Point, float]:
        """The same, for those in or near range."""

    @abstractmethod
    def may_reach(self, point: Point) -> bool: ...

    def is_close(self, cost: float, reach: float) -> bool:
        """Whether a quick cost is out of range by so little that the true one may not be."""
        return reach + TOLERANCE < cost <= reach + self._max_error(reach)

    @abstractmethod
    def route(self, approaches: ApproachCache, point: Point) -> Route | None:
        """A quick route, if the point is in or near range."""

    def refined(self, approaches: ApproachCache, point: Point) -> Route:
        """The true route to a point whose cost is finite."""
        if point in self.exact:
            return self.exact[point]
        return self.exact.setdefault(point, self._refine(approaches, point))

    @abstractmethod
    def _refine(self, approaches: ApproachCache, point: Point) -> Route: ...


class BestSupplier(NamedTuple):
    giver: int
    link: SupplyLink
    """As it is for a unit."""
    field: CostField | None
    """Within one region, the search that found it."""
    total: float
    """The cost, plus how much shorter the giver's range is than the longest."""


class Chooser(ABC):
    """For any point, the supplier that leaves it most to spare, however far away that is."""

    @abstractmethod
    def choices(self, among: Sequence[ApproachCache], wanted: Collection[Point]) -> dict[Point, BestSupplier]:
        """The best supplier of each wanted point that any can reach."""

    @abstractmethod
    def probe(self, approaches: ApproachCache, point: Point) -> BestSupplier | None:
        """For one point, which is not worth remembering."""

    @abstractmethod
    def route(self, choice: BestSupplier, approaches: ApproachCache, point: Point) -> Route | None:
        """The quick route of one of its choices."""

    @abstractmethod
    def refine(self, approaches: ApproachCache, point: Point) -> tuple[int, Route]:
        """The best supplier of a point that can be reached, and the true route from it."""
