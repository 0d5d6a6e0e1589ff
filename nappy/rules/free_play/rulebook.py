"""Free play as the rest of Nappy sees it."""

from collections.abc import Sequence
from typing import ClassVar

from msgspec.structs import replace

from nappy.area_game.draft import AreaDraft
from nappy.area_game.garrisons import garrisons
from nappy.area_game.rulebook import AreaRules
from nappy.areas.forces import Garrison
from nappy.errors import naming
from nappy.game.board import AreaBoard
from nappy.game.order import Order
from nappy.game.pieces import MOST_PIECES
from nappy.game.rules import SetUp
from nappy.rules.free_play.kinds import takes_land
from nappy.rules.free_play.position import Alliance, FreeMap, Options, Sandbox, Unit


class FreeHand(AreaDraft[FreeMap, Unit]):
    def begin(self, set_up: SetUp[AreaBoard]) -> None:
        """A capital is its side's first source. Without a roster, the pieces are those that the map lists."""
        position, sources, pieces = self.position, {}, list[Unit]()
        options, forces = position.state.options, position.atlas.forces

        def bring(entries: Sequence[Garrison], area: str = "", owner: str = "") -> None:
            for entry in () if set_up.roster else entries:
                side, kind = position.side_called(entry.side or owner or "Neutral"), entry.kind
                piece = Unit(id=0, name="", side=side, kind=position.kind_called(kind), area=area)
                pieces.extend([piece] * min(entry.count, MOST_PIECES + 1 - len(pieces)))

        for area in position.atlas.areas:
            with naming(f"area {area.name}"):
                capital = area.notes.get("capital")
                if capital and (side := capital if capital in position.sides else area.owner):
                    sources[area.name] = side
                bring(garrisons(area), area.name, area.owner)
        with naming("reserves"):
            bring(forces.reserves)
        self.enlist(pieces)
        alliances = options.alliances or tuple(Alliance(allies.sides) for allies in forces.alliances)
        self.change(sources=sources, options=replace(options, alliances=alliances))

    def move(self, pieces: Sequence[Unit], to: str) -> None:
        super().move(pieces, to)
        position = self.position
        atlas, options = position.atlas, position.state.options
        if atlas[to].is_sea or to in atlas.impassable or not options.taken_on_entry:
            return
        if options.taken_on_entry is not True and not any(area.owner for area in atlas.areas):
            return
        air_and_sea = (*options.air_and_sea, *atlas.forces.air_and_sea)
        # A capture would tell where a hidden piece is.
        troops = (piece for piece in pieces if not piece.hidden and takes_land(piece.kind, air_and_sea))
        if side := next((piece.side for piece in troops), ""):
            unopposed = all(position.friendly(piece.side, side) for piece in position.in_area(to))
            if unopposed and not position.friendly(position.owner(to), side):
                self.set_control(to, side)

    def write_up(self, before: FreeMap, first: int) -> None:
        """Whatever order takes away a side's last source, the side goes on needing one."""
        for side in before.sides:
            if before.sources_of(side) and not self.position.needs_supply(side):
                options = self.position.state.options
                self.change(options=replace(options, need_supply=(*options.need_supply, side)))
                self.note("last-source", of=side)
        super().write_up(before, first)

    def change_map(self, board: AreaBoard) -> None:
        sources = self.inherited(self.position.state.sources, board)
        super().change_map(board)
        self.change(sources=sources)


class SetSource(Order, frozen=True, kw_only=True):
    """With no `side`, it is a source no longer."""

    area: str
    side: str = ""

    def carry_out(self, draft: FreeHand) -> None:
        area, position = draft.area(self.area), draft.position
        side = self.side and position.side_called(self.side)
        if side != position.state.sources.get(area, ""):
            others = {name: whose for name, whose in position.state.sources.items() if name != area}
            draft.change(sources=others | {area: side} if side else others)
            draft.note("source" if side else "no-source", area=position.atlas[area].title, of=side)


class FreePlay(AreaRules[FreeMap]):
    id = "free-play"
    state = Sandbox
    position = FreeMap
    draft = FreeHand
    default_options = Options()
    orders = (SetSource,)
    sentences: ClassVar = {
        "source": "{area} is a source of supply for {of}.",
        "no-source": "{area} is a source no longer.",
        "last-source": "No source of supply is left for {of}.",
    }


RULES = FreePlay()
