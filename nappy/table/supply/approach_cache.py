"""Many pieces measured together, so that a drag pays only for those that move."""

from collections.abc import Iterable

from nappy.plane import Point
from nappy.table.caching import Recent
from nappy.table.route import Route
from nappy.table.search.approach import Approach
from nappy.table.search.field import Arrivals, Field, Source
from nappy.table.search.network import Network
from nappy.table.search.refine import refine

_FEW = 40
_MOST_GROUPS = 3


class Muster:
    """The approaches of some points, in groups: those settled before, and the few that have moved since."""

    def __init__(self, network: Network, points: Iterable[Point], before: "Muster | None") -> None:
        points = list(dict.fromkeys(points))
        self.groups: list[Approach] = []
        missing = points
        for old in before.groups if before else ():
            if (group := old.on(network)) and not group.number.keys().isdisjoint(missing):
                self.groups.append(group)
                missing = [point for point in missing if point not in group.number]
        if missing and len(self.groups) == _MOST_GROUPS:
            del self.groups[1:]
            missing = [point for point in points if point not in self.groups[0].number]
        if len(missing) > _FEW:
            self.groups, missing = [], points
        if missing:
            self.groups.append(Approach(network, missing))

    def group(self, point: Point) -> Approach:
        return next(group for group in self.groups if point in group.number)

    def source(self, point: Point) -> Source:
        return Source.at(self.group(point), point)


class Search:
    """A field, with its arrivals at the groups last asked about."""

    def __init__(self, field: Field) -> None:
        self.field = field
        self._arrivals: Recent[Arrivals] = Recent(8)

    def arrivals(self, group: Approach) -> Arrivals:
        return self._arrivals.get(group, lambda: self.field.arrivals(group))

    def route(self, group: Approach, point: Point) -> Route | None:
        return self.field.route(group, self.arrivals(group), group.number[point])

    def refine(self, group: Approach, point: Point) -> tuple[int, Route]:
        return refine(self.field, group, point, float(self.arrivals(group).cost[group.number[point]]))
