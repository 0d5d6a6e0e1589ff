"""Bridges and fords, laid square across a river with one click."""

import math
from dataclasses import replace

import shapely
from shapely import LineString
from shapely.geometry.base import BaseGeometry

from nappy.mapedit.common import nearest_point, on_map
from nappy.mapedit.table.features import ends_of
from nappy.plane import Point
from nappy.table.bridges import Bridge, bridges
from nappy.table.prices import FORD
from nappy.table.tabletop import River, Road, Tabletop, Terrain

_RAMP = 0.4
"""How far a bridge runs on to each bank."""
_ROAD_REACH = 1.0
_CLEAR_OF_THE_BANK = 0.1
_FORD_BREADTH = 1.0
_FORD_LIP = 0.1


def bridge_at(table: Tabletop, at: Point, within: float) -> Road | None:
    """A short road. Where a road ends by either bank, it runs on to meet it."""
    if (river := _river_near(table, at, within)) is None:
        return None
    dry = [
        end
        for road in table.roads
        for end in ends_of(road.line)
        if not river.strip.covers(shapely.Point(end))
    ]

    def approach(foot: Point) -> list[Point]:
        near = [end for end in dry if math.dist(end, foot) <= _ROAD_REACH]
        ours = [end for end in near if not LineString([foot, end]).intersects(river.line)]
        return [min(ours, key=lambda end: math.dist(end, foot))] if ours else []

    one, other = _across(table, river, at, _RAMP)
    return Road(LineString(list(dict.fromkeys([*approach(one), one, other, *approach(other)]))))


def bridge_near(table: Tabletop, at: Point, within: float) -> Bridge | None:
    point = shapely.Point(at)
    return next((bridge for bridge in bridges(table) if bridge.line.dwithin(point, within)), None)


def unbridged(table: Tabletop, span: BaseGeometry) -> Tabletop:
    """The roads stop at the banks instead, and what is left of a mere ramp goes too."""
    gap = span.buffer(_CLEAR_OF_THE_BANK)
    roads: list[Road] = []
    for road in table.roads:
        if road.line.intersects(gap):
            parts = shapely.get_parts(shapely.line_merge(road.line.difference(gap)))
            roads += [replace(road, line=part) for part in parts if part.length > _RAMP]
        else:
            roads.append(road)
    return replace(table, roads=tuple(roads))


def ford_at(table: Tabletop, at: Point, within: float) -> Terrain | None:
    if (river := _river_near(table, at, within)) is None:
        return None
    # Longer than the river is wide, and then cut to its banks, so that it spans a bend too.
    band = LineString(_across(table, river, at, river.width / 2)).buffer(_FORD_BREADTH / 2, cap_style="flat")
    parts = shapely.get_parts(band.intersection(river.strip.buffer(_FORD_LIP)).simplify(0.01))
    return Terrain(FORD, max(parts, key=lambda part: part.area))


def _river_near(table: Tabletop, at: Point, within: float) -> River | None:
    point = shapely.Point(at)
    river = min(table.rivers, key=lambda river: river.line.distance(point) - river.width / 2, default=None)
    return river if river and table.holds(at) and river.strip.dwithin(point, within) else None


def _across(table: Tabletop, river: River, at: Point, beyond: float) -> tuple[Point, Point]:
    """From that far beyond one bank to as far beyond the other."""
    line, middle = river.line, complex(*nearest_point(river.line, at))
    mark, step = line.project(shapely.Point(at)), min(river.width / 2, line.length / 4)
    up, down = (line.interpolate(max(0, mark + way * step)) for way in (-1, 1))
    flow = complex(down.x - up.x, down.y - up.y) or 1
    reach = 1j * flow / abs(flow) * (river.width / 2 + beyond)
    one, other = middle - reach, middle + reach
    return on_map(table, (one.real, one.imag)), on_map(table, (other.real, other.imag))
