"""The colour of each area, from its terrain and who holds it."""

from functools import cached_property, lru_cache

import numpy as np
from PySide6.QtGui import QColor

from nappy.areas.area_map import CITY, LAND, PORT, SEA, AreaMap
from nappy.draw.areas.colours import livery
from nappy.draw.areas.outlines import Outlines
from nappy.draw.areas.survey import Column, survey_of
from nappy.draw.common.palette import PAPER, paled, tint
from nappy.draw.table.terrain import Cover, cover
from nappy.engine.area_scene import AreaScene

SEA_WASH = "#c6dfe8"


def cover_of(terrain: str) -> Cover | None:
    return None if terrain in (LAND, SEA, PORT, CITY, "clear", "") else cover(terrain)


class Washes:
    def __init__(self, scene: AreaScene) -> None:
        self._scene, self.survey = scene, survey_of(scene.area_map)
        index, owner = self.survey.index, self.survey.owner
        control = {index[name]: side for name, side in scene.control.items() if name in index}
        self.holders = owner.but(control)
        self.taken = np.zeros(len(owner.codes), dtype=bool)
        """Whether each has changed hands."""
        self.taken[list(control)] = [side != owner[area] for area, side in control.items()]
        terrain, count = self.survey.terrain, len(self.holders.words)
        pairs, pair_of = np.unique(terrain.codes * count + self.holders.codes, return_inverse=True)
        colours = Column.of(
            self._wash(terrain.words[n // count], self.holders.words[n % count]) for n in pairs
        )
        self.colours = Column(colours.words, colours.codes[pair_of])

    @cached_property
    def dividing(self) -> dict[str, np.ndarray]:
        """For each kind of line, in the order they are painted, whether it runs along each hexside."""
        survey, area_map = self.survey, self._scene.area_map
        if not survey.outlines.hex_breadth:
            return {}
        _, here, there = survey.outlines.hexsides
        ashore = ~survey.is_sea[here] & ~survey.is_sea[there]
        state, front, holder = (
            c.codes[here] != c.codes[there] for c in (survey.state, survey.front, self.holders)
        )
        in_a_front = ~survey.front.among("")
        has_own_coast = area_map.underlay or any(stroke.kind == "coast" for stroke in area_map.strokes)
        return {
            "coast": (survey.is_sea[here] != survey.is_sea[there]) & (not has_own_coast),
            "state": state & ashore & ~holder,
            "front": front & (ashore | in_a_front[here] & in_a_front[there]),
            "border": holder & ashore,
        }

    @cached_property
    def borders(self) -> list[Outlines]:
        """Between the lands of different sides, other than hexes. Among a great many they are too slow."""
        survey, codes = self.survey, self.holders.codes
        land = ~(survey.is_sea | survey.is_town | survey.outlines.is_hex | survey.terrain.among("lake"))
        holders = [] if survey.has_a_great_many else sorted(set(codes[land].tolist()))[:-1]
        return [survey.stretches(land & (codes > code), land & (codes == code)) for code in holders]

    def hatching(self, index: int) -> QColor:
        return tint(livery(self._scene, self.holders[index]).ink, 0.55)

    def _wash(self, terrain: str, holder: str) -> str:
        look, held = cover_of(terrain), livery(self._scene, holder)
        if self._scene.area_map.underlay:
            return held.colour if holder else SEA_WASH if terrain == SEA else look.ink if look else ""
        ground = SEA_WASH if terrain == SEA else look.wash if look else PAPER
        if not holder or terrain == "lake":
            return ground
        if terrain == SEA:
            return paled(held.colour, 0.13, ground)
        if terrain in (PORT, CITY):
            return paled(held.colour, 0.2, held.wash())
        return paled(ground, 0.45, held.wash()) if look else held.wash()


def washes_of(scene: AreaScene) -> Washes:
    return _washes(scene.area_map, scene.sides, tuple(scene.control.items()))


@lru_cache(maxsize=4)
def _washes(area_map: AreaMap, sides: tuple[str, ...], control: tuple[tuple[str, str], ...]) -> Washes:
    return Washes(AreaScene(area_map, sides, dict(control)))
