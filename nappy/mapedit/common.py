"""What the edits and checks of both kinds of map share."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import shapely
from shapely import LineString, Polygon
from shapely.geometry.base import BaseGeometry

from nappy.engine.board import Map
from nappy.plane import Point

_LEAST_AREA = 1e-4
"""A patch with less area than this is not kept."""
_SMOOTHING = np.array([1, 2, 3, 2, 1]) / 9
EDGE = "the edge"


@dataclass(frozen=True)
class Finding:
    at: Point
    words: str
    remedy: str = ""
    mend: Callable[[], Map] | None = None
    """Gives the map that was checked, with this put right."""


class Snap(NamedTuple):
    at: Point
    onto: str = ""
    """What it has landed on, in words; nothing if it is free."""


def tidy(at: Point) -> Point:
    """A thousandth of an inch is finer than any hand, and keeps the file readable."""
    return round(at[0], 3), round(at[1], 3)


def on_map(map: Map, at: Point) -> Point:
    x, y = tidy(at)
    return min(max(x, 0.0), map.width), min(max(y, 0.0), map.height)


def to_edge(map: Map, at: Point, within: float) -> Snap:
    """A point beyond the edge comes back to it from any distance."""
    x, y = on_map(map, at)
    x = 0.0 if x <= within else map.width if map.width - x <= within else x
    y = 0.0 if y <= within else map.height if map.height - y <= within else y
    return Snap((x, y), EDGE if x in (0, map.width) or y in (0, map.height) else "")


def points_of(shape: BaseGeometry) -> list[Point]:
    return [(x, y) for x, y in shapely.get_coordinates(shape).tolist()]


def nearest_point(shape: BaseGeometry, at: Point) -> Point:
    return points_of(shapely.shortest_line(shape, shapely.Point(at)))[0]


def patches_of(shape: BaseGeometry) -> list[Polygon]:
    """What an outline encloses, even one that crosses itself; the largest part first."""
    parts = shapely.get_parts(shapely.make_valid(shape, method="structure"))
    patches = (part for part in parts if isinstance(part, Polygon) and part.area > _LEAST_AREA)
    return sorted(patches, key=lambda patch: -patch.area)


def smoothed(track: Sequence[Point], pixel: float) -> list[Point]:
    """A freehand track as a clean line with few points and the same ends. `pixel` is in the map's units."""
    line = LineString(track)
    count = math.ceil(line.length / (3 * pixel)) + 1
    if count <= len(_SMOOTHING):
        return [track[0], track[-1]]
    even = shapely.get_coordinates(shapely.line_interpolate_point(line, np.linspace(0, line.length, count)))
    steady = np.column_stack([np.convolve(axis, _SMOOTHING, "valid") for axis in even.T])
    simple = LineString([track[0], *steady.tolist(), track[-1]]).simplify(
        0.8 * pixel, preserve_topology=False
    )
    return [track[0], *map(tidy, points_of(simple)[1:-1]), track[-1]]


def kind_words(kind: str) -> str:
    return kind.replace("-", " ")
