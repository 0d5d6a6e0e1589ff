"""When supply gets to each destination, and when the troops could."""

import math
from collections.abc import Callable, Sequence
from functools import lru_cache

from nappy.plane import Point
from nappy.table.arrays import Floats
from nappy.table.route import Route
from nappy.table.search.pathfinder import Pathfinder
from nappy.table_game.pieces import TablePiece
from nappy.table_game.planning.marching import MarchClock, marched_route, rate_of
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
    costs = _costs_from(position.pathfinder(), at)([unit.at for unit in units]).tolist()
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
        if table.links and (route := _route(position.pathfinder(), unit.at, at)):
            (clock := MarchClock(rate_of(position, unit))).follow(route)
            turns = clock.turns
        if best is None or turns < best[0]:
            best = turns, unit
    return best and (position.state.turn + best[0], best[1])


@lru_cache(maxsize=8)
def _costs_from(pathfinder: Pathfinder, at: Point) -> Callable[[Sequence[Point]], Floats]:
    """Remembered, because it covers the whole table and holds good wherever the units move."""
    return pathfinder.costs_from(at)


@lru_cache(maxsize=256)
def _route(pathfinder: Pathfinder, start: Point, end: Point) -> Route | None:
    return marched_route(pathfinder, start, end, exact=False)
