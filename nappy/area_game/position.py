"""A game on its area map. The first part is what a game may answer for itself; the rest follows from it."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Any, Generic, Self, TypeVar

import msgspec
from msgspec.structs import replace

from nappy.area_game.state import TRAY, AreaState, Piece, U
from nappy.areas.atlas import LAND, Atlas
from nappy.areas.tracing import SupplyLine, Way, ways_from
from nappy.errors import reading_the_past
from nappy.game.area_scene import AreaScene, Counter
from nappy.game.board import AreaBoard
from nappy.game.history import plain
from nappy.game.options import with_changes
from nappy.game.order import Position
from nappy.game.pieces import Name, piece_called
from nappy.game.state import Dice
from nappy.game.summary import Block
from nappy.game.words import choose, spoken

S = TypeVar("S", bound=AreaState[Any, Any])


class AreaPosition(Position[S, AreaBoard], Generic[S, U]):
    piece_type: type[U]
    kinds: tuple[str, ...]
    takes_any_word = False
    """Whether the user may make up further sides and kinds."""
    boxes: tuple[str, ...] = (TRAY,)
    """The places off the map. A piece with no area goes to the first."""

    @property
    def stage(self) -> str:
        return f"Turn {self.state.turn}"

    def kind_called(self, words: str) -> str:
        return choose(words, self.kinds, "kind of piece")

    def side_called(self, words: str) -> str:
        return choose(words, self.sides, "side")

    def friendly(self, side: str, other: str) -> bool:
        """Friends keep no secrets from each other."""
        return side == other

    def trace(self, piece: U) -> SupplyLine | None:
        """For a piece on the map; None if it needs no supply. Others ask `supply`."""
        return None

    def reach(self, pieces: Sequence[U]) -> dict[str, Way]:
        """The areas that these pieces may enter together, each with the way there."""
        return ways_from(self.atlas, pieces[0].area, 1) if pieces[0].area else {}

    def short_name(self, piece: U) -> str:
        """For a list that already says whose it is."""
        return piece.name.removeprefix(f"{piece.side} ")

    def describe(self, piece: U) -> str:
        return spoken(piece.kind)

    def group_of(self, piece: U) -> str:
        """What it is listed under in the roster."""
        return piece.commander or self.whereabouts(piece)

    def about(self, area: str) -> list[str]:
        """A few short facts, for the status line and the panel."""
        known, owner = self.atlas[area], self.owner(area)
        facts = (
            "" if known.terrain == LAND else spoken(known.terrain),
            known.state,
            known.front and f"{spoken(known.front)} front",
            owner and f"held by {owner}",
            f"income {known.notes['income']}" if known.notes.get("income") else "",
        )
        return [fact for fact in facts if fact]

    def counter(self, piece: U) -> Counter:
        return Counter(
            (piece.id,),
            piece.area,
            piece.side,
            piece.kind,
            commander=piece.commander,
            badge=f"+{len(cargo)}" if (cargo := self.cargo(piece)) else "",
            cut_off=not self.in_supply(piece),
            spent=piece.moved,
            hidden=piece.hidden,
        )

    def backdrop(self) -> AreaScene:
        """The scene without its counters."""
        return AreaScene(self.atlas, self.sides, self.state.control)

    def briefing(self) -> list[Block]:
        """What players must see at a glance. It heads the players' screen, the summary and `nappy show`."""
        return []

    def facts(self) -> dict[str, Any]:
        """The game's own part of `nappy show --json`."""
        return {}

    def without_secrets(self, viewer: str) -> S:
        """The state as a side knows it; for any other viewer, what all know."""
        pieces = tuple(
            piece if self.friendly(piece.side, viewer) else replace(piece, notes={})
            for piece in self.state.pieces
            if not self.is_secret(piece, viewer)
        )
        last = max((piece.id for piece in pieces), default=0)
        return replace(self.state, pieces=pieces, dice=Dice(0), next_id=last + 1)

    def afresh(self, dice: Dice) -> Self:
        """The pieces as they stand, as the start of a new game."""
        state = self.state
        pieces = tuple(replace(piece, moved=False) for piece in state.pieces)
        fresh = type(state)(map=state.map, dice=dice, options=state.options)
        return type(self)(
            replace(fresh, pieces=pieces, next_id=state.next_id, control=state.control), self.board
        )

    def check(self) -> None:
        state = self.state
        with_changes(state.options, plain(state.options))
        for piece in state.pieces:
            if piece.side not in self.sides or self.kind_called(piece.kind) != piece.kind:
                raise ValueError(f"{piece.name} is of no known side or kind")
            if not piece.area and piece.box not in self.boxes:
                raise ValueError(f"{piece.name} is in an unknown box")
            if piece.aboard is not None and piece.aboard not in self.pieces:
                raise ValueError(f"{piece.name} is aboard nothing")
        self.check_areas((*state.control, *(piece.area for piece in self.on_map())))

    def check_areas(self, names: Iterable[str]) -> None:
        for name in names:
            if name not in self.atlas.by_name:
                raise ValueError(f"it names an unknown area {name!r}")

    @property
    def atlas(self) -> Atlas:
        return self.board.atlas

    @cached_property
    def pieces(self) -> dict[int, U]:
        return {piece.id: piece for piece in self.state.pieces}

    def piece(self, name: Name) -> U:
        return piece_called(name, self.pieces)

    def on_map(self, side: str | None = None) -> list[U]:
        return [piece for piece in self.pieces.values() if piece.area and side in (None, piece.side)]

    def in_area(self, area: str, side: str | None = None) -> list[U]:
        """Cargo too."""
        return [piece for piece in self._by_area.get(area, ()) if side in (None, piece.side)]

    def in_box(self, box: str, side: str | None = None) -> list[U]:
        return [piece for piece in self.in_area("", side) if piece.box == box]

    @cached_property
    def _by_area(self) -> dict[str, list[U]]:
        found: dict[str, list[U]] = {}
        for piece in self.pieces.values():
            found.setdefault(piece.area, []).append(piece)
        return found

    def cargo(self, carrier: U) -> list[U]:
        return self._holds.get(carrier.id, [])

    @cached_property
    def _holds(self) -> dict[int | None, list[U]]:
        found: dict[int | None, list[U]] = {}
        for piece in self.pieces.values():
            found.setdefault(piece.aboard, []).append(piece)
        return found

    def owner(self, area: str) -> str:
        owner: str = self.state.control.get(area, self.atlas[area].owner)
        return owner

    def whereabouts(self, piece: U) -> str:
        return self.atlas[piece.area].title if piece.area else spoken(piece.box)

    def is_secret(self, piece: Piece, viewer: str) -> bool:
        carrier = self.pieces.get(piece.aboard or 0, piece)
        return (piece.hidden or carrier.hidden) and not self.friendly(piece.side, viewer)

    def supply(self, piece: U) -> SupplyLine | None:
        """Where a side's view and the whole map disagree, the side gets the verdict and no line."""
        if recorded := self.recorded.get(str(piece.id)):
            with reading_the_past():
                return msgspec.convert(recorded, SupplyLine)
        line = self.trace(piece) if piece.area else None
        told = self.told.get(piece.id)
        return line if line is None or told in (None, line.in_supply) else SupplyLine(bool(told))

    def in_supply(self, piece: U) -> bool:
        line = self.supply(piece)
        return line is None or line.in_supply

    def verdicts_to_record(self) -> dict[str, Any]:
        return {str(piece.id): line for piece in self.on_map() if (line := self.supply(piece))}

    def view(self, viewer: str) -> Self:
        state = self.without_secrets(viewer)
        told = {piece.id: self.in_supply(self.pieces[piece.id]) for piece in state.pieces}
        return type(self)(state, self.board, told=told)


AnyPosition = AreaPosition[Any, Any]
P = TypeVar("P", bound=AnyPosition)
