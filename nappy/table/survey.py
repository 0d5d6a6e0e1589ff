"""A map made ready for measuring."""

from nappy.table.caching import SharedCache
from nappy.table.joined.joined_pathfinder import JoinedPathfinder
from nappy.table.joined.link_search import LinkSearch
from nappy.table.joined.region_surveys import RegionSurveys
from nappy.table.mesh.mesh_arrays import MeshArrays
from nappy.table.obstacles import NO_OBSTACLES, Obstacles
from nappy.table.prices import USUAL_PRICES, Prices
from nappy.table.search.pathfinder import Pathfinder
from nappy.table.tabletop import Tabletop

_MOST_WARMED = 150_000
"""Square inches. The tables of a larger map are each made ready when first needed."""


class Survey:
    """Built once for a map, whatever the prices and the pieces. It may be shared between threads."""

    def __init__(self, tabletop: Tabletop, arrays: MeshArrays | None = None) -> None:
        self.tabletop, self.arrays = tabletop, arrays or MeshArrays()
        self._surveys = RegionSurveys(tabletop, self.arrays)
        self._only = None if tabletop.links or len(self._surveys.regions) > 1 else self._surveys.of(0)
        self._joined = SharedCache[JoinedPathfinder](64)
        self._latest = SharedCache[LinkSearch](1024)
        self._warmed = range(len(self._surveys.regions) if tabletop.floor.shape.area <= _MOST_WARMED else 0)

    def pathfinder(self, prices: Prices = USUAL_PRICES, obstacles: Obstacles = NO_OBSTACLES) -> Pathfinder:
        if self._only:
            return self._only.pathfinder(prices, obstacles)
        return self._joined.get_or_make(
            (prices, obstacles), lambda: JoinedPathfinder(self._surveys, prices, obstacles, self._latest)
        )

    def finish(self) -> None:
        """Survey the tables that nothing has been measured on yet."""
        for region in self._warmed:
            self._surveys.of(region)

    def warm(self) -> None:
        """Do now what would slow the first outline in each part of the table."""
        for region in self._warmed:
            self._surveys.of(region).warm()
