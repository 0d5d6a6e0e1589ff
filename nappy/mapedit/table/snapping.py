"""Finding what is near the pointer: to select it, or to land exactly on it."""

import math
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np
import shapely

from nappy.mapedit.table.features import Ref, ends_of, everything, nearest_point, shape_of
from nappy.plane import Bounds, Point
from nappy.table.tabletop import River, Tabletop, Terrain


class Snap(NamedTuple):
    at: Point
    onto: str = ""
    """What it has landed on, in words; nothing if it is free."""


EDGE = "the edge"


def tidy(at: Point) -> Point:
    """A thousandth of an inch is finer than any hand, and keeps the file readable."""
    return round(at[0], 3), round(at[1], 3)


def on_table(table: Tabletop, at: Point) -> Point:
    x, y = tidy(at)
    return min(max(x, 0.0), table.width), min(max(y, 0.0), table.height)


def to_edge(table: Tabletop, at: Point, within: float) -> Snap:
    """A point beyond the edge comes back to it from any distance."""
    x, y = on_table(table, at)
    x = 0.0 if x <= within else table.width if table.width - x <= within else x
    y = 0.0 if y <= within else table.height if table.height - y <= within else y
    return Snap((x, y), EDGE if x in (0, table.width) or y in (0, table.height) else "")


class Magnet:
    """Draws a point to the roads and places of a map, or to its rivers, or only to its edge."""

    def __init__(self, table: Tabletop, shelf: str) -> None:
        self._table = table
        self._noun = shelf.removesuffix("s")
        lines = [feature.line for feature in getattr(table, shelf)] if shelf in ("roads", "rivers") else []
        self._lines = shapely.STRtree(lines)
        spots = {end: f"the end of a {self._noun}" for line in lines for end in ends_of(line)}
        if shelf == "roads":
            spots |= {place.at: place.name or f"a {place.kind}" for place in table.places}
        self._spots = [Snap(at, words) for at, words in spots.items() if table.holds(at)]
        self._spot_tree = shapely.STRtree([shapely.Point(spot.at) for spot in self._spots])

    def snap(self, at: Point, within: float) -> Snap:
        at = on_table(self._table, at)
        point, edge = shapely.Point(at), to_edge(self._table, at, within)
        if len(near := self._spot_tree.query_nearest(point, max_distance=within)):
            return self._spots[int(near[0])]
        if len(near := self._lines.query_nearest(point, max_distance=within)):
            foot = nearest_point(self._lines.geometries[near[0]], at)
            if not edge.onto or math.dist(foot, at) < math.dist(edge.at, at):
                return Snap(foot, f"a {self._noun}")
        return edge


@lru_cache(maxsize=4)
def magnet(table: Tabletop, shelf: str) -> Magnet:
    return Magnet(table, shelf)


class Finder:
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

        shelf = self._features[near[0]][0].shelf
        alike = (index for index in near if self._features[index][0].shelf == shelf)
        return self._features[min(alike, key=remoteness)][0]

    def within(self, bounds: Bounds) -> list[Ref]:
        return [
            self._features[index][0] for index in np.sort(self._tree.query(shapely.box(*bounds), "covers"))
        ]


@lru_cache(maxsize=2)
def finder(table: Tabletop) -> Finder:
    return Finder(table)
