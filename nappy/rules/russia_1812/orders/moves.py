"""Moving pieces, marching corps, and coming on and off the table."""

import math
from collections.abc import Sequence
from typing import Any

from msgspec import Struct

from nappy.errors import NappyError
from nappy.game.spots import Spot
from nappy.plane import Point
from nappy.rules.russia_1812.orders.column import column
from nappy.rules.russia_1812.orders.draft import Dispatch, GroupOrder
from nappy.rules.russia_1812.orders.movement import check_phase, too_far, travel, travel_together, within_move
from nappy.rules.russia_1812.orders.trains import drop_depot
from nappy.rules.russia_1812.pieces import RUSSIAN, Piece
from nappy.table.chain import TOLERANCE, Edge


class DropOnTheWay(Struct, frozen=True, forbid_unknown_fields=True):
    depot: str
    at: Spot


class Move(GroupOrder, frozen=True, kw_only=True):
    """Move `to` a spot, `by` an offset, or each piece to its own of several `spots`."""

    to: Spot | None = None
    by: Point | None = None
    spots: tuple[Spot, ...] = ()
    via: tuple[Spot, ...] = ()
    drops: tuple[DropOnTheWay, ...] = ()
    force_march: bool = False
    halt: bool = False
    """Stop where the move runs out."""

    def carry_out(self, draft: Dispatch) -> None:
        pieces = self.members(draft)
        if self.drops and len(pieces) > 1:
            raise NappyError('"drops" are for one piece at a time')
        waypoints = [draft.spot(spot) for spot in self.via or [drop.at for drop in self.drops]]
        trips = []
        for piece, end in zip(pieces, self._ends(draft, pieces), strict=True):
            piece = draft.update(piece, force_march=True) if self.force_march else piece
            stops = [*waypoints, end]
            trips.append((piece, within_move(draft.position, piece, stops) if self.halt else stops))
        start = len(draft.entries)
        travel_together(draft, trips)
        _note_move(draft, pieces, start)
        for drop in self.drops:
            drop_depot(draft, draft.position.pieces[pieces[0].id], drop.depot, drop.at)

    def _ends(self, draft: Dispatch, pieces: Sequence[Piece]) -> list[Point]:
        if (self.to is not None) + (self.by is not None) + bool(self.spots) != 1:
            raise NappyError('give one of "to", "by" and "spots"')
        if self.to is not None:
            return [draft.spot(self.to)] * len(pieces)
        if self.by is not None:
            return [draft.spot((piece.at[0] + self.by[0], piece.at[1] + self.by[1])) for piece in pieces]
        if len(self.spots) != len(pieces):
            raise NappyError(f'there are {len(pieces)} pieces but {len(self.spots)} "spots"')
        return [draft.spot(spot) for spot in self.spots]


class March(GroupOrder, frozen=True, kw_only=True):
    """String a corps along the road in column, with its head at `to`."""

    to: Spot
    tail: Spot | None = None
    force_march: bool = False
    halt: bool = False

    def carry_out(self, draft: Dispatch) -> None:
        pieces = [piece for piece in self.members(draft) if not piece.is_depot and not piece.emplaced]
        if not pieces:
            raise NappyError("depots and an emplaced bridging train do not march")
        if self.force_march:
            pieces = [draft.update(piece, force_march=True) for piece in pieces]
        tail = None if self.tail is None else draft.spot(self.tail)
        places = column(draft.position, pieces, draft.spot(self.to), tail, self.halt)
        start = len(draft.entries)
        travel_together(draft, [(piece, [at]) for piece, at in places])
        _note_move(draft, [piece for piece, _ in places], start)


def _note_move(draft: Dispatch, movers: Sequence[Piece], start: int) -> None:
    """Log the move ahead of whatever came of it, which was logged from `start` on."""
    situation, consequences = draft.position, draft.entries[start:]
    costs = {id: way.cost for id, way in draft.journeys.items() if way.cost is not None}

    def facts(seen: Sequence[Piece]) -> dict[str, Any]:
        return {"spot": situation.whereabouts(seen[0].at), "cost": max(costs.get(p.id, 0) for p in seen)}

    del draft.entries[start:]
    for event, marched in (("moved", True), ("put", False)):
        if pieces := [situation.pieces[piece.id] for piece in movers if (piece.id in costs) == marched]:
            draft.note_on(pieces, event, of_them=facts)
    draft.entries += consequences


class ForceMarch(GroupOrder, frozen=True, kw_only=True):
    """Declare a force march for this turn, or call it off."""

    on: bool = True

    def carry_out(self, draft: Dispatch) -> None:
        pieces = [draft.update(piece, force_march=self.on) for piece in self.members(draft)]
        for piece in pieces:
            if self.on and (piece.is_train or piece.is_depot):
                draft.forbid("Trains never force march." if piece.is_train else "A depot does not march.")
            if not self.on and piece.moved > draft.position.allowance(piece) + TOLERANCE:
                draft.enforce(f"{piece.name} has already gone further than its usual move.")
        draft.note_on(pieces, "force-march" if self.on else "usual-march")


class Enter(GroupOrder, frozen=True, kw_only=True):
    """Bring reinforcements onto their own edge. With `to`, they march on in column as far as they may."""

    at: Spot | None = None
    to: Spot | None = None

    def carry_out(self, draft: Dispatch) -> None:
        pieces = self.members(draft, among=("waiting", "garrison"))
        draft.needs_war()
        for piece in pieces:
            who = piece.formation or piece.name
            if piece.where == "garrison":
                draft.forbid("The garrisons stay in Poland and may not be called on.")
            elif piece.arrives > draft.position.state.turn:
                draft.forbid(f"{who} is not due until turn {piece.arrives}.")
            check_phase(draft, piece)
            at = draft.footing(self._gate(draft, piece) if self.at is None else self.at, piece.name)
            if math.dist(at, draft.position.level_with(at, piece.side)) > TOLERANCE:
                draft.enforce(f"{who} enters by {draft.position.edge_name(piece.side)}.")
            draft.update(piece, where="table", at=at, updated=True)
        ids, now = tuple(piece.id for piece in pieces), draft.position
        draft.note_on(
            pieces, "entered", of_them=lambda seen: {"spot": now.whereabouts(now.pieces[seen[-1].id].at)}
        )
        if self.to is not None:
            March(pieces=ids, to=self.to, halt=True).carry_out(draft)

    @staticmethod
    def _gate(draft: Dispatch, piece: Piece) -> Point:
        at = draft.position.level_with(piece.at, piece.side)
        return at if draft.position.going().passable(at) else draft.nearest_ground(at, piece.is_train) or at


class Exit(GroupOrder, frozen=True, kw_only=True):
    """March off the Russian edge, by the cheapest way. Overruled off from afar, it takes no places."""

    def carry_out(self, draft: Dispatch) -> None:
        pieces = self.members(draft)
        draft.needs_war()
        for piece in pieces:
            if piece.is_depot:
                raise NappyError(f"{piece.name} is a depot, and cannot march off")
            if gate := self._gate(draft, draft.position.pieces[piece.id]):
                travel(draft, draft.position.pieces[piece.id], [gate])
            draft.update(piece, where="exited", hungry=False, emplaced=False)
        if any(piece.emplaced for piece in pieces):
            draft.bring_ashore()
        draft.note_on(pieces, "exited", edge=draft.position.compass(RUSSIAN))

    @staticmethod
    def _gate(draft: Dispatch, piece: Piece) -> Point | None:
        """Where it leaves the table, if it can get there this turn."""
        situation = draft.position
        edge = Edge(*situation.board.tabletop.side(situation.compass(RUSSIAN)), math.inf)
        if (route := situation.going(piece.is_train).route(edge, piece.at)) is None:
            draft.forbid(f"{piece.name} has no way to {situation.edge_name(RUSSIAN)}.")
            return None
        packing = situation.options.train_move / 2 if piece.emplaced else 0
        if rule := too_far(situation, piece, route.cost + packing):
            draft.forbid(f"A unit exits only from within its move of {situation.edge_name(RUSSIAN)}. {rule}")
            return None
        return situation.level_with(route.path[0], RUSSIAN)
