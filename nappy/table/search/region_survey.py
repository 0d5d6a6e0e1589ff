"""One region made ready for measuring."""

from nappy.table.caching import SharedCache
from nappy.table.mesh.mesh_arrays import MeshArrays
from nappy.table.mesh.patches import Mesh
from nappy.table.mesh.visibility_graph import visibility_graph
from nappy.table.obstacles import Obstacles
from nappy.table.prices import Prices
from nappy.table.search.lattice import Lattice
from nappy.table.search.network import NetworkFactory
from nappy.table.search.outline import CostRasters
from nappy.table.search.region_pathfinder import RegionPathfinder
from nappy.table.tabletop import Tabletop


class RegionSurvey:
    def __init__(self, whole: Tabletop, region: Tabletop, arrays: MeshArrays) -> None:
        self._whole, mesh = whole, Mesh(region, arrays)
        spots, links = visibility_graph(mesh, arrays)
        self._networks = NetworkFactory(mesh, spots, links)
        self._rasters = CostRasters(Lattice(mesh, spots, arrays))
        # Each price list and each set of fallen bridges has its own graph, so a big table keeps fewer.
        self.most_kept = 8 if len(links.heads) < 3_000_000 else 4
        self._pathfinders = SharedCache[RegionPathfinder](self.most_kept)

    def pathfinder(self, prices: Prices, obstacles: Obstacles) -> RegionPathfinder:
        def make() -> RegionPathfinder:
            pathfinder = RegionPathfinder(self._whole, self._networks, self._rasters, prices, obstacles)
            for old in reversed(self._pathfinders.snapshot().values()):
                pathfinder.inherit(old)
            return pathfinder

        return self._pathfinders.get_or_make((prices, obstacles), make)

    def warm(self) -> None:
        self._rasters.lattice.warm()
