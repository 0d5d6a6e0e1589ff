"""A map made ready for measuring."""

from nappy.table.caching import SharedCache
from nappy.table.mesh.mesh_arrays import MeshArrays
from nappy.table.mesh.patches import Mesh
from nappy.table.mesh.visibility_graph import visibility_graph
from nappy.table.obstacles import NO_OBSTACLES, Obstacles
from nappy.table.prices import USUAL_PRICES, Prices
from nappy.table.search.lattice import Lattice
from nappy.table.search.network import NetworkFactory
from nappy.table.search.outline import CostRasters
from nappy.table.search.pathfinder import Pathfinder
from nappy.table.tabletop import Tabletop


class Survey:
    """Built once for a map, whatever the prices and the pieces. It may be shared between threads."""

    def __init__(self, tabletop: Tabletop, arrays: MeshArrays | None = None) -> None:
        self.tabletop, self.arrays = tabletop, arrays or MeshArrays()
        mesh = Mesh(tabletop, self.arrays)
        spots, links = visibility_graph(mesh, self.arrays)
        self._networks = NetworkFactory(mesh, spots, links)
        self._rasters = CostRasters(Lattice(mesh, spots, self.arrays))
        # Each price list and each set of fallen bridges has its own graph, so a big table keeps fewer.
        self._pathfinders = SharedCache[Pathfinder](8 if len(links.heads) < 3_000_000 else 4)

    def pathfinder(self, prices: Prices = USUAL_PRICES, obstacles: Obstacles = NO_OBSTACLES) -> Pathfinder:
        def make() -> Pathfinder:
            pathfinder = Pathfinder(self._networks, self._rasters, prices, obstacles)
            for old in reversed(self._pathfinders.snapshot().values()):
                pathfinder.inherit(old)
            return pathfinder

        return self._pathfinders.get_or_make((prices, obstacles), make)

    def warm(self) -> None:
        """Do now what would slow the first outline in each part of the table."""
        self._rasters.lattice.warm()
