"""The roads as a graph with a node wherever a line of communication can end, fork, or be cut."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from typing import TYPE_CHECKING, Literal, NamedTuple, cast

import numpy as np
import shapely
from shapely import LineString
from shapely.ops import substring

from nappy.plane import Point
from nappy.table.arrays import as_points, positions
from nappy.table.bridges import Pontoon, bridges, span
from nappy.table.roads import PASSING, RoadNet
from nappy.table.tabletop import SupplySource, TableLink, Tabletop
from nappy.table_game.lines.off_road import SAME_SPOT, Barriers, nearest_roads

if TYPE_CHECKING:
    pass

_SHORT_OF_THE_EDGE = 1.0
"""A road that ends this near an edge leaves by it."""
_PONTOON_TO_ROAD = 12.0
_LEAST = 1e-6
"""No step is free, so that a longer way never ties with a shorter."""


class Waypoint(NamedTuple):
    """Something on a road that an enemy could hold."""

    kind: Literal["place", "bridge", "pontoon", "junction"]
    at: Point
    name: str = ""
    """A place's name, or a bridge's id."""


@dataclass
class RoadNode:
    at: Point
    waypoints: list[Waypoint] = field(default_factory=list)
    ends: list[str | SupplySource] = field(default_factory=list)
    """The edges, by compass point, and the sources that a road reaches here."""


class RoadStretch(NamedTuple):
    tail: int
    head: int
    line: LineString


class RoadGraph:
    """Each edge of `graph` has its `inches`, and either its `link` or its `number` among the `stretches`."""

    def __init__(self, tabletop: Tabletop, roads: RoadNet, pontoons: tuple[Pontoon, ...]) -> None:
        import networkx  # Slow to load, and most commands never need it.

        self.tabletop, self.barriers = tabletop, Barriers(tabletop, minor_rivers=False)
        self.graph: networkx.Graph[int] = networkx.Graph()
        self.nodes: list[RoadNode] = []
        self.stretches: list[RoadStretch] = []
        self._roads = list(self._whole_roads(roads))
        self._road_tree = shapely.STRtree([road.line for road in self._roads])
        self._marks: defaultdict[int, list[tuple[float, int]]] = defaultdict(list)
        self._places = shapely.STRtree([shapely.Point(place.at) for place in tabletop.places])
        self._off_road: dict[Point, int] = {}
        ways = Counter(node for road in self._roads for node in road[:2])

        self._mark_places()
        self._mark_bridges()
        exits = self._mark_edges([node for node, number in ways.items() if number == 1])
        for source in tabletop.sources:
            self.nodes[self._joined(source.at, self.barriers)].ends.append(source)
        for link in sorted(tabletop.links, key=lambda link: link.length):
            exits |= self._add_link(link)
        self._add_pontoons(pontoons)
        self._mark_junctions(ways, exits)
        for number, (tail, head, line) in enumerate(self._roads):
            for (start, one), (end, other) in pairwise(
                [(0.0, tail), *sorted(self._marks[number]), (line.length, head)]
            ):
                self._add_stretch(one, other, part_of(line, start, end))
        self.tree = shapely.STRtree([stretch.line for stretch in self.stretches])
        self.nodes_of: defaultdict[Waypoint, list[int]] = defaultdict(list)
        for number, node in enumerate(self.nodes):
            for waypoint in node.waypoints:
                self.nodes_of[waypoint].append(number)

    def places_at(self, at: Point) -> list[Waypoint]:
        near = (self.tabletop.places[i] for i in self._places.query(shapely.Point(at), "dwithin", PASSING))
        places = sorted(near, key=lambda place: math.dist(place.at, at))
        return [Waypoint("place", p.at, p.name) for p in places if self.tabletop.same_ground(p.at, at)]

    def course(self, tail: int, head: int) -> list[Point]:
        """The points from one node to its neighbour; none for a link."""
        if (number := self.graph[tail][head].get("number")) is None:
            return []
        stretch = self.stretches[number]
        return points_of(stretch.line)[:: 1 if stretch.tail == tail else -1]

    def _node(self, at: Point) -> int:
        self.graph.add_node(len(self.nodes))
        self.nodes.append(RoadNode(at))
        return len(self.nodes) - 1

    def _whole_roads(self, roads: RoadNet) -> Iterator[RoadStretch]:
        """From junction to junction. The scraps left where two roads only just meet make no junction."""
        from networkx.utils import UnionFind

        lines: list[LineString] = [road["line"] for _, _, road in roads.graph.edges(data=True)]
        same: UnionFind[Point] = UnionFind()
        numbers: dict[Point, int] = {}
        ends = [(cast(Point, line.coords[0]), cast(Point, line.coords[-1]), line) for line in lines]
        for first, last, line in ends:
            if line.length <= SAME_SPOT:
                same.union(first, last)
        for first, last, line in ends:
            if line.length > SAME_SPOT:
                tail, head = same[first], same[last]
                for end in (tail, head):
                    if end not in numbers:
                        numbers[end] = self._node(end)
                yield RoadStretch(numbers[tail], numbers[head], line)

    def _mark(self, number: int, at: shapely.Point) -> int:
        """The node on a road that is nearest to this point."""
        (tail, head, line), marks = self._roads[number], self._marks[number]
        along = float(shapely.line_locate_point(line, at))
        for mark, node in ((0.0, tail), (line.length, head), *marks):
            if abs(mark - along) <= SAME_SPOT:
                return node
        spot = line.interpolate(along)
        marks.append((along, node := self._node((spot.x, spot.y))))
        return node

    def _name(self, node: int, waypoint: Waypoint) -> None:
        if waypoint not in self.nodes[node].waypoints:
            self.nodes[node].waypoints.append(waypoint)

    def _mark_places(self) -> None:
        spots = self._places.geometries
        for number, road in self._road_tree.query(spots, "dwithin", PASSING).T.tolist():
            place, node = self.tabletop.places[number], self._mark(road, spots[number])
            if self.tabletop.same_ground(place.at, self.nodes[node].at):
                self._name(node, Waypoint("place", place.at, place.name))

    def _mark_bridges(self) -> None:
        for bridge in bridges(self.tabletop):
            deck = bridge.line.buffer(SAME_SPOT, cap_style="flat")
            for road in self._road_tree.query(deck, "intersects").tolist():
                for part in shapely.get_parts(self._roads[road].line.intersection(deck)):
                    if part.length > min(2 * SAME_SPOT, bridge.line.length / 2):
                        node = self._mark(road, part.interpolate(0.5, normalized=True))
                        self._name(node, Waypoint("bridge", bridge.at, bridge.id))

    def _mark_edges(self, dead_ends: list[int]) -> set[int]:
        exits: set[int] = set()
        spots = as_points(positions(self.nodes[node].at for node in dead_ends))
        for compass, sides in self.tabletop.floor.sides.items():
            edge = shapely.MultiLineString(sides)
            nodes = {
                self._mark(road, shapely.Point(at))
                for road in self._road_tree.query(edge, "intersects").tolist()
                for at in shapely.get_coordinates(self._roads[road].line.intersection(edge))
            }
            short = np.flatnonzero(shapely.dwithin(edge, spots, _SHORT_OF_THE_EDGE))
            wet = self.barriers.bar(np.asarray(shapely.shortest_line(spots[short], edge)))
            nodes.update(dead_ends[index] for index in short[~wet])
            for node in nodes:
                self.nodes[node].ends.append(compass)
            exits |= nodes
        return exits

    def _joined(self, at: Point, barriers: Barriers, limit: float = math.inf) -> int:
        """A node at this spot, joined across country to the nearest road if it is not on one."""
        if at in self._off_road:
            return self._off_road[at]
        spots = nearest_roads(self._road_tree, at, barriers.bar, limit)
        on_road = self._mark(spots[0].line, shapely.Point(spots[0].at)) if spots else None
        if on_road is not None and math.dist(at, spots[0].at) <= SAME_SPOT:
            return on_road
        node = self._off_road[at] = self._node(at)
        self.nodes[node].waypoints += self.places_at(at)
        if on_road is not None:
            self._add_stretch(node, on_road, LineString([at, spots[0].at]))
        return node

    def _add_link(self, link: TableLink) -> set[int]:
        """It has a node of its own, since two links may join the same two spots."""
        ends, middle = {self._joined(end, self.barriers) for end in link.ends}, self._node(link.ends[0])
        for end in ends:
            self.graph.add_edge(end, middle, inches=max(link.length / 2, _LEAST), link=link)
        return ends

    def _add_pontoons(self, pontoons: tuple[Pontoon, ...]) -> None:
        barriers = Barriers(self.tabletop, minor_rivers=True) if pontoons else self.barriers
        for pontoon in pontoons:
            if banks := span(self.tabletop, pontoon):
                self._name(middle := self._node(pontoon.at), Waypoint("pontoon", pontoon.at))
                for bank in banks:
                    node = self._joined(bank, barriers, _PONTOON_TO_ROAD)
                    self._add_stretch(middle, node, LineString([pontoon.at, bank]))

    def _mark_junctions(self, ways: Counter[int], exits: set[int]) -> None:
        """Where three ways meet, or two roads meet to leave a table as one."""
        drawn = [road.line.boundary for road in self.tabletop.roads]
        ends = shapely.STRtree(shapely.get_parts(np.array(drawn, dtype=object)))
        for number in {*ways, *exits}:
            node = self.nodes[number]
            meet = number in exits and len(ends.query(shapely.Point(node.at), "dwithin", SAME_SPOT)) > 1
            if (ways[number] > 2 or meet) and not node.waypoints:
                node.waypoints.append(Waypoint("junction", node.at))

    def _add_stretch(self, tail: int, head: int, line: LineString) -> None:
        if tail == head or self.graph.has_edge(tail, head):
            # One edge between two nodes at most, so that a road is known by its nodes.
            spot, half = line.interpolate(0.5, normalized=True), line.length / 2
            self._add_stretch(tail, middle := self._node((spot.x, spot.y)), part_of(line, 0, half))
            self._add_stretch(middle, head, part_of(line, half, line.length))
        else:
            self.graph.add_edge(tail, head, inches=max(line.length, _LEAST), number=len(self.stretches))
            self.stretches.append(RoadStretch(tail, head, line))


def part_of(line: LineString, start: float, end: float) -> LineString:
    part = line if (start, end) == (0, line.length) else substring(line, start, end)
    return part if isinstance(part, LineString) else LineString([part.coords[0]] * 2)


def points_of(line: LineString) -> list[Point]:
    return [(x, y) for x, y in shapely.get_coordinates(line).tolist()]
