"""Sound, light shapes from outlines that were traced by the pixel or clicked by hand."""

import re
from collections.abc import Iterable

import numpy as np
import shapely
from shapely import MultiPolygon, Polygon
from shapely.geometry.base import BaseGeometry

from nappy.errors import NappyError
from nappy.formats.maps.features import Shapes

Shape = Polygon | MultiPolygon

_TOLERANCE = 1.0
"""Pixels. It is just enough to straighten a staircase."""
_RUN = 128
"""Simplifying can take the square of a line's length, so it is done this many points at a time."""
_FEW = 24
_FARTHEST = 500_000
_PAIR = r"-?[0-9]{1,9}\s*,\s*-?[0-9]{1,9}"
IN_BRACKETS = re.compile(rf"\(\s*({_PAIR})\s*\)", re.A)
BETWEEN_SEMICOLONS = re.compile(rf"(?:^|;)\s*({_PAIR})\s*(?=;|$)", re.A)


def points_in(text: str, pattern: re.Pattern[str]) -> np.ndarray:
    points = np.fromstring(",".join(pattern.findall(text)), sep=",").reshape(-1, 2)
    if np.abs(points).max(initial=0) > _FARTHEST:
        raise NappyError(f"a point is more than {_FARTHEST:,} pixels from the corner of the map")
    return points


class OutlineReader:
    """Keeps count over a whole map, so as to stop as soon as a limit is passed."""

    def __init__(self) -> None:
        self._limit = Shapes()
        self._near_sides_allowed = 100_000

    def shape(self, rings: Iterable[np.ndarray]) -> Shape:
        """The rings are parts, not holes. It is empty if they enclose nothing."""
        parts = [self._enclosed(ring) for ring in rings if len(ring) > 2]
        return solid(parts[0] if len(parts) == 1 else shapely.union_all(parts))

    def _enclosed(self, points: np.ndarray) -> BaseGeometry:
        ring = np.vstack([points, points[:1]])
        if len(ring) > _FEW and len(fewer := _simplified(ring)) > 3:
            ring = fewer
        self._limit.count(len(ring))
        if (polygon := Polygon(ring)).is_valid:
            return polygon
        self._check_tangle(ring)
        return shapely.make_valid(polygon, method="structure", keep_collapsed=False)

    def _check_tangle(self, ring: np.ndarray) -> None:
        """Mending a scribble could take hours. In a true outline, each side comes near only a few others."""
        sides = np.asarray(shapely.linestrings(np.stack([ring[:-1], ring[1:]], axis=1)))
        tree, step = shapely.STRtree(sides), max(1, 5_000_000 // len(sides))
        self._near_sides_allowed += 8 * len(sides)
        for start in range(0, len(sides), step):
            self._near_sides_allowed -= tree.query(sides[start : start + step]).shape[1]
            if self._near_sides_allowed < 0:
                raise NappyError("the outline crosses itself too often to be mended")


def _simplified(ring: np.ndarray) -> np.ndarray:
    runs = np.arange(0, len(ring) - 1, _RUN)[:, None] + np.arange(_RUN + 1)
    lines = shapely.linestrings(ring[np.minimum(runs, len(ring) - 1)])
    points = shapely.get_coordinates(shapely.simplify(lines, _TOLERANCE, preserve_topology=False))
    return points.compress(np.append(True, np.diff(points, axis=0).any(axis=1)), axis=0)


def solid(geometry: BaseGeometry) -> Shape:
    """Without the lines and specks that cutting and mending leave."""
    parts = [part for part in shapely.get_parts(geometry) if isinstance(part, Polygon) and part.area > 0.01]
    return parts[0] if len(parts) == 1 else MultiPolygon(parts)


def flipped(shape: Shape, height: float) -> Shape:
    return shapely.transform(shape, lambda points: points * (1, -1) + (0, height))
