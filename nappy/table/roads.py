"""The roads as people talk of them: places, junctions and bridges, and the stretches between."""

from dataclasses import dataclass, replace
from functools import cached_property, partial
from itertools import pairwise
from typing import TYPE_CHECKING

import numpy as np
import shapely
from shapely import LineString
from shapely.ops import substring

from nappy.plane import Point
from nappy.table.arrays import as_lines, as_points, positions, segments
from nappy.table.bridges import bridges
from nappy.table.caching import SharedCache
from nappy.table.mesh.linework import road_lines
from nappy.table.prices import ROAD
from nappy.table.route import Leg, Route
from nappy.table.tabletop import Place, Tabletop

if TYPE_CHECKING:
    import networkx

PASSING = 0.75
"""A route this close to a place goes through it."""


@dataclass(frozen=True)
class Stage:
    ground: str
    inches: float
    cost: float
    places: tuple[str, ...]
    bridges: tuple[str, ...]


class RoadNet:
    def __init__(self, tabletop: Tabletop) -> None:
        self._roads, self._on_road = road_lines(tabletop)
        _, tails, heads = segments(self._roads)
        self._road_tree = shapely.STRtree(as_lines(tails, heads))
        self._places = [place for place in tabletop.places if place.name]
        self._place_tree = shapely.STRtree(as_points(positions(place.at for place in self._places)))
        self._bridges = bridges(tabletop)
        self._bridge_tree = shapely.STRtree([bridge.line for bridge in self._bridges])
        self._stages = SharedCache[Stage](256)
        """Most legs of a dragged piece's line are as they were a frame ago."""

    @cached_property
    def graph(self) -> "networkx.MultiGraph[Point]":
        """Junctions and dead ends. Each stretch between has its `line`, `inches`, `places`, `bridges`."""
        import networkx  # Slow to load, and most commands never need it.

        graph: networkx.MultiGraph[Point] = networkx.MultiGraph()
        for line in self._stretch_tree.geometries:
            places, crossed = self._places_along(line), self._bridges_along(line)
            graph.add_edge(
                line.coords[0], line.coords[-1], line=line, inches=line.length, places=places, bridges=crossed
            )
        return graph

    @cached_property
    def _stretch_tree(self) -> shapely.STRtree:
        noded = shapely.union_all(self._roads, grid_size=1e-8)
        return shapely.STRtree(shapely.get_parts(shapely.line_merge(noded)))

    def itinerary(self, route: Route) -> tuple[Stage, ...]:
        """A stage for each leg. A place is named once, on the road if one goes through it."""
        passed = [self._stages.get_or_make(leg, partial(self._stage, leg)) for leg in route.legs]
        stage_of: dict[str, int] = {}
        for number in sorted(range(len(passed)), key=lambda number: route.legs[number].ground != ROAD):
            stage_of = dict.fromkeys(passed[number].places, number) | stage_of
        return tuple(
            replace(stage, places=tuple(name for name in stage.places if stage_of[name] == number))
            for number, stage in enumerate(passed)
        )

    def snap(self, at: Point, within: float) -> Point | None:
        """The nearest point exactly on a road, if there is one that close."""
        point = shapely.Point(at)
        nearest = self._road_tree.query_nearest(point, max_distance=max(within, 1e-9))
        if not len(nearest):
            return None
        x, y = shapely.shortest_line(self._road_tree.geometries[nearest[0]], point).coords[0]
        return x, y

    def way(self, start: Point, end: Point) -> LineString | None:
        """The shortest line by road between the road points nearest to each."""
        import networkx

        if not len(self._stretch_tree):
            return None
        graph = self.graph.copy()
        ends = [shapely.Point(start), shapely.Point(end)]
        lines = self._stretch_tree.geometries[self._stretch_tree.nearest(ends)]
        marks = [line.project(point) for line, point in zip(lines, ends, strict=True)]
        stops = [line.interpolate(mark).coords[0] for line, mark in zip(lines, marks, strict=True)]
        pieces = [
            substring(line, mark, to)
            for line, mark in zip(lines, marks, strict=True)
            for to in (0, line.length)
        ]
        joins = [(stop, line.coords[to]) for line, stop in zip(lines, stops, strict=True) for to in (0, -1)]
        if lines[0] is lines[1]:
            pieces.append(substring(lines[0], *marks))
            joins.append((stops[0], stops[1]))
        for piece, join in zip(pieces, joins, strict=True):
            graph.add_edge(*join, line=piece, inches=piece.length)
        try:
            junctions = networkx.shortest_path(graph, stops[0], stops[1], weight="inches")
        except networkx.NetworkXNoPath:
            return None
        points = [stops[0]]
        for tail, head in pairwise(junctions):
            line = min(graph[tail][head].values(), key=lambda stretch: stretch["inches"])["line"]
            first, last = shapely.points([line.coords[0], line.coords[-1]])
            forwards = first.distance(shapely.Point(tail)) <= last.distance(shapely.Point(tail))
            points += list(line.coords)[:: 1 if forwards else -1][1:]
        return LineString(points if len(points) > 1 else points * 2)

    def landmark(self, at: Point) -> Place | None:
        """The nearest named place."""
        return self._places[self._place_tree.nearest(shapely.Point(at))] if self._places else None

    def _stage(self, leg: Leg) -> Stage:
        line = LineString(leg.points)
        crossed = self._bridges_along(line) if leg.ground == ROAD else ()
        return Stage(leg.ground, leg.inches, leg.cost, self._places_along(line), crossed)

    def _places_along(self, line: LineString) -> tuple[str, ...]:
        near = self._place_tree.query(line, "dwithin", PASSING)
        order = np.argsort(shapely.line_locate_point(line, self._place_tree.geometries[near]), kind="stable")
        return tuple(dict.fromkeys(self._places[index].name for index in near[order]))

    def _bridges_along(self, line: LineString) -> tuple[str, ...]:
        near = [self._bridges[index] for index in self._bridge_tree.query(line, "dwithin", self._on_road)]
        if not near:
            return ()
        # A route that only comes to the foot of a bridge has not crossed it.
        trodden = line.buffer(self._on_road, cap_style="flat")
        used = [bridge for bridge in near if bridge.line.intersection(trodden).length > self._on_road]
        used.sort(key=lambda bridge: line.project(shapely.Point(bridge.at)))
        return tuple(bridge.id for bridge in used)
