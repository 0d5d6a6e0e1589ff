"""Each side's colours: on its land, and on its counters."""

from functools import lru_cache
from typing import NamedTuple

from PySide6.QtGui import QColor

from nappy.areas.area_map import AreaMap
from nappy.draw.areas.survey import survey_of
from nappy.draw.common.palette import PAPER, paled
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


class Livery(NamedTuple):
    colour: str
    order: int
    """It gives the counters their shape, which tells the sides apart without colour."""

    @property
    def ink(self) -> str:
        return paled(self.colour, _DARK_ENOUGH / max(_brightness(self.colour), _DARK_ENOUGH), "#000000")

    def wash(self) -> str:
        return _wash(self.colour, _GREYS[self.order % len(_GREYS)])


def livery(scene: AreaScene, side: str) -> Livery:
    """A side that neither the game nor the map knows gets the next colour."""
    sides = _in_order(scene.sides, scene.area_map)
    order = sides.get(side, len(sides))
    return Livery(scene.area_map.colours.get(side) or _PALETTE[order % len(_PALETTE)], order)


@lru_cache(maxsize=4)
def _in_order(sides: tuple[str, ...], area_map: AreaMap) -> dict[str, int]:
    owners = (*area_map.colours, *filter(None, survey_of(area_map).owner.words))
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
