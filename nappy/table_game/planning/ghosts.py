"""From depots of some size on some spots to a plan's numbered ghosts."""

import math
from itertools import product

from msgspec.structs import replace

from nappy.plane import Point
from nappy.table_game.planning.outlay import DepotLayout
from nappy.table_game.planning.schedule import schedule
from nappy.table_game.planning.search import ChainLink
from nappy.table_game.planning.stock import in_hand, size_of
from nappy.table_game.planning.trial import stands_by
from nappy.table_game.position import TablePosition
from nappy.table_game.state import Ghost, Plan


def ghosts_for(position: TablePosition, side: str, layout: DepotLayout) -> dict[ChainLink, Ghost]:
    """Number each branch from its source outwards. Kinds on the wagons are used before those at the edge."""
    kinds, ways = list(in_hand(position, side)), layout.ways
    waiting, ghosts = layout.new, dict[ChainLink, Ghost]()

    def distance(post: ChainLink) -> float:
        at = ways.at[post.spot]
        return math.dist(at, [*ghosts.values()][-1].at if ghosts else position.level_with(at, side))

    def is_linked(post: ChainLink) -> bool:
        earlier = {other.spot for other in waiting[: waiting.index(post)]}
        return earlier.isdisjoint(post.upstream)

    while waiting:
        waiting.remove(post := min(filter(is_linked, waiting), key=distance))
        kinds.remove(kind := next(kind for kind in kinds if size_of(position.options, kind) == post.size))
        ghosts[post] = ghost_at(position, side, len(ghosts) + 1, kind, ways.at[post.spot])
    return ghosts


def ghost_at(position: TablePosition, side: str, number: int, kind: str, at: Point) -> Ghost:
    return Ghost(number, kind, at, tuple(depot.id for depot in position.depots(side) if stands_by(depot, at)))


def without_swaps(position: TablePosition, side: str, wish: Plan, ghosts: list[Ghost]) -> list[Ghost]:
    """A depot left at the edge to make room for a lesser one is spent too, so it had better serve instead."""
    stops = schedule(position, side, replace(wish, ghosts=tuple(ghosts)), timed=False).stops
    for swap in (stop for stop in stops if stop.draws):
        fetched = {s.ghost for s in stops if s.carrier == swap.carrier and set(s.drops) <= set(swap.draws)}
        for kind, ghost in product(swap.drops, [ghost for ghost in ghosts if ghost.number in fetched]):
            left, planned = size_of(position.options, kind), size_of(position.options, ghost.kind)
            if left.range > planned.range and left.price <= planned.price:
                bigger = [replace(ghost, kind=kind) if other is ghost else other for other in ghosts]
                return without_swaps(position, side, wish, bigger)
    return ghosts
