"""Each side's colours, and the colour that its terrain and its holder give each area."""

from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np
from PySide6.QtGui import QColor

from nappy.areas.area_map import CITY, LAND, PORT, SEA, AreaMap
from nappy.draw.areas.map_arrays import CodedColumn, arrays_of
from nappy.draw.areas.outlines import AreaOutlines
from nappy.draw.common.palette import PAPER, paled, tint
from nappy.draw.common.terrain import TerrainLook, terrain_look
from nappy.engine.area_scene import AreaScene

# The first eight stay apart under the common kinds of colour blindness.
_PALETTE = (
    *("#24478f", "#c8551b", "#1b8a6b", "#c9a100", "#a8478a", "#3f9fd6", "#55524c", "#8a2a3c"),
    *("#7d8f1e", "#6a4fc0", "#8a5a2b", "#e0788a", "#15666e", "#e8962e", "#2f6b22", "#8f9bb3"),
)
_GREYS = (0.745, 0.87, 0.81, 0.67, 0.84, 0.775)
"""The brightness of each side's land, by which a grey printer tells them apart."""
_DARK_ENOUGH = 0.36
"""The brightness on which white can be read."""
SEA_WASH = "#c6dfe8"


class SideColours(NamedTuple):
    colour: str
    order: int
    """It gives the counters their shape, which tells the sides apart without colour."""

    @property
    def ink(self) -> str:
        return paled(self.colour, _DARK_ENOUGH / max(_brightness(self.colour), _DARK_ENOUGH), "#000000")

    def wash(self) -> str:
        return _wash(self.colour, _GREYS[self.order % len(_GREYS)])


def colours_of(scene: AreaScene, side: str) -> SideColours:
    """A side that neither the game nor the map knows gets the next colour."""
    sides = _in_order(scene.sides, scene.area_map)
    order = sides.get(side, len(sides))
    return SideColours(scene.area_map.colours.get(side) or _PALETTE[order % len(_PALETTE)], order)


@lru_cache(maxsize=4)
def _in_order(sides: tuple[str, ...], area_map: AreaMap) -> dict[str, int]:
    owners = (*area_map.colours, *filter(None, arrays_of(area_map).owner.words))
    return {side: order for order, side in enumerate(dict.fromkeys((*sides, *owners)))}


@lru_cache(maxsize=256)
def _wash(colour: str, grey: float) -> str:
    """Its own hue, lightened: mixed with the cream of the paper alone, any blue would come out grey."""
    own = QColor(colour)
    # Greens glare sooner than other hues.
    saturation = min(own.hslSaturationF(), 0.32 if 0.2 < own.hslHueF() < 0.5 else 0.5)
    saturation *= 1.4 if grey > 0.82 else 0.9
    lights = (QColor.fromHslF(own.hslHueF(), saturation, step / 100).name() for step in range(40, 100))
    return min(
        (paled(light, 0.66, PAPER) for light in lights), key=lambda wash: abs(_brightness(wash) - grey)
    )


def _brightness(colour: str) -> float:
    seen = QColor(colour)
    return 0.3 * seen.redF() + 0.59 * seen.greenF() + 0.11 * seen.blueF()


def look_of(terrain: str) -> TerrainLook | None:
    return None if terrain in (LAND, SEA, PORT, CITY, "clear", "") else terrain_look(terrain)


class AreaFills:
    def __init__(self, scene: AreaScene) -> None:
        self._scene, self.arrays = scene, arrays_of(scene.area_map)
        index, owner = self.arrays.index, self.arrays.owner
        control = {index[name]: side for name, side in scene.control.items() if name in index}
        self.holders = owner.changed(list(control), control.values())
        self.taken = np.zeros(len(owner.codes), dtype=bool)
        """Whether each has changed hands."""
        self.taken[list(control)] = [side != owner[area] for area, side in control.items()]
        terrain, count = self.arrays.terrain, len(self.holders.words)
        pairs, pair_of = np.unique(terrain.codes * count + self.holders.codes, return_inverse=True)
        colours = CodedColumn.of(
            self._wash(terrain.words[n // count], self.holders.words[n % count]) for n in pairs
        )
        self.colours = CodedColumn(colours.words, colours.codes[pair_of])

    @cached_property
    def dividing(self) -> dict[str, np.ndarray]:
        """For each kind of line, in the order they are painted, whether it runs along each hexside."""
        arrays, area_map = self.arrays, self._scene.area_map
        if not arrays.outlines.hex_breadth:
            return {}
        _, here, there = arrays.outlines.hexsides
        ashore = ~arrays.is_sea[here] & ~arrays.is_sea[there]
        state, front, holder = (
            c.codes[here] != c.codes[there] for c in (arrays.state, arrays.front, self.holders)
        )
        in_a_front = ~arrays.front.among("")
        has_own_coast = area_map.underlay or any(stroke.kind == "coast" for stroke in area_map.strokes)
        return {
            "coast": (arrays.is_sea[here] != arrays.is_sea[there]) & (not has_own_coast),
            "state": state & ashore & ~holder,
            "front": front & (ashore | in_a_front[here] & in_a_front[there]),
            "border": holder & ashore,
        }

    @cached_property
    def borders(self) -> list[AreaOutlines]:
        """Between the lands of different sides, other than hexes. Among many areas they are too slow."""
        arrays, codes = self.arrays, self.holders.codes
        land = ~(arrays.is_sea | arrays.is_town | arrays.outlines.is_hex | arrays.terrain.among("lake"))
        holders = [] if arrays.has_many_areas else sorted(set(codes[land].tolist()))[:-1]
        return [arrays.stretches(land & (codes > code), land & (codes == code)) for code in holders]

    def hatching(self, index: int) -> QColor:
        return tint(colours_of(self._scene, self.holders[index]).ink, 0.55)

    def _wash(self, terrain: str, holder: str) -> str:
        look, held = look_of(terrain), colours_of(self._scene, holder)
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


def fills_of(scene: AreaScene) -> AreaFills:
    return _washes(scene.area_map, scene.sides, tuple(scene.control.items()))


@lru_cache(maxsize=4)
def _washes(area_map: AreaMap, sides: tuple[str, ...], control: tuple[tuple[str, str], ...]) -> AreaFills:
    return AreaFills(AreaScene(area_map, sides, dict(control)))
