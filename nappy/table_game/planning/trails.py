"""The cheapest routes that a chain is likely to follow, and the country beside them."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import shapely

from nappy.table.arrays import Floats
from nappy.table.prices import LINK, OPEN, PONTOON, ROAD
from nappy.table.route import Route
from nappy.table_game.pieces import TablePiece
from nappy.table_game.planning.country import pathfinder_at
from nappy.table_game.planning.stock import Size, size_of
from nappy.table_game.planning.trial import PlanTrial
from nappy.table_game.position import TablePosition

_BREADTH = 15.0
_WORTH_A_LOOK, _WORTH_A_ROUTE = 48, 6
"""How many cut-off depots have the country round them searched, and how many get routes of their own."""
_NEIGHBOURS = 2
_NEXT_DOOR = 6.0
_LONGEST_CHAIN, _MOST_CHAINS = 100, 40


@dataclass(frozen=True)
class LikelyRoute:
    """A place on it is given as the route's cost so far."""

    route: Route
    price: float
    """That of open ground, as the route was measured."""
    supplier: Size
    """Whatever supplies from its start."""

    @cached_property
    def _legs(self) -> Floats:
        """The cost so far at the end of each leg, and how much of that was road."""
        legs = [(leg.cost, leg.cost if leg.ground in (ROAD, LINK) else 0) for leg in self.route.legs]
        return np.cumsum([(0.0, 0.0), *legs], axis=0).T

    def by_road(self, places: Floats) -> Floats:
        return np.asarray(np.interp(places, *self._legs))

    def full_stretch(self, sizes: Sequence[Size], margin: float, touch: bool) -> list[float]:
        """The places where a chain of such depots would put them, if it kept only its margin."""
        places: list[float] = []
        heads = [(0.0, self.supplier)]
        for _ in range(_LONGEST_CHAIN):
            onward = {
                (round(self._beyond(place, last.price, last.range + touch * size.range - margin), 9), size)
                for place, last in heads
                for size in sizes
            }
            heads = sorted(head for head in onward if head[0] < self.route.cost - 1e-6)[-_MOST_CHAINS:]
            places += [place for place, _ in heads]
        return places

    def _beyond(self, place: float, price: float, reach: float) -> float:
        places, road = self._legs
        costs = road + (places - road) * price / self.price
        return float(np.interp(np.interp(place, places, costs) + reach, costs, places))


def lines_to(trial: PlanTrial, pieces: Sequence[TablePiece]) -> Iterator[LikelyRoute]:
    """To each piece from the supplier that comes nearest to reaching it."""
    position = trial.position
    for piece in pieces:
        if route := trial.supply.route(piece):
            verdict = trial.supply.verdict(piece, exact=True)
            if depot := position.pieces.get(verdict.supplier or 0):
                size = size_of(position.options, depot.kind)
            else:
                size = Size(
                    math.inf if verdict.range is None else verdict.range, position.options.open_ground
                )
            yield LikelyRoute(route, size.price, size)


def likely_routes(
    trial: PlanTrial, scouts: Sequence[TablePiece], cut_off: Sequence[TablePiece], sizes: Sequence[Size]
) -> Iterator[LikelyRoute]:
    """To the destinations, between them, and by way of the first few of these cut-off depots."""
    position, depots = trial.position, cut_off[:_WORTH_A_ROUTE]
    yield from lines_to(trial, [*scouts, *depots])
    # A depot with prices of its own may do better by another way.
    for scout in sorted(scouts, key=trial.spare)[:_WORTH_A_ROUTE]:
        for trail in lines_to(trial, [scout]):
            for price in sorted({size.price for size in sizes} - {trail.price}):
                if route := pathfinder_at(position, scout.side, price).route(trail.route.path[0], scout.at):
                    yield LikelyRoute(route, price, trail.supplier)
    for depot in depots:
        for others in (scouts, depots):
            yield from _onward(position, depot, others, size_of(position.options, depot.kind))
    for index, scout in enumerate(scouts):
        yield from _onward(position, scout, scouts[:index], Size(0, position.options.open_ground))


def promising(
    trial: PlanTrial, scouts: Sequence[TablePiece], cut_off: Sequence[TablePiece], margin: float
) -> list[TablePiece]:
    """Those that leave less of a gap beyond them than there is now, the least out of the way first."""
    kinds = trial.position.options.depot_kinds
    detours: dict[int, float] = {}
    for scout in scouts:
        gap = margin - trial.spare(scout)
        for kind in dict.fromkeys(depot.kind for depot in cut_off):
            depots, reach = [depot for depot in cut_off if depot.kind == kind], kinds[kind].range
            costs = trial.supply.pathfinder(scout.side, kind).costs(
                scout.at, [d.at for d in depots], gap + reach
            )
            for depot, cost in zip(depots, costs.tolist(), strict=True):
                if (beyond := cost - reach) < gap:
                    detour = beyond - (trial.supply.verdict(depot).spare or 0) - gap
                    detours[depot.id] = min(detour, detours.get(depot.id, math.inf))
    return [trial.position.pieces[id] for id in sorted(detours, key=detours.__getitem__)[:_WORTH_A_LOOK]]


def _onward(
    position: TablePosition, piece: TablePiece, others: Sequence[TablePiece], size: Size
) -> Iterator[LikelyRoute]:
    apart = sorted((math.dist(piece.at, other.at), other.at) for other in others)
    for end in [at for distance, at in apart if distance > _NEXT_DOOR][:_NEIGHBOURS]:
        if route := pathfinder_at(position, piece.side, size.price).route(piece.at, end, exact=False):
            yield LikelyRoute(route, size.price, size)


def country_beside(
    position: TablePosition, trails: Sequence[LikelyRoute], depots: Sequence[TablePiece]
) -> shapely.Geometry:
    """Round the routes and the depots, and the wagons' own way wherever they cannot follow a route."""
    wagons = position.pathfinder(wagons=True)
    paths = [trail.route.path for trail in trails] + [(depot.at,) for depot in depots]
    for trail in trails:
        rough = any(leg.ground not in (ROAD, OPEN, PONTOON, LINK) for leg in trail.route.legs)
        if rough and (detour := wagons.route(trail.route.path[0], trail.route.path[-1], exact=False)):
            paths.append(detour.path)
    parts = (part for path in paths for part in position.board.tabletop.on_the_ground(path))
    lines = [shapely.LineString((*part, part[-1])).simplify(1) for part in parts]
    region = shapely.union_all(shapely.buffer(lines, _BREADTH, quad_segs=3))
    shapely.prepare(region)
    return region
