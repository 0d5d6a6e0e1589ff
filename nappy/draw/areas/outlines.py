"""The shapes of a map's areas, as arrays. An area is known here by its index in the atlas."""

import math
from collections.abc import Sequence
from functools import cached_property

import numpy as np
import shapely
from PySide6.QtGui import QPainterPath
from shapely.geometry.base import BaseGeometry

from nappy.draw.common.paths import path_through
from nappy.draw.common.view import View

_UNSEEN_PIXELS = 0.6


class Outlines:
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
        tolerance = 2.0 ** math.floor(math.log2(_UNSEEN_PIXELS / view.scale))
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


def in_pixels(points: np.ndarray, view: View) -> np.ndarray:
    return np.asarray((points - (view.left, view.top)) * (view.scale, -view.scale))


def segments(ends: np.ndarray, view: View) -> QPainterPath:
    return path_through(in_pixels(ends.reshape(-1, 2), view), np.arange(2 * len(ends)) % 2 == 1)
