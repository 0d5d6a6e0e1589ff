"""Where each piece of a column stands on the road."""

import math
from collections.abc import Sequence

import numpy as np
from shapely import LineString

from nappy.errors import NappyError
from nappy.plane import Point
from nappy.table_game.pieces import TablePiece
from nappy.table_game.position import TablePosition

SPACING = 1.2
_STEP = 0.1


def column(
    position: TablePosition, pieces: Sequence[TablePiece], head: Point, tail: Point | None, halt: bool
) -> list[tuple[TablePiece, Point]]:
    """Each piece and its place, front first. The nearest to the head leads.

    With a `tail` they are spread evenly back to it. With `halt`, the column stops where its slowest must.
    """
    costs = position.pathfinder().costs(head, [piece.at for piece in pieces]).tolist()
    ranks = sorted(range(len(pieces)), key=lambda i: (round(costs[i], 1), math.dist(pieces[i].at, head)))
    ordered = [pieces[rank] for rank in ranks]
    road = _road(position, tail or ordered[-1].at, head)
    gaps = max(1, len(ordered) - 1)
    front = road.length
    if halt and tail is None:
        furthest = [_furthest(position, piece, road) for piece in ordered]
        front = min(front, furthest[0], *(far + rank * SPACING for rank, far in enumerate(furthest)))
    spacing = front / gaps if tail else min(SPACING, front / gaps)
    along = [front - rank * spacing for rank in range(len(ordered))]
    if halt and tail is None:
        along = [min(pair) for pair in zip(along, furthest, strict=True)]
    points = [road.interpolate(max(0.0, distance)) for distance in along]
    return [
        (piece, (point.x, point.y) if distance > -1e-9 else piece.at)
        for piece, point, distance in zip(ordered, points, along, strict=True)
    ]


def _road(position: TablePosition, start: Point, end: Point) -> LineString:
    """By road between the road points nearest to each end; across country where the roads are cut."""
    roads, survey = position.board.roads, position.board.survey
    start, end = (roads.snap(at, 3) or at for at in (start, end))
    by_road = survey.pathfinder(position.options.prices.roads_only(), position.crossings)
    route = by_road.route(start, end, exact=False) or position.pathfinder().route(start, end, exact=False)
    if route is None:
        raise NappyError(f"no way leads from {position.whereabouts(start)} to {position.whereabouts(end)}")
    return LineString((start, *route.path, end))


def _furthest(position: TablePosition, piece: TablePiece, road: LineString) -> float:
    """How far along the road this piece can get this turn; negative if it cannot reach it."""
    along = np.append(np.arange(0, road.length, _STEP), road.length)
    left = position.move_left(piece)
    spots = [(point.x, point.y) for point in road.interpolate(along)]
    reached = position.pathfinder(piece.is_train).costs(piece.at, spots, left + _STEP) <= left + 1e-6
    return float(along[reached].max(initial=-1))
