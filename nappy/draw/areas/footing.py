"""How much of a box would lie within an area, for finding room for its name and its counters."""

from collections.abc import Iterable

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from nappy.areas.atlas import Area

_CELLS = 28


class Footing:
    """A coarse picture of the area's main part, less its islands. Here y runs down: it is the map's -y."""

    def __init__(self, area: Area, islands: Iterable[BaseGeometry]) -> None:
        parts = shapely.get_parts(area.shape)
        main = parts[shapely.distance(parts, shapely.Point(area.centre)).argmin()]
        west, south, east, north = main.bounds
        self.size = np.array([east - west, north - south])
        self._corner, self._cell = np.array([west, -north]), self.size / _CELLS
        spots = self._corner + (np.indices((_CELLS, _CELLS)).transpose(1, 2, 0) + 0.5) * self._cell
        x, y = spots[..., 0], -spots[..., 1]
        inside = _holds(main, x, y)
        for island in islands:
            inside &= ~_holds(island, x, y)
        self._sums = np.pad(inside.cumsum(axis=0).cumsum(axis=1), ((1, 0), (1, 0)))
        self.centre = np.array([area.centre[0], -area.centre[1]])
        self.spots = np.vstack([self.centre, spots[::2][inside[::2]]])
        """Points all over it, its centre first."""

    def shares(self, centres: np.ndarray, reach: np.ndarray) -> np.ndarray:
        """From 0 to 1, for a box about each centre."""
        middles, half = (centres - self._corner) / self._cell, np.maximum(reach / self._cell, 0.51)
        low, high = np.rint(middles - half).astype(int), np.rint(middles + half).astype(int)
        (left, top), (right, bottom) = low.clip(0, _CELLS).T, high.clip(0, _CELLS).T
        sums = self._sums
        within = sums[right, bottom] - sums[left, bottom] - sums[right, top] + sums[left, top]
        return np.asarray(within / (high - low).prod(axis=1))


def _holds(shape: BaseGeometry, x: np.ndarray, y: np.ndarray) -> np.ndarray:
    # A copy is prepared, because a prepared shape cannot be shared between threads.
    own = shapely.force_2d(shape)
    shapely.prepare(own)
    return np.asarray(shapely.contains_xy(own, x, y))
