"""A map made ready for measuring."""

from nappy.table.caching import Recent
from nappy.table.mesh.mesh_arrays import MeshArrays
from nappy.table.mesh.patches import Mesh
from nappy.table.mesh.visibility_graph import VisibilityGraph
from nappy.table.obstacles import NO_OBSTACLES, Obstacles
from nappy.table.prices import USUAL_PRICES, Prices
from nappy.table.search.pathfinder import Pathfinder
from nappy.table.tabletop import Tabletop


class Survey:
    """Built once for a map, whatever the prices and the pieces. It may be shared between threads."""

    def __init__(self, tabletop: Tabletop, notebook: MeshArrays | None = None) -> None:
        self.tabletop, self.notebook = tabletop, notebook or MeshArrays()
        self._web = VisibilityGraph(Mesh(tabletop, self.notebook), self.notebook)
        # Each price list and each set of fallen bridges has its own graph, so a big table keeps fewer.
        self._goings: Recent[Pathfinder] = Recent(8 if self._web.size < 3_000_000 else 4)

    def pathfinder(self, prices: Prices = USUAL_PRICES, obstacles: Obstacles = NO_OBSTACLES) -> Pathfinder:
        def make() -> Pathfinder:
            pathfinder = Pathfinder(self._web, prices, obstacles)
            for _, old in reversed(self._goings.items()):
                pathfinder.inherit(old)
            return pathfinder

        return self._goings.get((prices, obstacles), make)

    def warm(self) -> None:
        """Do now what would slow the first outline in each part of the table."""
        self._web.sheets.lattice.warm()
