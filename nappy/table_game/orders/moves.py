"""Moving pieces, marching corps, and coming on and off the table."""

import math
from collections.abc import Sequence
from typing import Any

from msgspec import Struct

from nappy.engine.spots import Spot
from nappy.errors import NappyError
from nappy.plane import Point
from nappy.table.exits import TableExit
from nappy.table.supply.chain import TOLERANCE
from nappy.table_game.orders.column import column
from nappy.table_game.orders.movement import (
    check_phase,
    shared_exits,
    takes_turns,
    through,
    too_far,
    travel,
    travel_together,
    within_move,
)
from nappy.table_game.orders.trains import drop_depot
from nappy.table_game.orders.transit import entry_of, note_departures
from nappy.table_game.pace import table_of
from nappy.table_game.pieces import TablePiece
from nappy.table_game.position import TablePosition
from nappy.table_game.transaction import TableGroupOrder, TableTransaction


class DropOnTheWay(Struct, frozen=True, forbid_unknown_fields=True):
    depot: str
    at: Spot


class Move(TableGroupOrder, frozen=True, kw_only=True):
    """Move `to` a spot, `by` an offset, or each piece to its own of several `spots`."""

    to: Spot | None = None
    by: Point | None = None
    spots: tuple[Spot, ...] = ()
    via: tuple[Spot, ...] = ()
    drops: tuple[DropOnTheWay, ...] = ()
    force_march: bool = False
    halt: bool = False
    """Stop where the move runs out."""

    def carry_out(self, tx: TableTransaction) -> None:
        pieces = self.members(tx)
        if self.drops and len(pieces) > 1:
            raise NappyError('"drops" are for one piece at a time')
        waypoints = [tx.spot(spot) for spot in self.via or [drop.at for drop in self.drops]]
        ends, trips = list(zip(pieces, self._ends(tx, pieces), strict=True)), []
        ways_out = shared_exits(tx.position, ends) if len(pieces) > 1 and not waypoints else {}
        for piece, end in ends:
            piece = tx.update(piece, force_march=True) if self.force_march else piece
            stops = [*waypoints, *through(ways_out.get(piece.id, ())), end]
            trips.append((piece, within_move(tx.position, piece, stops) if self.halt else stops))
        start = len(tx.entries)
        travel_together(tx, trips)
        note_move(tx, pieces, start)
        for drop in self.drops:
            drop_depot(tx, tx.position.pieces[pieces[0].id], drop.depot, drop.at)

    def _ends(self, tx: TableTransaction, pieces: Sequence[TablePiece]) -> list[Point]:
        if (self.to is not None) + (self.by is not None) + bool(self.spots) != 1:
            raise NappyError('give one of "to", "by" and "spots"')
        if self.to is not None:
            return [tx.spot(self.to)] * len(pieces)
        if self.by is not None:
            return [_nudged(tx, piece, self.by) for piece in pieces]
        if len(self.spots) != len(pieces):
            raise NappyError(f'there are {len(pieces)} pieces but {len(self.spots)} "spots"')
        return [tx.spot(spot) for spot in self.spots]


def _nudged(tx: TableTransaction, piece: TablePiece, by: Point) -> Point:
    """An offset never takes a piece off its table, unless a road runs across the aisle."""
    at, tabletop = tx.spot((piece.at[0] + by[0], piece.at[1] + by[1])), tx.position.board.tabletop
    if not (tabletop.floor.holds(at) and tabletop.same_ground(piece.at, at)):
        route = tx.position.pathfinder().route(piece.at, at, exact=False)
        if route is None or route.links:
            raise NappyError(f"that would put {piece.name} off the table {table_of(tx.position, piece.at)}")
    return at


class March(TableGroupOrder, frozen=True, kw_only=True):
    """String a corps along the road in column, with its head at `to`."""

    to: Spot
    tail: Spot | None = None
    force_march: bool = False
    halt: bool = False

    def carry_out(self, tx: TableTransaction) -> None:
        pieces = [piece for piece in self.members(tx) if not piece.is_depot and not piece.emplaced]
        if not pieces:
            raise NappyError("depots and an emplaced bridging train do not march")
        if self.force_march:
            pieces = [tx.update(piece, force_march=True) for piece in pieces]
        tail = None if self.tail is None else tx.spot(self.tail)
        head, start = tx.spot(self.to), len(tx.entries)
        ways_out = shared_exits(tx.position, [(piece, head) for piece in pieces])
        away = {id: ways[-1] for id, ways in ways_out.items() if ways[-1].link.turns}
        staying, trips = [piece for piece in pieces if piece.id not in away], []
        for piece, stops in _in_column(tx.position, staying, head, tail, self.halt):
            if piece.id in ways_out and tx.position.board.tabletop.same_ground(stops[-1], head):
                stops = [*through(ways_out[piece.id]), *stops]
                stops = within_move(tx.position, piece, stops) if self.halt else stops
            trips.append((piece, stops))
        for way in dict.fromkeys(away.values()):
            trips += to_exit(tx.position, [p for p in pieces if away.get(p.id) == way], way, self.halt)
        travel_together(tx, trips)
        note_move(tx, [piece for piece, _ in trips], start)


def _in_column(
    position: TablePosition, pieces: Sequence[TablePiece], head: Point, tail: Point | None, halt: bool
) -> list[tuple[TablePiece, list[Point]]]:
    return [(piece, [at]) for piece, at in column(position, pieces, head, tail, halt)] if pieces else []


def to_exit(
    position: TablePosition, pieces: Sequence[TablePiece], way: TableExit, halt: bool
) -> list[tuple[TablePiece, list[Point]]]:
    """Each piece and its stops, through an exit. With `halt`, those that cannot get through close up."""
    stops, pathfinder, late = through([way]), position.pathfinder(), []
    costs = pathfinder.costs(way.at, [piece.at for piece in pieces]).tolist() if halt else ()
    for piece, cost in zip(pieces, costs, strict=False):
        # Only those that may be in reach are worth an exact route.
        least = cost - pathfinder.max_error(cost) if cost < math.inf else 0
        if least > position.move_left(piece) + TOLERANCE or within_move(position, piece, stops) != stops:
            late.append(piece)
    going = [(piece, stops) for piece in pieces if piece not in late]
    return going + _in_column(position, late, way.at, None, halt)


def note_move(tx: TableTransaction, movers: Sequence[TablePiece], start: int) -> None:
    """Log the move ahead of whatever came of it, which was logged from `start` on."""
    position, consequences = tx.position, tx.entries[start:]
    costs = {id: way.cost for id, way in tx.journeys.items() if way.cost is not None}

    def facts(seen: Sequence[TablePiece]) -> dict[str, Any]:
        return {"spot": position.whereabouts(seen[0].at), "cost": max(costs.get(p.id, 0) for p in seen)}

    del tx.entries[start:]
    movers = [position.pieces[piece.id] for piece in movers]
    for event, marched in (("moved", True), ("put", False)):
        if pieces := [piece for piece in movers if piece.on_table and (piece.id in costs) == marched]:
            tx.note_on(pieces, event, of_them=facts)
    note_departures(tx, [piece for piece in movers if piece.in_transit])
    tx.entries += consequences


class ForceMarch(TableGroupOrder, frozen=True, kw_only=True):
    """Declare a force march for this turn, or call it off."""

    on: bool = True

    def carry_out(self, tx: TableTransaction) -> None:
        pieces = [tx.update(piece, force_march=self.on) for piece in self.members(tx)]
        for piece in pieces:
            if self.on and (piece.is_train or piece.is_depot):
                tx.forbid("Trains never force march." if piece.is_train else "A depot does not march.")
            if not self.on and piece.moved > tx.position.allowance(piece) + TOLERANCE:
                tx.enforce(f"{piece.name} has already gone further than its usual move.")
        tx.note_on(pieces, "force-march" if self.on else "usual-march")


class Enter(TableGroupOrder, frozen=True, kw_only=True):
    """Bring reinforcements onto their own edge. With `to`, they march on in column as far as they may."""

    at: Spot | None = None
    to: Spot | None = None

    def carry_out(self, tx: TableTransaction) -> None:
        pieces = self.members(tx, among=("waiting", "garrison"))
        tx.check_may_move()
        for piece in pieces:
            tx.check_may_enter(piece)
            check_phase(tx, piece)
            at = tx.footing(self._gate(tx, piece) if self.at is None else self.at, piece.name)
            ways_in = tx.position.level_with(at, piece.side), entry_of(tx.position, piece)
            if min(math.dist(at, way_in) for way_in in ways_in) > TOLERANCE:
                tx.enforce(f"{piece.formation or piece.name} enters by {tx.position.home_name(piece.side)}.")
            tx.update(piece, where="table", at=at, updated=True)
        ids, now = tuple(piece.id for piece in pieces), tx.position
        tx.note_on(
            pieces, "entered", of_them=lambda seen: {"spot": now.whereabouts(now.pieces[seen[0].id].at)}
        )
        if self.to is not None:
            March(pieces=ids, to=self.to, halt=True).carry_out(tx)

    @staticmethod
    def _gate(tx: TableTransaction, piece: TablePiece) -> Point:
        at = entry_of(tx.position, piece)
        return at if tx.position.pathfinder().passable(at) else tx.nearest_ground(at, piece.is_train) or at


class Exit(TableGroupOrder, frozen=True, kw_only=True):
    """March off the table, by the cheapest way. Overruled off from afar, it takes no places."""

    def carry_out(self, tx: TableTransaction) -> None:
        pieces, by_edge = self.members(tx), dict[str, list[TablePiece]]()
        tx.check_may_move()
        for piece in pieces:
            if piece.is_depot:
                raise NappyError(f"{piece.name} is a depot, and cannot march off")
            if gate := self._gate(tx, tx.position.pieces[piece.id]):
                travel(tx, tx.position.pieces[piece.id], [gate])
            at = tx.update(piece, where="exited", hungry=False, emplaced=False).at
            by_edge.setdefault(tx.position.edge_by(at, tx.position.exit_edges(piece.side)), []).append(piece)
        if any(piece.emplaced for piece in pieces):
            tx.bring_ashore()
        for edge, group in by_edge.items():
            tx.note_on(group, "exited", edge=edge)

    @staticmethod
    def _gate(tx: TableTransaction, piece: TablePiece) -> Point | None:
        """Where it leaves the table, if it can get there this turn."""
        position, edges = tx.position, tx.position.exit_edges(piece.side)
        edge = position.border(edges)
        route = position.pathfinder(piece.is_train).route(edge, piece.at)
        if route is None or takes_turns(route):
            tx.forbid(f"{piece.name} has no way to {position.edge_name(edges)}.")
            return None
        packing = position.options.train_move / 2 if piece.emplaced else 0
        if rule := too_far(position, piece, route.cost + packing):
            tx.forbid(f"A unit exits only from within its move of {position.edge_name(edges)}. {rule}")
            return None
        return edge.nearest(route.path[0])
