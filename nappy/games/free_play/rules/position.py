"""Who is where, and who can trace a line to a source."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property, partial
from typing import Annotated, Any, ClassVar, Literal

from msgspec import Struct, field

from nappy.area_game.listings import listing
from nappy.area_game.position import AreaPosition
from nappy.area_game.state import AreaPiece
from nappy.areas.tracing import SupplyLine, SupplyTracer, Way, ways_from
from nappy.engine.area_scene import AreaScene, Counter, Sign
from nappy.engine.log import RESERVED_NAMES
from nappy.engine.options import About
from nappy.engine.state import State
from nappy.engine.summary import Block, Row
from nappy.engine.words import keyword
from nappy.errors import NappyError

_USUAL_SIDES = ("Blue", "Red")
"""In the order of the colours that sides are given."""


def _letters(side: str) -> str:
    """Whoever types United Kingdom means an imported map's UnitedKingdom, and not a new side."""
    return re.sub(r"[\s._-]", "", side).casefold()


class Alliance(Struct, frozen=True):
    sides: Annotated[tuple[str, ...], About("", "Sides that share their lines and sources")]


class FreePlayOptions(Struct, frozen=True, kw_only=True):
    sides: Annotated[tuple[str, ...], About("Sides", "Sides, besides those on the map")] = ()
    alliances: Annotated[tuple[Alliance, ...], About("Sides", "Alliances", "an alliance")] = ()
    move: Annotated[int, About("Moves", "Picking up a piece lights", "steps", 1, 99)] = 1
    taken_on_entry: Annotated[
        bool | Literal["if the map has owners"], About("Moves", "Land with no enemy in it is taken on entry")
    ] = "if the map has owners"
    air_and_sea: Annotated[tuple[str, ...], About("Moves", "Further kinds of aircraft and ship")] = ()
    line: Annotated[int | Literal["unlimited"], About("Supply", "Longest line", "steps")] = "unlimited"
    through_neutrals: Annotated[bool, About("Supply", "A line may cross land that nobody holds")] = True
    by_sea: Annotated[bool | Literal["at ports"], About("Supply", "A line may go to sea")] = "at ports"
    need_supply: Annotated[tuple[str, ...], About("Supply", "Sides that are cut off without a source")] = ()


class FreePlayPiece(AreaPiece, frozen=True, kw_only=True):
    public: ClassVar[tuple[str, ...]] = (*AreaPiece.public, "face")

    face: Annotated[str, About("", "On its counter")] = ""


class FreePlayState(State[FreePlayPiece, FreePlayOptions], frozen=True, kw_only=True):
    public: ClassVar[tuple[str, ...]] = (*State.public, "sources")

    sources: dict[str, str] = field(default_factory=dict)
    """The side that each source is for."""


class FreePlayPosition(AreaPosition[FreePlayState, FreePlayPiece]):
    piece_type = FreePlayPiece
    kept_on_restart = (*AreaPosition.kept_on_restart, "sources")
    takes_any_word = True
    kinds = ("infantry", "cavalry", "artillery", "armour", "fighter", "bomber", "transport", "battleship")

    @cached_property
    def sides(self) -> tuple[str, ...]:
        state, owners = self.state, self.area_map.owners
        in_play = (*(piece.side for piece in state.pieces), *state.sources.values(), *state.control.values())
        # The options are typed by hand, so there "red" is the Red that is already playing.
        spelt = {_letters(side): side for side in (*_USUAL_SIDES, *owners, *in_play)}

        def respelt(sides: Iterable[str]) -> list[str]:
            return [spelt.setdefault(_letters(side), side) for side in sides]

        named = (*owners, *respelt(state.options.sides)) or _USUAL_SIDES
        allies = respelt(side for pact in state.options.alliances for side in pact.sides)
        everyone = dict.fromkeys((*named, *in_play, *allies))
        return tuple(side for side in everyone if side and side.casefold() not in RESERVED_NAMES)

    def side_called(self, words: str) -> str:
        """A new name makes a new side."""
        if not (name := " ".join(words.split())):
            raise NappyError("no side is given")
        if name.casefold() in RESERVED_NAMES:
            raise NappyError(f"a side cannot be called {name!r}")
        return next((side for side in self.sides if _letters(side) == _letters(name)), name)

    def kind_called(self, words: str) -> str:
        if not keyword(words):
            raise NappyError("no kind of piece is given")
        return keyword(words)

    def friendly(self, side: str, other: str) -> bool:
        if side == other or RESERVED_NAMES & {side.casefold(), other.casefold()}:
            return side == other
        pair = {_letters(side), _letters(other)}
        return any(pair <= set(map(_letters, pact.sides)) for pact in self.state.options.alliances)

    def trace(self, piece: FreePlayPiece) -> SupplyLine | None:
        if piece.side not in self._supplies:
            return None
        ashore, afloat = self._supplies[piece.side]
        return (afloat if self.area_map[piece.area].is_sea else ashore).line_from(piece.area)

    def sources_of(self, side: str) -> list[str]:
        """Its allies' too."""
        return [area for area, whose in self.state.sources.items() if self.friendly(whose, side)]

    def needs_supply(self, side: str) -> bool:
        """A side that has never had a source is not playing with supply."""
        return bool(self.sources_of(side)) or _letters(side) in map(_letters, self.state.options.need_supply)

    @cached_property
    def _supplies(self) -> dict[str, tuple[SupplyTracer, SupplyTracer]]:
        return {side: self._supply_of(side) for side in self.sides if self.needs_supply(side)}

    def _supply_of(self, side: str) -> tuple[SupplyTracer, SupplyTracer]:
        """For pieces on land, and for those at sea, which can put in at any friendly coast."""
        options, control, areas = self.state.options, self.state.control, self.area_map.by_name
        friends = {other for other in self.sides if self.friendly(other, side)}
        ours = {piece.area for piece in self.on_map() if piece.side in friends}
        theirs = {piece.area for piece in self.on_map() if piece.side not in friends}

        def may_enter(area: str) -> bool:
            owner = control.get(area, areas[area].owner)
            if area in theirs:
                return area in ours and owner in friends
            if areas[area].is_sea:
                return bool(options.by_sea)
            return owner in friends if owner else options.through_neutrals

        limit = None if options.line == "unlimited" else options.line
        supply = partial(SupplyTracer, self.area_map, self.sources_of(side), may_enter, limit)
        return supply(ports_only=options.by_sea == "at ports"), supply()

    def reach(self, pieces: Sequence[FreePlayPiece]) -> dict[str, Way]:
        return ways_from(self.area_map, pieces[0].area, self.state.options.move) if pieces[0].area else {}

    def about(self, area: str) -> list[str]:
        source = self.state.sources.get(area)
        return [*super().about(area), *([f"a source for {source}"] if source else [])]

    def counter(self, piece: FreePlayPiece) -> Counter:
        return replace(super().counter(piece), face=piece.face)

    def backdrop(self) -> AreaScene:
        return replace(
            super().backdrop(), signs=tuple(Sign(area, style="source") for area in self.state.sources)
        )

    def briefing(self) -> list[Block]:
        rows, holders = [], [self.owner(area.name) for area in self.area_map.areas]
        for side in self.sides:
            pieces = self.on_map(side)
            held = holders.count(side)
            out = sum(not self.in_supply(piece) for piece in pieces)
            rows.append(
                Row((side, str(held), str(len(pieces)), str(out) if side in self._supplies else "–"), out > 0)
            )
        return [
            listing(rows, "Side", figures=("Hexes" if self.area_map.grid else "Areas", "Pieces", "Cut off"))
        ]

    def facts(self) -> dict[str, Any]:
        return {"sources": self.state.sources}

    def check(self) -> None:
        super().check()
        self.check_areas(self.state.sources)
