"""The cheapest routes that a chain is likely to follow, and the country beside them."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import shapely

from nappy.rules.russia_1812.pieces import DEPOTS, Piece
from nappy.rules.russia_1812.planning.trial import Trial
from nappy.rules.russia_1812.position import Situation
from nappy.table.going import Going
from nappy.table.route import Route

_BREADTH = 15.0
_WORTH_A_LOOK, _WORTH_A_ROUTE = 48, 6
"""How many cut-off depots have the country round them searched, and how many get routes of their own."""
_NEIGHBOURS = 2
_NEXT_DOOR = 6.0


@dataclass(frozen=True)
class Trail:
    route: Route
    range: float
    """That of whatever supplies from its start."""


def lines_to(trial: Trial, pieces: Sequence[Piece]) -> Iterator[Trail]:
    """To each piece from the supplier that comes nearest to reaching it."""
    for piece in pieces:
        if route := trial.supply.route(piece):
            yield Trail(route, trial.supply.verdict(piece, exact=True).range or 0)


def likely_trails(
    trial: Trial, going: Going, scouts: Sequence[Piece], cut_off: Sequence[Piece]
) -> Iterator[Trail]:
    """To the destinations, between them, and by way of the first few of these cut-off depots."""
    depots = cut_off[:_WORTH_A_ROUTE]
    yield from lines_to(trial, [*scouts, *depots])
    for depot in depots:
        for others in (scouts, depots):
            yield from _onward(going, depot, others, DEPOTS[depot.kind].range)
    for index, scout in enumerate(scouts):
        yield from _onward(going, scout, scouts[:index], 0)


def promising(
    trial: Trial, going: Going, scouts: Sequence[Piece], cut_off: Sequence[Piece], margin: float
) -> list[Piece]:
    """Those that leave less of a gap beyond them than there is now, the least out of the way first."""
    detours: dict[int, float] = {}
    for scout in scouts:
        gap = margin - trial.spare(scout)
        costs = going.costs(scout.at, [depot.at for depot in cut_off], gap + DEPOTS["haystack"].range)
        for depot, cost in zip(cut_off, costs.tolist(), strict=True):
            if (beyond := cost - DEPOTS[depot.kind].range) < gap:
                detour = beyond - (trial.supply.verdict(depot).spare or 0) - gap
                detours[depot.id] = min(detour, detours.get(depot.id, math.inf))
    return [trial.situation.pieces[id] for id in sorted(detours, key=detours.__getitem__)[:_WORTH_A_LOOK]]


def _onward(going: Going, piece: Piece, others: Sequence[Piece], reach: float) -> Iterator[Trail]:
    apart = sorted((math.dist(piece.at, other.at), other.at) for other in others)
    for end in [at for distance, at in apart if distance > _NEXT_DOOR][:_NEIGHBOURS]:
        if route := going.route(piece.at, end, exact=False):
            yield Trail(route, reach)


def country_beside(
    situation: Situation, trails: Sequence[Trail], depots: Sequence[Piece]
) -> shapely.Geometry:
    """Round the routes and the depots, and the wagons' own way wherever they cannot follow a route."""
    wagons = situation.going(wagons=True)
    paths = [trail.route.path for trail in trails] + [(depot.at,) for depot in depots]
    for trail in trails:
        rough = any(leg.ground not in ("road", "open", "pontoon") for leg in trail.route.legs)
        if rough and (detour := wagons.route(trail.route.path[0], trail.route.path[-1], exact=False)):
            paths.append(detour.path)
    lines = [shapely.LineString((*path, path[-1])).simplify(1) for path in paths]
    region = shapely.union_all(shapely.buffer(lines, _BREADTH, quad_segs=3))
    shapely.prepare(region)
    return region
