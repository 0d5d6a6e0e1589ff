"""A map made ready for measuring."""

from nappy.table.going import Going
from nappy.table.lattice import Lattice
from nappy.table.links import link_up
from nappy.table.mesh import Mesh
from nappy.table.obstacles import NO_OBSTACLES, Obstacles
from nappy.table.prices import USUAL_PRICES, Prices
from nappy.table.recent import Recent
from nappy.table.rings import Rings
from nappy.table.spots import spots_along
from nappy.table.tabletop import Tabletop


class Survey:
    """Built once for a map, whatever the prices and the pieces. It may be shared between threads."""

    def __init__(self, tabletop: Tabletop) -> None:
        self.tabletop = tabletop
        self._mesh = mesh = Mesh(tabletop)
        self._spots = spots_along(mesh.tails, mesh.heads, mesh.beside)
        self._links = link_up(mesh, self._spots)
        self._rings = Rings(mesh, self._spots, self._links)
        self._lattice = Lattice(mesh, self._spots)
        # Each going has its own copy of the links, so a big table keeps fewer.
        self._goings: Recent[Going] = Recent(8 if len(self._links.heads) < 3_000_000 else 4)

    def going(self, prices: Prices = USUAL_PRICES, obstacles: Obstacles = NO_OBSTACLES) -> Going:
        def make() -> Going:
            going = Going(self._mesh, self._spots, self._links, self._rings, self._lattice, prices, obstacles)
            for _, old in reversed(self._goings.items()):
                going.inherit(old)
            return going

        return self._goings.get((prices, obstacles), make)

    def warm(self) -> None:
        """Do now what would slow the first outline in each part of the table."""
        self._lattice.warm()
