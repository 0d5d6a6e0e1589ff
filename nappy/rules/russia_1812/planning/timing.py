"""When supply gets to each destination, and when the troops could."""

import math
from collections.abc import Sequence
from functools import lru_cache

from nappy.plane import Point
from nappy.rules.russia_1812.pieces import Piece
from nappy.rules.russia_1812.planning.plan import Ghost, Plan
from nappy.rules.russia_1812.planning.schedule import Schedule, move_left_now, usual_pace
from nappy.rules.russia_1812.planning.trial import Trial
from nappy.rules.russia_1812.position import Situation
from nappy.table.approach import Approach
from nappy.table.chain import TOLERANCE
from nappy.table.field import Field, Source
from nappy.table.going import Going


def first_supplied(
    situation: Situation, side: str, aims: Sequence[Point], ghosts: Sequence[Ghost], marches: Schedule
) -> list[int | None]:
    """The turn for each spot, by the real check after each turn's drops; None if they never supply it."""
    dropped = {stop.ghost: stop.turn for stop in marches.stops if stop.ghost is not None}
    turns: list[int | None] = [None] * len(aims)
    # More depots never cut anything off, so work back from the last drop until nothing is in supply.
    for turn in sorted({situation.state.turn, *dropped.values()}, reverse=True):
        down = [ghost for ghost in ghosts if dropped.get(ghost.number, math.inf) <= turn]
        trial = Trial(situation, side, aims, down)
        supplied = [trial.supply.verdict(scout).in_supply for scout in trial.scouts]
        turns = [turn if yes else later for yes, later in zip(supplied, turns, strict=True)]
        if not any(supplied):
            break
    return turns


def first_there(situation: Situation, side: str, plan: Plan, at: Point) -> tuple[int, Piece] | None:
    """The soonest that a unit could get there, out of the plan's corps or else the whole army."""
    table = situation.board.tabletop
    units = [
        piece
        for piece in situation.state.pieces
        if piece.side == side and piece.is_troops and piece.where in ("table", "waiting")
        if plan.formation in ("", piece.formation) and not piece.in_tray and table.holds(piece.at)
    ]
    if not units:
        return None
    going = situation.going()
    costs = _field(going, at).arrivals(Approach(going.network, [unit.at for unit in units])).cost.tolist()
    arrivals = [
        (_arrival(situation, unit, cost), cost, unit.id)
        for unit, cost in zip(units, costs, strict=True)
        if cost < math.inf
    ]
    if not arrivals:
        return None
    turn, _, id = min(arrivals)
    return turn, situation.pieces[id]


@lru_cache(maxsize=8)
def _field(going: Going, at: Point) -> Field:
    """Remembered, because it covers the whole table and holds good wherever the units move."""
    return Field([Source.of(going.network, at)], math.inf)


def _arrival(situation: Situation, unit: Piece, cost: float) -> int:
    turn, pace, left = situation.state.turn, usual_pace(situation, unit), move_left_now(situation, unit)
    if not unit.on_table and unit.arrives > turn:
        turn, left = unit.arrives, pace
    return turn + max(0, math.ceil((cost - left - TOLERANCE) / pace))
