"""The orders of every area game. Only a move answers to the rules; the rest are corrections."""

from typing import Any

from msgspec import field
from msgspec.structs import asdict, replace

from nappy.area_game.draft import AreaDraft
from nappy.area_game.position import AnyPosition
from nappy.area_game.roster import columns, recruit
from nappy.area_game.state import Piece
from nappy.errors import NappyError
from nappy.game.options import changes_between, with_changes
from nappy.game.order import Order, within
from nappy.game.pieces import MOST_PIECES, Name, RosterOrder
from nappy.game.words import choose, suggestion

AnyDraft = AreaDraft[AnyPosition, Any]


class GroupOrder(Order, frozen=True, kw_only=True):
    """An order for one piece, for several, or for all those of a commander."""

    piece: Name | None = None
    pieces: tuple[Name, ...] = ()
    commander: str | None = None

    def members(self, draft: AreaDraft[Any, Any]) -> list[Any]:
        position = draft.position
        found = [position.piece(name) for name in (*self.pieces, self.piece) if name is not None]
        if self.commander is not None:
            found += [piece for piece in command(position, self.commander) if piece.aboard is None]
        if not found:
            raise NappyError('name a "piece", some "pieces" or a "commander"')
        return list({piece.id: piece for piece in found}.values())


def command(position: AnyPosition, commander: str) -> list[Any]:
    led = [piece for piece in position.pieces.values() if piece.commander]
    wanted = " ".join(commander.split()).casefold()
    if not (found := [piece for piece in led if piece.commander.casefold() == wanted]):
        raise NappyError(
            f"there is no commander {commander!r}{suggestion(commander, (p.commander for p in led))}"
        )
    if len({piece.side for piece in found}) > 1:
        raise NappyError(f"more than one side has a commander named {found[0].commander}")
    return found


class _Particulars(Order, frozen=True, kw_only=True):
    name: str | None = None
    at: str | None = None
    box: str | None = None
    commander: str | None = None
    hidden: bool | None = None
    details: dict[str, Any] = field(default_factory=dict)
    """The game's own columns of the roster."""

    def fill_in(self, draft: AnyDraft, piece: Piece) -> Piece:
        if self.at is not None and self.box is not None:
            raise NappyError('give "at" or "box", not both')
        texts = {"name": self.name, "commander": self.commander}
        fields: dict[str, Any] = {
            key: " ".join(text.split()) for key, text in texts.items() if text is not None
        }
        if self.at is not None:
            fields |= {"area": draft.area(self.at), "box": draft.position.boxes[0]}
        if self.box is not None:
            fields |= {"area": "", "box": choose(self.box, draft.position.boxes, "box")}
        if self.hidden is not None:
            fields["hidden"] = self.hidden
        return with_changes(replace(piece, **fields), self.details, "detail")


class Add(_Particulars, frozen=True, kw_only=True):
    kind: str
    side: str
    count: int = 1

    def carry_out(self, draft: AnyDraft) -> None:
        position = draft.position
        within("count", self.count, 1, MOST_PIECES)
        kind, side = position.kind_called(self.kind), position.side_called(self.side)
        piece = self.fill_in(
            draft, position.piece_type(id=0, name="", side=side, kind=kind, box=position.boxes[0])
        )
        numbered = (
            f"{piece.name} {n}" if piece.name and self.count > 1 else piece.name
            for n in range(1, self.count + 1)
        )
        pieces = draft.enlist([replace(piece, name=name) for name in numbered])
        draft.note_on(pieces, "added", where=position.whereabouts(piece))


class Edit(_Particulars, frozen=True, kw_only=True):
    piece: Name
    kind: str | None = None
    side: str | None = None
    moved: bool | None = None

    def carry_out(self, draft: AnyDraft) -> None:
        position = draft.position
        before = position.piece(self.piece)
        piece = replace(
            self.fill_in(draft, before),
            kind=before.kind if self.kind is None else position.kind_called(self.kind),
            side=before.side if self.side is None else position.side_called(self.side),
            moved=before.moved if self.moved is None else self.moved,
        )
        if not piece.name:
            raise NappyError("a piece needs a name")
        draft.update(piece, **asdict(piece))
        if (piece.area, piece.box) != (before.area, before.box):
            draft.put(piece, piece.area, box=piece.box)
            draft.note_on([piece], "put", where=position.whereabouts(piece))
        elif piece != before:
            draft.note_on([piece], "edited")


class Remove(GroupOrder, frozen=True, kw_only=True):
    """Take pieces out of the game, with their cargo, as if they had never been in it."""

    def carry_out(self, draft: AnyDraft) -> None:
        pieces = self.members(draft)
        cargo = [load for piece in pieces for load in draft.position.cargo(piece) if load not in pieces]
        draft.note_on([*pieces, *cargo], "removed")
        draft.remove(pieces)


class Hide(GroupOrder, frozen=True, kw_only=True):
    """Keep pieces out of the enemy's view, or with `on` false, stop doing so."""

    on: bool = True

    def carry_out(self, draft: AnyDraft) -> None:
        draft.note_on(
            draft.update_all(self.members(draft), hidden=self.on), "hidden" if self.on else "revealed"
        )


class Move(GroupOrder, frozen=True, kw_only=True):
    to: str

    def carry_out(self, draft: AnyDraft) -> None:
        to = draft.area(self.to)
        if pieces := [piece for piece in self.members(draft) if piece.area != to or piece.aboard is not None]:
            draft.move(pieces, to)


class SetControl(Order, frozen=True, kw_only=True):
    """With no `side`, nobody holds it."""

    area: str
    side: str = ""

    def carry_out(self, draft: AnyDraft) -> None:
        draft.set_control(draft.area(self.area), self.side and draft.position.side_called(self.side))


class NextTurn(Order, frozen=True, kw_only=True):
    def carry_out(self, draft: AnyDraft) -> None:
        draft.next_turn()


class SetOptions(Order, frozen=True, kw_only=True):
    options: dict[str, Any]

    def carry_out(self, draft: AnyDraft) -> None:
        old = draft.position.state.options
        draft.change(options=with_changes(old, self.options))
        try:
            draft.position.check()
        except ValueError as error:
            raise NappyError(f"with that change, {error}") from error
        for label, words in changes_between(old, draft.position.state.options):
            draft.note("option", option=label, value=words)


class ImportRoster(RosterOrder, frozen=True, kw_only=True):
    def carry_out(self, draft: AnyDraft) -> None:
        rows = self.roster(columns(draft.position))
        if self.replace:
            draft.remove(draft.position.pieces.values())
        recruit(draft, rows)
        draft.note("roster-replaced" if self.replace else "roster-added")


ORDERS: tuple[type[Order], ...] = (
    Add,
    Edit,
    Remove,
    Hide,
    Move,
    SetControl,
    NextTurn,
    SetOptions,
    ImportRoster,
)

SENTENCES = {
    "added": "Added {who:few}: {where}.",
    "put": "Put {who:few} right: {where}.",
    "edited": "Corrected {who:few}.",
    "removed": "Removed {who:few} from the game.",
    "hidden": "Hid {who:few}.",
    "revealed": "Revealed {who:few}.",
    "moved": "{who:few} moved to {to}.",
    "taken": "{area} is now held by {by}.",
    "given-up": "{area} is now held by nobody.",
    "stage": "{stage}.",
    "option": "{option}: {value}.",
    "roster-added": "A roster was added.",
    "roster-replaced": "A roster took the place of every piece.",
    "map": "The map was corrected.",
    "set-aside": "The new map has no place for {who:few}, now off the map.",
}
