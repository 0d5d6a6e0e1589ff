"""The links of a map as lines between the areas' centres, with the corrections by hand picked out."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Self

import numpy as np
from PySide6.QtGui import QPainter

from nappy.areas.area_map import AreaMap
from nappy.areas.borders import Link
from nappy.draw.common.palette import CARD, GREEN, PURPLE, RED, pen, tint
from nappy.draw.common.paths import in_pixels, polyline, segments
from nappy.draw.common.view import View
from nappy.mapedit.areas.links import corrections, links

_CLEAR = 16
"""The pixels by which a line stops short of each centre, to keep off the names."""


def _none() -> np.ndarray:
    return np.empty((0, 2, 2))


@dataclass(frozen=True, eq=False)
class LinkLines:
    plain: np.ndarray = field(default_factory=_none)
    """The two ends of each. Those between hexes go without saying."""
    added: np.ndarray = field(default_factory=_none)
    cut: np.ndarray = field(default_factory=_none)

    @classmethod
    def of(cls, area_map: AreaMap) -> Self:
        def ends(pairs: Iterable[Link]) -> np.ndarray:
            return np.array([(area_map[a].centre, area_map[b].centre) for a, b in pairs]).reshape(-1, 2, 2)

        added, cut = corrections(area_map)
        # A holding box on a hex map is linked to nothing, and need not be ringed with crosses.
        boxes = {area.name for area in area_map.areas if area_map.grid and not (area.cell or area.neighbours)}
        cut = {link for link in cut if boxes.isdisjoint(link)}
        return cls(
            ends(links(area for area in area_map.areas if not area.cell) - added), ends(added), ends(cut)
        )

    @property
    def any(self) -> bool:
        return bool(self.plain.size or self.added.size or self.cut.size)

    def paint(self, painter: QPainter, view: View) -> None:
        for ends, ink in (
            (self.plain, pen(tint(GREEN, 0.7), 1)),
            (self.added, pen(PURPLE, 2, (4, 2))),
            (self.cut, pen(RED, 1.4, (1, 2.5))),
        ):
            shown = _shortened(ends, _CLEAR / view.scale)
            # One path of lines that cross each other is far slower to stroke than many small ones.
            for start in range(0, len(ends), 20):
                painter.strokePath(segments(shown[start : start + 20], view), ink)
        for x, y in in_pixels(self.cut.mean(axis=1), view).tolist():
            cross = polyline([(x - 4, y - 4), (x + 4, y + 4)], [(x - 4, y + 4), (x + 4, y - 4)])
            painter.strokePath(cross, pen(CARD, 4))
            painter.strokePath(cross, pen(RED, 2))


def _shortened(ends: np.ndarray, by: float) -> np.ndarray:
    steps = ends[:, ::-1] - ends
    lengths = np.linalg.norm(steps, axis=2, keepdims=True)
    return np.asarray(ends + steps * by / np.maximum(lengths, 4 * by))
