"""Which carrier takes which depot, in what order, and when it goes back to the edge for more.

It is a beam search: the drops are given out one at a time, and only the best few partial answers are kept.
"""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import permutations
from typing import NamedTuple

from nappy.plane import Point
from nappy.table_game.pieces import Load
from nappy.table_game.planning.marching import MarchRate
from nappy.table_game.planning.stock import Size, Stock
from nappy.table_game.state import Job

_BEAM = 12
_EITHER_END = 12
"""A longer chain is only laid from its start."""
_FEW_BRANCHES, _MOST_ORDERS = 3, 6


@dataclass(frozen=True)
class Carrier(MarchRate):
    id: int
    name: str
    at: Point
    load: Load
    aboard: Stock
    capacity: int
    is_train: bool
    at_edge: bool


class LegCost(NamedTuple):
    direct: float
    by_edge: float


class Task(NamedTuple):
    """A depot to be dropped. Tasks refer to one another by their place in the list."""

    size: Size
    supplier: int | None = None
    """The task that links it to the chain."""
    feeds: frozenset[int] = frozenset()
    """The destinations that depend on it."""
    beyond: frozenset[int] = frozenset()
    """The carriers that are past its supplier already, and so need not wait for it."""
    job: Job | None = None


class Delivery(NamedTuple):
    task: int
    carrier: int
    after: int | None
    """The task that it waits for."""
    by_edge: bool
    drawn: bool
    """The depot comes out of the stock, at the carrier's latest visit to the edge."""
    shed: Stock
    """What was left there to make room for it."""


class _CarrierState(NamedTuple):
    at: int
    spent: float
    aboard: Stock
    trip: int | None
    """The bulk dropped since it was at the edge; None if it has not been there."""


class Rota(NamedTuple):
    """The fields down to `travel` are what makes one rota better than another, the weightiest first."""

    left_out: int
    on_foot: int
    changed_jobs: int
    holes: int
    turns_unfed: int
    last_turn: int
    all_turns: int
    turns: tuple[int, ...]
    """Each task's, counted from this turn; -1 until it is given out."""
    travel: float
    fed: dict[int, int]
    stock: Stock
    spare: Stock
    """What the plan can do without, and so may be left at the edge."""
    rounds: tuple[_CarrierState, ...]
    calls: tuple[Delivery, ...]


def _merit(rota: Rota) -> tuple[object, ...]:
    return rota[:9]


class RotaSearch:
    def __init__(
        self,
        carriers: Sequence[Carrier],
        tasks: Sequence[Task],
        legs: Sequence[Sequence[LegCost]],
        stock: Stock,
    ) -> None:
        """`legs[a][b]` leads from task a to task b; the last rows are the carriers'."""
        self._carriers, self._tasks, self._legs = carriers, tasks, legs
        rounds = tuple(
            _CarrierState(row, 0.0, carrier.aboard, 0 if carrier.at_edge else None)
            for row, carrier in enumerate(carriers, len(tasks))
        )
        spare = Stock([*stock, *(size for each in carriers for size in each.aboard)])
        spare = spare.less(task.size for task in tasks)
        self._start = Rota(0, 0, 0, 0, 0, 0, 0, (-1,) * len(tasks), 0.0, {}, stock, spare, rounds, ())
        self._chains = [self._chain_to(task) for task in range(len(tasks))]

    def best(self) -> Rota:
        orders = list(self._orders())
        best = min(map(self.in_order, orders), key=_merit)
        # Full trains may have to drop all of one size before they have room to fetch another.
        for last in Stock(task.size for task in self._tasks).sizes if best.left_out else ():
            order = sorted(orders[0], key=lambda task: self._tasks[task].size == last)
            best = min(best, self.in_order(order), key=_merit)
        return best

    def in_order(self, order: Sequence[int]) -> Rota:
        """Tasks are taken from the start of the order, or from its end by a train that is working back."""
        running = [(0, self._start)]
        for waiting in range(len(order), 0, -1):
            # A visit to the edge only pays later, so rotas compete with those that have made as many.
            rivals: dict[tuple[int, int], list[Rota]] = defaultdict(list)
            for first, rota in running:
                last = order[first + waiting - 1]
                ends = {last: first} if len(order) <= _EITHER_END and self._tasks[last].beyond else {}
                for task, rest in (ends | {order[first]: first + 1}).items():
                    for onward in self._with_task(rota, task):
                        rivals[rest, sum(each.trip is not None for each in onward.rounds)].append(onward)
            running = [(first, rota) for (first, _), rotas in rivals.items() for rota in _best_few(rotas)]
        return min((rota for _, rota in running), key=_merit)

    def _chain_to(self, task: int) -> tuple[int, ...]:
        supplier = self._tasks[task].supplier
        return (task,) if supplier is None else (*self._chain_to(supplier), task)

    def _orders(self) -> Iterator[tuple[int, ...]]:
        """Ways of laying one branch of the chain after another, each from its source outwards."""
        suppliers = {task.supplier for task in self._tasks}
        branches = [chain for task, chain in enumerate(self._chains) if task not in suppliers]
        turns = [branches[first:] + branches[:first] for first in range(len(branches))][:_MOST_ORDERS]
        for each in permutations(branches) if len(branches) <= _FEW_BRANCHES else turns:
            yield tuple(dict.fromkeys(task for branch in each for task in branch))
        if len(branches) > _FEW_BRANCHES:
            yield tuple(dict.fromkeys(task for branch in sorted(branches, key=len) for task in branch))

    def _with_task(self, rota: Rota, number: int) -> Iterator[Rota]:
        task, turns = self._tasks[number], rota.turns

        def turns_with(turn: int) -> tuple[int, ...]:
            return (*turns[:number], turn, *turns[number + 1 :])

        # If one must be left out, let it be the furthest along the chain. Nothing waits for it.
        loss = len(turns) ** 2 + 1 - len(self._chains[number])
        yield rota._replace(left_out=rota.left_out + loss, turns=turns_with(0))
        for index, (carrier, before) in enumerate(zip(self._carriers, rota.rounds, strict=True)):
            for by_edge in (False, True) if carrier.is_train and rota.stock else (False,):
                cost, trip = self._legs[before.at][number][by_edge], 0 if by_edge else before.trip
                drawn = task.size not in before.aboard
                shed = _make_room(rota, carrier, before.aboard, trip, task.size) if drawn else Stock()
                if cost == math.inf or shed is None:
                    continue
                after = None if carrier.id in task.beyond and trip is None else task.supplier
                hole = after is not None and turns[after] < 0
                wait = 0 if after is None or hole else turns[after]
                spent = max(before.spent + cost, carrier.moved_before(wait))
                turn = max(carrier.turns_for(spent), wait)
                aboard = before.aboard.less(shed if drawn else [task.size])
                onward = _CarrierState(number, spent, aboard, None if trip is None else trip + task.size.bulk)
                fed = rota.fed | {aim: max(turn, rota.fed.get(aim, 0)) for aim in task.feeds}
                job = task.job
                kept = job and job.carrier == carrier.id and by_edge <= job.by_edge and drawn <= job.drawn
                yield Rota(
                    rota.left_out,
                    rota.on_foot + (not carrier.is_train),
                    rota.changed_jobs + (not kept),
                    rota.holes + hole,
                    sum(fed.values()),
                    max(rota.last_turn, turn),
                    rota.all_turns + turn,
                    turns_with(turn),
                    rota.travel + cost,
                    fed,
                    rota.stock.less([task.size]) if drawn else rota.stock,
                    rota.spare.less(shed) if shed else rota.spare,
                    (*rota.rounds[:index], onward, *rota.rounds[index + 1 :]),
                    (*rota.calls, Delivery(number, index, None if hole else after, by_edge, drawn, shed)),
                )


def _best_few(rotas: list[Rota]) -> list[Rota]:
    """The best of those that leave the carriers differently placed or loaded."""
    different: dict[object, Rota] = {}
    for rota in sorted(rotas, key=_merit):
        different.setdefault(tuple((each.at, each.aboard, each.trip) for each in rota.rounds), rota)
    return list(different.values())[:_BEAM]


def _make_room(rota: Rota, carrier: Carrier, aboard: Stock, trip: int | None, size: Size) -> Stock | None:
    """What the carrier must leave at the edge to draw such a depot there; None if it cannot draw one."""
    if trip is None or size not in rota.stock:
        return None
    excess, shed = trip + size.bulk + aboard.bulk - carrier.capacity, []
    spare = sorted(aboard.less(aboard.less(rota.spare)), key=lambda other: other.bulk)
    while excess > 0:
        if not spare:
            return None
        shed.append(next((other for other in spare if other.bulk >= excess), spare[-1]))
        spare.remove(shed[-1])
        excess -= shed[-1].bulk
    return Stock(shed)
