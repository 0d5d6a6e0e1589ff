"""Keeping Nappy in step with the table: adding, correcting and removing pieces. These cost no move."""

from typing import get_args

from msgspec.structs import asdict, replace

from nappy.engine.orders import PieceDetails, given, tidy
from nappy.engine.pieces import Name
from nappy.engine.spots import Spot
from nappy.engine.words import spoken
from nappy.errors import NappyError
from nappy.plane import Point
from nappy.table_game.pieces import QUALITIES, Piece, Whereabouts, choose
from nappy.table_game.position import TablePosition
from nappy.table_game.transaction import GroupOrder, TableTransaction


class _Details(PieceDetails, frozen=True, kw_only=True):
    formation: str | None = None
    quality: str | None = None
    morale: str | None = None
    load: str | None = None
    status: str | None = None
    arrives: int | None = None
    halved: bool | None = None

    def fill_in(self, position: TablePosition, piece: Piece) -> Piece:
        options = position.options
        fields = self.fields(position) | given({"formation": tidy(self.formation), "halved": self.halved})
        if fields.get("name") == "":
            raise NappyError("a piece needs a name")
        for field, text, choices, noun in (
            ("quality", self.quality, QUALITIES, "quality"),
            ("morale", self.morale, options.levels, "level of morale"),
            ("where", self.status, get_args(Whereabouts), "status"),
        ):
            if text is not None:
                fields[field] = choose(text, choices, noun)
        if self.load is not None:
            fields["load"] = options.read_load(self.load)
        if self.arrives is not None:
            if not 1 <= self.arrives <= 10_000:
                raise NappyError('"arrives" must be a turn, from 1')
            fields["arrives"] = self.arrives
        return replace(piece, **fields).with_usual_morale(options.starting_level)


def _stand(tx: TableTransaction, piece: Piece, at: Point) -> Piece:
    """Put a piece down. A bridging train put in a river is set up there."""
    afloat = piece.on_table and piece.kind == "bridging-train" and tx.position.is_afloat(at)
    if piece.on_table and not afloat:
        tx.footing(at, piece.name)
    fields = {} if at == piece.at else {"ruling": None, "bank": None, "track": (), "updated": True}
    tx.update(piece, at=at, emplaced=afloat, **fields)
    if piece.emplaced:
        tx.bring_ashore()
    return tx.position.pieces[piece.id]


class Add(_Details, frozen=True, kw_only=True):
    kind: str
    at: Spot

    def carry_out(self, tx: TableTransaction) -> None:
        at = tx.spot(self.at)
        blank = Piece(id=0, name="", side=tx.position.sides[0], kind="", at=at, updated=True)
        (piece,) = tx.add_pieces([self.fill_in(tx.position, blank)])
        if rule := tx.position.options.overload(piece):
            tx.forbid(rule)
        piece = _stand(tx, piece, at)
        spot = tx.position.whereabouts(at)
        tx.note(
            "added", piece=piece.name, side=piece.side, kind=spoken(piece.kind), spot=spot, about=(piece.id,)
        )


class Edit(_Details, frozen=True, kw_only=True):
    piece: Name
    at: Spot | None = None
    moved: float | None = None
    """Road inches spent this turn."""

    def carry_out(self, tx: TableTransaction) -> None:
        before = tx.position.piece(self.piece)
        if self.moved is not None and not 0 <= self.moved <= 10_000:
            raise NappyError('"moved" must be 0 or more road inches')
        piece = tx.update(before, **asdict(self.fill_in(tx.position, before)) | given({"moved": self.moved}))
        if (rule := tx.position.options.overload(piece)) and (
            self.load is not None or piece.kind != before.kind
        ):
            tx.forbid(rule)
        piece = _stand(tx, piece, piece.at if self.at is None else tx.spot(self.at))
        if piece.at != before.at:
            tx.note("put", who=[piece.name], spot=tx.position.whereabouts(piece.at), about=(piece.id,))
        elif piece != before:
            tx.note("edited", piece=piece.name, about=(piece.id,))


class Confirm(GroupOrder, frozen=True, kw_only=True):
    """Mark pieces that have stood still as up to date for this turn."""

    def carry_out(self, tx: TableTransaction) -> None:
        for piece in self.members(tx):
            tx.update(piece, updated=True)
