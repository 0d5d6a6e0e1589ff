"""What can be seen from where. Sight does not cross an aisle between tables."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from nappy.plane import Point
from nappy.table.supply.chain import TOLERANCE
from nappy.table.tabletop import Tabletop

_BATCH = 256
"""Eyes at a time, which bounds the memory that a huge game needs."""


class Spots:
    """Points made ready for many questions."""

    def __init__(self, tabletop: Tabletop, points: Sequence[Point]) -> None:
        self._ground_by = tabletop.floor.ground_by
        self._points = np.array([complex(*point) for point in points])
        self._grounds = np.array([self._ground_by(point) for point in points], dtype=int)

    def seen_from(self, eyes: Sequence[Point], inches: float) -> NDArray[np.bool_]:
        seen = np.zeros(len(self._points), dtype=bool)
        for first in range(0, len(eyes), _BATCH):
            batch = eyes[first : first + _BATCH]
            spots = np.array([[complex(*eye)] for eye in batch])
            grounds = np.array([[self._ground_by(eye)] for eye in batch])
            near = np.abs(spots - self._points) <= inches + TOLERANCE
            seen |= (near & (grounds == self._grounds)).any(axis=0)
        return seen
