"""A map of several tables, cut into the parts that are surveyed apart.

A *region* is a ground, or several that roads drawn across the aisles join. Only links lead out of one.
"""

from collections.abc import Sequence
from functools import cached_property, lru_cache
from typing import Any

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from nappy.plane import Point
from nappy.table.prices import AISLE
from nappy.table.tabletop import Road, Section, Tabletop, Terrain

_REACHING = 0.01
"""A road that stops this close to a table or another road joins it."""


class Regions:
    def __init__(self, tabletop: Tabletop) -> None:
        self._tabletop, floor = tabletop, tabletop.floor
        self._floor = floor
        label: list[int] = list(range(len(floor.grounds)))
        tree, crossings = shapely.STRtree(floor.grounds), list[tuple[int, BaseGeometry]]()
        for roads in _aisle_roads(tabletop):
            joined = tree.query(roads, "dwithin", _REACHING).tolist()
            if len(joined) > 1 or (joined and _comes_back(roads, floor.shape)):
                labels = {label[ground] for ground in joined}
                label = [min(labels) if old in labels else old for old in label]
                crossings.append((joined[0], roads))
        numbers = {old: number for number, old in enumerate(dict.fromkeys(label))}
        self._of_ground = [numbers[old] for old in label]
        self._parts: list[list[BaseGeometry]] = [[] for _ in numbers]
        for ground, shape in (*enumerate(floor.grounds), *crossings):
            self._parts[self._of_ground[ground]].append(shape)
        self._crossings = crossings
        self.bounds = [shapely.GeometryCollection(parts).bounds for parts in self._parts]

    def __len__(self) -> int:
        return len(self._parts)

    def at(self, point: Point) -> int:
        """The region that a point is in, or else the nearest."""
        if self._crossings and not self._floor.holds(point):
            for ground, roads in self._crossings:
                if roads.dwithin(shapely.Point(point), _REACHING):
                    return self._of_ground[ground]
        return self._of_ground[self._floor.ground_by(point)]

    def cut_out(self, region: int) -> Tabletop:
        """A map of that region alone, in the same coordinates."""
        whole = self._tabletop
        if not whole.floor.has_aisles:
            return whole
        parts, box = self._parts[region], shapely.box(*self.bounds[region])
        ground = shapely.union_all([part for part in parts if part.area])
        roads, rivers, terrain = (
            [items[index] for index in sorted(tree.query(box, "intersects").tolist())]
            for items, tree in self._features
        )
        aisles = [Terrain(AISLE, part) for part in shapely.get_parts(box.difference(ground)) if part.area]
        if aisles:
            # A road that only trails off into an aisle is no ground.
            ways = [part.buffer(_REACHING, quad_segs=2) for part in parts if not part.area]
            kept = shapely.union_all([ground, *ways])
            cut = (line for road in roads for line in shapely.get_parts(road.line.intersection(kept)))
            roads = [Road(line) for line in cut if line.length]
        return Tabletop(
            whole.width,
            whole.height,
            tuple(roads),
            tuple(rivers),
            (*terrain, *aisles),
            sections=tuple(Section("", box) for box in whole.floor.boxes if ground.covers(shapely.box(*box))),
            cut_to=self.bounds[region],
        )

    @cached_property
    def _features(self) -> list[tuple[Sequence[Any], shapely.STRtree]]:
        whole = self._tabletop
        return [
            (whole.roads, shapely.STRtree([road.line for road in whole.roads])),
            (whole.rivers, shapely.STRtree([river.strip for river in whole.rivers])),
            (whole.terrain, shapely.STRtree([patch.shape for patch in whole.terrain])),
        ]


@lru_cache(maxsize=8)
def regions(tabletop: Tabletop) -> Regions:
    return Regions(tabletop)


def _aisle_roads(tabletop: Tabletop) -> list[BaseGeometry]:
    """The roads that lie off the tables, in groups that join each other."""
    floor = tabletop.floor
    if not floor.has_aisles or not tabletop.roads:
        return []
    lines = np.array([road.line for road in tabletop.roads], dtype=object)
    shapely.prepare(floor.shape)
    off = shapely.difference(lines[~shapely.covers(floor.shape, lines)], floor.shape)
    parts = shapely.get_parts(shapely.intersection(off, tabletop.outline))
    parts = parts[shapely.length(parts) > 0]
    tree = shapely.STRtree(parts)
    clusters = shapely.get_parts(shapely.union_all(shapely.buffer(parts, _REACHING / 2, quad_segs=2)))
    return [shapely.union_all(parts[tree.query(cluster, "intersects")]) for cluster in clusters]


def _comes_back(roads: BaseGeometry, ground: BaseGeometry) -> bool:
    """Whether they meet the ground in two places, as across the corner between two tables."""
    feet = roads.buffer(_REACHING, quad_segs=2).intersection(ground)
    return int(shapely.get_num_geometries(feet)) > 1
