"""Free play as the rest of Nappy sees it."""

import re
from collections.abc import Iterable, Sequence
from typing import ClassVar

from msgspec.structs import replace

from nappy.area_game.rules import AreaRules
from nappy.area_game.transaction import AreaTransaction
from nappy.areas.forces import Garrison
from nappy.engine.board import AreaBoard
from nappy.engine.order import Order
from nappy.engine.pieces import MOST_PIECES
from nappy.engine.rules import GameSetUp
from nappy.engine.words import keyword
from nappy.errors import naming
from nappy.games.free_play.rules.position import (
    Alliance,
    FreePlayOptions,
    FreePlayPiece,
    FreePlayPosition,
    FreePlayState,
)

_AIR_OR_SEA = re.compile(
    r"\b(air|aircraft|(air|aero|sea|bi|war|float)?plane|jet|fighter|interceptor|(dive)?bomber|helicopter"
    r"|zeppelin|balloon|drone|navy|naval|fleet|flotilla|convoy|transport|carrier|(battle)?cruiser|destroyer"
    r"|(air|battle|flag|gun|steam|troop|war)?ship|(gun|u)?boat|dreadnought|escort|frigate|corvette|sloop"
    r"|brig|galley|galleon|trireme|ironclad|minesweeper|submarine|sub)s?\b"
)
_TROOPS = re.compile(
    r"\b(anti|tank|personnel|infantry|cavalry|artillery|gun|marine|freedom|motor|bren|landing|assault)s?\b"
    r"(?!-(ship|boat|transport|aircraft|helicopter))"
)
"""A tank destroyer and naval infantry are troops, but a landing ship is not."""


def _takes_land(kind: str, air_and_sea: Iterable[str]) -> bool:
    """Tells troops from aircraft and ships by what their kind is called, since any word may be a kind."""
    if kind in map(keyword, air_and_sea):
        return False
    return bool(_TROOPS.search(kind)) or not _AIR_OR_SEA.search(kind)


class FreePlayTransaction(AreaTransaction[FreePlayPosition, FreePlayPiece]):
    def begin(self, set_up: GameSetUp[AreaBoard]) -> None:
        """A capital is its side's first source. Without a roster, the pieces are those that the map lists."""
        position, sources, pieces = self.position, {}, list[FreePlayPiece]()
        options, forces = position.state.options, position.area_map.forces

        def bring(entries: Sequence[Garrison], area: str = "", owner: str = "") -> None:
            for entry in () if set_up.roster else entries:
                side, kind = position.side_called(entry.side or owner or "Neutral"), entry.kind
                piece = FreePlayPiece(id=0, name="", side=side, kind=position.kind_called(kind), area=area)
                pieces.extend([piece] * min(entry.count, MOST_PIECES + 1 - len(pieces)))

        for area in position.area_map.areas:
            with naming(f"area {area.name}"):
                capital = area.notes.get("capital")
                if capital and (side := capital if capital in position.sides else area.owner):
                    sources[area.name] = side
                bring(area.garrisons, area.name, area.owner)
        with naming("reserves"):
            bring(forces.reserves)
        self.add_pieces(pieces)
        alliances = options.alliances or tuple(Alliance(allies.sides) for allies in forces.alliances)
        self.change(sources=sources, options=replace(options, alliances=alliances))

    def move(self, pieces: Sequence[FreePlayPiece], to: str) -> None:
        super().move(pieces, to)
        position = self.position
        area_map, options = position.area_map, position.state.options
        if area_map[to].is_sea or to in area_map.impassable or not options.taken_on_entry:
            return
        if options.taken_on_entry is not True and not any(area.owner for area in area_map.areas):
            return
        air_and_sea = (*options.air_and_sea, *area_map.forces.air_and_sea)
        # A capture would tell where a hidden piece is.
        troops = (piece for piece in pieces if not piece.hidden and _takes_land(piece.kind, air_and_sea))
        if side := next((piece.side for piece in troops), ""):
            unopposed = all(position.friendly(piece.side, side) for piece in position.in_area(to))
            if unopposed and not position.friendly(position.owner(to), side):
                self.set_control(to, side)

    def finish(self, before: FreePlayPosition, first: int) -> None:
        """Whatever order takes away a side's last source, the side goes on needing one."""
        for side in before.sides:
            if before.sources_of(side) and not self.position.needs_supply(side):
                options = self.position.state.options
                self.change(options=replace(options, need_supply=(*options.need_supply, side)))
                self.note("last-source", of=side)
        super().finish(before, first)

    def change_map(self, board: AreaBoard) -> None:
        sources = self.inherited(self.position.state.sources, board)
        super().change_map(board)
        self.change(sources=sources)


class SetSource(Order, frozen=True, kw_only=True):
    """With no `side`, it is a source no longer."""

    area: str
    side: str = ""

    def carry_out(self, tx: FreePlayTransaction) -> None:
        area, position = tx.area(self.area), tx.position
        side = self.side and position.side_called(self.side)
        if side != position.state.sources.get(area, ""):
            others = {name: whose for name, whose in position.state.sources.items() if name != area}
            tx.change(sources=others | {area: side} if side else others)
            tx.note("source" if side else "no-source", area=position.area_map[area].title, of=side)


class FreePlayRules(AreaRules[FreePlayPosition]):
    state = FreePlayState
    position = FreePlayPosition
    transaction = FreePlayTransaction
    default_options = FreePlayOptions()
    orders = (SetSource,)
    sentences: ClassVar = {
        "source": "{area} is a source of supply for {of}.",
        "no-source": "{area} is a source no longer.",
        "last-source": "No source of supply is left for {of}.",
    }
