"""The links of the bare table, which hold for every price list."""

from dataclasses import dataclass, field

import numpy as np

from nappy.errors import NappyError
from nappy.table.arrays import Floats, Ints, batches, cross, spread
from nappy.table.mesh import Mesh
from nappy.table.recent import Recent
from nappy.table.spots import WIDEST_GAP, Spots

_BATCH = 30_000
_MOST_LINKS = 25_000_000


@dataclass(frozen=True)
class Links:
    """Straight lines from spot to spot, each way, in order of their tails."""

    starts: Ints
    """The first link of each spot, and then the number of links."""
    heads: Ints
    patches: Ints
    inches: Floats
    _priced: Recent[Floats] = field(default_factory=lambda: Recent(1), compare=False)

    def costs(self, prices: Floats) -> Floats:
        """At these prices for each patch. An enemy's move changes none of them."""
        return self._priced.get(prices.tobytes(), lambda: prices.take(self.patches) * self.inches)


def link_up(mesh: Mesh, spots: Spots) -> Links:
    patch, spot = spots.patches.transposed(len(mesh.patches)).pairs()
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
    found = []
    for batch in batches(later, _BATCH):
        one, other = spread(places[batch] + 1, later[batch])
        tails, heads, patches = spot[batch][one], spot[other], patch[other]
        starts, ends = spots.at[tails], spots.at[heads]
        inches = np.abs(ends - starts)
        # Along a border the short links add up to the long ones, which would only slow the search.
        heading = np.where(spots.heading[tails] == 0, spots.heading[heads], spots.heading[tails])
        needless = (heading != 0) & (np.abs(cross(heading, ends - starts)) < 1e-7) & (inches > WIDEST_GAP)
        seen = ~needless & ~mesh.walls.hide(starts, ends, patches)
        tails, heads, patches, inches = tails[seen], heads[seen], patches[seen], inches[seen]
        found += [(tails, heads, patches, inches), (heads, tails, patches, inches)]
    tails, heads, patches, inches = (np.concatenate(column) for column in zip(*found, strict=True))
    # One sort of plain numbers is several times quicker than a stable argsort.
    order = np.sort(tails.astype(np.int64) << 32 | np.arange(len(tails))) & 0xFFFFFFFF
    rows = tails[order].searchsorted(np.arange(len(spots) + 1, dtype=np.int32))
    return Links(rows, heads[order], patches[order], inches[order])
