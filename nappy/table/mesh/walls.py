"""Whether a straight line between two points of a patch stays on that patch."""

import numpy as np
import shapely

from nappy.table.arrays import Ints, Mask, Positions, Ragged, Shapes, batches, segments

_SET_BACK = 2e-7
_BATCH = 8_000


def walls_of(patches: Shapes) -> tuple[Positions, Positions, Ints]:
    """The sides that cut into a patch's convex hull, as tails, heads and patches. Most patches have none.

    They are set back very slightly, so that a line along a side or through a corner is clear of them.
    """
    hulls = shapely.convex_hull(patches)
    dented = np.flatnonzero(shapely.area(hulls) - shapely.area(patches) > 1e-9)
    grown = shapely.buffer(patches[dented], _SET_BACK, join_style="mitre")
    parts, whole = shapely.get_parts(grown, return_index=True)
    rings, part = shapely.get_rings(parts, return_index=True)
    ring, tails, heads = segments(rings)
    patch = dented[whole[part[ring]]]
    middles = (tails + heads) / 2
    inside = shapely.intersects_xy(hulls[patch], middles.real, middles.imag)
    return tails[inside], heads[inside], patch[inside]


class Walls:
    def __init__(self, tails: Positions, heads: Positions, patches: Ints, count: int) -> None:
        self._tails, self._turns = tails, 1 / (heads - tails)
        """`(point - tail) * turn` is a point in a frame where that wall runs from 0 to 1 along the x axis."""
        # The spare last row stands for every patch added later, which are all straight lines.
        self._of = Ragged.of(patches, np.arange(len(patches)), count + 1)
        self._counts = self._of.sizes()

    def hide(self, tails: Positions, heads: Positions, patches: Ints) -> Mask:
        """Which of these lines, each on its patch, cross a wall."""
        patches = np.minimum(patches, len(self._counts) - 1)
        hidden = np.zeros(len(patches), dtype=bool)
        for batch in batches(self._counts[patches], _BATCH):
            line, wall = self._of.take(patches[batch])
            if len(line):
                line += batch.start or 0
                hidden[line[_meet(tails[line], heads[line], self._tails[wall], self._turns[wall])]] = True
        return hidden

    def sides(self, at: Positions, patches: Ints) -> Ints:
        """A number for each point. Two of a patch that share it are on the same side of all its walls."""
        sides = np.zeros(len(at), dtype=np.int64)
        for batch in batches(self._counts[patches], _BATCH):
            point, wall = self._of.take(patches[batch])
            behind = ((at[batch][point] - self._tails[wall]) * self._turns[wall]).imag < 0
            place = wall - self._of.starts[patches[batch]][point]
            np.bitwise_or.at(sides[batch], point[behind], 1 << np.minimum(place[behind], 62))
        # Past the bits of one number, each point is given a number of its own.
        return np.where(self._counts[patches] > 62, -1 - np.arange(len(at)), sides)

    def hide_across(self, tails: Positions, heads: Positions, patch: int) -> Mask:
        """The same for one patch, from each tail (a row) to each head (a column)."""
        hidden = np.zeros((len(tails), len(heads)), dtype=bool)
        for wall in self._of[patch]:
            near, far = ((ends - self._tails[wall]) * self._turns[wall] for ends in (tails, heads))
            # Most walls have all the points on one side, and few of the spots on the other.
            for side in (1, -1):
                rows, columns = (near.imag * side > 0).nonzero()[0], (far.imag * side < 0).nonzero()[0]
                if len(rows) and len(columns):
                    hidden[rows[:, None], columns] |= _cuts(near[rows, None], far[columns])
        return hidden


def _meet(tails: Positions, heads: Positions, wall_tails: Positions, wall_turns: Positions) -> Mask:
    near, far = (tails - wall_tails) * wall_turns, (heads - wall_tails) * wall_turns
    meet = near.imag * far.imag < 0
    astride = meet.nonzero()
    meet[astride] = _cuts(near[astride], far[astride])
    return meet


def _cuts(near: Positions, far: Positions) -> Mask:
    """Whether lines from one side of the x axis to the other cross it between 0 and 1."""
    along, span = near.imag * far.real - far.imag * near.real, near.imag - far.imag
    return along * (span - along) >= 0
