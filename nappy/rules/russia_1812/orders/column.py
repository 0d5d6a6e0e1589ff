"""Where each piece of a column stands on the road."""

import math
from collections.abc import Sequence

import numpy as np
from shapely import LineString

from nappy.errors import NappyError
from nappy.plane import Point
from nappy.rules.russia_1812.pieces import Piece
from nappy.rules.russia_1812.position import Situation

SPACING = 1.2
_STEP = 0.1


def column(
    situation: Situation, pieces: Sequence[Piece], head: Point, tail: Point | None, halt: bool
) -> list[tuple[Piece, Point]]:
    """Each piece and its place, front first. The nearest to the head leads.

    With a `tail` they are spread evenly back to it. With `halt`, the column stops where its slowest must.
    """
    costs = situation.going().costs(head, [piece.at for piece in pieces]).tolist()
    ranks = sorted(range(len(pieces)), key=lambda i: (round(costs[i], 1), math.dist(pieces[i].at, head)))
    ordered = [pieces[rank] for rank in ranks]
    road = _road(situation, tail or ordered[-1].at, head)
    gaps = max(1, len(ordered) - 1)
    front = road.length
    if halt and tail is None:
        furthest = [_furthest(situation, piece, road) for piece in ordered]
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


def _road(situation: Situation, start: Point, end: Point) -> LineString:
    """By road between the road points nearest to each end; across country where the roads are cut."""
    roads, survey = situation.board.roads, situation.board.survey
    start, end = (roads.snap(at, 3) or at for at in (start, end))
    by_road = survey.going(situation.options.prices.roads_only(), situation.crossings)
    route = by_road.route(start, end, exact=False) or situation.going().route(start, end, exact=False)
    if route is None:
        raise NappyError(f"no way leads from {situation.whereabouts(start)} to {situation.whereabouts(end)}")
    return LineString((start, *route.path, end))


def _furthest(situation: Situation, piece: Piece, road: LineString) -> float:
    """How far along the road this piece can get this turn; negative if it cannot reach it."""
    along = np.append(np.arange(0, road.length, _STEP), road.length)
    left = situation.move_left(piece)
    spots = [(point.x, point.y) for point in road.interpolate(along)]
    reached = situation.going(piece.is_train).costs(piece.at, spots, left + _STEP) <= left + 1e-6
    return float(along[reached].max(initial=-1))
