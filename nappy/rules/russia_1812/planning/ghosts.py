"""From depots of some size on some spots to a plan's numbered ghosts."""

import math
from itertools import product

from msgspec.structs import replace

from nappy.rules.russia_1812.planning.outlay import Outlay
from nappy.rules.russia_1812.planning.plan import Ghost
from nappy.rules.russia_1812.planning.schedule import schedule
from nappy.rules.russia_1812.planning.stock import in_hand, size_of
from nappy.rules.russia_1812.planning.trial import stands_by
from nappy.rules.russia_1812.position import Situation


def ghosts_for(situation: Situation, side: str, outlay: Outlay) -> list[Ghost]:
    """Number them as a wagon would come to them, and use what is on the wagons before what is at the edge."""
    kinds, depots = list(in_hand(situation, side)), situation.depots(side)
    spots = [(post.size, outlay.ways.at[post.spot]) for post in outlay.new]
    distances = [math.dist(spot, situation.level_with(spot, side)) for _, spot in spots]
    ghosts = []
    for number in range(1, len(spots) + 1):
        size, at = spots.pop(distances.index(min(distances)))
        kinds.remove(kind := next(kind for kind in kinds if size_of(situation.options, kind) == size))
        ghosts.append(Ghost(number, kind, at, tuple(depot.id for depot in depots if stands_by(depot, at))))
        distances = [math.dist(at, spot) for _, spot in spots]
    return ghosts


def without_swaps(situation: Situation, side: str, ghosts: list[Ghost]) -> list[Ghost]:
    """A depot left at the edge to make room for a lesser one is spent too, so it had better serve instead."""
    stops = schedule(situation, side, ghosts).stops
    for swap in (stop for stop in stops if stop.draws):
        fetched = {s.ghost for s in stops if s.carrier == swap.carrier and set(s.drops) <= set(swap.draws)}
        for kind, ghost in product(swap.drops, [ghost for ghost in ghosts if ghost.number in fetched]):
            left, planned = size_of(situation.options, kind), size_of(situation.options, ghost.kind)
            if left.range > planned.range and left.price <= planned.price:
                bigger = [replace(ghost, kind=kind) if other is ghost else other for other in ghosts]
                return without_swaps(situation, side, bigger)
    return ghosts
