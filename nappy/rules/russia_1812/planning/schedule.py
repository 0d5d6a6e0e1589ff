"""The carriers' marches, turn by turn, from where they stand now."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import takewhile

import numpy as np
from msgspec.structs import replace

from nappy.rules.russia_1812.orders.draft import ARMS_LENGTH
from nappy.rules.russia_1812.pieces import Load, Piece
from nappy.rules.russia_1812.planning.plan import Ghost
from nappy.rules.russia_1812.planning.rounds import Call, Carrier, Leg, other_size, share_out
from nappy.rules.russia_1812.planning.stock import URN, Stock, gates, size_of, supply_trains
from nappy.rules.russia_1812.position import Situation
from nappy.table.chain import TOLERANCE
from nappy.table.going import Going
from nappy.table.route import Route
from nappy.table.tabletop import Point


@dataclass(frozen=True)
class Stop:
    """Somewhere a carrier drops or draws depots; with neither, where it halts for the turn."""

    carrier: Carrier
    turn: int
    at: Point
    drops: Load = ()
    draws: Load = ()
    ghost: int | None = None
    """Without one, the drops only make room for what is drawn."""


@dataclass(frozen=True)
class Schedule:
    stops: tuple[Stop, ...] = ()
    """Each carrier's in order."""
    paths: tuple[tuple[Point, ...], ...] = ()
    unreachable: frozenset[int] = frozenset()
    """The ghosts that no carrier can get to."""

    def drop_of(self, ghost: int) -> Stop | None:
        return next((stop for stop in self.stops if stop.ghost == ghost), None)


def move_left_now(situation: Situation, piece: Piece) -> float:
    """Nothing, once its side's move is over."""
    state, own = situation.state, f"{piece.side} move"
    phases = state.options.phases
    over = own in phases and phases.index(state.phase) > phases.index(own)
    return 0.0 if over and not state.phase.startswith(piece.side) else situation.move_left(piece)


def usual_pace(situation: Situation, piece: Piece) -> float:
    return situation.allowance(replace(piece, force_march=False))


def schedule(situation: Situation, side: str, ghosts: Sequence[Ghost]) -> Schedule:
    trains, stock = supply_trains(situation, side), tuple(situation.stock(side).elements())
    # Infantry leave their corps only for urns that no train could bring.
    by_wagon = sum(train.load.count(URN) for train in trains) + (stock.count(URN) if trains else 0)
    wanted = sum(ghost.kind == URN for ghost in ghosts) > by_wagon
    bearers = [unit for unit in situation.troops(side) if wanted and unit.capacity and URN in unit.load]
    carriers = tuple(_carrier(situation, piece) for piece in (*trains, *bearers))
    if not ghosts or not carriers:
        return Schedule()
    goings, edge = (situation.going(), situation.going(wagons=True)), tuple(gates(situation, side))
    return _schedule(goings, carriers, tuple(ghosts), stock, edge, situation.state.turn)


def _carrier(situation: Situation, piece: Piece) -> Carrier:
    at_edge = piece.is_train and math.dist(piece.at, situation.nearest_edge(piece)) <= ARMS_LENGTH + TOLERANCE
    left, pace = move_left_now(situation, piece), usual_pace(situation, piece)
    return Carrier(piece.id, piece.name, piece.at, piece.load, left, pace, piece.is_train, at_edge)


@lru_cache(maxsize=2)
def _schedule(
    goings: tuple[Going, Going],
    carriers: tuple[Carrier, ...],
    ghosts: tuple[Ghost, ...],
    stock: Load,
    edge: tuple[Point, ...],
    turn: int,
) -> Schedule:
    """Remembered, because most orders move no train."""
    spots, number = [ghost.at for ghost in ghosts], len(ghosts)
    starts = [*((at, True) for at in spots), *((carrier.at, carrier.is_train) for carrier in carriers)]
    costs = np.array([goings[wagon].costs(at, [*spots, *edge]) for at, wagon in starts])
    round_trips = costs[:, None, number:] + costs[None, :number, number:]
    direct, by_edge = costs[:, :number].tolist(), round_trips.min(axis=2).tolist()
    legs = [list(map(Leg, *rows)) for rows in zip(direct, by_edge, strict=True)]
    rounds = share_out(carriers, [size_of(ghost.kind) for ghost in ghosts], legs, Stock.of(stock))

    marches, at_edge = [], Counter(stock)
    for row, (carrier, calls) in enumerate(zip(carriers, rounds, strict=True), number):
        march = _March(carrier, goings[carrier.is_train], turn)
        for index, call in enumerate(calls):
            if call.by_edge:
                march.go(edge[round_trips[calls[index - 1].drop if index else row, call.drop].argmin()])
            if call.by_edge or not index:
                trip = [call, *takewhile(lambda later: not later.by_edge, calls[index + 1 :])]
                march.reload(trip, ghosts, at_edge)
            march.drop(ghosts[call.drop])
        marches.append(march)
    reached = np.isfinite(costs[number:, :number]).any(axis=0)
    return Schedule(
        tuple(stop for march in marches for stop in march.stops),
        tuple(tuple(march.path) for march in marches if len(march.path) > 1),
        frozenset(ghost.number for ghost, able in zip(ghosts, reached, strict=True) if not able),
    )


class _March:
    """One carrier's calls, measured exactly and cut into turns."""

    def __init__(self, carrier: Carrier, going: Going, turn: int) -> None:
        self._carrier, self._going, self._first_turn = carrier, going, turn
        self._aboard, self._spent = Counter(carrier.load), 0.0
        self.path = [carrier.at]
        self.stops: list[Stop] = []

    @property
    def _turn(self) -> int:
        return self._first_turn + self._carrier.turns_for(self._spent)

    def go(self, to: Point) -> None:
        carrier, start = self._carrier, self._spent
        route = _route(self._going, self.path[-1], to)
        self._spent += route.cost
        for turns in range(carrier.turns_for(start), carrier.turns_for(self._spent)):
            if (gone := carrier.left + turns * carrier.pace - start) > TOLERANCE:
                self.stops.append(Stop(carrier, self._first_turn + turns, route.point_at(gone)))
        self.path += [*route.path[1:-1], to]

    def reload(self, trip: Sequence[Call], ghosts: Sequence[Ghost], at_edge: Counter[str]) -> None:
        drawn = [(ghosts[call.drop].kind, call.shed) for call in trip if call.drawn]
        shed = (other_size(size_of(kind)) for kind, number in drawn for _ in range(number))
        drops, draws = tuple(_take(self._aboard, shed)), tuple(_take(at_edge, (kind for kind, _ in drawn)))
        self._aboard.update(draws)
        if draws:
            self.stops.append(Stop(self._carrier, self._turn, self.path[-1], drops, draws))

    def drop(self, ghost: Ghost) -> None:
        self.go(ghost.at)
        drops = tuple(_take(self._aboard, iter([ghost.kind])))
        self.stops.append(Stop(self._carrier, self._turn, ghost.at, drops, ghost=ghost.number))


def _take(held: Counter[str], kinds: Iterator[str]) -> Iterator[str]:
    """Take out each of these, or else another of its size."""
    for kind in kinds:
        taken = kind if held[kind] else next(other for other in +held if size_of(other) == size_of(kind))
        held[taken] -= 1
        yield taken


@lru_cache(maxsize=32)
def _route(going: Going, start: Point, end: Point) -> Route:
    """Remembered, because from turn to turn only a carrier's first leg changes."""
    route = going.route(start, end)
    assert route is not None, "a leg is only chosen if it has a price"
    return route
