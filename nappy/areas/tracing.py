"""Ways from area to area: for a move, for the ruler, and for a line of supply."""

import heapq
from collections import deque
from collections.abc import Callable, Collection
from dataclasses import dataclass
from functools import cached_property

from nappy.areas.atlas import Atlas

Way = tuple[str, ...]
"""The areas passed through, with both ends."""
MayStep = Callable[[str, str], bool]


def ways_from(
    atlas: Atlas, start: str, steps: int | None = None, may_step: MayStep | None = None
) -> dict[str, Way]:
    """The shortest way to each area within so many steps, the start among them."""
    import networkx as nx

    weight = (lambda here, there, _: 1 if may_step(here, there) else None) if may_step else "steps"
    ways = nx.single_source_dijkstra_path(atlas.graph, start, steps, weight)
    return {name: tuple(way) for name, way in ways.items()}


def way_between(atlas: Atlas, start: str, end: str) -> Way | None:
    import networkx as nx

    try:
        return tuple(nx.shortest_path(atlas.graph, start, end))
    except nx.NetworkXNoPath:
        return None


@dataclass(frozen=True)
class SupplyLine:
    """A verdict, with the line that gives it or else the line that comes nearest to."""

    in_supply: bool
    way: Way = ()
    """From the piece to its source."""
    cut_at: str = ""
    """The first area on the way that the line may not enter."""
    too_long: int = 0
    """By how many steps."""

    @property
    def steps(self) -> int:
        return max(len(self.way) - 1, 0)


class Supply:
    """One side's lines to its sources. A line leaves a piece's own area freely, whoever holds that."""

    def __init__(
        self,
        atlas: Atlas,
        sources: Collection[str],
        may_enter: Callable[[str], bool],
        limit: int | None = None,
    ) -> None:
        self._atlas, self._may_enter, self._limit = atlas, may_enter, limit
        self._sources = sorted(atlas.by_name.keys() & sources)

    def line_from(self, area: str) -> SupplyLine:
        if way := self._way(area, self._open):
            too_long = 0 if self._limit is None else max(len(way) - 1 - self._limit, 0)
            return SupplyLine(not too_long, way, too_long=too_long)
        way = self._way(area, self._least_blocked)
        return SupplyLine(False, way, next((name for name in way[1:] if not self._may_enter(name)), ""))

    # Each search runs outwards from the sources, and gives every area's next step home. They run for each
    # side at each order, and on a large hex map networkx's own would take ten times as long.

    @cached_property
    def _open(self) -> dict[str, str]:
        steps, edge = dict.fromkeys(self._sources, ""), deque(self._sources)
        beside = self._atlas.graph.neighbors
        while edge:
            if self._may_enter(here := edge.popleft()):
                for there in beside(here):
                    if there not in steps:
                        steps[there] = here
                        edge.append(there)
        return steps

    @cached_property
    def _least_blocked(self) -> dict[str, str]:
        steps, edge, atlas = dict[str, str](), list[tuple[int, int, int, str]](), self._atlas

        def reach(area: str, home: str, paid: int) -> None:
            steps[area] = home
            # A closed sea is no place to point to while there is a way by land.
            toll = 1 if self._may_enter(area) else len(atlas.areas) ** (1 + atlas[area].is_sea)
            heapq.heappush(edge, (paid + toll, paid, len(steps), area))

        for source in self._sources:
            reach(source, "", 0)
        while edge:
            paid, _, _, here = heapq.heappop(edge)
            for there in atlas.graph.neighbors(here):
                if there not in steps:
                    reach(there, here, paid)
        return steps

    @staticmethod
    def _way(area: str, steps: dict[str, str]) -> Way:
        way = []
        while area in steps:
            way.append(area)
            area = steps[area]
        return tuple(way)
