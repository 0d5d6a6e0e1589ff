"""What can be seen from where. Sight does not cross an aisle between tables."""

import math
from collections.abc import Sequence

import numpy as np
import shapely
from numpy.typing import NDArray

from nappy.plane import Point
from nappy.table.supply.chain import TOLERANCE
from nappy.table.tabletop import Tabletop


class Spots:
    """Points made ready for many questions."""

    def __init__(self, tabletop: Tabletop, points: Sequence[Point]) -> None:
        self._ground_by = tabletop.floor.ground_by
        self._points = np.asarray(shapely.points(np.reshape(points, (-1, 2))))
        self._grounds = np.array([self._ground_by(point) for point in points], dtype=int)

    def seen_from(self, eyes: Sequence[Point], inches: float) -> NDArray[np.bool_]:
        seen, by_ground = np.zeros(len(self._points), dtype=bool), dict[int, list[Point]]()
        for eye in eyes:
            by_ground.setdefault(self._ground_by(eye), []).append(eye)
        for ground, here in by_ground.items():
            same = self._grounds == ground
            seen[same] = math.isinf(inches) or shapely.dwithin(
                shapely.multipoints(np.array(here)), self._points[same], inches + TOLERANCE
            )
        return seen
