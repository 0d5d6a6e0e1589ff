"""The edge of the table that supplies come from."""

from dataclasses import dataclass

import numpy as np

from nappy.table.arrays import Mask, Positions, nearest_on, positions
from nappy.table.mesh import HAIR
from nappy.table.tabletop import Point


@dataclass(frozen=True)
class Edge:
    """A stretch of the west or the east edge, and how far it supplies."""

    start: Point
    end: Point
    range: float

    def holds(self, at: Positions) -> Mask:
        start, end = positions([self.start, self.end])[:, None]
        return np.abs(nearest_on(start, end, at) - at) <= HAIR
