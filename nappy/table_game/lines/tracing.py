"""Each formation's line of communication: its road home, round the enemy and the bridges that are down."""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import shapely
from shapely import LineString

from nappy.plane import Point
from nappy.table.arrays import Floats, Mask, Shapes, as_points, positions
from nappy.table.obstacles import Obstacles
from nappy.table.roads import PASSING
from nappy.table.tabletop import SupplySource, Tabletop
from nappy.table_game.lines.off_road import SAME_SPOT, RoadSpot, nearest_roads
from nappy.table_game.lines.open_roads import OpenRoads, Setout
from nappy.table_game.lines.road_graph import RoadGraph, Waypoint, part_of, points_of
from nappy.table_game.pieces import TablePiece
from nappy.table_game.position import TablePosition

Home = str | SupplySource
"""An edge goes by its compass point."""

_AT_HOME = 6.0
"""This near home, and nearer to it than to a road, a formation needs none."""
_GRAZE = 1e-6

_SAME_ROAD = 0.5
"""Inches."""


@dataclass(frozen=True)
class RoadHome:
    waypoints: tuple[Waypoint, ...]
    """Nearest the formation first."""
    home: Home
    inches: float
    courses: tuple[tuple[Point, ...], ...]
    """Its path, in one part for each table that it crosses."""

    @property
    def shape(self) -> shapely.MultiLineString:
        return shapely.MultiLineString([course for course in self.courses if len(course) > 1])

    @property
    def places(self) -> list[str]:
        return [each.name for each in self.waypoints if each.kind == "place" and each.name]


class _Joining(NamedTuple):
    setout: Setout
    courses: dict[int, LineString]
    """Along the road to each of its first nodes."""


class RoadsFrom:
    """The roads home from one spot. Each answer is worked out when it is first asked for."""

    def __init__(self, roads: RoadGraph, homes: tuple[Home, ...], obstacles: Obstacles, at: Point) -> None:
        self._roads, self._homes, self._at = roads, homes, at
        self._enemies = _enemies(obstacles.enemies)
        gaps = np.hypot(*(np.reshape(obstacles.enemies, (-1, 2)) - at).T)
        # As in the supply check, a circle that holds the unit shrinks to pass through it.
        self._radii = np.minimum(obstacles.radius, gaps) - _GRAZE
        self._down = _nodes_down(roads, obstacles.broken)
        closed = _closed(roads, obstacles)
        if (gaps < obstacles.radius).any():
            closed = _closed_by(roads, obstacles.broken, self._enemies.geometries, self._radii)
        self._open = _open_roads(roads, homes, closed, self._down)
        spots, walks = _nearest_roads(roads, at)
        if self._near_enemy(walks).any():
            spots = nearest_roads(roads.tree, at, self._bar)
        self._walk = self._walk_home(min(_AT_HOME, math.dist(at, spots[0].at) if spots else math.inf))
        ways = [(self._open.best(each.setout), each) for each in map(self._join, spots)]
        self._best = min(((way, each) for way, each in ways if way), key=lambda found: found[0], default=None)

    @cached_property
    def best(self) -> RoadHome | None:
        return self._walk or (self._road(*self._best[0], self._best[1]) if self._best else None)

    @cached_property
    def next_best(self) -> RoadHome | None:
        if self._walk or not self._best:
            return None
        (_, nodes), joining = self._best
        # Roads drawn over one another make loops that no player would call another road.
        beside = self._road(*self._best[0], joining).shape.buffer(_SAME_ROAD)
        others = (self._road(*way, joining) for way in self._open.others(joining.setout, nodes))
        return next((road for road in others if not beside.covers(road.shape)), None)

    @cached_property
    def cut(self) -> tuple[Waypoint, ...] | None:
        """The fewest that an enemy must hold: none if no road is open, and None if no number would do."""
        if self._walk or not self._best:
            return None if self._walk else ()
        roads, point = self._roads, shapely.Point(self._at)
        near = {node for n in roads.tree.query(point, "dwithin", PASSING) for node in roads.stretches[n][:2]}
        here = (each for node in near for each in roads.nodes[node].waypoints)
        held = {each for each in here if math.dist(each.at, self._at) <= PASSING}
        cut = self._open.cut(self._best[1].setout, held)
        return None if cut is None else tuple(cut)

    def _near_enemy(self, lines: Shapes) -> Mask:
        near = np.zeros(len(lines), dtype=bool)
        if len(self._radii):
            line, enemy = self._enemies.query(lines, "dwithin", max(0, self._radii.max()))
            near[
                line[shapely.distance(lines[line], self._enemies.geometries[enemy]) < self._radii[enemy]]
            ] = True
        return near

    def _bar(self, walks: Shapes) -> Mask:
        return self._roads.barriers.bar(walks) | self._near_enemy(walks)

    def _walk_home(self, limit: float) -> RoadHome | None:
        walks = _walks_home(self._roads.tabletop, self._homes, self._at)
        for inches, end, home in sorted(walks, key=lambda walk: walk[0]):
            if inches <= limit + _GRAZE and not self._bar(np.array([LineString([self._at, end])]))[0]:
                places = dict.fromkeys((*self._roads.places_at(self._at), *self._roads.places_at(end)))
                return RoadHome(tuple(places), home, inches, ((self._at, end),))
        return None

    def _join(self, spot: RoadSpot) -> _Joining:
        parts = _parts_from(self._roads, spot)
        barred = self._near_enemy(np.array([part for _, part in parts]))
        clear = {
            n: part for (n, part), no in zip(parts, barred, strict=True) if not no and n not in self._down
        }
        steps = {node: math.dist(self._at, spot.at) + part.length for node, part in clear.items()}
        return _Joining(Setout(steps, spot.line if len(parts) > 1 else None), clear)

    def _road(self, inches: float, nodes: Sequence[int], joining: _Joining) -> RoadHome:
        roads, courses = self._roads, [[self._at, *points_of(joining.courses[nodes[0]])]]
        for tail, head in pairwise(nodes):
            if course := roads.course(tail, head):
                courses[-1] += course
            elif courses[-1]:
                courses.append([])
        passed = (
            *roads.places_at(self._at),
            *(each for node in nodes for each in roads.nodes[node].waypoints),
        )
        home = next(home for home in self._homes if home in roads.nodes[nodes[-1]].ends)
        parts = (tuple(dict.fromkeys(course)) for course in courses)
        return RoadHome(tuple(dict.fromkeys(passed)), home, inches, tuple(part for part in parts if part))


class CommunicationLine(NamedTuple):
    side: str
    formation: str
    roads: RoadsFrom


def lines_of(position: TablePosition, pieces: Iterable[TablePiece] | None = None) -> list[CommunicationLine]:
    """Of the formations that these pieces belong to, or of all. A view has only its reader's own."""
    sides = [side for side in position.friends(position.viewer) if side in position.supply.sides]
    wanted = None if pieces is None else {(piece.side, piece.formation) for piece in pieces}
    lines = []
    for side in sides:
        formations = defaultdict(list)
        for piece in filter(position.is_own, position.on_table(side)):
            if (
                piece.formation
                and not piece.is_depot
                and (wanted is None or (side, piece.formation) in wanted)
            ):
                formations[piece.formation].append(piece)
        if formations:
            board, obstacles = position.board, position.supply.obstacles(side)
            roads = _road_graph(board.tabletop, board.roads, obstacles.pontoons)
            homes = (
                *(position.home_edges(side) if position.supply_edge(side) else ()),
                *position.sources(side),
            )
            for name, members in formations.items():
                at = _centre(board.tabletop, members)
                lines.append(CommunicationLine(side, name, _roads_from(roads, homes, obstacles, at)))
    return lines


def _centre(tabletop: Tabletop, members: Sequence[TablePiece]) -> Point:
    """Where its middle unit stands, on the table that has most of them."""
    spots = [piece.at for piece in members if piece.is_troops] or [piece.at for piece in members]
    grounds = defaultdict(list)
    for at in spots:
        grounds[tabletop.floor.ground_by(at)].append(at)
    xy = np.array(most := max(grounds.values(), key=len))
    return most[int(np.hypot(*(xy - xy.mean(axis=0)).T).round(6).argmin())]


def _walks_home(tabletop: Tabletop, homes: Iterable[Home], at: Point) -> Iterable[tuple[float, Point, Home]]:
    for home in homes:
        for (west, south), (east, north) in (
            tabletop.floor.sides[home] if isinstance(home, str) else [(home.at, home.at)]
        ):
            end = min(max(at[0], west), east), min(max(at[1], south), north)
            yield math.dist(at, end), end, home


# Most orders move no enemy, and most moves of an enemy close no other road.
_road_graph = lru_cache(maxsize=4)(RoadGraph)
_roads_from = lru_cache(maxsize=512)(RoadsFrom)


@lru_cache(maxsize=512)
def _nearest_roads(roads: RoadGraph, at: Point) -> tuple[list[RoadSpot], Shapes]:
    """Whatever the enemy, and the walks to them."""
    spots = nearest_roads(roads.tree, at, roads.barriers.bar)
    return spots, np.array([LineString([at, spot.at]) for spot in spots], dtype=object)


@lru_cache(maxsize=2048)
def _parts_from(roads: RoadGraph, spot: RoadSpot) -> list[tuple[int, LineString]]:
    """The road to each end of its stretch, or only to the node that it is at."""
    tail, head, line = roads.stretches[spot.line]
    parts = [(tail, part_of(line, spot.along, 0)), (head, part_of(line, spot.along, line.length))]
    return [each for each in parts if each[1].length <= SAME_SPOT][:1] or parts


@lru_cache(maxsize=64)
def _enemies(spots: tuple[Point, ...]) -> shapely.STRtree:
    return shapely.STRtree(as_points(positions(spots)))


@lru_cache(maxsize=4)
def _nodes_down(roads: RoadGraph, broken: frozenset[str]) -> frozenset[int]:
    down = (nodes for each, nodes in roads.nodes_of.items() if each.kind == "bridge" and each.name in broken)
    return frozenset(node for nodes in down for node in nodes)


@lru_cache(maxsize=64)
def _closed(roads: RoadGraph, obstacles: Obstacles) -> frozenset[int]:
    enemies = _enemies(obstacles.enemies).geometries
    return _closed_by(roads, obstacles.broken, enemies, np.full(len(enemies), obstacles.radius - _GRAZE))


def _closed_by(roads: RoadGraph, broken: frozenset[str], enemies: Shapes, radii: Floats) -> frozenset[int]:
    barred = roads.tree.query(enemies[radii > 0], "dwithin", radii[radii > 0])[1].tolist()
    fallen = (
        edge.get("number") for node in _nodes_down(roads, broken) for edge in roads.graph[node].values()
    )
    return frozenset((*barred, *(number for number in fallen if number is not None)))


@lru_cache(maxsize=64)
def _open_roads(
    roads: RoadGraph, homes: tuple[Home, ...], closed: frozenset[int], down: frozenset[int]
) -> OpenRoads:
    ends = (number for number, node in enumerate(roads.nodes) if node.ends and set(node.ends) & set(homes))
    return OpenRoads(roads, frozenset(ends) - down, closed)
