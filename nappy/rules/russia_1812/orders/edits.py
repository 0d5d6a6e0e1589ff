"""Keeping Nappy in step with the table: adding, correcting and removing pieces. These cost no move."""

from typing import get_args

from msgspec.structs import asdict, replace

from nappy.errors import NappyError
from nappy.game.orders import PieceDetails, given, tidy
from nappy.game.pieces import Name
from nappy.game.spots import Spot
from nappy.game.words import spoken
from nappy.plane import Point
from nappy.rules.russia_1812.orders.draft import Dispatch, GroupOrder
from nappy.rules.russia_1812.pieces import QUALITIES, Piece, Whereabouts, choose
from nappy.rules.russia_1812.position import Situation


class _Details(PieceDetails, frozen=True, kw_only=True):
    formation: str | None = None
    quality: str | None = None
    morale: str | None = None
    load: str | None = None
    status: str | None = None
    arrives: int | None = None
    halved: bool | None = None

    def fill_in(self, situation: Situation, piece: Piece) -> Piece:
        options = situation.options
        fields = self.fields(situation) | given({"formation": tidy(self.formation), "halved": self.halved})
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


def _stand(draft: Dispatch, piece: Piece, at: Point) -> Piece:
    """Put a piece down. A bridging train put in a river is set up there."""
    afloat = piece.on_table and piece.kind == "bridging-train" and draft.position.is_afloat(at)
    if piece.on_table and not afloat:
        draft.footing(at, piece.name)
    fields = {} if at == piece.at else {"ruling": None, "bank": None, "track": (), "updated": True}
    draft.update(piece, at=at, emplaced=afloat, **fields)
    if piece.emplaced:
        draft.bring_ashore()
    return draft.position.pieces[piece.id]


class Add(_Details, frozen=True, kw_only=True):
    kind: str
    at: Spot

    def carry_out(self, draft: Dispatch) -> None:
        at = draft.spot(self.at)
        blank = Piece(id=0, name="", side=draft.position.sides[0], kind="", at=at, updated=True)
        (piece,) = draft.enlist([self.fill_in(draft.position, blank)])
        if rule := draft.position.options.overload(piece):
            draft.forbid(rule)
        piece = _stand(draft, piece, at)
        spot = draft.position.whereabouts(at)
        draft.note(
            "added", piece=piece.name, side=piece.side, kind=spoken(piece.kind), spot=spot, about=(piece.id,)
        )


class Edit(_Details, frozen=True, kw_only=True):
    piece: Name
    at: Spot | None = None
    moved: float | None = None
    """Road inches spent this turn."""

    def carry_out(self, draft: Dispatch) -> None:
        before = draft.position.piece(self.piece)
        if self.moved is not None and not 0 <= self.moved <= 10_000:
            raise NappyError('"moved" must be 0 or more road inches')
        piece = draft.update(
            before, **asdict(self.fill_in(draft.position, before)) | given({"moved": self.moved})
        )
        if (rule := draft.position.options.overload(piece)) and (
            self.load is not None or piece.kind != before.kind
        ):
            draft.forbid(rule)
        piece = _stand(draft, piece, piece.at if self.at is None else draft.spot(self.at))
        if piece.at != before.at:
            draft.note("put", who=[piece.name], spot=draft.position.whereabouts(piece.at), about=(piece.id,))
        elif piece != before:
            draft.note("edited", piece=piece.name, about=(piece.id,))


class Confirm(GroupOrder, frozen=True, kw_only=True):
    """Mark pieces that have stood still as up to date for this turn."""

    def carry_out(self, draft: Dispatch) -> None:
        for piece in self.members(draft):
            draft.update(piece, updated=True)
