"""A map in play, with the geometry worked out from it. None of this is ever part of the state."""

import hashlib
from collections.abc import Mapping
from functools import cached_property

from nappy.table.chain import Edge
from nappy.table.going import Going
from nappy.table.recent import Recent
from nappy.table.roads import RoadNet
from nappy.table.supply_net import Post, SupplyNet
from nappy.table.survey import Survey
from nappy.table.tabletop import Point, Tabletop


class Board:
    def __init__(self, source: bytes, tabletop: Tabletop) -> None:
        self.source = source
        self.digest = hashlib.sha256(source).hexdigest()
        self.tabletop = tabletop
        self._latest: dict[Edge, SupplyNet] = {}
        self._traced: Recent[SupplyNet] = Recent(8)

    @cached_property
    def survey(self) -> Survey:
        return Survey(self.tabletop)

    @cached_property
    def roads(self) -> RoadNet:
        return RoadNet(self.tabletop)

    def supply_net(
        self,
        going: Going,
        edge: Edge,
        posts: tuple[Post, ...],
        units: Mapping[int, Point],
        *,
        touch: bool,
        exact: bool,
    ) -> SupplyNet:
        """Trace supply, unless it has just been traced: most orders move nothing."""

        def trace() -> SupplyNet:
            return SupplyNet(
                going, edge, posts, units, touch=touch, exact=exact, previous=self._latest.get(edge)
            )

        net = self._latest[edge] = self._traced.get(
            (going, edge, posts, tuple(units.items()), touch, exact), trace
        )
        return net
