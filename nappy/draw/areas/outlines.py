"""The shapes of a map's areas, as arrays and as coarse masks. An area is known by its index in the map."""

import math
from collections.abc import Iterable, Sequence
from functools import cached_property

import numpy as np
import shapely
from PySide6.QtGui import QPainterPath
from shapely.geometry.base import BaseGeometry

from nappy.areas.area_map import Area
from nappy.draw.common.paths import in_pixels, path_through, tolerance_for
from nappy.draw.common.view import View
from nappy.plane import Bounds

_UNSEEN_PIXELS = 0.6
_AREA_CELLS, _MAP_CELLS = 28, 240


class AreaOutlines:
    def __init__(self, shapes: Sequence[BaseGeometry], is_hex: np.ndarray) -> None:
        self.is_hex = is_hex
        self.shapes = np.fromiter(shapes, dtype=object, count=len(shapes))
        self.bounds = shapely.bounds(self.shapes)
        self.middles = (self.bounds[:, :2] + self.bounds[:, 2:]) / 2
        self.breadths = np.sqrt(shapely.area(self.shapes))
        """The side of a square as large as each."""
        self.hex_breadth = float(np.median(self.breadths[is_hex])) if is_hex.any() else 0.0
        self._plain: dict[float, np.ndarray] = {}

    def seen(self, view: View, margin: float = 0) -> np.ndarray:
        """For each, whether any of it may be in view."""
        west, south, east, north = view.bounds(margin)
        left, bottom, right, top = self.bounds.T
        return np.asarray((left <= east) & (right >= west) & (bottom <= north) & (top >= south))

    def clipped(self, indices: np.ndarray, view: View, margin: float = 12) -> list[BaseGeometry]:
        """What is in view of each, without detail too fine to see."""
        tolerance = tolerance_for(view, _UNSEEN_PIXELS)
        plain = self._plain.setdefault(tolerance, np.empty_like(self.shapes))
        new = indices[shapely.is_missing(plain[indices])]
        plain[new] = shapely.simplify(self.shapes[new], tolerance, preserve_topology=False)
        return list(shapely.clip_by_rect(plain[indices], *view.bounds(margin)))

    @cached_property
    def tree(self) -> shapely.STRtree:
        return shapely.STRtree(self.shapes)

    @cached_property
    def _corners(self) -> tuple[np.ndarray, np.ndarray]:
        """The corners of every hex, the first of each repeated at its end, and whose they are."""
        hexes = np.flatnonzero(self.is_hex)
        parts, part_of = shapely.get_parts(self.shapes[hexes], return_index=True)
        points, corner_of = shapely.get_coordinates(shapely.get_exterior_ring(parts), return_index=True)
        return points, hexes[part_of[corner_of]]

    def hexes(self, indices: np.ndarray, view: View) -> QPainterPath:
        """One path round each of these hexes."""
        points, whose = self._corners
        starts = whose.searchsorted(indices)
        counts = whose.searchsorted(indices, "right") - starts
        nth = np.arange(counts.sum()) - np.repeat(counts.cumsum() - counts, counts)
        return path_through(in_pixels(points[np.repeat(starts, counts) + nth], view), nth > 0)

    @cached_property
    def hexsides(self) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """The two ends of each, and the hex on either hand. At the map's edge both are the same hex."""
        points, whose = self._corners
        starts = np.flatnonzero(whose[1:] == whose[:-1])
        ends = np.stack([points[starts], points[starts + 1]], axis=1)
        middles = np.round(ends.sum(axis=1) * 20 / self.hex_breadth) @ (1, 1e7)
        _, first = np.unique(middles, return_index=True)
        _, from_last = np.unique(middles[::-1], return_index=True)
        return ends[first], whose[starts[first]], whose[starts[::-1][from_last]]

    def merged(self, hexes: np.ndarray) -> BaseGeometry:
        """Built from their outer sides alone, which is far quicker than a union."""
        ends, here, there = self.hexsides
        chosen = np.isin(np.arange(len(self.shapes)), hexes)
        outer = np.where(here == there, chosen[here], chosen[here] != chosen[there])
        shape = shapely.build_area(shapely.multilinestrings(ends[outer]))
        # Hexes from another program may not quite share their corners.
        whole = math.isclose(shape.area, (self.breadths[hexes] ** 2).sum(), rel_tol=1e-4)
        return shape if whole else shapely.union_all(self.shapes[hexes])

    def stretches(self, of: np.ndarray, beside: np.ndarray, gap: float) -> "AreaOutlines":
        """Each stretch of the outlines `of` some areas that is within `gap` of those `beside` them."""
        plain = shapely.simplify(self.shapes[beside], gap, preserve_topology=False)
        margins = shapely.buffer(plain, 2 * gap, quad_segs=1)
        near = np.unique(self.tree.query(margins)[1])
        # Or a long side with only its ends near would count.
        shapes = shapely.segmentize(self.shapes[near[of[near]]], 4 * gap)
        points, ring = shapely.get_coordinates(
            shapely.get_rings(shapely.get_parts(shapes)), return_index=True
        )
        eastwards = points[:, 0].argsort()
        x, y = points[eastwards].T
        close = np.zeros(len(points), dtype=bool)
        shapely.prepare(margins)
        for margin, (west, south, east, north) in zip(margins, shapely.bounds(margins), strict=True):
            start, end = x.searchsorted([west, east])
            boxed = start + np.flatnonzero((y[start:end] >= south) & (y[start:end] <= north))
            close[eastwards[boxed]] |= shapely.contains_xy(margin, x[boxed], y[boxed])
        joined = np.append(False, close[1:] & close[:-1] & (ring[1:] == ring[:-1]))[: len(points)]
        kept = joined | np.roll(joined, -1)
        lines = shapely.linestrings(points[kept], indices=(~joined[kept]).cumsum() - 1) if kept.any() else []
        return AreaOutlines(np.asarray(lines).tolist(), np.zeros(len(lines), dtype=bool))


class Coverage:
    """A coarse picture of some shapes, less others, to tell how much of a box would lie on them.

    Here y runs down, as on the screen: it is the map's -y.
    """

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
