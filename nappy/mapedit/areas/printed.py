"""Looks at a scan to tell which of several grids is the one printed on it."""

from collections.abc import Sequence
from statistics import fmean

import numpy as np

from nappy.areas.hexes import Cell, HexGrid
from nappy.mapedit.areas.fitting import Reading

_SAMPLES = 30
"""Hexes looked at, each way."""
_WAY = np.linspace(0.25, 0.75, 25)
"""The part of the way from one hex's centre to the next in which their common side is sought."""
_SIDES = (0, 1), (1, 0), (1, -1)
_CLEARLY = 1.8


def printed(readings: Sequence[Reading], grey: np.ndarray, shrink: float, height: float) -> Reading | None:
    """None unless one is clearly it. `grey` is a scan of that height, so many times smaller."""
    scores = [_sharpness(reading.grid, grey, shrink, height) for reading in readings]
    best, second = sorted([*scores, 0], reverse=True)[:2]
    return readings[scores.index(best)] if best > max(_CLEARLY * second, 1) else None


def _sharpness(grid: HexGrid, grey: np.ndarray, shrink: float, height: float) -> float:
    """Over many hexes the terrain averages out, and the sides remain if the grid keeps step with them."""
    rows, columns = grey.shape
    across, down = (np.linspace(0.08, 0.92, _SAMPLES) * side * shrink for side in (columns, rows))
    cells = {grid.cell_at((x, y)) for x in across for y in down}

    def contrast(centres: np.ndarray, towards: Cell) -> float:
        step = np.subtract(grid.centre(towards), grid.origin)
        x, y = np.moveaxis(centres[:, None] + _WAY[:, None] * step, 2, 0)
        row, column = np.clip((height - y) / shrink, 0, rows - 1), np.clip(x / shrink, 0, columns - 1)
        shades = grey[row.astype(int), column.astype(int)].mean(axis=0)
        return float(np.ptp(shades - np.linspace(shades[0], shades[-1], len(shades))))

    # A wrong grid may be right in every other column, so it is judged by its worse half.
    halves = ([grid.centre(cell) for cell in cells if cell[0] % 2 == odd] for odd in (0, 1))
    return min(fmean(contrast(np.array(half), way) for way in _SIDES) if half else 0 for half in halves)
