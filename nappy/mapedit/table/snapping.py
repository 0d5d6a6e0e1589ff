"""Finding what is near the pointer or a freehand line: to select it, or to land exactly on it."""

import math
from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache

import numpy as np
import shapely
from shapely import LineString

from nappy.mapedit.common import EDGE, Snap, nearest_point, on_map, points_of, tidy, to_edge
from nappy.mapedit.table.features import Ref, ends_of, everything, shape_of
from nappy.plane import Bounds, Point
from nappy.table.tabletop import River, Tabletop, Terrain

_AT_THE_RIM = 0.01
_EXIT_PULL = 1.5


def trimmed(track: Sequence[Point], table: Tabletop) -> list[Point]:
    """Without the slide along the edge that comes of starting or stopping beyond the table."""
    inland = [number for number, at in enumerate(track) if not to_edge(table, at, 0).onto]
    return list(track[max(inland[0] - 1, 0) : inland[-1] + 2] if inland else track)


def threaded(points: Sequence[Point], stops: Iterable[Point], within: float) -> list[Point]:
    """The line, bent to go exactly through each of these places that it passes close by."""
    line = LineString(points)
    passed = [
        stop
        for stop in stops
        if stop not in (points[0], points[-1]) and line.dwithin(shapely.Point(stop), within)
    ]
    kept = [at for at in points[1:-1] if all(math.dist(at, stop) > 1.5 * within for stop in passed)]
    between = sorted([*kept, *passed], key=lambda at: line.project(shapely.Point(at)))
    return [points[0], *between, points[-1]] if passed else list(points)


def road_exits(table: Tabletop) -> list[Point]:
    """Where roads meet the edge of the ground."""
    rim, exits = table.floor.shape.boundary, []
    lines = shapely.STRtree([road.line for road in table.roads])
    for line in lines.geometries[lines.query(rim, "dwithin", _AT_THE_RIM)]:
        ends = [end for end in ends_of(line) if rim.dwithin(shapely.Point(end), _AT_THE_RIM)]
        crossings = points_of(line.intersection(rim))
        exits += [*ends, *(at for at in crossings if all(math.dist(at, end) > _AT_THE_RIM for end in ends))]
    return [_on_a_table(table, at) for at in exits]


def _on_a_table(table: Tabletop, at: Point) -> Point:
    """Rounding must not leave a point of a table's edge just outside it."""
    x, y = at
    boxes = [section.bounds for section in table.sections] if table.floor.has_aisles else [table.bounds]
    inside = ((min(max(x, west), east), min(max(y, south), north)) for west, south, east, north in boxes)
    return min(inside, key=lambda near: math.dist(near, at))


def _to_rim(table: Tabletop, at: Point, within: float) -> Snap:
    """The edge of a table beside an aisle, or else the edge of the map."""
    if table.floor.has_aisles:
        foot = nearest_point(table.floor.shape.boundary, at)
        if math.dist(foot, at) <= within:
            return Snap(_on_a_table(table, tidy(foot)), EDGE)
    return to_edge(table, at, within)


class Snapper:
    """Draws a point to the roads and places of a map, or to its rivers, or only to its edge.

    The layer "exits" is the roads, with the spots where they leave a table before all else.
    """

    def __init__(self, table: Tabletop, layer: str) -> None:
        self._table = table
        self._exits = road_exits(table) if layer == "exits" else []
        layer = "roads" if layer == "exits" else layer
        self._noun = layer.removesuffix("s")
        lines = [feature.line for feature in getattr(table, layer)] if layer in ("roads", "rivers") else []
        self._lines = shapely.STRtree(lines)
        spots = {end: f"the end of a {self._noun}" for line in lines for end in ends_of(line)}
        if layer == "roads":
            spots |= {place.at: place.name or f"a {place.kind}" for place in table.places}
        self._spots = [Snap(at, words) for at, words in spots.items() if table.holds(at)]
        self._spot_tree = shapely.STRtree([shapely.Point(spot.at) for spot in self._spots])

    def snap(self, at: Point, within: float) -> Snap:
        at = on_map(self._table, at)
        point, edge = shapely.Point(at), _to_rim(self._table, at, within)
        way_out = min(self._exits, key=lambda way_out: math.dist(way_out, at), default=None)
        if way_out and math.dist(way_out, at) <= _EXIT_PULL * within:
            return Snap(way_out, "a road exit")
        if len(near := self._spot_tree.query_nearest(point, max_distance=within)):
            return self._spots[int(near[0])]
        if len(near := self._lines.query_nearest(point, max_distance=within)):
            foot = nearest_point(self._lines.geometries[near[0]], at)
            if not edge.onto or math.dist(foot, at) < math.dist(edge.at, at):
                return Snap(foot, f"a {self._noun}")
        return edge


@lru_cache(maxsize=4)
def snapper(table: Tabletop, layer: str) -> Snapper:
    return Snapper(table, layer)


class FeatureIndex:
    def __init__(self, table: Tabletop) -> None:
        self._features = list(everything(table))

    @cached_property
    def _tree(self) -> shapely.STRtree:
        return shapely.STRtree(
            [f.strip if isinstance(f, River) else shape_of(f) for _, f in self._features],
        )

    def at(self, at: Point, within: float) -> Ref | None:
        """The topmost kind of thing there; of that kind the nearest, or the smallest patch."""
        point = shapely.Point(at)
        near: list[int] = np.sort(self._tree.query(point, "dwithin", within)).tolist()
        if not near:
            return None

        def remoteness(index: int) -> tuple[float, float, int]:
            shape = self._tree.geometries[index]
            area = shape.area if isinstance(self._features[index][1], Terrain) else 0
            return shape.distance(point), area, -index

        layer = self._features[near[0]][0].layer
        alike = (index for index in near if self._features[index][0].layer == layer)
        return self._features[min(alike, key=remoteness)][0]

    def within(self, bounds: Bounds) -> list[Ref]:
        return [
            self._features[index][0] for index in np.sort(self._tree.query(shapely.box(*bounds), "covers"))
        ]


@lru_cache(maxsize=2)
def feature_index(table: Tabletop) -> FeatureIndex:
    return FeatureIndex(table)
