"""The grid, and the lines that draw themselves along it between unlike hexes."""

import numpy as np
from PySide6.QtGui import QPainter

from nappy.draw.areas.outlines import segments
from nappy.draw.areas.washes import Washes
from nappy.draw.common.palette import FADED_INK, INK, RED, SHORE, paled, pen, tint
from nappy.draw.common.view import View
from nappy.draw.table.lines import Look

# A front is the broadest, so that it shows in grey and beside a border.
HEXSIDE_LOOKS = {
    "coast": Look("Coast", SHORE, 1.8),
    "state": Look("State line", "#6d6048", 1.3),
    "front": Look("Front boundary", RED, 5, opacity=0.75),
    "border": Look("Border", INK, 2.2),
}
_FINEST_GRID = 5
_SIDES_A_STROKE = 200
"""Qt's time for one path grows faster than its length."""


def paint_hexsides(painter: QPainter, washes: Washes, seen: np.ndarray, view: View) -> None:
    outlines = washes.survey.outlines
    ends, here, there = outlines.hexsides
    shown, breadth = seen[here] | seen[there], outlines.hex_breadth * view.scale
    if breadth >= _FINEST_GRID:
        painter.strokePath(segments(ends[shown], view), pen(tint(FADED_INK, min(0.4, breadth / 70)), 0.8))
    weight = min(1.4, max(0.55, breadth / 36))
    for kind, along in washes.dividing.items():
        look, chosen = HEXSIDE_LOOKS[kind], ends[shown & along]
        ink = pen(paled(look.colour, look.opacity), look.width * weight)
        for start in range(0, len(chosen), _SIDES_A_STROKE):
            painter.strokePath(segments(chosen[start : start + _SIDES_A_STROKE], view), ink)
