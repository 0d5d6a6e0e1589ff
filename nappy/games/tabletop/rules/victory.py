"""What the places, exits and losses are worth, and to whom."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache

from msgspec.structs import replace

from nappy.engine.words import choose, counted, figure, inches, keyword, spoken, suggestion
from nappy.errors import NappyError, naming
from nappy.games.tabletop.rules.options import MOST_POINTS, LossCost, Objective
from nappy.games.tabletop.rules.state import CampaignState, Departure
from nappy.table.tabletop import Place, Tabletop
from nappy.table_game.pieces import TROOPS
from nappy.table_game.position import named_places


@dataclass(frozen=True)
class Stake:
    """One thing that scores, as it stands."""

    what: str
    worth: str
    side: str = ""
    """Who has the points, if anyone."""
    points: int = 0
    settled: bool = False
    """Its deadline has passed."""


def score_on_map(name: str, place: Place) -> int:
    with naming(f"the score of {name} on the map"):
        points = inches(str(place.notes.get("score") or 0))
        if abs(points) > MOST_POINTS or points % 1:
            raise NappyError(f"must be a whole number, of at most {MOST_POINTS:,}")
    return int(points)


@lru_cache(maxsize=8)
def objectives_on(table: Tabletop, rows: tuple[Objective, ...], sides: tuple[str, ...]) -> list[Objective]:
    """The option's rows, spelled as the map has them, and then the other places that the map scores."""
    places = named_places(table)
    names = {keyword(name): name for name in places}
    found, holders = list[Objective](), dict[str, str]()
    for number, row in enumerate(rows, 1):
        with naming(f"option objectives: row {number}"):
            if (name := row.place if row.place in places else names.get(keyword(row.place))) is None:
                raise NappyError(f"there is no place {row.place!r} on the map{suggestion(row.place, places)}")
            if row.holder and holders.setdefault(name, row.holder) != row.holder:
                raise NappyError(f"{name} cannot be first held by both {holders[name]} and {row.holder}")
        found.append(replace(row, place=name))
    listed = {row.place for row in found}
    for name, place in places.items():
        points = score_on_map(name, place)
        if name not in holders and (holder := str(place.notes.get("holder") or "")):
            with naming(f"the holder of {name} on the map"):
                holders[name] = choose(holder, sides, "side")
        if name not in listed and (points or name in holders):
            found.append(Objective(name, points))
    return [replace(row, holder=holders.get(row.place, "")) for row in found]


def place_stakes(
    state: CampaignState,
    objectives: list[Objective],
    holders: Mapping[str, str],
    friendly: Callable[[str, str], bool],
) -> Iterator[Stake]:
    """Before its deadline a place counts for whoever holds it now."""
    passed = {(deadline.place, deadline.turn): deadline.holder for deadline in state.deadlines}
    for row in objectives:
        if row.points:
            holder = passed.get((row.place, row.by), holders[row.place])
            scorer = (row.side if friendly(holder, row.side) else "") if row.side else holder
            what = f"{row.place} at the end of turn {row.by}" if row.by else row.place
            worth = f"{figure(row.points)} for {row.side}" if row.side else figure(row.points)
            yield Stake(what, worth, scorer, row.points if scorer else 0, (row.place, row.by) in passed)


def exit_stakes(state: CampaignState) -> Iterator[Stake]:
    """A unit scores once, by the earliest deadline that it met."""
    rows, gone = state.options.exits, Counter[object]()
    for one in state.departures:
        met = (r for r in rows if (r.side, r.edge) == (one.side, one.edge) and not 0 < r.by < one.turn)
        gone[min(met, key=lambda row: (not row.by, row.by), default=None)] += 1
    for row in rows:
        who = counted(gone[row], "unit") if gone[row] else f"{row.side} units"
        what = f"{who} off the {row.edge} edge" + (f" by turn {row.by}" if row.by else "")
        side, over = row.side if gone[row] else "", 0 < row.by < state.turn + bool(state.outcome)
        yield Stake(what, f"{figure(row.points)} each", side, row.points * gone[row], over)


def loss_stakes(state: CampaignState) -> Iterator[Stake]:
    rows = state.options.losses
    lost = Counter((_cost(one, rows), one.side) for one in state.departures if one.how == "lost")
    for row in rows:
        worth = f"{figure(-row.points)} each"
        losers = {side: number for (cost, side), number in lost.items() if cost == row}
        for side, number in losers.items():
            yield Stake(
                f"Lost {spoken(row.kind) or 'troops'} ({number:,})", worth, side, -row.points * number
            )
        if not losers:
            yield Stake(f"Lost {row.label}", worth)


def _cost(lost: Departure, rows: tuple[LossCost, ...]) -> LossCost | None:
    """The row that names its kind most nearly; of two, that which names its side."""
    kinds = [lost.sub_kind or lost.kind, lost.kind, *([""] if lost.kind in TROOPS else [])]
    fitting = (row for row in rows if row.kind in kinds and row.side in ("", lost.side))
    return min(fitting, key=lambda row: (kinds.index(row.kind), not row.side), default=None)
