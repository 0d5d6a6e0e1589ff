"""From depots of some size on some spots to a plan's numbered ghosts."""

import math
from itertools import product

from msgspec.structs import replace

from nappy.rules.russia_1812.planning.outlay import Outlay
from nappy.rules.russia_1812.planning.plan import Ghost, Plan
from nappy.rules.russia_1812.planning.schedule import schedule
from nappy.rules.russia_1812.planning.search import Post
from nappy.rules.russia_1812.planning.stock import in_hand, size_of
from nappy.rules.russia_1812.planning.trial import stands_by
from nappy.rules.russia_1812.position import Situation


def ghosts_for(situation: Situation, side: str, outlay: Outlay) -> list[Ghost]:
    """Number each branch from its source outwards. Kinds on the wagons are used before those at the edge."""
    kinds, depots, ways = list(in_hand(situation, side)), situation.depots(side), outlay.ways
    waiting, ghosts = outlay.new, list[Ghost]()

    def distance(post: Post) -> float:
        at = ways.at[post.spot]
        return math.dist(at, ghosts[-1].at if ghosts else situation.level_with(at, side))

    def is_linked(post: Post) -> bool:
        earlier = {other.spot for other in waiting[: waiting.index(post)]}
        return earlier.isdisjoint(post.upstream)

    while waiting:
        waiting.remove(post := min(filter(is_linked, waiting), key=distance))
        kinds.remove(kind := next(kind for kind in kinds if size_of(situation.options, kind) == post.size))
        at = ways.at[post.spot]
        ghosts.append(Ghost(len(ghosts) + 1, kind, at, tuple(d.id for d in depots if stands_by(d, at))))
    return ghosts


def without_swaps(situation: Situation, side: str, wish: Plan, ghosts: list[Ghost]) -> list[Ghost]:
    """A depot left at the edge to make room for a lesser one is spent too, so it had better serve instead."""
    stops = schedule(situation, side, replace(wish, ghosts=tuple(ghosts))).stops
    for swap in (stop for stop in stops if stop.draws):
        fetched = {s.ghost for s in stops if s.carrier == swap.carrier and set(s.drops) <= set(swap.draws)}
        for kind, ghost in product(swap.drops, [ghost for ghost in ghosts if ghost.number in fetched]):
            left, planned = size_of(situation.options, kind), size_of(situation.options, ghost.kind)
            if left.range > planned.range and left.price <= planned.price:
                bigger = [replace(ghost, kind=kind) if other is ghost else other for other in ghosts]
                return without_swaps(situation, side, wish, bigger)
    return ghosts
