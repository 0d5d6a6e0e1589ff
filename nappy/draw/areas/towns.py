"""The names of towns, which must stand beside their own signs and clear of any other's."""

from collections.abc import Iterable, Iterator
from itertools import islice

import numpy as np

from nappy.areas.area_map import CITY, PORT, Area
from nappy.draw.areas.emblems import town_radius
from nappy.draw.areas.leaders import around
from nappy.draw.areas.nameplates import Nameplate, nameplate
from nappy.draw.areas.survey import Survey
from nappy.draw.common.lettering import Style
from nappy.draw.common.palette import PAPER
from nappy.draw.common.room import square
from nappy.plane import Point

_APART = 12
"""Pixels between a town's sign and a name that is not its own."""


class Towns:
    """The ports and cities that are areas of their own, in pixels from the map's origin."""

    def __init__(self, survey: Survey, scale: float) -> None:
        self._survey, self._scale = survey, scale
        self._radius = town_radius(survey.usual_breadth * scale)
        self._indices = np.flatnonzero(survey.is_town)
        centres = [survey.area_map.areas[index].centre for index in self._indices]
        self._signs = np.array(centres).reshape(-1, 2) * (scale, -scale)

    def plate(self, area: Area) -> Nameplate:
        great = area.terrain in (PORT, CITY) or bool(area.notes.get("capital"))
        pixels = self._survey.lettering(12 if great else 11, self._scale)
        style = Style(pixels, serif=True, bold=great, italic=not great, halo=PAPER)
        return nameplate(area, (area.place or area.name,), style, starred=area.terrain == PORT)

    def clear(
        self, index: int, spots: Iterable[Point], reach: Point, down: float = _APART
    ) -> Iterator[Point]:
        """The spots at which this area's name could not be taken for another town's."""
        others = self._signs[self._indices != index]
        apart = np.add(reach, (_APART, down)) + self._radius
        return (spot for spot in spots if not len(others) or not (abs(others - spot) < apart).all(1).any())

    def capitals(self) -> dict[int, tuple[Point, Point]]:
        """The centre and reach of each one's name, which stacks keep off.

        It is level with the sign, on the landward side, since the garrison stands at sea.
        """
        found = {}
        for index, (x, y) in zip(self._indices.tolist(), self._signs.tolist(), strict=True):
            if (area := self._survey.area_map.areas[index]).notes.get("capital"):
                reach = self.plate(area).reach()
                level = list(islice(around(square(x, y, self._radius + 3), reach, [2]), 2))
                ashore = self._survey.land.shares(
                    np.array(level) / self._scale, np.array(reach) / self._scale
                )
                landward = (level[side] for side in (-ashore).argsort(kind="stable"))
                if spot := next(self.clear(index, landward, reach), None):
                    found[index] = spot, reach
        return found
