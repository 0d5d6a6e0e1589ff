"""The spots and links of a bare table, from which the network for any prices and obstacles is made."""

from typing import TYPE_CHECKING

from nappy.table.arrays import Ints, Positions, Ragged
from nappy.table.caching import Recent
from nappy.table.mesh.lattice import Lattice
from nappy.table.mesh.links import Links, link_up
from nappy.table.mesh.mesh_arrays import MeshArrays
from nappy.table.mesh.patches import Mesh
from nappy.table.mesh.spots import Spots, spots_along
from nappy.table.search.ground import Ground
from nappy.table.search.network import Network
from nappy.table.search.rings import Rings
from nappy.table.supply.cost_rasters import Sheets

if TYPE_CHECKING:
    from nappy.table.search.graph import Graph


class VisibilityGraph:
    def __init__(self, mesh: Mesh, notebook: MeshArrays) -> None:
        self.mesh = mesh
        at, heading, starts, patches = notebook.look_up("spots", lambda: _spots(mesh))
        self._spots = Spots(at, heading, Ragged(starts, patches))
        self._links = Links(*notebook.look_up("links", lambda: link_up(mesh, self._spots)))
        self.size = len(self._links.heads)
        self._rings = Rings(self._spots, self._links)
        self.sheets = Sheets(Lattice(mesh, self._spots, notebook))
        self._graphs: Recent[Graph] = Recent(4)

    def network(self, ground: Ground) -> Network:
        from nappy.table.search.graph import Graph

        prices = ground.price[: len(self.mesh.patches)]
        graph = self._graphs.get(prices.tobytes(), lambda: Graph(self._links, prices))
        return Network(ground, self._spots, self._links, graph, self._rings.on(ground))


def _spots(mesh: Mesh) -> tuple[Positions, Positions, Ints, Ints]:
    spots = spots_along(mesh.tails, mesh.heads, mesh.beside)
    return spots.at, spots.heading, spots.patches.starts, spots.patches.items
