"""One exact route for a whole column: any stretch of a cheapest route is itself a cheapest route."""

import math
from collections.abc import Sequence
from itertools import pairwise

from nappy.plane import Point
from nappy.table.prices import LINK, ROAD
from nappy.table.route import Leg, Route
from nappy.table.search.pathfinder import Pathfinder
from nappy.table_game.pieces import TablePiece
from nappy.table_game.position import TablePosition

_ON_THE_LINE = 1e-6
_FEWEST = 3
"""For a shorter column, a route from tail to head saves too little."""


class CommonWay:
    """From the last of a column to where the first is going. The trips come front first."""

    def __init__(self, position: TablePosition, trips: Sequence[tuple[TablePiece, Sequence[Point]]]) -> None:
        self._pathfinder = pathfinder = position.pathfinder()
        self._routes: list[Route] = []
        column = [(piece, stops) for piece, stops in trips if not (piece.is_train or piece.is_depot)]
        if position.quick or len(column) < _FEWEST:
            return
        column = [(p, stops) for p, stops in column if pathfinder.ground_at(p.at) == ROAD]
        column = [(p, stops) for p, stops in column if pathfinder.ground_at(stops[-1]) == ROAD]
        if len(column) < _FEWEST:
            return
        stops = column[0][1]
        tail = max((piece.at for piece, _ in column), key=lambda at: math.dist(at, stops[0]))
        for start, end in pairwise((tail, *stops)):
            route = None if position.board.tabletop.link_between(start, end) else pathfinder.route(start, end)
            if route and not any(link.turns for link in route.links):
                self._routes.append(route)

    def between(self, pathfinder: Pathfinder, start: Point, end: Point) -> Route | None:
        """None unless it passes both, and was found at the same prices and with the same bridges."""
        ours = self._pathfinder
        if not self._routes or (pathfinder.prices, pathfinder.obstacles) != (ours.prices, ours.obstacles):
            return None
        return next(filter(None, (_stretch(route, start, end) for route in self._routes)), None)


def _stretch(route: Route, start: Point, end: Point) -> Route | None:
    legs, links, taken, begun = list[Leg](), iter(route.links), [], False
    for leg in route.legs:
        if route.links and leg.ground == LINK:
            link = next(links)
            if begun:
                legs.append(leg)
                taken.append(link)
            continue
        points, arrived = [leg.points[0]] if begun else [], False
        for tail, head in pairwise(leg.points):
            if not begun and (begun := _lies_on(start, tail, head)):
                points, tail = [start], start
            if begun:
                arrived = _lies_on(end, tail, head)
                points.append(end if arrived else head)
            if arrived:
                break
        points = list(dict.fromkeys(points))
        if len(points) > 1:
            inches = math.fsum(math.dist(*ends) for ends in pairwise(points))
            legs.append(Leg(leg.ground, inches, inches * leg.cost / leg.inches, tuple(points)))
        if arrived:
            path = (start, *(point for one in legs for point in one.points[1:]))
            return Route(tuple(legs), path, math.fsum(one.cost for one in legs), tuple(taken))
    return None


def _lies_on(at: Point, tail: Point, head: Point) -> bool:
    span, offset = complex(*head) - complex(*tail), complex(*at) - complex(*tail)
    share = min(1.0, max(0.0, (offset / span).real)) if span else 0.0
    return abs(offset - share * span) <= _ON_THE_LINE
