"""What differs between two networks on which only the enemies do."""

from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from nappy.table.arrays import Ints, Mask
from nappy.table.search.rings import Ring

GONE = -2


class Changes(NamedTuple):
    numbers: Ints
    """The new number of each old spot, or GONE."""
    patches: Mask
    """Those where an enemy has come or gone."""


def changes_between(old: Sequence[Ring], new: Sequence[Ring], bare: int, patches: int) -> Changes:
    """On a table of so many `bare` spots and so many `patches`."""
    was, now = _first_spots(old, bare), _first_spots(new, bare)
    changes = Changes(np.arange(bare + sum(len(ring.spots) for ring in old)), np.zeros(patches, dtype=bool))
    for ring in (*old, *new):
        if id(ring) not in was or id(ring) not in now:
            changes.patches[ring.patches] = True
    for ring in old:
        numbers = changes.numbers[was[id(ring)] :][: len(ring.spots)]
        numbers[:] = numbers + (now[id(ring)] - was[id(ring)]) if id(ring) in now else GONE
    return changes


def _first_spots(rings: Sequence[Ring], bare: int) -> dict[int, int]:
    firsts = accumulate((len(ring.spots) for ring in rings), initial=bare)
    return dict(zip(map(id, rings), firsts, strict=False))
