"""What a campaign may set beyond any game on a table: its sides, kinds of unit, dates and victory."""

import re
from collections.abc import Callable, Sequence
from typing import Annotated, Literal, TypeVar

from msgspec import Struct
from msgspec.structs import force_setattr, replace

from nappy.engine.options import About
from nappy.engine.words import choose, keyword, spoken
from nappy.errors import NappyError, naming
from nappy.games.tabletop.rules.calendar import Calendar, read_calendar
from nappy.games.tabletop.rules.sides import Alliance, CampaignSide, allied, coloured
from nappy.table_game.options import TableOptions
from nappy.table_game.pieces import UNIT_KINDS, TablePiece

MOST_POINTS = 1_000_000
MOST_ROWS = 200
_Points = Annotated[int, About("", "Points", least=-MOST_POINTS, most=MOST_POINTS)]
_Deadline = Annotated[int, About("", "By turn", "0: no deadline", most=10_000)]
_Row = TypeVar("_Row", bound=Struct)


class UnitKind(Struct, frozen=True):
    name: Annotated[str, About("", "Kind")]
    counts_as: Annotated[Literal["infantry", "cavalry", "artillery"], About("", "Counts as")]
    move: Annotated[float | Literal["usual"], About("", "Moves", "road inches", least=1)] = "usual"

    def __post_init__(self) -> None:
        force_setattr(self, "name", keyword(self.name))
        if not re.fullmatch(r"[^\W_][\w'’.-]{0,39}", self.name):
            raise NappyError(f"{self.name[:50]!r} will not do as a name: use up to 40 letters and figures")
        if self.name in UNIT_KINDS:
            raise NappyError(f"{spoken(self.name)!r} is already a kind of unit, with a move of its own")


COMMON_KINDS = (
    UnitKind("light-cavalry", "cavalry", 24.0),
    UnitKind("heavy-cavalry", "cavalry", 18.0),
    UnitKind("cossacks", "cavalry", 24.0),
    UnitKind("horse-artillery", "artillery", 18.0),
    UnitKind("foot-artillery", "artillery"),
    UnitKind("light-infantry", "infantry"),
    UnitKind("line-infantry", "infantry"),
)


class Objective(Struct, frozen=True):
    place: Annotated[str, About("", "Place", among="places")]
    points: _Points = 0
    holder: Annotated[str, About("", "First held by", "empty: nobody", among="sides")] = ""
    side: Annotated[str, About("", "Scores only for", "empty: its holder", among="sides")] = ""
    by: _Deadline = 0


class ExitPrize(Struct, frozen=True):
    side: Annotated[str, About("", "Side", among="sides")]
    edge: Annotated[Literal["north", "east", "south", "west"], About("", "Off the edge")]
    points: _Points = 1
    by: _Deadline = 0


class LossCost(Struct, frozen=True, kw_only=True):
    kind: Annotated[str, About("", "Kind", "empty: any troops", among="unit-kinds")] = ""
    side: Annotated[str, About("", "Side", "empty: any", among="sides")] = ""
    points: Annotated[int, About("", "Costs", "points", most=MOST_POINTS)]

    @property
    def label(self) -> str:
        return f"{self.side} {spoken(self.kind) or 'troops'}".strip()


class CampaignOptions(TableOptions, frozen=True, kw_only=True):
    """Until a roster has given it `sides`, the names of sides in it go unchecked."""

    sides: Annotated[tuple[CampaignSide, ...], About("Sides", "Sides", "a side")] = ()
    alliances: Annotated[tuple[Alliance, ...], About("Sides", "Alliances", "an alliance")] = ()
    unit_kinds: Annotated[tuple[UnitKind, ...], About("Units", "Kinds of unit", "a kind")] = COMMON_KINDS

    start: Annotated[
        str, About("Dates", "Turn 1 begins on", example="such as 15 June 1815, or 15 June 1815 06:00")
    ] = ""
    turn_length: Annotated[
        str, About("Dates", "A turn lasts", example="such as 20 minutes, 2 hours or 1 week")
    ] = "1 day"
    turns_a_day: Annotated[int, About("Dates", "Night falls after", "turns (0: never)", most=24 * 60)] = 0
    turns_since_dawn: Annotated[int, About("Dates", "The first day is short by", "turns", most=24 * 60)] = 0
    last_turn: Annotated[int, About("Dates", "The game ends after turn", "(0: no limit)", most=10_000)] = 0

    objectives: Annotated[tuple[Objective, ...], About("Places", "Places to hold", "a place")] = ()
    exits: Annotated[
        tuple[ExitPrize, ...], About("Exits and losses", "Points for each unit that marches off", "an exit")
    ] = ()
    losses: Annotated[
        tuple[LossCost, ...], About("Exits and losses", "What each lost piece costs its side", "a cost")
    ] = ()

    def __post_init__(self) -> None:
        super().__post_init__()
        read_calendar(self.start, self.turn_length, self.turns_a_day, self.turns_since_dawn)
        for field in ("alliances", "unit_kinds", "objectives", "exits", "losses"):
            if len(getattr(self, field)) > MOST_ROWS:
                raise NappyError(f"option {keyword(field)}: it is past the limit of {MOST_ROWS} rows")
        self._check_kinds()
        if self.sides:
            self._check_sides()

    def _check_kinds(self) -> None:
        names = [kind.name for kind in self.unit_kinds]
        for name in names:
            if names.count(name) > 1 or name in self.depot_kinds:
                raise NappyError(f"option unit-kinds: two kinds of piece are called {spoken(name)!r}")
        common = (kind for kind in COMMON_KINDS if kind.name not in (*names, *self.depot_kinds))
        force_setattr(self, "unit_kinds", (*self.unit_kinds, *common))

    def _check_sides(self) -> None:
        with naming("option sides"):
            force_setattr(self, "sides", coloured(self.sides))
        names, kinds = [side.name for side in self.sides], (*UNIT_KINDS, *self.sub_kinds)
        with naming("option alliances"):
            force_setattr(self, "alliances", allied(self.alliances, names))

        def side(words: str) -> str:
            return words and choose(words, names, "side")

        def kind(words: str) -> str:
            return words and choose(words, kinds, "kind of unit")

        self._respell(
            "objectives",
            self.objectives,
            lambda row: replace(row, holder=side(row.holder), side=side(row.side)),
            lambda row: (keyword(row.place), row.side, row.by),
        )
        self._respell(
            "exits",
            self.exits,
            lambda row: replace(row, side=choose(row.side, names, "side")),
            lambda row: (row.side, row.edge, row.by),
        )
        self._respell(
            "losses",
            self.losses,
            lambda row: replace(row, side=side(row.side), kind=kind(row.kind)),
            lambda row: (row.side, row.kind),
        )

    def _respell(
        self, field: str, rows: Sequence[_Row], spell: Callable[[_Row], _Row], key: Callable[[_Row], object]
    ) -> None:
        """Rows with the same `key` would score one thing twice."""
        found: dict[object, _Row] = {}
        for number, row in enumerate(rows, 1):
            with naming(f"option {field}: row {number}"):
                if key(row := spell(row)) in found:
                    raise NappyError(f"it scores the same thing as row {list(found).index(key(row)) + 1}")
            found[key(row)] = row
        force_setattr(self, field, tuple(found.values()))

    @property
    def calendar(self) -> Calendar | None:
        return read_calendar(self.start, self.turn_length, self.turns_a_day, self.turns_since_dawn)

    @property
    def sub_kinds(self) -> dict[str, str]:
        return {kind.name: kind.counts_as for kind in self.unit_kinds}

    def move_of(self, piece: TablePiece) -> float:
        for kind in self.unit_kinds if piece.sub_kind else ():
            if kind.name == piece.sub_kind and kind.move != "usual":
                return kind.move
        return super().move_of(piece)
