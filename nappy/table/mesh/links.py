"""The links of the bare table, which hold for every price list."""

from typing import NamedTuple

import numpy as np

from nappy.errors import NappyError
from nappy.table.arrays import Floats, Ints, batches, count_up, cross
from nappy.table.mesh.patches import Mesh
from nappy.table.mesh.spots import WIDEST_GAP, Spots

_BATCH = 30_000
_MOST_LINKS = 25_000_000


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


def link_up(mesh: Mesh, spots: Spots) -> Links:
    """Each spot's first link is a spare, endless and leading nowhere, for an overlay to use."""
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
    is_corner, quarter = heading == 0, mesh.walls.quarters(at, patch)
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
        unsure = np.flatnonzero(seen & (quarter[one] != quarter[other]))
        seen[unsure] = ~mesh.walls.hide(at[one[unsure]], at[other[unsure]], patch[one[unsure]])
        seen = np.flatnonzero(seen)
        one = one[seen]
        found.append((spot[one], spot[other[seen]], patch[one], inches[seen]))
    return _both_ways(len(spots), *(np.concatenate(column) for column in zip(*found, strict=True)))


def _both_ways(count: int, one: Ints, other: Ints, patches: Ints, inches: Floats) -> Links:
    """Written to need little memory, which takes longer to come by than to fill."""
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
