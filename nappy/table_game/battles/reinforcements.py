"""Who can march to a battle, and when. As with any move, enemies in the way are the referee's call."""

import dataclasses
import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby, pairwise

from msgspec.structs import replace

from nappy.plane import Point
from nappy.table.prices import LINK
from nappy.table.route import Route
from nappy.table.search.pathfinder import Pathfinder
from nappy.table.supply.verdict import TOLERANCE
from nappy.table.tabletop import TableLink
from nappy.table_game.battles.field import forces, on_field
from nappy.table_game.pieces import TablePiece
from nappy.table_game.position import TablePosition
from nappy.table_game.stored.battles import TableBattle
from nappy.table_game.supply import ROUGHNESS
from nappy.table_game.tables.upkeep import is_held

HORIZON = 6
"""Turns of marching. Whoever is further off is not listed."""
_Stretch = tuple[float, TableLink | None]
"""A cost, and the link if it is that of one."""


@dataclass(frozen=True)
class Reinforcement:
    """Those of a formation that come from one table in one turn. The figures are for their `head`."""

    name: str
    head: TablePiece
    pieces: tuple[TablePiece, ...]
    cost: float
    """To the edge of the field."""
    links: tuple[str, ...]
    turns: int
    """From now; 0 is this turn."""
    forced: int
    """The same if it force marches every turn."""


def reinforcements(position: TablePosition, battle: TableBattle) -> list[Reinforcement]:
    """Soonest first. A viewer is told only of those that are his to know all about."""
    present, pathfinder = forces(position, battle), position.pathfinder()
    bodies = _bodies(position, {piece.id for piece in present})
    standing = (battle.at, *sorted((piece.at for piece in present), key=lambda at: math.dist(at, battle.at)))
    if not bodies or (goal := next(filter(pathfinder.passable, standing), None)) is None:
        return []
    spots = tuple(piece.at for body in bodies for piece in body)
    longest = max(position.options.move_of(body[0]) for body in bodies)
    # The dearest ground may lie between the edge of the field and its middle.
    limit = (HORIZON + 1) * longest + position.options.battlefield * position.options.marsh
    costs, found = dict(zip(spots, _costs(pathfinder, goal, spots, limit), strict=True)), []
    for body in bodies:
        head = min(body, key=lambda piece: _rough_turns(position, piece, costs[piece.at]))
        if math.isinf(costs[head.at]) or (way := _way(position, head, goal, battle.at)) is None:
            continue
        if (turns := _turns(position, head, way, forced=False)) <= HORIZON:
            links = tuple(link.name for _, link in way if link and link.name)
            forced, cost = _turns(position, head, way, forced=True), sum(cost for cost, _ in way)
            found.append(Reinforcement("", head, tuple(body), cost, links, turns, forced))
    return _by_turn(position, sorted(found, key=lambda help: (help.turns, help.cost)))


def _by_turn(position: TablePosition, bodies: Sequence[Reinforcement]) -> list[Reinforcement]:
    """Bodies of different speeds that arrive together are listed as one. Each gets its name."""
    joined: dict[object, Reinforcement] = {}
    for body in bodies:
        key = _force(position, body.head), body.turns
        if first := joined.get(key):
            pieces, forced = (*first.pieces, *body.pieces), min(first.forced, body.forced)
            body = dataclasses.replace(first, pieces=pieces, forced=forced)
        joined[key] = body
    parts = Counter((body.head.side, body.head.formation) for body in joined.values())
    return [
        dataclasses.replace(body, name=_name(body, parts[body.head.side, body.head.formation] == 1))
        for body in joined.values()
    ]


def _way(position: TablePosition, piece: TablePiece, goal: Point, centre: Point) -> list[_Stretch] | None:
    """Refining a route is slow, so it is done only where a slightly shorter one would save a turn."""
    for exact in (False, True):
        if (route := _route(position.pathfinder(), piece.at, goal, exact)) is None:
            return None
        way = list(_to_the_field(position, route, centre))
        best = list(_at_best(way))
        if all(_turns(position, piece, way, f) == _turns(position, piece, best, f) for f in (False, True)):
            break
    return way


def _at_best(way: Sequence[_Stretch]) -> Iterator[_Stretch]:
    """With each table's part as short as refining could make it."""
    for link, stretches in groupby(way, key=lambda stretch: stretch[1]):
        cost = sum(cost for cost, _ in stretches)
        yield cost if link else max(0, cost - ROUGHNESS), link


def _bodies(position: TablePosition, present: set[int]) -> list[list[TablePiece]]:
    """Each is of one formation, on one table, and has one speed."""
    bodies: dict[object, list[TablePiece]] = {}
    for piece in position.state.pieces:
        coming = piece.where in ("table", "transit") or (piece.where == "waiting" and not piece.in_tray)
        able = position.is_own(piece) and position.counts_for_victory(piece) and not is_held(piece)
        if coming and able and piece.id not in present:
            bodies.setdefault((_force(position, piece), position.options.move_of(piece)), []).append(piece)
    return list(bodies.values())


def _force(position: TablePosition, piece: TablePiece) -> object:
    return piece.side, piece.formation or piece.id, position.board.tabletop.floor.ground_by(piece.at)


def _name(body: Reinforcement, only_one: bool) -> str:
    head = body.head
    if not head.formation or only_one:
        return head.formation or head.name
    return f"{head.formation} ({head.name}{' and others' * (len(body.pieces) > 1)})"


@lru_cache(maxsize=128)
def _costs(pathfinder: Pathfinder, goal: Point, spots: tuple[Point, ...], limit: float) -> list[float]:
    return [float(cost) for cost in pathfinder.costs(goal, spots, limit)]


@lru_cache(maxsize=512)
def _route(pathfinder: Pathfinder, start: Point, goal: Point, exact: bool) -> Route | None:
    """Most orders move one formation, and every commander's view asks again. It goes as a move would."""
    route = pathfinder.route(start, goal, exact=exact)
    in_transit = route and any(link.turns for link in route.links)
    return (pathfinder.route_without_links(start, goal, exact=exact) if in_transit else None) or route


def _to_the_field(position: TablePosition, route: Route, centre: Point) -> Iterator[_Stretch]:
    links = iter(route.links)
    for leg in route.legs:
        for tail, head in pairwise(leg.points):
            if on_field(position, centre, tail):
                return
            if route.links and leg.ground == LINK:
                yield leg.cost, next(links)
                continue
            inches = math.dist(tail, head)
            if on_field(position, centre, head):
                inches = _until_within(tail, head, centre, position.options.battlefield)
            yield inches * leg.cost / leg.inches, None


def _until_within(outside: Point, inside: Point, centre: Point, radius: float) -> float:
    """How far along that line it enters the circle."""
    way = complex(*inside) - complex(*outside)
    seen = (complex(*centre) - complex(*outside)) * abs(way) / way
    return min(abs(way), max(0, seen.real - math.sqrt(max(0, radius**2 - seen.imag**2))))


def _wait(position: TablePosition, piece: TablePiece) -> int:
    """The turns until it is on a table."""
    return 0 if piece.on_table else max(0, piece.arrives - position.turn_at(piece.at))


def _rough_turns(position: TablePosition, piece: TablePiece, cost: float) -> float:
    return _wait(position, piece) + (cost + piece.moved) / position.allowance(piece)


def _turns(position: TablePosition, piece: TablePiece, way: Sequence[_Stretch], forced: bool) -> int:
    """A unit that is out of supply is taken to stay so."""
    move = position.allowance(replace(piece, force_march=forced))
    turns = _wait(position, piece)
    left = move if turns else position.move_left(replace(piece, force_march=forced or piece.force_march))
    for cost, link in way:
        if link and link.turns:
            turns, left = turns + link.turns, move
        elif link and cost > left + TOLERANCE:
            # Nobody halts on a link, and one that is longer than a move takes a whole move.
            turns, left = turns + (left < move - TOLERANCE), max(0, move - cost)
        else:
            more = max(0, math.ceil((cost - left - TOLERANCE) / move))
            turns, left = turns + more, left + more * move - cost
    return turns
