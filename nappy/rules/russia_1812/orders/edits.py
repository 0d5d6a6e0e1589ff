"""Keeping Nappy in step with the table: adding, correcting and removing pieces. These cost no move."""

from typing import Any, get_args

from nappy.errors import NappyError
from nappy.game.order import Order
from nappy.game.pieces import Name
from nappy.game.spots import Spot
from nappy.game.words import spoken
from nappy.plane import Point
from nappy.rules.russia_1812.orders.draft import Dispatch, GroupOrder, group_name, with_usual_morale
from nappy.rules.russia_1812.orders.movement import is_afloat
from nappy.rules.russia_1812.pieces import FRENCH, QUALITIES, SIDES, Piece, Whereabouts, choose


class _Details(Order, frozen=True, kw_only=True):
    name: str | None = None
    side: str | None = None
    formation: str | None = None
    commander: str | None = None
    quality: str | None = None
    morale: str | None = None
    load: str | None = None
    status: str | None = None
    arrives: int | None = None
    halved: bool | None = None
    hidden: bool | None = None

    def fill_in(self, draft: Dispatch, piece: Piece, at: Point, refitted: bool = False) -> Piece:
        options = draft.position.options
        texts = {"name": self.name, "formation": self.formation, "commander": self.commander}
        fields: dict[str, Any] = {
            key: " ".join(text.split()) for key, text in texts.items() if text is not None
        }
        if fields.get("name") == "":
            raise NappyError("a piece needs a name")
        for field, text, choices, noun in (
            ("side", self.side, SIDES, "side"),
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
        flags = {"halved": self.halved, "hidden": self.hidden}
        fields |= {key: flag for key, flag in flags.items() if flag is not None}
        usual = with_usual_morale(draft.update(piece, **fields), options.starting_level)
        piece = draft.update(piece, quality=usual.quality, morale=usual.morale)
        if (rule := options.overload(piece)) and (self.load is not None or refitted):
            draft.forbid(rule)
        return _stand(draft, piece, at)


def _stand(draft: Dispatch, piece: Piece, at: Point) -> Piece:
    """Put a piece down. A bridging train put in a river is set up there."""
    afloat = piece.on_table and piece.kind == "bridging-train" and is_afloat(draft.position, at)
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
        at, kind = draft.spot(self.at), choose(self.kind, draft.position.options.kinds, "kind of piece")
        side = FRENCH if self.side is None else choose(self.side, SIDES, "side")
        piece = self.fill_in(draft, draft.add(kind, side, at), at)
        spot = draft.position.whereabouts(at)
        draft.note(
            "added", piece=piece.name, side=piece.side, kind=spoken(piece.kind), spot=spot, about=(piece.id,)
        )


class Edit(_Details, frozen=True, kw_only=True):
    piece: Name
    kind: str | None = None
    at: Spot | None = None
    moved: float | None = None
    """Road inches spent this turn."""

    def carry_out(self, draft: Dispatch) -> None:
        before = piece = draft.position.piece(self.piece)
        if self.kind is not None:
            piece = draft.update(piece, kind=choose(self.kind, draft.position.options.kinds, "kind of piece"))
        if self.moved is not None:
            if not 0 <= self.moved <= 10_000:
                raise NappyError('"moved" must be 0 or more road inches')
            piece = draft.update(piece, moved=self.moved)
        piece = self.fill_in(
            draft, piece, piece.at if self.at is None else draft.spot(self.at), piece.kind != before.kind
        )
        if piece.at != before.at:
            draft.note("put", who=[piece.name], spot=draft.position.whereabouts(piece.at), about=(piece.id,))
        elif piece != before:
            draft.note("edited", piece=piece.name, about=(piece.id,))


class Remove(GroupOrder, frozen=True, kw_only=True):
    """Take pieces out of the game as if they had never been in it. For a casualty, use `lose`."""

    def carry_out(self, draft: Dispatch) -> None:
        pieces = self.members(draft, among=None)
        draft.note(
            "removed", who=group_name(draft.position, pieces), about=tuple(piece.id for piece in pieces)
        )
        for piece in pieces:
            draft.remove(piece)
        if any(piece.emplaced for piece in pieces):
            draft.bring_ashore()


class Hide(GroupOrder, frozen=True, kw_only=True):
    """Keep pieces out of the enemy's view, or with `on` false, stop doing so."""

    on: bool = True

    def carry_out(self, draft: Dispatch) -> None:
        pieces = [draft.update(piece, hidden=self.on) for piece in self.members(draft, among=None)]
        who = group_name(draft.position, pieces)
        draft.note("hidden" if self.on else "revealed", who=who, about=tuple(piece.id for piece in pieces))


class Confirm(GroupOrder, frozen=True, kw_only=True):
    """Mark pieces that have stood still as up to date for this turn."""

    def carry_out(self, draft: Dispatch) -> None:
        for piece in self.members(draft):
            draft.update(piece, updated=True)
