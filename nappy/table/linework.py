"""The map made ready for measuring: clipped to the table, merged by kind and rid of needless points."""

from collections import defaultdict
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import shapely

from nappy.table.arrays import Shapes, positions, strokes
from nappy.table.tabletop import Tabletop

ON_ROAD = 0.01
"""Anything this close to a road is on it."""

_FINEST = 0.002
_MOST_POINTS = 150_000
_OVERSHOOT = 1e-6


class Cover(NamedTuple):
    """A kind of terrain, with the price that the map gives it, if it does."""

    kind: str
    cost: float | None = None


@dataclass(frozen=True)
class Linework:
    roads: Shapes
    areas: Shapes
    covers: tuple[Cover, ...]
    """What each of the areas is."""
    tolerance: float
    """How far simplifying may have moved a line."""


@lru_cache(maxsize=4)
def linework(tabletop: Tabletop) -> Linework:
    by_cover = defaultdict(list)
    for terrain in tabletop.terrain:
        by_cover[Cover(terrain.kind, terrain.cost)].append(terrain.shape)
    for river in tabletop.rivers:
        by_cover[Cover(river.kind)].append(river.strip)
    merged = [shapely.disjoint_subset_union_all(shapes) for shapes in by_cover.values()]
    areas, cover = _on_table(tabletop, np.array(merged, dtype=object), dimensions=2)
    roads = road_lines(tabletop)
    simple, tolerance = _simplified(areas)
    covers = list(by_cover)
    return Linework(roads, simple, tuple(covers[index] for index in cover), tolerance)


@lru_cache(maxsize=4)
def road_lines(tabletop: Tabletop) -> Shapes:
    """The roads, with a joint wherever one stops within a hair of another."""
    drawn = np.array([road.line for road in tabletop.roads], dtype=object)
    roads, _ = _simplified(_on_table(tabletop, drawn, dimensions=1)[0])
    ends = np.concatenate([shapely.get_point(roads, 0), shapely.get_point(roads, -1)])
    end, road = shapely.STRtree(roads).query(ends, "dwithin", ON_ROAD)
    gaps = positions(shapely.get_coordinates(shapely.shortest_line(ends[end], roads[road])))
    tails, heads = gaps[::2], gaps[1::2]
    short = tails != heads
    tails, heads = tails[short], heads[short]
    # Rounding could leave a joint that only touches the road unattached, so it runs just past.
    joints = strokes(tails, heads + _OVERSHOOT * (heads - tails) / np.abs(heads - tails))
    return np.concatenate([roads, _on_table(tabletop, joints, dimensions=1)[0]])


def _on_table(tabletop: Tabletop, shapes: Shapes, dimensions: int) -> tuple[Shapes, Shapes]:
    clipped = shapes.copy()
    overhangs = ~shapely.covers(tabletop.outline, shapes)
    clipped[overhangs] = shapely.intersection(shapes[overhangs], tabletop.outline)
    parts, whole = shapely.get_parts(clipped, return_index=True)
    kept = (shapely.get_dimensions(parts) == dimensions) & ~shapely.is_empty(parts)
    return parts[kept], whole[kept]


def _simplified(shapes: Shapes) -> tuple[Shapes, float]:
    """Thin out freehand lines. A shape drawn with few points is left exactly as it is."""
    tolerance = _FINEST
    simple = shapely.simplify(shapes, tolerance)
    while shapely.get_num_coordinates(simple).sum() > _MOST_POINTS and tolerance < 0.1:
        tolerance *= 2
        simple = shapely.simplify(shapes, tolerance)
    dense = shapely.get_num_coordinates(simple) < 0.7 * shapely.get_num_coordinates(shapes)
    return np.where(dense, simple, shapes), tolerance if dense.any() else 0
