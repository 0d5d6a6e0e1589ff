"""One search of a joined map: Dijkstra's over the links' ends, with the regions' own searches between."""

import heapq
import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from copy import copy
from itertools import count
from typing import NamedTuple, cast
from weakref import WeakKeyDictionary

from nappy.plane import Point
from nappy.table.caching import LazyProperty
from nappy.table.joined.region_search import UNREACHED, Reached, RegionSearch, RegionSearches, Start
from nappy.table.joined.region_surveys import RegionSurveys
from nappy.table.obstacles import Obstacles
from nappy.table.prices import Prices
from nappy.table.route import Route, end_to_end, route_over
from nappy.table.tabletop import TableLink

_MOST_ROUTES, _MOST_POINTS = 2048, 16384


class JoinedGround:
    """The regions under one price list and one set of obstacles."""

    def __init__(self, surveys: RegionSurveys, prices: Prices, obstacles: Obstacles) -> None:
        self.surveys, self._prices = surveys, prices
        self._obstacles, self._clear = surveys.shared_out(obstacles), Obstacles(radius=obstacles.radius)
        self._on: dict[int, RegionSearches] = {}
        self._open: dict[Point, list[TableLink]] = {}
        self._changes = WeakKeyDictionary[JoinedGround, set[int]]()

    def on(self, region: int) -> RegionSearches:
        if region not in self._on:
            obstacles = self._obstacles.get(region, self._clear)
            self._on[region] = self.surveys.searches(region, self._prices, obstacles)
        return self._on[region]

    def encloses(self, at: Point) -> bool:
        region = self.surveys.regions.at(at)
        return region in self._obstacles and self._obstacles[region].enclose(at, self.surveys.tabletop)

    def links_from(self, end: Point) -> list[TableLink]:
        """An enemy's circle over either end of a link closes it."""
        if end not in self._open:
            links = self.surveys.links_at[end]
            self._open[end] = [link for link in links if not any(map(self.encloses, link.ends))]
        return self._open[end]

    def changed_since(self, old: "JoinedGround") -> set[int]:
        """The regions whose obstacles differ, or whose open links do. Both have the same prices."""
        if (changed := self._changes.get(old)) is None:
            new, was, surveys = self._obstacles, old._obstacles, self.surveys
            changed = {
                region
                for region in (range(len(surveys.regions)) if self._clear != old._clear else {*new, *was})
                if new.get(region, self._clear) != was.get(region, old._clear)
            }
            ends = [end for region in changed for end in surveys.ends.get(region, ())]
            for end in (end for end in ends if self.encloses(end) != old.encloses(end)):
                changed.update(surveys.regions.at(link.far_end(end)) for link in surveys.links_at[end])
            self._changes[old] = changed
        return changed


class Gateway(NamedTuple):
    """A way onto a region: from the starts that lie on it, or from the end of a link."""

    search: RegionSearch
    cost: float
    """What is added to the search's costs."""
    starts: Sequence[int]
    """For each start of its own search, the start of the whole that it stands for."""
    end: Point | None = None
    link: TableLink | None = None
    before: "Gateway | None" = None
    """The one from which the link's other end is reached."""


class LinkSearch:
    def __init__(self, ground: JoinedGround, starts: Sequence[Start], limit: float) -> None:
        self._ground, self._starts, self._limit = ground, starts, limit
        self._region_at = ground.surveys.regions.at
        on_each: defaultdict[int, dict[int, Start]] = defaultdict(dict)
        for number, (origin, cost) in enumerate(starts):
            for region, part in ground.surveys.parts_of(origin):
                on_each[region][number] = part, cost
        self._first: dict[int, Gateway] = {}
        for region, own in on_each.items():
            # Counted from the least, so that a change on another table does not make this a new search.
            least = min(cost for _, cost in own.values())
            local = tuple((origin, round(cost - least, 9)) for origin, cost in own.values())
            self._first[region] = Gateway(
                ground.on(region).from_starts(local, limit - least), least, list(own)
            )
        self._routes: dict[Point, tuple[int, Route]] = {}
        self._reached: dict[Point, Reached] = {}
        self._walked: dict[Point, float] = {}
        """The quick cost of coming to each end over its own region."""
        self.gateways = self._spread(quick=True)
        """Those of each region reached. An end is left out if walking to it is as cheap as its link."""

    def on(self, ground: JoinedGround) -> "LinkSearch | None":
        """The same search on other ground, unless that differs somewhere that it went."""
        if not self.gateways.keys().isdisjoint(ground.changed_since(self._ground)):
            return None
        new = copy(self)
        new._ground = ground
        vars(new).pop("_hopeful", None)
        return new

    def reached(self, region: int, points: Sequence[Point]) -> list[Reached]:
        """For points of that region."""
        found = list(map(self._reached.get, points))
        if missing := [point for point, known in zip(points, found, strict=True) if known is None]:
            if len(self._reached) > _MOST_POINTS:
                self._reached.clear()
            new = dict(zip(missing, self._reach(region, missing), strict=True))
            self._reached.update(new)
            return [known or new[point] for point, known in zip(points, found, strict=True)]
        return cast(list[Reached], found)

    def _reach(self, region: int, points: Sequence[Point]) -> list[Reached]:
        best = [UNREACHED] * len(points)
        for gateway in self.gateways.get(region, ()):
            for place, (cost, start) in enumerate(gateway.search.reached(points)):
                if (total := gateway.cost + cost) < best[place].cost and total <= self._limit:
                    best[place] = Reached(total, gateway.starts[start])
        return best

    def reached_at(self, point: Point) -> Reached:
        return self.reached(self._region_at(point), [point])[0]

    def route(self, point: Point, exact: bool) -> tuple[int, Route]:
        """To a point that it reached: from which start, and how."""
        if exact:
            return self._refined(point)
        if (found := self._routes.get(point)) is None:
            if len(self._routes) > _MOST_ROUTES:
                self._routes.clear()
            found = self._routes[point] = self._quick(point)
        return found

    def _quick(self, point: Point) -> tuple[int, Route]:
        gateway = min(
            self.gateways[self._region_at(point)],
            key=lambda way: way.cost + way.search.reached([point])[0].cost,
        )
        routes: list[Route] = []
        while gateway.link and gateway.before and gateway.end:
            near = gateway.link.far_end(gateway.end)
            routes = [route_over(gateway.link, near), gateway.search.route(point, False)[1], *routes]
            gateway, point = gateway.before, near
        start, first = gateway.search.route(point, False)
        return gateway.starts[start], end_to_end([first, *routes])

    def _spread(self, quick: bool) -> dict[int, list[Gateway]]:
        """With the quick costs, or else with the least that the true ones may be."""
        found = {region: [gateway] for region, gateway in self._first.items()}
        waiting: list[tuple[float, int, Point, TableLink, Gateway, int]] = []
        entered: set[Point] = set()
        order, ground, walked = count(), self._ground, self._walked

        def leave(region: int, gateway: Gateway) -> None:
            ends = ground.surveys.ends.get(region, ())
            for end, (cost, start) in zip(ends, gateway.search.reached(ends), strict=True):
                total = gateway.cost + (cost if quick else gateway.search.at_least(end))
                if cost == math.inf or total > self._limit:
                    continue
                if quick and end != gateway.end:
                    walked[end] = min(total, walked.get(end, math.inf))
                links = ground.links_from(end)
                for link in links if end != gateway.end or len(links) > 1 else ():
                    if (there := total + link.length) <= self._limit:
                        step = there, next(order), link.far_end(end), link, gateway, gateway.starts[start]
                        heapq.heappush(waiting, step)

        for region, gateway in self._first.items():
            leave(region, gateway)
        while waiting:
            cost, _, end, link, before, start = heapq.heappop(waiting)
            if end not in entered and cost < walked.get(end, math.inf):
                entered.add(end)
                region = self._region_at(end)
                gateway = Gateway(ground.on(region).from_end(end), cost, (start,), end, link, before)
                found.setdefault(region, []).append(gateway)
                leave(region, gateway)
        return found

    @LazyProperty
    def _hopeful(self) -> dict[int, list[Gateway]]:
        return self._spread(quick=False)

    def _refined(self, point: Point) -> tuple[int, Route]:
        """A* back from the point. A stretch is refined only when a way that has it might be the cheapest."""
        order, best = count(), dict[Point, float]()
        waiting: list[tuple[float, int, Gateway, Point, tuple[Route, ...], bool]] = []
        for guess, gateway in self._ways_to(point):
            heapq.heappush(waiting, (guess, next(order), gateway, point, (), False))
        while waiting:
            _, _, gateway, at, onward, is_refined = heapq.heappop(waiting)
            start, route = gateway.search.route(at, exact=True)
            cost = route.cost + sum(later.cost for later in onward)
            if not is_refined:
                before = gateway.cost if gateway.end else self._starts[gateway.starts[start]][1]
                heapq.heappush(waiting, (before + cost, -next(order), gateway, at, onward, True))
            elif gateway.end is None:
                return gateway.starts[start], end_to_end([route, *onward])
            elif cost < best.get(gateway.end, math.inf):
                best[gateway.end] = cost
                for link in self._ground.links_from(gateway.end):
                    near = link.far_end(gateway.end)
                    rest = route_over(link, near), route, *onward
                    for guess, earlier in self._ways_to(near):
                        step = guess + link.length + cost, next(order), earlier, near, rest, False
                        heapq.heappush(waiting, step)
        return self.route(point, exact=False)

    def _ways_to(self, point: Point) -> Iterator[tuple[float, Gateway]]:
        for gateway in self._hopeful.get(self._region_at(point), ()):
            if (least := gateway.search.at_least(point)) < math.inf:
                yield gateway.cost + least, gateway
