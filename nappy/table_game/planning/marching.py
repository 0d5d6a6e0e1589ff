"""A march cut into turns, as the move orders would carry it out. Turns are counted from this one."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import zip_longest
from typing import NamedTuple

from msgspec.structs import replace

from nappy.plane import Point
from nappy.table.prices import LINK
from nappy.table.route import Leg, Route
from nappy.table.supply.chain import TOLERANCE
from nappy.table.tabletop import TableLink
from nappy.table_game.pace import phase_at
from nappy.table_game.pieces import TablePiece
from nappy.table_game.position import TablePosition

_ROUNDING = 0.01


@dataclass(frozen=True)
class MarchRate:
    left: float
    """What remains of this turn's move; negative by a whole move for each later turn that it must wait."""
    pace: float
    ready: int
    """The turns until it is on a table."""

    def turns_for(self, cost: float) -> int:
        """The turns after this one that it needs to go so far."""
        return max(self.ready, math.ceil((cost - self.left - _ROUNDING) / self.pace))

    def moved_before(self, turns: int) -> float:
        """How far it could have gone by the start of the turn that is so many after this one."""
        return self.left + (turns - 1) * self.pace if turns else 0.0


def rate_of(position: TablePosition, piece: TablePiece) -> MarchRate:
    pace = position.allowance(replace(piece, force_march=False))
    if (
        wait := 0
        if piece.on_table
        else max(piece.arrives - position.turn_at(piece.at), int(piece.in_transit))
    ):
        return MarchRate(pace * (1 - wait), pace, wait)
    phases, phase, own = position.options.phases, phase_at(position, piece.at), f"{piece.side} move"
    over = own in phases and phases.index(phase) > phases.index(own) and not phase.startswith(piece.side)
    return MarchRate(0.0 if over else position.move_left(piece), pace, 0)


def ground_parts(route: Route) -> list[Route]:
    """What lies before, between and after its links. A part may be a single point."""
    if not route.links:
        return [route]
    parts: list[tuple[Point, list[Leg]]] = [(route.path[0], [])]
    for leg in route.legs:
        if leg.ground == LINK:
            parts.append((leg.points[-1], []))
        else:
            parts[-1][1].append(leg)
    return [
        Route(
            tuple(legs),
            (start, *(at for leg in legs for at in leg.points[1:])),
            sum(leg.cost for leg in legs),
        )
        for start, legs in parts
    ]


class Crossing(NamedTuple):
    link: TableLink
    near: Point


class TurnsEnd(NamedTuple):
    """Where a turn's move ends."""

    turns: int
    at: Point
    link: TableLink | None = None
    """One that takes turns, at whose far end it is to arrive."""
    crossings: tuple[Crossing, ...] = ()


class MarchClock:
    def __init__(self, rate: MarchRate) -> None:
        self._rate, self._spent, self._not_before = rate, 0.0, 0
        self._crossings: tuple[Crossing, ...] = ()

    @property
    def spent(self) -> float:
        """The inches of move that have gone by, marched or not."""
        return self._spent

    def take_crossings(self) -> tuple[Crossing, ...]:
        """Those made since the last halt, or since this was last asked."""
        crossings, self._crossings = self._crossings, ()
        return crossings

    def _halt(self, turns: int, at: Point, link: TableLink | None = None) -> TurnsEnd:
        return TurnsEnd(turns, at, link, self.take_crossings())

    @property
    def turns(self) -> int:
        return max(self._not_before, self._rate.turns_for(self._spent))

    def wait_until(self, turns: int) -> None:
        if self.turns < turns:
            self._spent, self._not_before = self._rate.moved_before(turns), turns

    def follow(self, route: Route) -> list[TurnsEnd]:
        ends, parts, rate = list[TurnsEnd](), ground_parts(route), self._rate
        set_out = self._spent
        for part, link in zip_longest(parts, route.links):
            start, first = self._spent, self.turns
            self._spent += part.cost
            for turns in range(first, self.turns):
                if rate.moved_before(turns + 1) - set_out > TOLERANCE:
                    ends.append(self._halt(turns, part.point_at(rate.moved_before(turns + 1) - start)))
            if link and (halts := list(self._cross(link, part.path[-1], self._spent - set_out > TOLERANCE))):
                ends += halts
                set_out = self._spent if halts[-1].at != part.path[-1] else set_out
        return ends

    def _cross(self, link: TableLink, near: Point, has_marched: bool) -> Iterator[TurnsEnd]:
        rate, far = self._rate, link.far_end(near)

        def left() -> float:
            return rate.moved_before(self.turns + 1) - self._spent

        if link.turns:
            # Once its side's move is over, it leaves on the next turn.
            self.wait_until(int(rate.left <= 0))
            self._crossings += (Crossing(link, near),)
            yield self._halt(self.turns, far, link)
            self.wait_until(self.turns + link.turns)
            return
        if link.length > left() + TOLERANCE and left() < rate.pace - TOLERANCE:
            if has_marched:
                yield self._halt(self.turns, near)
            self.wait_until(self.turns + 1)
        self._crossings += (Crossing(link, near),)
        if link.length > left() + TOLERANCE:
            # A whole move takes a piece over any link.
            yield self._halt(self.turns, far)
        self._spent += min(link.length, left())
