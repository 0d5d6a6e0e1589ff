"""What one enemy's circle does to the network. It is kept for each, since most enemies stand still."""

from functools import partial
from typing import NamedTuple

import numpy as np
import shapely

from nappy.table.arrays import Ints, Positions, Ragged, count_up, distinct
from nappy.table.caching import Recent
from nappy.table.mesh.links import Links
from nappy.table.mesh.spots import Spots, spots_along
from nappy.table.search.circles import passes_within
from nappy.table.search.ground import Ground
from nappy.table.search.sights import Sights, sights


class Ring(NamedTuple):
    """The way round an enemy, or the ways over the pontoons, which are added to the network just the same."""

    spots: Spots
    """The corners of a polygon, and the points where that crosses a border."""
    outward: Positions
    """The direction of each corner from the centre; 0 for the other spots."""
    closed: Ints
    """The links of the bare table that enter the circle."""
    patches: Ints
    """Those on which it makes a difference."""
    sights: Sights
    """To the bare table's spots and to its own, which are numbered as if they came straight after those."""


class Rings:
    def __init__(self, spots: Spots, links: Links) -> None:
        self._bare, self._links = spots, links
        self._known: Recent[Ring] = Recent(2048)

    def on(self, ground: Ground) -> list[Ring]:
        radius = ground.circles.radius
        rounds = [
            self._known.get((centre, radius, ground.pontoons), partial(self._round, ground, centre))
            for centre in ground.circles.centres.tolist()
        ]
        return [*rounds, self._known.get((radius, ground.pontoons), partial(self._over, ground))]

    def _round(self, ground: Ground, centre: complex) -> Ring:
        corners = ground.circles.corners
        tails, heads = centre + corners, centre + np.roll(corners, 1)
        side, share = ground.crossings(tails, heads)
        at = np.append(tails, tails[side] + (heads - tails)[side] * share)
        spots = Spots(at, np.zeros_like(at), Ragged.of(*ground.under(at), len(at)))
        outward = np.pad(corners / abs(corners[0]), (0, len(side)))
        middle = shapely.Point(centre.real, centre.imag)
        under = ground.mesh.patch_tree.query(middle, "dwithin", ground.circles.radius)
        closed = self._entering(centre, ground.circles.radius, under)
        patches = np.append(under, spots.patches.items)
        return Ring(spots, outward, closed, patches, self._sights(ground, spots, outward))

    def _over(self, ground: Ground) -> Ring:
        laid = np.arange(len(ground.mesh.tails), len(ground.tails))
        beside = Ragged.of(*ground.beside.take(laid), len(laid))
        along = spots_along(ground.tails[laid], ground.heads[laid], beside)
        spots = Spots(along.at, along.heading, Ragged.of(*ground.under(along.at), len(along)))
        outward = np.zeros_like(spots.at)
        return Ring(
            spots, outward, np.empty(0, dtype=int), spots.patches.items, self._sights(ground, spots, outward)
        )

    def _sights(self, ground: Ground, spots: Spots, outward: Positions) -> Sights:
        own, patches = spots.patches.pairs()
        shared = distinct(patches[patches < len(ground.mesh.patches)])
        which, bare = self._bare.members.take(shared)
        at, outward = np.append(self._bare.at[bare], spots.at), np.pad(outward, (len(bare), 0))
        company = np.append(np.zeros_like(bare), own + 1)
        found = sights(
            ground,
            at,
            outward,
            np.append(np.arange(len(bare)), len(bare) + own),
            np.append(shared[which], patches),
            company,
        )
        number = np.append(bare, len(self._bare) + np.arange(len(spots)))
        return Sights(number[found.tails], number[found.heads], found.patches)

    def _entering(self, centre: complex, radius: float, patches: Ints) -> Ints:
        starts, at = self._links.starts, self._bare.at
        tails = distinct(self._bare.members.take(patches)[1])
        which, link = count_up(starts[tails], starts[tails + 1] - starts[tails])
        return link[passes_within(at[tails][which] - centre, at[self._links.heads[link]] - centre, radius)]
