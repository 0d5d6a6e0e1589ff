"""When supply gets to each destination, and when the troops could."""

import math
from collections.abc import Sequence

from nappy.plane import Point
from nappy.table_game.pieces import TablePiece
from nappy.table_game.planning.marching import MarchClock, rate_of
from nappy.table_game.planning.quickest import costs_from, quickest_route
from nappy.table_game.planning.schedule import Schedule
from nappy.table_game.planning.trial import PlanTrial
from nappy.table_game.position import TablePosition
from nappy.table_game.state import Ghost, Plan


def first_supplied(
    position: TablePosition, side: str, aims: Sequence[Point], ghosts: Sequence[Ghost], marches: Schedule
) -> list[int | None]:
    """The turn for each spot, by the real check after each turn's drops; None if they never supply it."""
    dropped = {stop.ghost: stop.turn for stop in marches.stops if stop.ghost is not None}
    turns: list[int | None] = [None] * len(aims)
    # More depots never cut anything off, so work back from the last drop until nothing is in supply.
    for turn in sorted({position.state.turn, *dropped.values()}, reverse=True):
        down = [ghost for ghost in ghosts if dropped.get(ghost.number, math.inf) <= turn]
        trial = PlanTrial(position, side, aims, down)
        supplied = [trial.supply.verdict(scout).in_supply for scout in trial.scouts]
        turns = [turn if yes else later for yes, later in zip(supplied, turns, strict=True)]
        if not any(supplied):
            break
    return turns


def first_there(position: TablePosition, side: str, plan: Plan, at: Point) -> tuple[int, TablePiece] | None:
    """The soonest that a unit could get there, out of the plan's corps or else the whole army."""
    table = position.board.tabletop
    units = [
        piece
        for piece in position.state.pieces
        if piece.side == side and piece.is_troops and piece.where in ("table", "transit", "waiting")
        if plan.formation in ("", piece.formation) and not piece.in_tray and table.holds(piece.at)
    ]
    if not units:
        return None
    costs = costs_from(position.pathfinder(), at)([unit.at for unit in units]).tolist()
    soonest = sorted(
        (rate_of(position, unit).turns_for(cost), cost, unit.id)
        for unit, cost in zip(units, costs, strict=True)
        if cost < math.inf
    )
    best: tuple[int, TablePiece] | None = None
    # The turns between tables are known only from each unit's own route.
    for turns, _, id in soonest:
        if best and best[0] <= turns:
            break
        unit = position.pieces[id]
        clock = MarchClock(rate_of(position, unit))
        if table.links and (route := quickest_route(position.pathfinder(), clock, unit.at, at, exact=False)):
            clock.follow(route)
            turns = clock.turns
        if best is None or turns < best[0]:
            best = turns, unit
    return best and (position.state.turn + best[0], best[1])
