"""A map in play, with the geometry worked out from it. None of this is ever part of the state."""

import hashlib
from collections.abc import Mapping
from functools import cached_property, lru_cache

from nappy.table.chain import Chain, Depot, Edge, trace
from nappy.table.going import Going
from nappy.table.roads import RoadNet
from nappy.table.survey import Survey
from nappy.table.tabletop import Point, Tabletop


class Board:
    def __init__(self, source: bytes, tabletop: Tabletop) -> None:
        self.source = source
        self.digest = hashlib.sha256(source).hexdigest()
        self.tabletop = tabletop
        self._latest: dict[Edge, Chain] = {}
        self._remembered = lru_cache(maxsize=12)(self._trace)

    @cached_property
    def survey(self) -> Survey:
        return Survey(self.tabletop)

    @cached_property
    def roads(self) -> RoadNet:
        return RoadNet(self.tabletop)

    def chain(
        self,
        going: Going,
        edge: Edge,
        depots: tuple[Depot, ...],
        units: Mapping[int, Point],
        *,
        touch: bool,
        exact: bool,
    ) -> Chain:
        """Trace supply, unless it has just been traced: most orders move nothing."""
        return self._remembered(going, edge, depots, tuple(units.items()), touch, exact)

    def _trace(
        self,
        going: Going,
        edge: Edge,
        depots: tuple[Depot, ...],
        units: tuple[tuple[int, Point], ...],
        touch: bool,
        exact: bool,
    ) -> Chain:
        previous = self._latest.get(edge)
        chain = trace(going, edge, depots, dict(units), touch=touch, exact=exact, previous=previous)
        self._latest[edge] = chain
        return chain
