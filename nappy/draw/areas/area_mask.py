"""How much of a box would lie within an area, or on land, for finding room for names and counters.

Here y runs down, as on the screen: it is the map's -y.
"""

from collections.abc import Iterable

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from nappy.areas.area_map import Area
from nappy.plane import Bounds

_AREA_CELLS, _MAP_CELLS = 28, 240


class Coverage:
    """A coarse picture of some shapes, less others."""

    def __init__(
        self,
        bounds: Bounds,
        shapes: Iterable[BaseGeometry],
        less: Iterable[BaseGeometry] = (),
        cells: int = _MAP_CELLS,
    ) -> None:
        west, south, east, north = bounds
        self.size = np.array([east - west, north - south])
        self._corner, self._cell, self._cells = np.array([west, -north]), self.size / cells, cells
        self._middles = self._corner + (np.indices((cells, cells)).transpose(1, 2, 0) + 0.5) * self._cell
        self._inside = np.zeros((cells, cells), dtype=bool)
        for group, inside in ((shapes, True), (less, False)):
            for shape in group:
                self._mark(shape, inside)
        self._sums = np.pad(self._inside.cumsum(axis=0).cumsum(axis=1), ((1, 0), (1, 0)))

    def shares(self, centres: np.ndarray, reach: np.ndarray) -> np.ndarray:
        """From 0 to 1, for a box about each centre."""
        middles, half = (centres - self._corner) / self._cell, np.maximum(reach / self._cell, 0.51)
        low, high = np.rint(middles - half).astype(int), np.rint(middles + half).astype(int)
        (left, top), (right, bottom) = low.clip(0, self._cells).T, high.clip(0, self._cells).T
        sums = self._sums
        within = sums[right, bottom] - sums[left, bottom] - sums[right, top] + sums[left, top]
        return np.asarray(within / (high - low).prod(axis=1))

    def _mark(self, shape: BaseGeometry, inside: bool) -> None:
        west, south, east, north = shape.bounds
        columns = slice(*self._middles[:, 0, 0].searchsorted([west, east]))
        rows = slice(*self._middles[0, :, 1].searchsorted([-north, -south]))
        # A copy is prepared, because a prepared shape cannot be shared between threads.
        own, middles = shapely.force_2d(shape), self._middles[columns, rows]
        shapely.prepare(own)
        self._inside[columns, rows][shapely.contains_xy(own, middles[..., 0], -middles[..., 1])] = inside


class AreaMask(Coverage):
    """The main part of an area, less whatever lies on it."""

    def __init__(self, area: Area, overlying: Iterable[BaseGeometry]) -> None:
        parts = shapely.get_parts(area.shape)
        main = parts[shapely.distance(parts, shapely.Point(area.centre)).argmin()]
        super().__init__(main.bounds, [main], overlying, _AREA_CELLS)
        self.centre = np.array([area.centre[0], -area.centre[1]])
        self.spots = np.vstack([self.centre, self._middles[::2][self._inside[::2]]])
        """Points all over it, its centre first."""
