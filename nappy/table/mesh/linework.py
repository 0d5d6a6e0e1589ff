"""The map made ready for measuring: clipped to the table, merged by kind and rid of needless points."""

from collections import defaultdict
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import shapely

from nappy.table.arrays import Shapes, as_lines, as_points, positions, segments
from nappy.table.prices import IMPASSABLE
from nappy.table.tabletop import Tabletop

ON_ROAD = 0.01
"""Anything this close to a road is on it."""

_TOLERANCES = (0.002, 0.004, 0.008, 0.016, 0.032, 0.064)
_POINTS_AN_INCH = 3
_OVERSHOOT = 1e-6
_PLUG_SIZE = 1e-4


class TerrainCover(NamedTuple):
    """A kind of terrain, with the price that the map gives it, if it does."""

    kind: str
    cost: float | None = None


@dataclass(frozen=True)
class Linework:
    roads: Shapes
    areas: Shapes
    covers: tuple[TerrainCover, ...]
    """What each of the areas is."""
    tolerance: float
    """How far simplifying may have moved the edge of an area."""
    on_road: float
    """`ON_ROAD`, or more where simplifying has moved a road further than that."""


def linework(tabletop: Tabletop) -> Linework:
    by_cover = defaultdict(list)
    for terrain in tabletop.terrain:
        by_cover[TerrainCover(terrain.kind, terrain.cost)].append(terrain.shape)
    for river in tabletop.rivers:
        by_cover[TerrainCover(river.kind)].append(river.strip)
    merged = [shapely.disjoint_subset_union_all(shapes) for shapes in by_cover.values()]
    areas, cover = _on_table(tabletop, np.array(merged, dtype=object), dimensions=2)
    areas, tolerance = _simplified(areas)
    covers = [list(by_cover)[index] for index in cover]
    plugs = _plugs(tabletop, areas[np.array([cover.kind in IMPASSABLE for cover in covers], dtype=bool)])
    covers += [TerrainCover("lake")] * len(plugs)
    roads, on_road = road_lines(tabletop)
    return Linework(roads, np.append(areas, plugs), tuple(covers), tolerance, on_road)


@lru_cache(maxsize=4)
def road_lines(tabletop: Tabletop) -> tuple[Shapes, float]:
    """The roads, joined wherever one stops just short of another, and how close counts as on one."""
    drawn = np.array([road.line for road in tabletop.roads], dtype=object)
    roads, moved = _simplified(_on_table(tabletop, drawn, dimensions=1)[0])
    on_road = max(ON_ROAD, 1.01 * moved)
    return np.concatenate([roads, _joints(tabletop, roads, on_road)]), on_road


def _joints(tabletop: Tabletop, roads: Shapes, within: float) -> Shapes:
    """The shortest line from the end of each road to any other that it just misses."""
    ends = np.concatenate([shapely.get_point(roads, 0), shapely.get_point(roads, -1)])
    end, road = shapely.STRtree(roads).query(ends, "dwithin", within)
    gaps = positions(shapely.get_coordinates(shapely.shortest_line(ends[end], roads[road])))
    missed = np.flatnonzero(gaps[::2] != gaps[1::2])
    tails, heads = gaps[2 * missed], gaps[2 * missed + 1]
    # Rounding could leave a joint that only touches the road unattached, so it runs just past.
    joints = as_lines(tails, heads + _OVERSHOOT * (heads - tails) / np.abs(heads - tails))
    return _on_table(tabletop, joints, dimensions=1)[0]


def _plugs(tabletop: Tabletop, water: Shapes) -> Shapes:
    """A tiny lake wherever a shore just touches another, or the edge, so that no path passes between."""
    land = tabletop.outline.difference(shapely.union_all(water))
    _, corners, _ = segments(shapely.get_rings(shapely.get_parts(land)))
    corners, meetings = np.unique(corners, return_counts=True)
    drops = shapely.buffer(as_points(corners[meetings > 1]), _PLUG_SIZE, cap_style="square")
    return _on_table(tabletop, drops, dimensions=2)[0]


def _on_table(tabletop: Tabletop, shapes: Shapes, dimensions: int) -> tuple[Shapes, Shapes]:
    clipped = shapes.copy()
    overhangs = ~shapely.covers(tabletop.outline, shapes)
    clipped[overhangs] = shapely.intersection(shapes[overhangs], tabletop.outline)
    parts, whole = shapely.get_parts(clipped, return_index=True)
    kept = (shapely.get_dimensions(parts) == dimensions) & ~shapely.is_empty(parts)
    return parts[kept], whole[kept]


def _simplified(shapes: Shapes) -> tuple[Shapes, float]:
    """Thin out freehand lines, by as little as removes the jitter. Others are left exactly as they are."""
    simple = shapely.simplify(shapes, _TOLERANCES[0])
    dense = shapely.get_num_coordinates(simple) < 0.7 * shapely.get_num_coordinates(shapes)
    simple, moved = np.where(dense, simple, shapes), _TOLERANCES[0] if dense.any() else 0
    for tolerance in _TOLERANCES[1:]:
        shaky = shapely.get_num_coordinates(simple) > 32 + _POINTS_AN_INCH * shapely.length(simple)
        if shaky.any():
            simple[shaky], moved = shapely.simplify(shapes[shaky], tolerance), tolerance
    return simple, moved
