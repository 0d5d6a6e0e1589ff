"""The spots where a path may turn. Two spots of one patch that see each other are joined by a link."""

from dataclasses import dataclass

import numpy as np
import shapely

from nappy.table.arrays import Ints, Positions, Ragged, count_up, distinct, nearest_on, strokes
from nappy.table.caching import LazyProperty

SPACING = 0.5
_GAP = 0.15
_SLANTING = 0.87
WIDEST_GAP = 1.4 * SPACING / _SLANTING
"""Between neighbouring spots of a border, which are further apart on a slant and at its ends."""


@dataclass(frozen=True)
class Spots:
    at: Positions
    heading: Positions
    """The direction of the border that a spot lies along; 0 for a corner or any other fixed point."""
    patches: Ragged

    def __len__(self) -> int:
        return len(self.at)

    @LazyProperty
    def members(self) -> Ragged:
        """The spots of each patch."""
        return self.patches.transposed(int(self.patches.items.max()) + 1)

    def only(self, chosen: Ints) -> "Spots":
        patches = Ragged.of(*self.patches.take(chosen), len(chosen))
        return Spots(self.at[chosen], self.heading[chosen], patches)

    def plus(self, *others: "Spots") -> "Spots":
        at = np.concatenate([spots.at for spots in (self, *others)])
        heading = np.concatenate([spots.heading for spots in (self, *others)])
        return Spots(at, heading, self.patches.plus(*(other.patches for other in others)))

    def merged(self) -> "Spots":
        """One spot for each position, on the patches of all that stood there."""
        at, number = np.unique(self.at, return_inverse=True)
        heading = np.zeros_like(at)
        heading[number] = self.heading
        heading[number[self.heading == 0]] = 0
        spot, patch = self.patches.pairs()
        keys = distinct(number[spot] << 32 | patch)
        return Spots(at, heading, Ragged.of(keys >> 32, keys & 0xFFFFFFFF, len(at)))


def spots_along(tails: Positions, heads: Positions, beside: Ragged) -> Spots:
    """The ends of these borders, and spots between them.

    The spots fall on round values of x or y, so that on borders running side by side they face each other,
    and a path can cross the sliver between without a sidestep.
    """
    runs = heads - tails
    steep = np.abs(runs.imag) > np.abs(runs.real)
    start, run = np.where(steep, tails.imag, tails.real), np.where(steep, runs.imag, runs.real)
    spacing = np.where(np.abs(run) < _SLANTING * np.abs(runs), 0.75 * SPACING, SPACING)
    first = np.ceil(np.minimum(start, start + run) / spacing + 0.2).astype(int)
    last = np.floor(np.maximum(start, start + run) / spacing - 0.2).astype(int)
    border, mark = count_up(first, np.maximum(last - first + 1, 0))
    between = tails[border] + runs[border] * ((mark * spacing[border] - start[border]) / run[border])
    facing, feet = _facing(tails, heads)
    border, every = np.append(border, facing), np.arange(len(tails))
    at = np.concatenate([between, feet, tails, heads])
    heading = np.concatenate([(runs / np.abs(runs))[border], np.zeros(2 * len(tails))], dtype=complex)
    patches = Ragged.of(*beside.take(np.concatenate([border, every, every])), len(at))
    return Spots(at, heading, patches).merged()


def _facing(tails: Positions, heads: Positions) -> tuple[Ints, Positions]:
    """Where a corner nearly touches a border, the point across the gap: which border, and where."""
    corners, box = np.unique(np.append(tails, heads)), _GAP * (1 + 1j)
    corner, border = shapely.STRtree(strokes(tails, heads)).query(strokes(corners - box, corners + box))
    feet = nearest_on(tails[border], heads[border], corners[corner])
    from_ends = np.minimum(np.abs(feet - tails[border]), np.abs(feet - heads[border]))
    needed = (np.abs(feet - corners[corner]) < _GAP) & (from_ends > _GAP / 3)
    return border[needed], feet[needed]
