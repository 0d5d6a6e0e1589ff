"""Free play as the rest of Nappy sees it."""

from collections.abc import Sequence

from nappy.area_game.draft import AreaDraft
from nappy.area_game.garrisons import garrisons
from nappy.area_game.rulebook import area_rules
from nappy.errors import naming
from nappy.game.board import AreaBoard
from nappy.game.order import Order
from nappy.game.pieces import MOST_PIECES
from nappy.game.rules import SetUp
from nappy.rules.free_play.position import FreeMap, Options, Sandbox, Unit


class FreeHand(AreaDraft[FreeMap, Unit]):
    def begin(self, set_up: SetUp[AreaBoard]) -> None:
        """A capital is its side's first source. Without a roster, the pieces are those that the map lists."""
        position, sources, pieces = self.position, {}, list[Unit]()
        for area in position.atlas.areas:
            with naming(f"area {area.name}"):
                capital = area.notes.get("capital")
                if capital and (side := capital if capital in position.sides else area.owner):
                    sources[area.name] = side
                for entry in () if set_up.roster else garrisons(area):
                    side, kind = entry.side or area.owner or "Neutral", position.kind_called(entry.kind)
                    piece = Unit(id=0, name="", side=position.side_called(side), kind=kind, area=area.name)
                    pieces += [piece] * min(entry.count, MOST_PIECES + 1 - len(pieces))
        self.enlist(pieces)
        self.change(sources=sources)

    def move(self, pieces: Sequence[Unit], to: str) -> None:
        super().move(pieces, to)
        position, side = self.position, pieces[0].side
        # A capture would tell where a hidden piece is.
        if position.state.options.taken_on_entry and not all(piece.hidden for piece in pieces):
            unopposed = all(position.friendly(piece.side, side) for piece in position.in_area(to))
            if (
                unopposed
                and not position.friendly(position.owner(to), side)
                and not position.atlas[to].is_sea
            ):
                self.set_control(to, side)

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


RULES = area_rules(
    "free-play",
    state=Sandbox,
    position=FreeMap,
    draft=FreeHand,
    options=Options(),
    orders=(SetSource,),
    sentences={
        "source": "{area} is a source of supply for {of}.",
        "no-source": "{area} is a source no longer.",
    },
    prints={},
)
