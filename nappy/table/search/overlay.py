"""The links that a set of rings adds to the bare table and closes on it."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from nappy.table.arrays import Floats, Ints, in_order
from nappy.table.mesh.links import Links
from nappy.table.mesh.spots import Spots
from nappy.table.search.ground import Ground
from nappy.table.search.rings import Ring
from nappy.table.search.sights import Sights, sights


class Overlay(NamedTuple):
    """What obstacles do to the graph. The rows that they add come after those of the bare table."""

    closed: Ints
    """Links of the bare table."""
    annexed: Ints
    """Bare spots that gain links. A row cannot grow, so each has one of the last rows as its annex."""
    starts: Ints
    """The first link of every row, bare or added, and then the number of links."""
    heads: Ints
    costs: Floats


def overlay_of(ground: Ground, links: Links, added: Links, rings: Sequence[Ring]) -> Overlay:
    bare, sizes = len(links.starts) - 1, np.diff(added.starts)
    annexed = np.flatnonzero(sizes[:bare])
    ends = len(links.heads) + np.append(sizes[bare:], sizes[annexed]).cumsum()
    order = np.roll(np.arange(len(added.heads)), -added.starts[bare])
    return Overlay(
        np.concatenate([ring.closed for ring in rings]),
        annexed,
        np.concatenate([links.starts, ends], dtype=np.int32),
        added.heads[order],
        (ground.price[added.patches] * added.inches)[order],
    )


def added_links(ground: Ground, spots: Spots, bare: int, rings: Sequence[Ring]) -> Links:
    """Each ring knows its own; those between neighbours are found here. The first spots are `bare`."""
    at = spots.at
    sizes = np.array([len(ring.spots) for ring in rings])
    shift = (sizes.cumsum() - sizes).repeat([len(ring.sights.tails) for ring in rings])
    tails, heads, patches = Sights.together([ring.sights for ring in rings])
    own = Sights(tails + shift, np.where(heads < bare, heads, heads + shift), patches)
    new, patches = spots.patches.take(np.arange(bare, len(at)))
    ring_of = np.arange(len(rings)).repeat(sizes)
    outward = np.concatenate([ring.outward for ring in rings])
    free = ground.passable[patches] & ~ground.circles.hold(at[bare + new], patches)
    new, patches = new[free], patches[free]
    tails, heads, patches = sights(ground, at[bare:], outward, new, patches, ring_of[new])
    tails, heads, patches = Sights.together([own, Sights(tails + bare, heads + bare, patches)])
    clear = ground.passable[patches] & ~ground.circles.bar(at[tails], at[heads], patches)
    tails, heads = np.append(tails[clear], heads[clear]), np.append(heads[clear], tails[clear])
    order = in_order(tails, len(at))
    tails, heads, patches = tails[order], heads[order], np.tile(patches[clear], 2)[order]
    starts = np.append(0, np.bincount(tails, minlength=len(at)).cumsum())
    return Links(starts, heads, patches, np.abs(at[heads] - at[tails]))
