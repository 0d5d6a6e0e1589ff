"""The spots where a path may turn, and the links between the spots of a patch that see each other."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import shapely

from nappy.errors import NappyError
from nappy.table.arrays import (
    Floats,
    Ints,
    Positions,
    Ragged,
    as_lines,
    batches,
    count_up,
    cross,
    distinct,
    nearest_on,
)
from nappy.table.caching import LazyProperty
from nappy.table.mesh.mesh_arrays import MeshArrays
from nappy.table.mesh.patches import Mesh

SPACING = 0.5
_GAP = 0.15
_SLANTING = 0.87
WIDEST_GAP = 1.4 * SPACING / _SLANTING
"""Between neighbouring spots of a border, which are further apart on a slant and at its ends."""
_BATCH = 30_000
_MOST_LINKS = 25_000_000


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
    corner, border = shapely.STRtree(as_lines(tails, heads)).query(as_lines(corners - box, corners + box))
    feet = nearest_on(tails[border], heads[border], corners[corner])
    from_ends = np.minimum(np.abs(feet - tails[border]), np.abs(feet - heads[border]))
    needed = (np.abs(feet - corners[corner]) < _GAP) & (from_ends > _GAP / 3)
    return border[needed], feet[needed]


class Links(NamedTuple):
    """Straight lines from spot to spot, each way, in order of their tails."""

    starts: Ints
    """The first link of each spot, and then the number of links."""
    heads: Ints
    patches: Ints
    inches: Floats


def links_along(tails: Ints, to: Ints, starts: Ints, heads: Ints) -> tuple[Ints, Ints]:
    """The links from each of these tails to its spot in `to`: which of them each is for, and the link."""
    hop, link = count_up(starts[tails], starts[tails + 1] - starts[tails])
    joins = heads[link] == to[hop]
    return hop[joins], link[joins]


def visibility_graph(mesh: Mesh, arrays: MeshArrays) -> tuple[Spots, Links]:
    def mark_spots() -> tuple[Positions, Positions, Ints, Ints]:
        spots = spots_along(mesh.tails, mesh.heads, mesh.beside)
        return spots.at, spots.heading, spots.patches.starts, spots.patches.items

    at, heading, starts, patches = arrays.get_or_make("spots", mark_spots)
    spots = Spots(at, heading, Ragged(starts, patches))
    return spots, Links(*arrays.get_or_make("links", lambda: _link_up(mesh, spots)))


def _link_up(mesh: Mesh, spots: Spots) -> Links:
    """Each spot's first link is a spare, of infinite length and back to itself, for an `Overlay` to use."""
    patch, spot = spots.members.pairs()
    dry = ~mesh.deep[patch]
    patch, spot = patch[dry].astype(np.int32), spot[dry].astype(np.int32)
    places = np.arange(len(spot))
    later = patch.searchsorted(patch, "right") - places - 1
    if later.sum() > _MOST_LINKS:
        worst = spots.at[spot[later.argmax()]]
        raise NappyError(
            f"the map's detail is past the limit of {_MOST_LINKS:,} lines of sight; "
            f"it is densest near {worst.real:.0f},{worst.imag:.0f}"
        )
    at, heading = spots.at[spot], spots.heading[spot]
    is_corner, sides = heading == 0, mesh.walls.sides(at, patch)
    found = []
    for batch in batches(later, _BATCH):
        one, other = count_up(places[batch] + 1, later[batch])
        one += batch.start or 0
        runs = at[other] - at[one]
        inches = np.abs(runs)
        # Along a border the short links add up to the long ones, which would only slow the search.
        along = heading[one]
        corners = np.flatnonzero(is_corner[one])
        along[corners] = heading[other[corners]]
        seen = (
            (is_corner[one] & is_corner[other])
            | (np.abs(cross(along, runs)) >= 1e-7)
            | (inches <= WIDEST_GAP)
        )
        unsure = np.flatnonzero(seen & (sides[one] != sides[other]))
        seen[unsure] = ~mesh.walls.hide(at[one[unsure]], at[other[unsure]], patch[one[unsure]])
        seen = np.flatnonzero(seen)
        one = one[seen]
        found.append((spot[one], spot[other[seen]], patch[one], inches[seen]))
    return _both_ways(len(spots), *(np.concatenate(column) for column in zip(*found, strict=True)))


def _both_ways(count: int, one: Ints, other: Ints, patches: Ints, inches: Floats) -> Links:
    """Each link and its reverse, sorted by tail. It works in place, since allocating is the slow part."""
    every = np.arange(count, dtype=np.int32)
    # One sort of plain numbers is several times quicker than a stable argsort.
    order = np.concatenate([every, one, other], dtype=np.int64)
    order <<= 32
    order |= np.arange(len(order), dtype=np.int32)
    order.sort()
    starts = order.searchsorted(np.arange(count + 1) << 32)
    order &= 0xFFFFFFFF
    heads = np.concatenate([every, other, one]).take(order)
    order -= count
    patches, inches = patches.take(order, mode="wrap"), inches.take(order, mode="wrap")
    inches[starts[:-1]] = np.inf
    return Links(starts, heads, patches, inches)
