"""One piece's move: what it costs, what it takes in passing, and the rules it may break."""

import math
from collections.abc import Sequence
from itertools import pairwise

import shapely

from nappy.errors import NappyError, naming
from nappy.plane import Point
from nappy.table.bridges import Pontoon, span
from nappy.table.route import Route
from nappy.table.supply.chain import TOLERANCE
from nappy.table_game.control import take_places
from nappy.table_game.pieces import TablePiece
from nappy.table_game.position import TablePosition
from nappy.table_game.transaction import Journey, TableTransaction


def routes(position: TablePosition, piece: TablePiece, stops: Sequence[Point]) -> list[Route] | None:
    pathfinder = position.pathfinder(wagons=piece.is_train)
    found = [pathfinder.route(a, b, exact=not position.quick) for a, b in pairwise((piece.at, *stops))]
    return None if None in found else [route for route in found if route is not None]


def journey(position: TablePosition, piece: TablePiece, stops: Sequence[Point]) -> Journey:
    if (found := routes(position, piece, stops)) is None:
        return Journey((piece.at, *stops), None)
    path = (piece.at, *(point for route in found for point in route.path[1:]))
    return Journey(path, sum(route.cost for route in found))


def within_move(position: TablePosition, piece: TablePiece, stops: Sequence[Point]) -> list[Point]:
    """The same stops, cut short where its move runs out."""
    left = position.move_left(piece)
    for index, route in enumerate(routes(position, piece, stops) or ()):
        if route.cost > left + TOLERANCE:
            return [*stops[:index], route.point_at(left)]
        left -= route.cost
    return list(stops)


def travel_together(tx: TableTransaction, trips: Sequence[tuple[TablePiece, Sequence[Point]]]) -> None:
    """During a drag, only the piece that seems to have least to spare has its way measured."""
    position = tx.position
    if position.quick and (
        plain := [trip for trip in trips if trip[0].is_troops or trip[0].kind == "commander"]
    ):
        plain.remove(
            min(plain, key=lambda trip: position.move_left(trip[0]) - math.dist(trip[0].at, trip[1][-1]))
        )
        for piece, stops in plain:
            tx.update(piece, at=tx.footing(stops[-1], piece.name), ruling=None)
        trips = [trip for trip in trips if trip not in plain]
    for piece, stops in trips:
        travel(tx, tx.position.pieces[piece.id], stops)


def travel(tx: TableTransaction, piece: TablePiece, stops: Sequence[Point]) -> Journey:
    """Move a piece by way of these points. The caller writes the log."""
    tx.check_may_move()
    if piece.is_depot:
        tx.enforce("A depot moves only when it is carried.")
        tx.update(piece, at=tx.footing(stops[-1], piece.name), updated=True, ruling=None)
        return Journey((piece.at, stops[-1]), None)
    check_phase(tx, piece)
    if piece.emplaced:
        tx.enforce(f"{piece.name} must be taken down before it moves.")
        piece = take_down(tx, piece, stops[0])
    if piece.kind == "bridging-train" and tx.position.is_afloat(stops[-1]):
        bank = nearer_bank(tx, piece, stops[-1])
        way = _go(tx, piece, [*stops[:-1], bank])
        set_up(tx, tx.position.pieces[piece.id], stops[-1])
        return way
    tx.footing(stops[-1], piece.name)
    return _go(tx, piece, stops)


def _go(tx: TableTransaction, piece: TablePiece, stops: Sequence[Point]) -> Journey:
    way = tx.journeys[piece.id] = journey(tx.position, piece, stops)
    if way.cost is None:
        wagons = f"{piece.name} cannot get there: wagons keep to roads and open ground."
        tx.enforce(wagons if piece.is_train else f"{piece.name} has no way across the water to get there.")
    if piece.is_train and piece.force_march:
        tx.forbid("Trains never force march.")
    marched = spend(tx, piece, way.cost or 0) and way.cost is not None
    line = shapely.LineString((*way.path, stops[-1]))
    track = (
        tuple((round(x, 2), round(y, 2)) for x, y in line.simplify(0.05).coords) if piece.is_carrier else ()
    )
    tx.update(piece, at=stops[-1], track=piece.track + track, updated=True, ruling=None)
    if marched and tx.position.counts_for_victory(piece):
        take_places(tx, piece.side, line if line.length else shapely.Point(stops[-1]))
    return way


def check_phase(tx: TableTransaction, piece: TablePiece) -> None:
    state = tx.position.state
    own = f"{piece.side} move"
    # A club that has renamed its phases is not held to ours.
    if own in state.options.phases and not state.phase.startswith(piece.side):
        tx.enforce(f"The {piece.side} move in their own phase, and this is {state.phase}.")
    elif state.phase in [f"{enemy} move" for enemy in tx.position.enemies(piece.side)]:
        tx.enforce(f"This is the {state.phase}.")


def spend(tx: TableTransaction, piece: TablePiece, cost: float) -> bool:
    """False if that breaks an enforced limit, so that only the referee can put it there."""
    rule = too_far(tx.position, tx.position.pieces[piece.id], cost)
    tx.update(piece, moved=tx.position.pieces[piece.id].moved + cost)
    if rule:
        tx.enforce(rule)
    return not (rule and tx.position.options.enforce_moves)


def too_far(position: TablePosition, piece: TablePiece, cost: float) -> str | None:
    """The rule that it would break by going this much further, if any."""
    if not cost or piece.moved + cost <= position.allowance(piece) + TOLERANCE:
        return None
    total, allowance = position.options.against(piece.moved + cost, position.allowance(piece))
    why = " while out of supply" if piece.hungry else ""
    return f"{piece.name} may move {allowance} by road{why}; this makes {total}."


def banks(tx: TableTransaction, at: Point) -> list[Point]:
    """The dry ground at each end of a pontoon laid through this point."""
    if (ends := span(tx.position.board.tabletop, Pontoon(at))) is None:
        raise NappyError(f"there is no river at ({at[0]:g}, {at[1]:g})")
    beyond = 0.05 / max(math.dist(*ends), 1e-9)
    return [(a[0] + (a[0] - b[0]) * beyond, a[1] + (a[1] - b[1]) * beyond) for a, b in (ends, ends[::-1])]


def nearer_bank(tx: TableTransaction, train: TablePiece, at: Point) -> Point:
    ends = banks(tx, at)
    costs = tx.position.pathfinder(wagons=True).costs(train.at, ends)
    return min(zip(costs, ends, strict=True), key=lambda end: (end[0], math.dist(end[1], train.at)))[1]


def set_up(tx: TableTransaction, train: TablePiece, at: Point) -> None:
    """Lay the pontoons from the bank that the train stands on."""
    if span(tx.position.board.tabletop, Pontoon(at, not train.halved)) is None:
        tx.forbid(f"{train.name} has lost half its boats, and spans only minor rivers.")
    spend(tx, train, tx.position.options.train_move / 2)
    tx.update(train, at=at, bank=train.at, emplaced=True, updated=True)
    tx.note("set-up", piece=train.name, spot=tx.position.whereabouts(at), about=(train.id,))


def take_down(
    tx: TableTransaction, train: TablePiece, towards: Point | None, free: bool = False
) -> TablePiece:
    """Take the pontoons up onto the bank nearer to `towards`, or else the one they were laid from."""
    with naming(train.name):
        aim = towards or train.bank or tx.position.nearest_edge(train)
        bank = min(banks(tx, train.at), key=lambda end: math.dist(end, aim))
    spend(tx, train, 0 if free else tx.position.options.train_move / 2)
    tx.update(train, at=bank, bank=None, emplaced=False, updated=True)
    tx.note("taken-down", piece=train.name, about=(train.id,))
    tx.bring_ashore()
    return tx.position.pieces[train.id]
