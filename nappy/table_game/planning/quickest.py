"""The way that gets a piece there soonest, which between tables need not be the shortest."""

import heapq
from collections.abc import Callable, Sequence
from copy import copy
from functools import lru_cache
from itertools import count

from nappy.plane import Point
from nappy.table.arrays import Floats
from nappy.table.route import Route, end_to_end, route_over
from nappy.table.search.pathfinder import Pathfinder
from nappy.table_game.planning.marching import MarchClock, ground_parts


@lru_cache(maxsize=16)
def costs_from(pathfinder: Pathfinder, at: Point) -> Callable[[Sequence[Point]], Floats]:
    """Remembered, because it covers the whole table and holds good wherever the pieces move."""
    return pathfinder.costs_from(at)


def quickest_route(
    pathfinder: Pathfinder, clock: MarchClock, start: Point, end: Point, exact: bool = True
) -> Route | None:
    """For a piece that sets out at this time. It never goes into transit to a spot that it can walk to."""
    shortest = _shortest(pathfinder, start, end, exact)
    if not shortest or not shortest.links:
        return shortest
    walk = _walk(pathfinder, start, end, exact)
    ways = [walk] if walk and any(link.turns for link in shortest.links) else [shortest, walk]
    if not walk and (rough := _sooner(pathfinder, clock, start, end, _after(clock, shortest))):
        parts = [_walk(pathfinder, p.path[0], p.path[-1], exact) or p for p in ground_parts(rough)]
        for place, link in enumerate(rough.links):
            parts.insert(2 * place + 1, route_over(link, parts[2 * place].path[-1]))
        ways.append(end_to_end(parts))
    return min(filter(None, ways), key=lambda way: _time(_after(clock, way)))


def _sooner(
    pathfinder: Pathfinder, clock: MarchClock, start: Point, end: Point, rival: MarchClock
) -> Route | None:
    """Dijkstra's method over the ends of links, for a way that beats the rival's time."""
    table, ties, seen = pathfinder.tabletop, count(), set[Point]()
    # Of links with the same two ends, a move can take only one.
    exits = [(way, near) for way in table.links if table.link_between(*way.ends) == way for near in way.ends]
    queue = [(_time(clock), next(ties), start, clock, Route((), (start,), 0.0))]
    while queue:
        time, _, at, clock, so_far = heapq.heappop(queue)
        if time >= _time(rival):
            break
        if at == end:
            return so_far
        if at in seen:
            continue
        seen.add(at)
        onward = [(end, walk)] if (walk := _walk(pathfinder, at, end, False)) else []
        for link, near in exits:
            far = link.far_end(near)
            if far in seen or not table.same_ground(at, near) or not pathfinder.passable(far):
                continue
            if walk := _walk(pathfinder, at, near, False):
                onward.append((far, end_to_end([walk, route_over(link, near)])))
        for to, route in onward:
            later = _after(clock, route)
            heapq.heappush(queue, (_time(later), next(ties), to, later, end_to_end([so_far, route])))
    return None


def _after(clock: MarchClock, route: Route) -> MarchClock:
    (later := copy(clock)).follow(route)
    return later


def _time(clock: MarchClock) -> tuple[int, float]:
    return clock.turns, round(clock.spent, 3)


@lru_cache(maxsize=256)
def _shortest(pathfinder: Pathfinder, start: Point, end: Point, exact: bool) -> Route | None:
    """Cached, because from turn to turn only a carrier's first leg changes."""
    return pathfinder.route(start, end, exact=exact)


@lru_cache(maxsize=1024)
def _walk(pathfinder: Pathfinder, start: Point, end: Point, exact: bool) -> Route | None:
    return (
        Route((), (start,), 0.0) if start == end else pathfinder.route_without_links(start, end, exact=exact)
    )
