"""The edge of the table that supplies come from."""

import math
from dataclasses import dataclass

import numpy as np

from nappy.plane import Point
from nappy.table.arrays import Mask, Positions, nearest_on, positions
from nappy.table.mesh.patches import HAIR


@dataclass(frozen=True)
class Edge:
    """A stretch of one of the table's edges, and how far it supplies."""

    start: Point
    end: Point
    range: float

    def inches_to(self, point: Point) -> float:
        nearest = (
            min(max(along, low), high)
            for along, low, high in zip(point, *sorted((self.start, self.end)), strict=True)
        )
        return math.dist(point, nearest)

    def holds(self, at: Positions) -> Mask:
        start, end = positions([self.start, self.end])[:, None]
        return np.abs(nearest_on(start, end, at) - at) <= HAIR
