"""Whether a straight line between two points of a patch stays on that patch."""

import numpy as np
import shapely

from nappy.table.arrays import Ints, Mask, Positions, Ragged, Shapes, batches, cross, segments

_SET_BACK = 2e-7
_BATCH = 8_000


class Walls:
    """The sides of each patch that cut into its convex hull; most patches have none.

    They are set back by a hair, so that a line along a side or through a corner is clear of them.
    """

    def __init__(self, patches: Shapes) -> None:
        hulls = shapely.convex_hull(patches)
        dented = np.flatnonzero(shapely.area(hulls) - shapely.area(patches) > 1e-9)
        grown = shapely.buffer(patches[dented], _SET_BACK, join_style="mitre")
        parts, whole = shapely.get_parts(grown, return_index=True)
        rings, part = shapely.get_rings(parts, return_index=True)
        ring, tails, heads = segments(rings)
        patch = dented[whole[part[ring]]]
        middles = (tails + heads) / 2
        inside = shapely.intersects_xy(hulls[patch], middles.real, middles.imag)
        self._tails, self._runs = tails[inside], (heads - tails)[inside]
        # The spare last row stands for every patch added later, which are all straight lines.
        self._of = Ragged.of(patch[inside], np.arange(inside.sum()), len(patches) + 1)
        self._counts = self._of.sizes()

    def hide(self, tails: Positions, heads: Positions, patches: Ints) -> Mask:
        patches = np.minimum(patches, len(self._counts) - 1)
        hidden = np.zeros(len(patches), dtype=bool)
        for batch in batches(self._counts[patches], _BATCH):
            line, wall = self._of.take(patches[batch])
            if len(line):
                starts, runs = tails[batch], heads[batch] - tails[batch]
                hidden[batch][line[_meet(starts[line], runs[line], self._tails[wall], self._runs[wall])]] = (
                    True
                )
        return hidden

    def hide_across(self, tails: Positions, heads: Positions, patch: int) -> Mask:
        """The same for one patch, from each tail (a row) to each head (a column)."""
        hidden = np.zeros((len(tails), len(heads)), dtype=bool)
        runs = heads - tails[:, None]
        for wall in self._of[patch]:
            hidden |= _meet(tails[:, None], runs, self._tails[wall], self._runs[wall])
        return hidden


def _meet(tails: Positions, runs: Positions, wall_tails: Positions, wall_runs: Positions) -> Mask:
    apart = wall_tails - tails
    slant, along, up = cross(runs, wall_runs), cross(apart, wall_runs), cross(apart, runs)
    return (along * (slant - along) > 0) & (up * (slant - up) >= 0)
