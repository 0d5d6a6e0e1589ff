"""The roads that are open to a side: the best way home, the next best, and what would cut them all.

networkx finds every node's way home in one search. The other searches are steered by that, and so look at
little but the road itself. networkx's own would cover the whole graph for each formation.
"""

import math
from collections import Counter
from collections.abc import Container, Iterator, Mapping
from heapq import heappop, heappush
from itertools import count, pairwise
from typing import NamedTuple

from nappy.table_game.lines.road_graph import RoadGraph, Waypoint

_START, _HOME = -1, -2
_Vertex = int | Waypoint
"""The nodes of one waypoint count as one."""
_Half = tuple[_Vertex, bool]
"""A vertex's way in, or with True its way out. One road at most goes between the two, if it can be held."""


class Setout(NamedTuple):
    """Where a formation joins the graph."""

    steps: Mapping[int, float]
    """The inches to each node that it can get to directly."""
    stretch: int | None
    """The one that it stands part of the way along, which its steps replace."""


class OpenRoads:
    def __init__(self, roads: RoadGraph, homes: frozenset[int], closed: frozenset[int]) -> None:
        """`homes` are nodes, and `closed` are the numbers of stretches."""
        import networkx  # Slow to load, and most commands never need it.

        self._roads, self._homes, self._closed = roads, homes, closed
        graph = roads.graph

        def inches(_: int, __: int, edge: Mapping[str, float]) -> float | None:
            return None if edge.get("number") in closed else edge["inches"]

        self._left: dict[int, float] = (
            networkx.multi_source_dijkstra_path_length(graph, sorted(homes), weight=inches) if homes else {}
        )
        self._onward: dict[int, int] = {}

    def best(self, start: Setout) -> tuple[float, list[int]] | None:
        """Its length, and its nodes."""
        steps = [
            (inches + self._left[node], node) for node, inches in start.steps.items() if node in self._left
        ]
        return (min(steps)[0], list(self._way_home(min(steps)[1]))) if steps else None

    def others(self, start: Setout, best: list[int]) -> Iterator[tuple[float, list[int]]]:
        """Other roads that pass nowhere twice, the shortest first.

        Each turns off the best, as far as a node whose own way home does not lead back to the turning.
        """
        road = [_START, *best]
        rejoins: dict[int, float] = {node: place for place, node in enumerate(road)}
        on_road = set(road)
        for node in start.steps.keys() - on_road:
            # The node behind the start may go home through it.
            if node in self._left and node not in self._homes and self._next(node) == best[0]:
                rejoins[node] = 0
        waiting: list[tuple[float, float, int, tuple[int, ...]]] = []

        def go_on(node: int, gone: float, turning: int, trail: tuple[int, ...]) -> None:
            for onward, inches in self._ways(node, start):
                if trail or onward != road[turning + 1]:
                    heappush(
                        waiting,
                        (gone + inches + self._left[onward], gone + inches, turning, (*trail, onward)),
                    )

        gone, seen = 0.0, set(road)
        for turning, (node, onward) in enumerate(pairwise(road)):
            go_on(node, gone, turning, ())
            gone += start.steps[onward] if node == _START else self._left[node] - self._left[onward]
        while waiting:
            length, gone, turning, trail = heappop(waiting)
            node = trail[-1]
            if next((rejoins[each] for each in self._way_home(node) if each in rejoins), math.inf) > turning:
                yield length, [*best[:turning], *trail[:-1], *self._way_home(node)]
            if node not in seen:
                seen.add(node)
                go_on(node, gone, turning, trail)

    def cut(self, start: Setout, held: Container[Waypoint]) -> list[Waypoint] | None:
        """The fewest waypoints that close every road, as near the start as may be; None if none would.

        By Menger's theorem they are as many as the roads home that share none. Those `held` cannot be taken.
        """
        if self._has_a_free_road(start, held):
            return None
        flow: Counter[tuple[_Half, _Half]] = Counter()
        back: dict[_Half, set[_Half]] = {}

        def moves(half: _Half) -> Iterator[tuple[float, _Half]]:
            vertex, out = half
            if out:
                yield from ((left, (onward, False)) for left, onward in self._neighbours(vertex, start, held))
            elif isinstance(vertex, int) or not flow[half, (vertex, True)]:
                yield -1, (vertex, True)
            yield from ((math.inf, other) for other in back.get(half, ()) if flow[other, half])

        while True:
            came: dict[_Half, _Half] = {}
            order = count()
            waiting: list[tuple[float, int, _Half]] = [(0, 0, (_START, True))]
            while waiting and (_HOME, False) not in came:
                half = heappop(waiting)[2]
                for left, onward in moves(half):
                    if onward not in came:
                        came[onward] = half
                        heappush(waiting, (left, next(order), onward))
            if (half := (_HOME, False)) not in came:
                full = [vertex for vertex, _ in came if (vertex, True) not in came]
                return sorted(vertex for vertex in full if isinstance(vertex, Waypoint))
            while half != (_START, True):
                before = came[half]
                if flow[half, before]:
                    flow[half, before] -= 1
                else:
                    flow[before, half] += 1
                    back.setdefault(half, set()).add(before)
                half = before

    def _has_a_free_road(self, start: Setout, held: Container[Waypoint]) -> bool:
        seen, waiting = {_START}, [_START]
        while waiting and _HOME not in seen:
            for _, vertex in self._neighbours(waiting.pop(), start, held):
                if isinstance(vertex, int) and vertex not in seen:
                    seen.add(vertex)
                    waiting.append(vertex)
        return _HOME in seen

    def _neighbours(
        self, vertex: _Vertex, start: Setout, held: Container[Waypoint]
    ) -> Iterator[tuple[float, _Vertex]]:
        """Each with its inches from home."""
        nodes = self._roads.nodes

        def vertex_of(node: int) -> _Vertex:
            waypoints = nodes[node].waypoints
            return waypoints[0] if waypoints and not any(each in held for each in waypoints) else node

        members = [vertex] if isinstance(vertex, int) else self._roads.nodes_of[vertex]
        for node in members:
            if node in self._homes:
                yield -1, _HOME
            elif node == _START or node in self._left:
                for onward, _ in self._ways(node, start):
                    if (other := vertex_of(onward)) != vertex:
                        yield self._left[onward], other

    def _ways(self, node: int, start: Setout | None = None) -> Iterator[tuple[int, float]]:
        if start and node == _START:
            yield from (step for step in start.steps.items() if step[0] in self._left)
            return
        for onward, edge in self._roads.graph.adj[node].items():
            number = edge.get("number")
            if number is None or not (number in self._closed or (start and number == start.stretch)):
                yield onward, edge["inches"]

    def _next(self, node: int) -> int:
        if node not in self._onward:
            self._onward[node] = min((inches + self._left[to], to) for to, inches in self._ways(node))[1]
        return self._onward[node]

    def _way_home(self, node: int) -> Iterator[int]:
        yield node
        while node not in self._homes:
            yield (node := self._next(node))
