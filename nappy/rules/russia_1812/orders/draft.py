"""The steps that many orders share."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from msgspec.structs import replace

from nappy.errors import NappyError, naming
from nappy.game.board import AnyBoard, Board
from nappy.game.order import Draft, Order
from nappy.game.pieces import MOST_PIECES, Name
from nappy.game.spots import Spot, find_spot
from nappy.game.words import spoken, suggestion
from nappy.plane import Point
from nappy.rules.russia_1812 import fog, victory
from nappy.rules.russia_1812.orders.captures import report_captures, take_places
from nappy.rules.russia_1812.pieces import FRENCH, SIDES, TRAINS, Piece, choose
from nappy.rules.russia_1812.position import Situation
from nappy.table.bridges import Pontoon, span

USUAL_QUALITY = "Seasoned"
ARMS_LENGTH = 1.0
"""This near a spot counts as on it: a position copied from a table is good to an inch."""

_ABSENCE = {
    "waiting": "has not entered the table yet",
    "garrison": "is in garrison off the table",
    "exited": "has marched off the table",
    "lost": "has been lost",
}


@dataclass(frozen=True)
class Journey:
    path: tuple[Point, ...]
    cost: float | None
    """None if there is no way there for such a piece."""


class Dispatch(Draft[Situation]):
    def __init__(self, position: Situation, boards: Mapping[str, AnyBoard] | None = None) -> None:
        super().__init__(position, boards)
        self.journeys: dict[int, Journey] = {}
        """Each mover's way, for the window to draw."""

    def present(self, name: Name) -> Piece:
        """A piece that is on the table."""
        piece = self.position.piece(name)
        if not piece.on_table:
            raise NappyError(f"{piece.name} {_ABSENCE[piece.where]}")
        return piece

    def spot(self, spot: Spot) -> Point:
        return find_spot(spot, self.position.board)

    def footing(self, spot: Spot, who: str) -> Point:
        """A spot where a piece can stand."""
        with naming(who):
            at = self.spot(spot)
            self.position.check_footing(at)
        return at

    def update(self, piece: Piece, **fields: Any) -> Piece:
        piece = replace(self.position.pieces[piece.id], **fields)
        self.change(pieces=tuple((self.position.pieces | {piece.id: piece}).values()))
        return piece

    def add(self, kind: str, side: str, at: Point, name: str = "") -> Piece:
        state = self.position.state
        if len(state.pieces) >= MOST_PIECES:
            raise NappyError(f"the game is at the limit of {MOST_PIECES:,} pieces")
        piece = Piece(
            id=state.next_id,
            name=name or self._free_name(kind, side),
            side=side,
            kind=kind,
            at=at,
            updated=True,
        )
        piece = with_usual_morale(piece, state.options.starting_level)
        self.change(pieces=(*state.pieces, piece), next_id=piece.id + 1)
        return piece

    def remove(self, piece: Piece) -> None:
        self.change(pieces=tuple(other for other in self.position.state.pieces if other.id != piece.id))

    def _free_name(self, kind: str, side: str) -> str:
        """Each side has its own numbers, which would otherwise count the other's hidden pieces."""
        stem = spoken(kind).capitalize() if side == FRENCH else f"{side} {spoken(kind)}"
        return self.next_name(stem)

    def needs_war(self) -> None:
        """For whatever moves or fights."""
        self.needs_play()
        if self.position.state.talks.armistice:
            self.forbid("Nothing moves or fights during an armistice.")

    def needs_play(self) -> None:
        if self.position.state.outcome:
            self.forbid("The game is over.")

    def enforce(self, rule: str) -> None:
        """A rule of movement, which binds only if the club has asked for that."""
        if self.position.options.enforce_moves:
            self.forbid(rule)

    def settle(self) -> None:
        for side in SIDES:
            take_places(self, side, victory.standing(self.position, side))
        supply = self.position.supply
        for piece in self.position.state.pieces:
            if piece.ruling and not piece.fed and supply.verdict(piece).basis != "ruling":
                self.update(piece, ruling=None)

    def write_up(self, before: Situation, first: int) -> None:
        report_captures(self, before, {id: way.path for id, way in self.journeys.items()}, first)
        super().write_up(before, first)
        self.entries[first:] = fog.addressed(self.entries[first:], before, self.position)
        self.journeys.clear()

    def change_map(self, board: Board) -> None:
        """A destroyed bridge stays so if the new map has one near its place. No piece or conquest is lost."""
        heirs = victory.successors(self.position.board.tabletop, board.tabletop)
        wrecks = [self.position.bridges[id].at for id in self.position.state.broken_bridges]
        super().change_map(board)
        bridges = self.position.bridges.values()
        nearest = (
            (at, min(bridges, key=lambda bridge: math.dist(bridge.at, at), default=None)) for at in wrecks
        )
        broken = (
            bridge.id for at, bridge in nearest if bridge and math.dist(bridge.at, at) <= 2 * ARMS_LENGTH
        )
        self.change(broken_bridges=tuple(dict.fromkeys(broken)))
        state = self.position.state
        control, unreported = (
            {heirs[p]: side for p, side in held.items() if p in heirs}
            for held in (state.control, state.unreported)
        )
        self.change(control=control, unreported=unreported)
        self.note("map")
        for piece in self.position.on_table():
            if not board.tabletop.holds(piece.at):
                self._set_aside(piece)
            elif piece.emplaced and span(board.tabletop, Pontoon(piece.at)) is None:
                self.update(piece, emplaced=False, bank=None)
        self.bring_ashore()

    def bring_ashore(self) -> None:
        """After a bridge or a pontoon has gone, put whoever stood on it on the nearer bank."""
        for piece in self.position.on_table():
            if not piece.emplaced and not self.position.going().passable(piece.at):
                if bank := self.nearest_ground(piece.at, piece.is_train):
                    self.update(piece, at=bank)
                    self.note("ashore", piece=piece.name, about=(piece.id,))
                else:
                    self._set_aside(piece)

    def _set_aside(self, piece: Piece) -> None:
        self.update(piece, where="waiting", arrives=1, emplaced=False)
        self.note("set-aside", piece=piece.name, about=(piece.id,))

    def nearest_ground(self, at: Point, wagons: bool) -> Point | None:
        going = self.position.going(wagons)
        for tenths in range(1, 200):
            for step in range(32):
                angle = math.pi * (1 + step / 16)
                spot = at[0] + tenths / 10 * math.cos(angle), at[1] + tenths / 10 * math.sin(angle)
                if going.passable(spot) and going.ground_at(spot) != "pontoon":
                    return spot
        return None


def with_usual_morale(piece: Piece, level: str) -> Piece:
    if not piece.has_morale:
        return piece
    quality = piece.quality or TRAINS.get(piece.kind, USUAL_QUALITY)
    return replace(piece, quality=quality, morale=piece.morale or level)


class GroupOrder(Order, frozen=True, kw_only=True):
    """An order for one piece, for several, or for a whole formation."""

    piece: Name | None = None
    pieces: tuple[Name, ...] = ()
    formation: str | None = None
    side: str | None = None

    def members(self, draft: Dispatch, among: Sequence[str] | None = ("table",)) -> list[Piece]:
        """Named pieces must be `among` these whereabouts; of a formation, those that are not are left out."""
        situation = draft.position
        found = [situation.piece(name) for name in (*self.pieces, self.piece) if name is not None]
        for piece in found:
            if among and piece.where not in among:
                raise NappyError(f"{piece.name} {_ABSENCE.get(piece.where, 'is already on the table')}")
        if self.formation is not None:
            whole = self._formation(situation, self.formation)
            found += [piece for piece in whole if not among or piece.where in among]
            if not found:
                raise NappyError(
                    f"{whole[0].formation} {_ABSENCE.get(whole[0].where, 'is already on the table')}"
                )
        if not found:
            raise NappyError('name a "piece", some "pieces" or a "formation"')
        return list({piece.id: piece for piece in found}.values())

    def _formation(self, situation: Situation, name: str) -> list[Piece]:
        sides = SIDES if self.side is None else (choose(self.side, SIDES, "side"),)
        pieces = [piece for piece in situation.state.pieces if piece.formation and piece.side in sides]
        found = [piece for piece in pieces if piece.formation.casefold() == name.strip().casefold()]
        if not found:
            raise NappyError(
                f"there is no formation {name!r}{suggestion(name, (p.formation for p in pieces), 0)}"
            )
        if len({piece.side for piece in found}) > 1:
            raise NappyError(f'both armies have a {found[0].formation}; give the "side"')
        return found


def group_name(situation: Situation, pieces: Sequence[Piece]) -> list[str]:
    """Their corps's name if they are the whole of it, or else their own."""
    corps = [p.id for p in situation.on_table(pieces[0].side) if p.formation == pieces[0].formation]
    if len(pieces) > 1 and pieces[0].formation and set(corps) <= {piece.id for piece in pieces}:
        return [pieces[0].formation, *(piece.name for piece in pieces if piece.id not in corps)]
    return [piece.name for piece in pieces]
