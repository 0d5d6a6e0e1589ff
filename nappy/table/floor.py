"""Which parts of a map are ground, when it is laid out on several tables with aisles between them."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from nappy.plane import Bounds, Point

_ABUTTING = 0.01
"""Tables this close together have no aisle between them."""


class Floor:
    """Tables that share a stretch of side are one *ground*. Grounds are numbered from 0."""

    def __init__(self, whole: Bounds, tables: Sequence[Bounds]) -> None:
        """With fewer than two tables there is no aisle, and the whole map is ground."""
        self._whole = whole
        boxes = _squared_up(whole, tables) if len(tables) > 1 else []
        self.boxes = boxes or [whole]
        """The tables, cut to the map, with the sides of those that all but touch made to."""
        self.shape: BaseGeometry = shapely.union_all([shapely.box(*box) for box in self.boxes])
        self.grounds = sorted(shapely.get_parts(self.shape).tolist(), key=lambda ground: ground.bounds)
        self.has_aisles = not self.shape.equals(shapely.box(*whole))
        self._tree = shapely.STRtree(self.grounds)
        self._found: dict[Point, tuple[int, bool]] = {}

    def holds(self, at: Point) -> bool:
        west, south, east, north = self._whole
        return self._look_up(at)[1] if self.has_aisles else west <= at[0] <= east and south <= at[1] <= north

    def ground_by(self, at: Point) -> int:
        """The ground under a point, or else the nearest."""
        return (self._found.get(at) or self._look_up(at))[0] if len(self.grounds) > 1 else 0

    def _look_up(self, at: Point) -> tuple[int, bool]:
        if (found := self._found.get(at)) is None:
            if len(self._found) > 50_000:
                self._found.clear()
            nearest, inches = self._tree.query_nearest(shapely.Point(at), return_distance=True)
            found = self._found[at] = int(nearest.min()), bool(inches[0] == 0)
        return found

    @cached_property
    def sides(self) -> dict[str, tuple[tuple[Point, Point], ...]]:
        """For each compass point, the sides of the tables that stand furthest that way."""
        sides = {}
        for place, compass in enumerate(("west", "south", "east", "north")):
            level, along = self.shape.bounds[place], 1 - place % 2
            runs: list[list[float]] = []
            for low, high in sorted((b[along], b[along + 2]) for b in self.boxes if b[place] == level):
                if runs and low <= runs[-1][1]:
                    runs[-1][1] = max(runs[-1][1], high)
                else:
                    runs.append([low, high])
            sides[compass] = tuple(
                ((level, low), (level, high)) if along else ((low, level), (high, level))
                for low, high in runs
            )
        return sides


def _squared_up(whole: Bounds, tables: Sequence[Bounds]) -> list[Bounds]:
    corners = np.array(tables, dtype=float).reshape(-1, 2).clip(whole[:2], whole[2:])
    for axis in (0, 1):
        values, low, high = corners[:, axis], whole[axis], whole[axis + 2]
        marks = np.unique(np.append(values, low))
        marks = marks[np.diff(marks, prepend=-np.inf) > _ABUTTING]
        values[:] = np.where(high - values <= _ABUTTING, high, marks[marks.searchsorted(values, "right") - 1])
    return [(w, s, e, n) for w, s, e, n in corners.reshape(-1, 4).tolist() if w < e and s < n]
