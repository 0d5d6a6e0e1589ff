"""Sharing out a tight chain's slack, as far as that feeds no destination later."""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from nappy.plane import Point
from nappy.table.arrays import Floats, Ints, Mask
from nappy.table_game.planning.ghosts import ghost_at
from nappy.table_game.planning.outlay import DepotLayout
from nappy.table_game.planning.quickest import costs_from
from nappy.table_game.planning.schedule import Schedule, Stop, schedule
from nappy.table_game.planning.search import ChainLink
from nappy.table_game.planning.timing import first_supplied
from nappy.table_game.planning.trial import PlanTrial
from nappy.table_game.position import TablePosition
from nappy.table_game.state import Plan

_SHARES = (1.0, 0.5, 0.0, None)
"""How much of its carrier's spare move a depot may use up, at each try. With None it stays where it is."""
_ROUGHNESS = 0.1
"""Inches by which a quick measure along a road may be out."""


class _TimedPlan(NamedTuple):
    plan: Plan
    marches: Schedule
    fed: list[float]
    """The turn for each destination; infinite if it never is."""


class _Leeway(NamedTuple):
    """The inches that a carrier has in hand, between its calls before and after a drop."""

    stop: Stop
    before: Point
    after: Point
    to_drop: float
    to_go_on: float


def spread_out(
    position: TablePosition,
    side: str,
    plan: Plan,
    layout: DepotLayout,
    posts: Sequence[ChainLink],
    destinations: Sequence[int],
) -> Plan:
    """`posts` are those of the plan's ghosts, in order.

    Each depot's leeway is reckoned as if the others stayed put, so the result is timed in earnest.
    """
    if not plan.ghosts or not layout.chains:
        return plan
    tight, ways = _timed(position, side, plan), layout.ways
    ghosts = dict(zip(posts, plan.ghosts, strict=True))
    leeways = _leeways(position.state.turn, tight.marches, _deadlines(position, side, tight))

    longest = max(size.range for size in ways.sizes)
    measured = defaultdict[ChainLink, dict[int, float]](dict)

    def in_time(shares: Mapping[int, float | None], post: ChainLink, sites: Ints) -> Mask:
        number = ghosts[post].number
        if number not in leeways:
            return np.ones(len(sites), dtype=bool)
        if (share := shares.get(number, 1.0)) is None:
            return np.equal(sites, post.spot)
        # Measuring is slow, and a chain with a whole range to spare would have had a depot fewer.
        near = sites[ways.spread([post.spot], longest)[ways.row(post.size), sites] <= longest].tolist()
        used = measured[post]
        if new := [site for site in near if site not in used]:
            used.update(
                zip(new, _shares_used(position, leeways[number], [ways.at[s] for s in new]), strict=True)
            )
        return np.isin(sites, [post.spot, *(site for site in near if used[site] <= share)])

    shares: dict[int, float | None] = {}
    tried, suspects = {plan.ghosts: tight}, list[int]()
    for share in _SHARES:
        shares |= dict.fromkeys(suspects, share)
        spots = layout.spaced_out(destinations, partial(in_time, shares))
        moved = tuple(
            ghost_at(position, side, ghost.number, ghost.kind, ways.at[spots.get(post, post.spot)])
            for post, ghost in ghosts.items()
        )
        if moved not in tried:
            tried[moved] = _timed(position, side, replace(tight.plan, ghosts=moved))
        late = [due for due, turn in zip(tight.fed, tried[moved].fed, strict=True) if turn > due]
        if not late and len(tried[moved].plan.jobs) >= len(tight.plan.jobs):
            return tried[moved].plan
        last = max(late, default=math.inf)
        suspects = [number for number, leeway in leeways.items() if leeway.stop.turn <= last]
    return tight.plan


def _timed(position: TablePosition, side: str, plan: Plan) -> _TimedPlan:
    plan = replace(plan, jobs=schedule(position, side, plan, reorder=True, timed=False).jobs)
    marches, aims = schedule(position, side, plan), [aim.at for aim in plan.destinations]
    turns = first_supplied(position, side, aims, plan.ghosts, marches)
    return _TimedPlan(plan, marches, [math.inf if turn is None else turn for turn in turns])


def _deadlines(position: TablePosition, side: str, timed: _TimedPlan) -> dict[int, float]:
    """For each ghost that a destination waits for, the turn by which it must be down."""
    deadlines: dict[int, float] = {}
    for turn in sorted(set(timed.fed) - {math.inf}, reverse=True):
        aims = [aim.at for aim, fed in zip(timed.plan.destinations, timed.fed, strict=True) if fed == turn]
        down = {stop.ghost for stop in timed.marches.stops if stop.turn <= turn}
        trial = PlanTrial(position, side, aims, [g for g in timed.plan.ghosts if g.number in down])
        deadlines |= {number: turn for chain in trial.ghosts_behind(trial.scouts) for number in chain}
    return deadlines


def _leeways(now: int, marches: Schedule, deadlines: Mapping[int, float]) -> dict[int, _Leeway]:
    """Worked back from the last drop, since a delay passes to later drops and to those who wait for them."""
    due = defaultdict[int | None, float](lambda: math.inf, {g: turn - now for g, turn in deadlines.items()})
    spare, leeways = dict[int, float](), dict[int, _Leeway]()
    for job in reversed(marches.jobs):
        calls = [s for s in marches.stops if s.carrier.id == job.carrier and (s.drops or s.draws)]
        place = [call.ghost for call in calls].index(job.ghost)
        stop, carrier, turns = calls[place], calls[place].carrier, due[job.ghost]
        to_drop = carrier.moved_before(int(turns) + 1) - stop.spent if turns < math.inf else math.inf
        waited = max(0.0, carrier.moved_before(stop.turn - now) - stop.spent)
        to_go_on = spare.get(carrier.id, math.inf) + waited
        spare[carrier.id] = min(to_drop, to_go_on)
        if spare[carrier.id] < math.inf:
            due[job.after] = min(due[job.after], carrier.turns_for(stop.spent + spare[carrier.id]))
        before, after = calls[place - 1].at if place else carrier.at, calls[min(place + 1, len(calls) - 1)].at
        leeways[job.ghost] = _Leeway(stop, before, after, to_drop, to_go_on)
    return leeways


def _shares_used(position: TablePosition, leeway: _Leeway, spots: Sequence[Point]) -> Floats:
    """How much of the leeway it would take to make the drop on each of these spots instead."""
    stop, table, used = leeway.stop, position.board.tabletop, np.zeros(len(spots))
    if min(leeway.to_drop, leeway.to_go_on) == math.inf:
        return used

    def further(call: Point) -> Floats:
        costs = costs_from(position.pathfinder(wagons=stop.carrier.is_train), call)([stop.at, *spots])
        extra: Floats = costs[1:] - costs[0]
        return extra

    there = further(leeway.before)
    if leeway.to_drop < math.inf:
        used = np.maximum(used, there / max(leeway.to_drop - _ROUGHNESS, 1e-9))
    if leeway.to_go_on < math.inf:
        detour = there + further(leeway.after)
        used = np.maximum(used, (detour > _ROUGHNESS) * detour / max(leeway.to_go_on - _ROUGHNESS, 1e-9))
    # The inches say nothing of the turns that a link takes, so a change of table is the first thing given up.
    return np.maximum(used, [bool(table.links) and not table.same_ground(stop.at, spot) for spot in spots])
