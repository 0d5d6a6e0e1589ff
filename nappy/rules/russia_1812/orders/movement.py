"""One piece's move: what it costs, what it takes in passing, and the rules it may break."""

import math
from collections.abc import Sequence
from itertools import pairwise

import shapely

from nappy.errors import NappyError, naming
from nappy.plane import Point
from nappy.rules.russia_1812.orders.captures import take_places
from nappy.rules.russia_1812.orders.draft import Dispatch, Journey
from nappy.rules.russia_1812.pieces import Piece, enemy_of
from nappy.rules.russia_1812.position import Situation
from nappy.table.bridges import Pontoon, span
from nappy.table.chain import TOLERANCE
from nappy.table.route import Route


def routes(situation: Situation, piece: Piece, stops: Sequence[Point]) -> list[Route] | None:
    going = situation.going(wagons=piece.is_train)
    found = [going.route(a, b, exact=not situation.quick) for a, b in pairwise((piece.at, *stops))]
    return None if None in found else [route for route in found if route is not None]


def journey(situation: Situation, piece: Piece, stops: Sequence[Point]) -> Journey:
    if (found := routes(situation, piece, stops)) is None:
        return Journey((piece.at, *stops), None)
    path = (piece.at, *(point for route in found for point in route.path[1:]))
    return Journey(path, sum(route.cost for route in found))


def within_move(situation: Situation, piece: Piece, stops: Sequence[Point]) -> list[Point]:
    """The same stops, cut short where its move runs out."""
    left = situation.move_left(piece)
    for index, route in enumerate(routes(situation, piece, stops) or ()):
        if route.cost > left + TOLERANCE:
            return [*stops[:index], route.point_at(left)]
        left -= route.cost
    return list(stops)


def travel_together(draft: Dispatch, trips: Sequence[tuple[Piece, Sequence[Point]]]) -> None:
    """During a drag, only the piece that seems to have least to spare has its way measured."""
    situation = draft.position
    if situation.quick and (
        plain := [trip for trip in trips if trip[0].is_troops or trip[0].kind == "commander"]
    ):
        plain.remove(
            min(plain, key=lambda trip: situation.move_left(trip[0]) - math.dist(trip[0].at, trip[1][-1]))
        )
        for piece, stops in plain:
            draft.update(piece, at=draft.footing(stops[-1], piece.name), ruling=None)
        trips = [trip for trip in trips if trip not in plain]
    for piece, stops in trips:
        travel(draft, draft.position.pieces[piece.id], stops)


def travel(draft: Dispatch, piece: Piece, stops: Sequence[Point]) -> Journey:
    """Move a piece by way of these points. The caller writes the log."""
    draft.needs_war()
    if piece.is_depot:
        draft.enforce("A depot moves only when it is carried.")
        draft.update(piece, at=draft.footing(stops[-1], piece.name), updated=True, ruling=None)
        return Journey((piece.at, stops[-1]), None)
    check_phase(draft, piece)
    if piece.emplaced:
        draft.enforce(f"{piece.name} must be taken down before it moves.")
        piece = take_down(draft, piece, stops[0])
    if piece.kind == "bridging-train" and draft.position.is_afloat(stops[-1]):
        bank = nearer_bank(draft, piece, stops[-1])
        way = _go(draft, piece, [*stops[:-1], bank])
        set_up(draft, draft.position.pieces[piece.id], stops[-1])
        return way
    draft.footing(stops[-1], piece.name)
    return _go(draft, piece, stops)


def _go(draft: Dispatch, piece: Piece, stops: Sequence[Point]) -> Journey:
    way = draft.journeys[piece.id] = journey(draft.position, piece, stops)
    if way.cost is None:
        wagons = f"{piece.name} cannot get there: wagons keep to roads and open ground."
        draft.enforce(wagons if piece.is_train else f"{piece.name} has no way across the water to get there.")
    if piece.is_train and piece.force_march:
        draft.forbid("Trains never force march.")
    marched = spend(draft, piece, way.cost or 0) and way.cost is not None
    line = shapely.LineString((*way.path, stops[-1]))
    track = (
        tuple((round(x, 2), round(y, 2)) for x, y in line.simplify(0.05).coords) if piece.is_carrier else ()
    )
    draft.update(piece, at=stops[-1], track=piece.track + track, updated=True, ruling=None)
    if marched and draft.position.counts_for_victory(piece):
        take_places(draft, piece.side, line if line.length else shapely.Point(stops[-1]))
    return way


def check_phase(draft: Dispatch, piece: Piece) -> None:
    state = draft.position.state
    own = f"{piece.side} move"
    # A club that has renamed its phases is not held to ours.
    if own in state.options.phases and not state.phase.startswith(piece.side):
        draft.enforce(f"The {piece.side} move in their own phase, and this is {state.phase}.")
    elif state.phase == f"{enemy_of(piece.side)} move":
        draft.enforce(f"This is the {state.phase}.")


def spend(draft: Dispatch, piece: Piece, cost: float) -> bool:
    """False if that breaks an enforced limit, so that only the referee can put it there."""
    rule = too_far(draft.position, draft.position.pieces[piece.id], cost)
    draft.update(piece, moved=draft.position.pieces[piece.id].moved + cost)
    if rule:
        draft.enforce(rule)
    return not (rule and draft.position.options.enforce_moves)


def too_far(situation: Situation, piece: Piece, cost: float) -> str | None:
    """The rule that it would break by going this much further, if any."""
    if not cost or piece.moved + cost <= situation.allowance(piece) + TOLERANCE:
        return None
    total, allowance = situation.options.against(piece.moved + cost, situation.allowance(piece))
    why = " while out of supply" if piece.hungry else ""
    return f"{piece.name} may move {allowance} by road{why}; this makes {total}."


def banks(draft: Dispatch, at: Point) -> list[Point]:
    """The dry ground at each end of a pontoon laid through this point."""
    if (ends := span(draft.position.board.tabletop, Pontoon(at))) is None:
        raise NappyError(f"there is no river at ({at[0]:g}, {at[1]:g})")
    beyond = 0.05 / max(math.dist(*ends), 1e-9)
    return [(a[0] + (a[0] - b[0]) * beyond, a[1] + (a[1] - b[1]) * beyond) for a, b in (ends, ends[::-1])]


def nearer_bank(draft: Dispatch, train: Piece, at: Point) -> Point:
    ends = banks(draft, at)
    costs = draft.position.going(wagons=True).costs(train.at, ends)
    return min(zip(costs, ends, strict=True), key=lambda end: (end[0], math.dist(end[1], train.at)))[1]


def set_up(draft: Dispatch, train: Piece, at: Point) -> None:
    """Lay the pontoons from the bank that the train stands on."""
    if span(draft.position.board.tabletop, Pontoon(at, not train.halved)) is None:
        draft.forbid(f"{train.name} has lost half its boats, and spans only minor rivers.")
    spend(draft, train, draft.position.options.train_move / 2)
    draft.update(train, at=at, bank=train.at, emplaced=True, updated=True)
    draft.note("set-up", piece=train.name, spot=draft.position.whereabouts(at), about=(train.id,))


def take_down(draft: Dispatch, train: Piece, towards: Point | None, free: bool = False) -> Piece:
    """Take the pontoons up onto the bank nearer to `towards`, or else the one they were laid from."""
    with naming(train.name):
        aim = towards or train.bank or draft.position.nearest_edge(train)
        bank = min(banks(draft, train.at), key=lambda end: math.dist(end, aim))
    spend(draft, train, 0 if free else draft.position.options.train_move / 2)
    draft.update(train, at=bank, bank=None, emplaced=False, updated=True)
    draft.note("taken-down", piece=train.name, about=(train.id,))
    draft.bring_ashore()
    return draft.position.pieces[train.id]
