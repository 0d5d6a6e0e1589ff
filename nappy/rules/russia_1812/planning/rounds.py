"""Which carrier takes which depot, in what order, and when it goes back to the edge for more."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from nappy.plane import Point
from nappy.rules.russia_1812.pieces import Load
from nappy.rules.russia_1812.planning.stock import Size, Stock

_KEPT = 12
"""How many ways of making the same drops are kept in the running."""
_EITHER_END = 12
"""A longer chain is only laid from its start."""
_ROUNDING = 0.01


@dataclass(frozen=True)
class Carrier:
    id: int
    name: str
    at: Point
    load: Load
    aboard: Stock
    capacity: int
    left: float
    """What remains of this turn's move."""
    pace: float
    is_train: bool
    at_edge: bool

    def turns_for(self, cost: float) -> int:
        """The turns after this one that it needs to go so far."""
        return max(0, math.ceil((cost - self.left - _ROUNDING) / self.pace))


class Leg(NamedTuple):
    direct: float
    by_edge: float


class Call(NamedTuple):
    drop: int
    by_edge: bool
    drawn: bool
    """The depot comes out of the stock, at the carrier's latest visit to the edge."""
    shed: Stock
    """What was left there to make room for it."""


class _Round(NamedTuple):
    at: int
    spent: float
    aboard: Stock
    trip: int | None
    """The bulk dropped since it was at the edge; None if it has not been there."""
    calls: tuple[Call, ...] = ()


class _Rota(NamedTuple):
    """In order of merit: the best rota is the least."""

    left_out: int
    on_foot: int
    last_turn: int
    all_turns: int
    turns: tuple[int, ...]
    travel: float
    stock: Stock
    spare: Stock
    """What the plan can do without, and so may be left at the edge."""
    rounds: tuple[_Round, ...]


def share_out(
    carriers: Sequence[Carrier], sizes: Sequence[Size], legs: Sequence[Sequence[Leg]], stock: Stock
) -> list[tuple[Call, ...]]:
    """Each carrier's calls. `legs[a][b]` leads from drop a to drop b; the last rows are the carriers'."""
    number = len(sizes)
    rounds = tuple(
        _Round(number + index, 0.0, carrier.aboard, 0 if carrier.at_edge else None)
        for index, carrier in enumerate(carriers)
    )
    spare = Stock([*stock, *(size for each in carriers for size in each.aboard)]).less(sizes)
    start = _Rota(0, 0, 0, 0, (0,) * number, 0.0, stock, spare, rounds)
    best = _in_order(range(number), start, carriers, sizes, legs)
    # Full trains may have to drop all of one size before they have room to fetch another.
    for last in Stock(sizes).sizes if best.left_out else ():
        order = sorted(range(number), key=lambda drop: sizes[drop] == last)
        best = min(best, _in_order(order, start, carriers, sizes, legs), key=_merit)
    return [each.calls for each in best.rounds]


def _in_order(
    order: Sequence[int],
    start: _Rota,
    carriers: Sequence[Carrier],
    sizes: Sequence[Size],
    legs: Sequence[Sequence[Leg]],
) -> _Rota:
    """The drops are taken from either end of the order, so that a train that is ahead can work back."""
    running = [(0, start)]
    for waiting in range(len(order), 0, -1):
        # A visit to the edge only pays later, so rotas compete with those that have made as many.
        rivals: dict[tuple[int, int], list[_Rota]] = defaultdict(list)
        for first, rota in running:
            ends = {order[first + waiting - 1]: first} if len(order) <= _EITHER_END else {}
            for drop, rest in (ends | {order[first]: first + 1}).items():
                for onward in _with_drop(rota, carriers, drop, sizes[drop], legs):
                    rivals[rest, sum(each.trip is not None for each in onward.rounds)].append(onward)
        running = [(first, rota) for (first, _), rotas in rivals.items() for rota in _best(rotas)]
    return min((rota for _, rota in running), key=_merit)


def _merit(rota: _Rota) -> tuple[object, ...]:
    return rota[:6]


def _best(rotas: list[_Rota]) -> list[_Rota]:
    """The best few that leave the carriers differently placed or loaded."""
    different: dict[object, _Rota] = {}
    for rota in sorted(rotas, key=_merit):
        different.setdefault(tuple((each.at, each.aboard, each.trip) for each in rota.rounds), rota)
    return list(different.values())[:_KEPT]


def _with_drop(
    rota: _Rota, carriers: Sequence[Carrier], drop: int, size: Size, legs: Sequence[Sequence[Leg]]
) -> Iterator[_Rota]:
    # If one must be left out, let it be the furthest along the chain.
    yield rota._replace(left_out=rota.left_out + 2 * len(rota.turns) - drop)
    for index, (carrier, before) in enumerate(zip(carriers, rota.rounds, strict=True)):
        for by_edge in (False, True) if carrier.is_train and rota.stock else (False,):
            cost = legs[before.at][drop][by_edge]
            if cost == math.inf or not (call := _call(rota, carrier, before, drop, size, by_edge)):
                continue
            trip = 0 if by_edge else before.trip
            after = _Round(
                drop,
                before.spent + cost,
                before.aboard.less(call.shed if call.drawn else [size]),
                None if trip is None else trip + size.bulk,
                (*before.calls, call),
            )
            turn = carrier.turns_for(after.spent)
            yield _Rota(
                rota.left_out,
                rota.on_foot + (not carrier.is_train),
                max(rota.last_turn, turn),
                rota.all_turns + turn,
                (*rota.turns[:drop], turn, *rota.turns[drop + 1 :]),
                rota.travel + cost,
                rota.stock.less([size]) if call.drawn else rota.stock,
                rota.spare.less(call.shed) if call.shed else rota.spare,
                (*rota.rounds[:index], after, *rota.rounds[index + 1 :]),
            )


def _call(rota: _Rota, carrier: Carrier, before: _Round, drop: int, size: Size, by_edge: bool) -> Call | None:
    """None if the carrier could not have that depot with it."""
    if size in before.aboard:
        return Call(drop, by_edge, False, Stock())
    trip = 0 if by_edge else before.trip
    if trip is None or size not in rota.stock:
        return None
    excess, shed = trip + size.bulk + before.aboard.bulk - carrier.capacity, []
    spare = sorted(before.aboard.less(before.aboard.less(rota.spare)), key=lambda other: other.bulk)
    while excess > 0:
        if not spare:
            return None
        shed.append(next((other for other in spare if other.bulk >= excess), spare[-1]))
        spare.remove(shed[-1])
        excess -= shed[-1].bulk
    return Call(drop, by_edge, True, Stock(shed))
