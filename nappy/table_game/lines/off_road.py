"""Getting onto a road from a spot that is not on one."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
import shapely

from nappy.plane import Point
from nappy.table.arrays import Mask, Shapes
from nappy.table.prices import DEEP_WATER
from nappy.table.tabletop import Tabletop

SAME_SPOT = 0.05
"""Points of a road this close together are one."""

_STEP = 0.5
_DETOURS = (3.0, 12.0, 48.0)
_GRAZE = 0.02


class RoadSpot(NamedTuple):
    line: int
    along: float
    at: Point


class Barriers:
    """What a straight walk may not cross: the aisles, deep water and, if asked, minor rivers too."""

    def __init__(self, tabletop: Tabletop, minor_rivers: bool) -> None:
        water = [river.strip for river in tabletop.rivers if minor_rivers or river.kind in DEEP_WATER]
        water += [patch.shape for patch in tabletop.terrain if patch.kind in DEEP_WATER]
        fords = shapely.union_all([patch.shape for patch in tabletop.terrain if patch.kind == "ford"])
        aisles = tabletop.outline.difference(tabletop.floor.shape)
        # Shrunk, so that a walk may start on a bank or on a table's rim.
        shapes = [shape.difference(fords) if shape.intersects(fords) else shape for shape in water]
        self._shapes = np.asarray(shapely.buffer([*shapes, aisles], -_GRAZE, join_style="mitre"))
        shapely.prepare(self._shapes)
        self._tree = shapely.STRtree(self._shapes)

    def bar(self, walks: Shapes) -> Mask:
        walk, shape = self._tree.query(walks)
        barred = np.zeros(len(walks), dtype=bool)
        barred[walk[shapely.intersects(self._shapes[shape], walks[walk])]] = True
        return barred


def nearest_roads(
    roads: shapely.STRtree, at: Point, bar: Callable[[Shapes], Mask], limit: float = np.inf
) -> list[RoadSpot]:
    """The nearest spot on these lines that a straight walk gets to, and after it any that is as near."""
    point = shapely.Point(at)
    nearest, gaps = roads.query_nearest(point, return_distance=True)
    if not len(nearest) or gaps[0] > limit:
        return []
    for detour in (0, *_DETOURS):
        radius = min(gaps[0] + detour, limit) + 1e-6
        numbers = np.sort(roads.query(point, "dwithin", radius))
        along = shapely.line_locate_point(roads.geometries[numbers], point)
        if detour:
            marks = [
                np.append(np.arange(0, line.length, _STEP), line.length) for line in roads.geometries[numbers]
            ]
            numbers = np.append(numbers, np.repeat(numbers, list(map(len, marks))))
            along = np.concatenate([along, *marks])
        ends = shapely.get_coordinates(shapely.line_interpolate_point(roads.geometries[numbers], along))
        inches = np.hypot(*(ends - at).T)
        near = np.argsort(inches, kind="stable")[: np.count_nonzero(inches <= radius)]
        walks = np.asarray(shapely.linestrings(np.stack([np.broadcast_to(at, ends.shape), ends], 1)[near]))
        if len(clear := near[(inches[near] <= SAME_SPOT) | ~bar(walks)]):
            ties = clear[inches[clear] <= inches[clear[0]] + _STEP]
            return [RoadSpot(int(numbers[i]), float(along[i]), tuple(ends[i].tolist())) for i in ties]
    return []
