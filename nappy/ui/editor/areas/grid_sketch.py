"""A grid with its labels, drawn quickly for trying on a scan."""

import math

import numpy as np
import shapely
from PySide6.QtGui import QPainter

from nappy.areas.hexes import HexGrid
from nappy.draw.common.lettering import Style, write
from nappy.draw.common.palette import pen
from nappy.draw.common.paths import in_pixels, segments
from nappy.draw.common.view import View
from nappy.plane import Bounds
from nappy.ui.editor.sketch import CHOSEN

_FINEST = 6
_LABELLED = 40


def paint_grid(painter: QPainter, grid: HexGrid, view: View, within: Bounds) -> None:
    pitch = math.hypot(*grid.along) * view.scale
    seen = shapely.box(*view.bounds(pitch)) & shapely.box(*within)
    if pitch < _FINEST or seen.is_empty:
        return
    places = np.array([grid.place_of(at) for at in shapely.get_coordinates(seen).tolist()])
    (left, top), (right, bottom) = np.floor(places.min(axis=0)), np.ceil(places.max(axis=0))
    columns, rows = np.mgrid[int(left) : int(right) + 1, int(top) : int(bottom) + 1].reshape(2, -1)
    centres = grid.origin + np.outer(columns, grid.across) + np.outer(rows + columns % 2 / 2, grid.along)
    inside = shapely.contains_xy(seen, *centres.T)
    corners = shapely.get_coordinates(grid.outline((0, 0))) - grid.origin
    # Three sides of each make up the whole grid but for its edge. A hairline is many times the fastest.
    sides = centres[inside, None, None] + np.stack([corners[:3], corners[1:4]], axis=1)
    painter.strokePath(segments(sides.reshape(-1, 2, 2), view), pen(CHOSEN, 1))
    if pitch >= _LABELLED:
        cells = zip(columns[inside].tolist(), rows[inside].tolist(), strict=True)
        for cell, (x, y) in zip(cells, in_pixels(centres[inside], view).tolist(), strict=True):
            write(painter, grid.numbering.label(cell), Style(11, CHOSEN, bold=True), x, y + pitch / 4, 0.5)
