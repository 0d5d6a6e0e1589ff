"""Which of the spots that obstacles add can see each other, or a spot of the bare table."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from nappy.table.arrays import Ints, Positions, batches, count_up
from nappy.table.search.ground import Ground

_BATCH = 12_000


class Sights(NamedTuple):
    """Straight lines between spots, one way only. They are clear of walls, but may meet an enemy."""

    tails: Ints
    heads: Ints
    patches: Ints

    @classmethod
    def together(cls, parts: Sequence["Sights"]) -> "Sights":
        return cls._make(map(np.concatenate, zip(*parts, strict=True)))


def sights(
    ground: Ground, at: Positions, outward: Positions, spots: Ints, patches: Ints, company: Ints
) -> Sights:
    """Between those of these spots that are on the same patch, but not in the same company."""
    keys = patches.astype(np.int64) << 32 | company
    order = keys.argsort(kind="stable")
    keys, spots, patches = keys[order], spots[order], patches[order]
    first = patches.searchsorted(patches)
    earlier = keys.searchsorted(keys) - first
    # A path turns at the corner of a ring only when it is skirting it.
    widest = 1.5 * np.pi / len(ground.circles.corners)
    found = []
    for batch in batches(earlier, _BATCH):
        which, other = count_up(first[batch], earlier[batch])
        tails, heads, on = spots[batch][which], spots[other], patches[other]
        runs = at[heads] - at[tails]
        across = np.maximum(*(np.abs((outward[ends].conj() * runs).real) for ends in (tails, heads)))
        kept = np.flatnonzero(across <= widest * np.abs(runs))
        kept = kept[~ground.mesh.walls.hide(at[tails[kept]], at[heads[kept]], on[kept])]
        found.append(Sights(tails[kept], heads[kept], on[kept]))
    return Sights.together(found)
