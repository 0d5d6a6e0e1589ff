"""A map made ready for measuring."""

from nappy.table.going import Going
from nappy.table.mesh import Mesh
from nappy.table.notebook import Notebook
from nappy.table.obstacles import NO_OBSTACLES, Obstacles
from nappy.table.prices import USUAL_PRICES, Prices
from nappy.table.recent import Recent
from nappy.table.tabletop import Tabletop
from nappy.table.web import Web


class Survey:
    """Built once for a map, whatever the prices and the pieces. It may be shared between threads."""

    def __init__(self, tabletop: Tabletop, notebook: Notebook | None = None) -> None:
        self.tabletop, self.notebook = tabletop, notebook or Notebook()
        self._web = Web(Mesh(tabletop, self.notebook), self.notebook)
        # Each price list and each set of fallen bridges has its own graph, so a big table keeps fewer.
        self._goings: Recent[Going] = Recent(8 if self._web.size < 3_000_000 else 4)

    def going(self, prices: Prices = USUAL_PRICES, obstacles: Obstacles = NO_OBSTACLES) -> Going:
        def make() -> Going:
            going = Going(self._web, prices, obstacles)
            for _, old in reversed(self._goings.items()):
                going.inherit(old)
            return going

        return self._goings.get((prices, obstacles), make)

    def warm(self) -> None:
        """Do now what would slow the first outline in each part of the table."""
        self._web.sheets.lattice.warm()
