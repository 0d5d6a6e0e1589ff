"""What one enemy's circle does to the network. It is kept for each, since most enemies stand still."""

from functools import partial
from typing import NamedTuple

import numpy as np
import shapely

from nappy.table.arrays import Ints, Positions, Ragged, distinct, spread
from nappy.table.circles import passes_within
from nappy.table.ground import Ground
from nappy.table.links import Links
from nappy.table.mesh import Mesh
from nappy.table.recent import Recent
from nappy.table.spots import Spots


class Ring(NamedTuple):
    spots: Spots
    """The way round: the corners of a polygon, and the points where that crosses a border."""
    outward: Positions
    """The direction of each corner from the centre; 0 for the other spots."""
    closed: Ints
    """The links of the bare table that enter the circle."""


class Rings:
    def __init__(self, mesh: Mesh, spots: Spots, links: Links) -> None:
        self._at, self._links = spots.at, links
        self._members = spots.patches.transposed(len(mesh.patches))
        self._known: Recent[Ring] = Recent(2048)

    def on(self, ground: Ground) -> list[Ring]:
        radius = ground.circles.radius
        return [
            self._known.get((centre, radius, ground.pontoons), partial(self._ring, ground, centre))
            for centre in ground.circles.centres.tolist()
        ]

    def _ring(self, ground: Ground, centre: complex) -> Ring:
        corners = ground.circles.corners
        tails, heads = centre + corners, centre + np.roll(corners, 1)
        side, share = ground.crossings(tails, heads)
        at = np.append(tails, tails[side] + (heads - tails)[side] * share)
        spots = Spots(at, np.zeros_like(at), Ragged.of(*ground.under(at), len(at)))
        outward = np.pad(corners / abs(corners[0]), (0, len(side)))
        return Ring(spots, outward, self._entering(ground, centre))

    def _entering(self, ground: Ground, centre: complex) -> Ints:
        radius, starts, at = ground.circles.radius, self._links.starts, self._at
        patches = ground.mesh.patch_tree.query(shapely.Point(centre.real, centre.imag), "dwithin", radius)
        tails = distinct(self._members.take(patches)[1])
        which, link = spread(starts[tails], starts[tails + 1] - starts[tails])
        return link[passes_within(at[tails][which] - centre, at[self._links.heads[link]] - centre, radius)]
