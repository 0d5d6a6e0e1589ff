"""From the track of a hand to a clean line with few points."""

import math
from collections.abc import Iterable, Sequence

import numpy as np
import shapely
from shapely import LineString

from nappy.mapedit.table.features import points_of
from nappy.mapedit.table.snapping import tidy, to_edge
from nappy.plane import Point
from nappy.table.tabletop import Tabletop

_TREMOR = np.array([1, 2, 3, 2, 1]) / 9


def smoothed(track: Sequence[Point], pixel: float) -> list[Point]:
    """`pixel` is the inches that one covered as it was drawn. The two ends stay exactly where they are."""
    line = LineString(track)
    count = math.ceil(line.length / (3 * pixel)) + 1
    if count <= len(_TREMOR):
        return [track[0], track[-1]]
    even = shapely.get_coordinates(shapely.line_interpolate_point(line, np.linspace(0, line.length, count)))
    steady = np.column_stack([np.convolve(axis, _TREMOR, "valid") for axis in even.T])
    simple = LineString([track[0], *steady.tolist(), track[-1]]).simplify(
        0.8 * pixel, preserve_topology=False
    )
    return [track[0], *map(tidy, points_of(simple)[1:-1]), track[-1]]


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
