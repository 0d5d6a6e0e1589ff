"""Where enemies have come or gone, and how near a search had come to them."""

from dataclasses import dataclass

import numpy as np
import shapely

from nappy.plane import Point
from nappy.table.arrays import Floats, Positions, dots
from nappy.table.going import Going
from nappy.table.ground import Ground

_RING = 1.05
"""The way round an enemy lies within this many times his radius."""
_STEP_ASIDE = 0.5
"""A piece may step onto the border of a patch from this far off."""


@dataclass(frozen=True)
class Upheaval:
    at: Point
    width: float
    """Of the ring round it."""
    middle: complex
    half: complex
    """With `middle`, a box that a search must set foot in before this enemy can make any difference to it."""

    def least_to(self, at: Positions, costs: Floats, price: float) -> float:
        """The least that a search with these footprints could pay to get here, given a road in the box."""
        off = at - self.middle
        inside = (np.abs(off.real) <= self.half.real) & (np.abs(off.imag) <= self.half.imag)
        return float((costs[inside] + np.abs(at[inside] - complex(*self.at)) * price).min(initial=np.inf))


def upheavals(old: Going, new: Going) -> list[Upheaval] | None:
    """None if more than the enemies has changed."""
    moved = None if old is new else new.enemies_moved(old)
    return None if moved is None else [_upheaval(new.ground, at) for at in moved]


def _upheaval(ground: Ground, at: Point) -> Upheaval:
    centres, ring = ground.circles.centres, _RING * ground.circles.radius
    # A unit's way out of a neighbour's circle leaves no footprints, so the box holds that circle too.
    company = np.append(centres[np.abs(centres - complex(*at)) < 2 * ring], complex(*at))
    _, patches = ground.mesh.patch_tree.query(dots(company), "dwithin", ring + _STEP_ASIDE)
    west, south, east, north = shapely.total_bounds(ground.mesh.patches[patches])
    low, high = complex(west, south), complex(east, north)
    return Upheaval(at, 2 * ring, (low + high) / 2, (high - low) / 2 + 1e-6 * (1 + 1j))
