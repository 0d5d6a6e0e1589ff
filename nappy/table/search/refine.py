"""From a quick upper bound to the true cheapest path.

Searching from both ends shows every spot on a path that is nearly the cheapest. The borders round those
are marked more finely and searched again, a few times over, so near ties are settled as well.
"""

import math
from typing import NamedTuple

import numpy as np

from nappy.plane import Point
from nappy.table.route import Route
from nappy.table.search.approach import Approach
from nappy.table.search.corridor import Corridor
from nappy.table.search.field import Field, Source
from nappy.table.search.ground import Ground
from nappy.table.search.straighten import straightened


class _Round(NamedTuple):
    slack: float
    """How much dearer than the best a path may be and stay in the running, as a share of the first slack."""
    reach: float
    spacing: float


_ROUNDS = (_Round(1, 0.34, 1 / 6), _Round(0.2, 0.1, 1 / 24))
_POLISH = _Round(0, 0.04, 1 / 128)
_WORTH_POLISHING = 0.003


def doubt(ground: Ground, cost: float) -> float:
    """How far above the true cost a quick one may be, with a margin over the worst seen on random tables."""
    return (0.9 + 0.015 * cost) * ground.roughness


def slack(ground: Ground, cost: float) -> float:
    """How far above the quickest path the true cheapest may seem, before it is refined."""
    return (0.5 + 0.004 * min(cost, 200)) * ground.roughness


def refine(field: Field, approach: Approach, point: Point, quick: float) -> tuple[int, Route]:
    """The true cheapest route to a point that the field reached for `quick`, and which source it is from."""
    ground, spots = field.network.ground, field.network.spots
    goal, bound = Source.at(approach, point), quick + slack(ground, quick)
    at_least = field.stands.cost + np.abs(field.stands.at - complex(*point)) * ground.lowest_price
    hopeful = np.flatnonzero(at_least <= bound)
    back = Field([goal], bound - field.stands.cost[hopeful].min())
    near = back.reached[field.costs(back.reached) + back.costs(back.reached) <= bound]
    # The searches say nothing of the spots by which either end gets clear of an enemy's circle.
    for end in np.unique(np.append(field.stands.escaping[hopeful], complex(*point))):
        if len(ground.circles.around(end)):
            for exits in (field.exits, goal.exits):
                near = np.union1d(near, exits.on[exits.escaping == end])
    corridor = spots.only(near)
    useful = np.isin(field.stands.on[hopeful], np.append(corridor.patches.items, goal.stands.on))
    narrow = Corridor(field, corridor, field.stands.only(hopeful[useful]), goal.stands)
    for step in _ROUNDS:
        narrow = narrow.narrowed(step.slack * slack(ground, quick), step.reach, step.spacing)
    # A polish can move the path only by its reach, so it is repeated for as long as it gains.
    before = math.inf
    while narrow.best < before - _WORTH_POLISHING:
        before, narrow = narrow.best, narrow.narrowed(*_POLISH)
    source, route = narrow.route(approach)
    return source, straightened(ground, route)
