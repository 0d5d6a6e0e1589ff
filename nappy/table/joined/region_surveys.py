"""A map's regions, each surveyed when it is first needed, and what lies on each."""

from collections import defaultdict
from collections.abc import Iterable

import numpy as np
import shapely

from nappy.plane import Point
from nappy.table.bridges import bridges
from nappy.table.caching import LazyProperty, SharedCache
from nappy.table.joined.region_search import RegionSearches
from nappy.table.joined.route_memory import RefinedRoutes
from nappy.table.mesh.mesh_arrays import MeshArrays
from nappy.table.obstacles import Obstacles
from nappy.table.prices import IMPASSABLE, Prices
from nappy.table.regions import regions
from nappy.table.search.field import Edge
from nappy.table.search.region_survey import RegionSurvey
from nappy.table.tabletop import TableLink, Tabletop

_ASHORE = 0.1
"""Inches: more than simplifying can move a bank."""


class RegionSurveys:
    def __init__(self, tabletop: Tabletop, arrays: MeshArrays) -> None:
        self.tabletop, self.regions, self._arrays = tabletop, regions(tabletop), arrays
        self._surveys: dict[int, RegionSurvey] = {}
        self._searches: dict[int, SharedCache[RegionSearches]] = {}
        self._refined = [SharedCache[RefinedRoutes](32) for _ in self.regions.bounds]
        self._edges = SharedCache[dict[int, Edge]](64)
        self.links_at: dict[Point, list[TableLink]] = {}
        for link in tabletop.links:
            for end in link.ends if link is tabletop.link_between(*link.ends) else ():
                self.links_at.setdefault(end, []).append(link)
        self.ends = self.by_region(self.links_at)
        self.covers = {(patch.kind, patch.cost) for patch in tabletop.terrain}
        """Each kind of ground on the map, with the price that the map gives it."""
        self.covers |= {(river.kind, None) for river in tabletop.rivers}

    def of(self, region: int) -> RegionSurvey:
        if region not in self._surveys:
            survey = RegionSurvey(self.tabletop, self.regions.cut_out(region), self._arrays.part(region))
            self._surveys.setdefault(region, survey)
        return self._surveys[region]

    def is_dry_and_unsurveyed(self, at: Point) -> bool:
        """On a table and well clear of deep water. To place a piece there, its table needs no survey."""
        if self.regions.at(at) in self._surveys or not self.tabletop.floor.holds(at):
            return False
        return not len(self._deep_water.query(shapely.Point(at), "dwithin", _ASHORE))

    def searches(self, region: int, prices: Prices, obstacles: Obstacles) -> RegionSearches:
        """`obstacles` are those on that region alone."""
        survey = self.of(region)
        if region not in self._searches:
            self._searches[region] = SharedCache(2 * survey.most_kept)
        kept = self._searches[region]

        def make() -> RegionSearches:
            pathfinder = survey.pathfinder(prices, obstacles)
            return RegionSearches(pathfinder, self._refined[region], kept.snapshot().values())

        return kept.get_or_make((prices, obstacles), make)

    def by_region(self, points: Iterable[Point]) -> dict[int, list[Point]]:
        groups, region_at = defaultdict(list), self.regions.at
        for point in points:
            groups[region_at(point)].append(point)
        return dict(groups)

    def shared_out(self, obstacles: Obstacles) -> dict[int, Obstacles]:
        """The obstacles of each region that has any."""
        enemies = self.by_region(sorted(set(obstacles.enemies)) if obstacles.radius > 0 else ())
        broken, pontoons = defaultdict(set), defaultdict(list)
        for bridge in obstacles.broken:
            if bridge in self._bridges:
                broken[self._bridges[bridge]].add(bridge)
        for pontoon in obstacles.pontoons:
            pontoons[self.regions.at(pontoon.at)].append(pontoon)
        return {
            region: Obstacles(
                tuple(enemies.get(region, ())),
                obstacles.radius,
                frozenset(broken[region]),
                tuple(pontoons[region]),
            )
            for region in {*enemies, *broken, *pontoons}
        }

    def parts_of(self, origin: Point | Edge) -> Iterable[tuple[int, Point | Edge]]:
        """Each region that it lies on, with the part of it that does."""
        if isinstance(origin, Edge):
            return self._edges.get_or_make(origin, lambda: self._cut(origin)).items()
        return ((self.regions.at(origin), origin),)

    def _cut(self, edge: Edge) -> dict[int, Edge]:
        boxes, parts = np.array(self.regions.bounds), defaultdict(list)
        for stretch in edge.stretches:
            low, high = sorted((stretch.start, stretch.end))
            lows, highs = np.maximum(boxes[:, :2], low), np.minimum(boxes[:, 2:], high)
            for region in np.flatnonzero((lows <= highs).all(axis=1)).tolist():
                (west, south), (east, north) = lows[region].tolist(), highs[region].tolist()
                parts[region].append(Edge((west, south), (east, north), edge.range))
        return {
            region: Edge(first.start, first.end, edge.range, tuple(rest))
            for region, (first, *rest) in parts.items()
        }

    @LazyProperty
    def _bridges(self) -> dict[str, int]:
        return {bridge.id: self.regions.at(bridge.at) for bridge in bridges(self.tabletop)}

    @LazyProperty
    def _deep_water(self) -> shapely.STRtree:
        rivers = (river.strip for river in self.tabletop.rivers if river.kind in IMPASSABLE)
        return shapely.STRtree(
            [*rivers, *(one.shape for one in self.tabletop.terrain if one.kind in IMPASSABLE)]
        )
