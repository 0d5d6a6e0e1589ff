"""Measuring on a map whose tables stand apart."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from itertools import pairwise

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from nappy.plane import Point
from nappy.table.arrays import Floats
from nappy.table.caching import SharedCache
from nappy.table.joined.link_search import JoinedGround, LinkSearch
from nappy.table.joined.region_search import Start
from nappy.table.joined.region_surveys import RegionSurveys
from nappy.table.obstacles import Obstacles
from nappy.table.prices import AISLE, IMPASSABLE, OPEN, ROAD, Prices
from nappy.table.route import Route, end_to_end, route_over
from nappy.table.search.field import Edge
from nappy.table.search.ground import roughness
from nappy.table.search.pathfinder import Pathfinder, Range
from nappy.table.search.refine import rough_error
from nappy.table.search.region_pathfinder import RegionPathfinder

_LIMITS = (10.0, 32.0, 128.0, 512.0, math.inf)
"""A route is looked for within each in turn, so that a short one searches only the tables nearby."""
_UNLIMITED = 1e7
_NOTHING = shapely.Polygon()


class JoinedPathfinder(Pathfinder):
    def __init__(
        self, surveys: RegionSurveys, prices: Prices, obstacles: Obstacles, latest: SharedCache[LinkSearch]
    ) -> None:
        """`latest` has the last search of each kind that any of this map's pathfinders made."""
        super().__init__(surveys.tabletop, prices, obstacles)
        self.by_region = surveys.by_region
        self._surveys, self._ground = surveys, JoinedGround(surveys, prices, obstacles)
        covers = (*surveys.covers, (ROAD, None), (OPEN, None))
        self._roughness = roughness(np.array([prices.of(*cover) for cover in covers]))
        self._only_water_bars = all(prices.of(*c) < math.inf for c in covers if c[0] not in IMPASSABLE)
        self._searches, self._latest = SharedCache[LinkSearch](64), latest
        self._outlines = SharedCache[BaseGeometry](64)

    def search(self, starts: Sequence[Start], limit: float) -> LinkSearch:
        question = (self.prices, *starts, limit)

        def make() -> LinkSearch:
            with self._latest.lock:
                last = self._latest.get(question)
            search = (last and last.on(self._ground)) or LinkSearch(self._ground, starts, limit)
            with self._latest.lock:
                self._latest[question] = search
            return search

        return self._searches.get_or_make(question, make)

    def route_without_links(self, start: Point, end: Point, *, exact: bool = True) -> Route | None:
        together = len(self.by_region([start, end])) == 1
        return self._under(start).route(start, end, exact=exact) if together else None

    def route(self, start: Point | Edge, end: Point, *, exact: bool = True) -> Route | None:
        if not (self.passable(end) and (isinstance(start, Edge) or self.passable(start))):
            return None
        for limit in _LIMITS:
            search = self.search([(start, 0.0)], limit)
            quick = search.reached_at(end).cost
            if quick + self.max_error(quick) < limit:
                return search.route(end, exact)[1]
        return None

    def costs_from(self, start: Point, limit: float = math.inf) -> Callable[[Sequence[Point]], Floats]:
        search = self.search([(start, 0.0)], limit)
        return lambda ends: _costs(search, self._numbered(ends), len(ends))

    def costs_among(self, points: Sequence[Point]) -> Callable[[Point, float], Floats]:
        numbered = self._numbered(points)
        return lambda start, limit: _costs(self.search([(start, 0.0)], limit), numbered, len(points))

    def _numbered(self, points: Sequence[Point]) -> dict[int, dict[int, Point]]:
        """By region, and then by their places in the list."""
        numbered: defaultdict[int, dict[int, Point]] = defaultdict(dict)
        for number, point in enumerate(points):
            numbered[self._surveys.regions.at(point)][number] = point
        return numbered

    def max_error(self, cost: float) -> float:
        # Each table on the way adds an error of its own.
        return 2 * rough_error(self._roughness, cost)

    def tape(self, points: Sequence[Point]) -> Route | None:
        """From one end of a link straight to the other, it takes the link."""
        if not points:
            return None
        parts, routes = self.tabletop.on_the_ground(points), []
        for part in parts:
            if len(self.by_region(part)) > 1 or (route := self._under(part[0]).tape(part)) is None:
                return None
            routes.append(route)
        for number, (before, after) in enumerate(pairwise(parts)):
            if link := self.tabletop.link_between(before[-1], after[0]):
                routes.insert(2 * number + 1, route_over(link, before[-1]))
        return end_to_end(routes)

    def reach(self, origin: Point | Edge, limit: float) -> BaseGeometry:
        def outline() -> BaseGeometry:
            shapes = self.reaches([(origin, limit)])
            return shapes[0] if len(shapes) == 1 else shapely.disjoint_subset_union_all(shapes or [_NOTHING])

        return self._outlines.get_or_make((origin, limit), outline)

    def reaches(self, ranges: Iterable[Range]) -> list[BaseGeometry]:
        """A shape for each region: that of its own ranges, and of what is left of others at its links."""
        ranges = [(origin, min(limit, _UNLIMITED)) for origin, limit in ranges if limit > 0]
        longest = max((limit for _, limit in ranges), default=0)
        search = self.search([(origin, longest - limit) for origin, limit in ranges], longest)
        on_each: defaultdict[int, list[Range]] = defaultdict(list)
        for origin, limit in ranges:
            for region, part in self._surveys.parts_of(origin):
                on_each[region].append((part, limit))
        for region, gateways in search.gateways.items():
            on_each[region] += [(way.end, round(longest - way.cost, 6)) for way in gateways if way.end]
        shapes = (self._ground.on(region).pathfinder.reaches(own) for region, own in sorted(on_each.items()))
        return [shape for own in shapes for shape in own if not shape.is_empty]

    def ground_at(self, at: Point) -> str:
        west, south, east, north = self._surveys.regions.bounds[self._surveys.regions.at(at)]
        if self.tabletop.holds(at) and not (west <= at[0] <= east and south <= at[1] <= north):
            return AISLE
        return self._under(at).ground_at(at)

    def passable(self, at: Point) -> bool:
        if self._only_water_bars and self._surveys.is_dry_and_unsurveyed(at):
            return True
        return self._under(at).passable(at)

    def encloses(self, at: Point) -> bool:
        return self._ground.encloses(at)

    def _under(self, at: Point) -> RegionPathfinder:
        return self._ground.on(self._surveys.regions.at(at)).pathfinder


def _costs(search: LinkSearch, numbered: dict[int, dict[int, Point]], count: int) -> Floats:
    costs = np.full(count, np.inf)
    for region in search.gateways.keys() & numbered.keys():
        points = numbered[region]
        costs[list(points)] = [cost for cost, _ in search.reached(region, list(points.values()))]
    return costs
