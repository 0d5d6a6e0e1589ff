"""Who holds what, the score, the four objectives, and the odds with the Czar."""

import math
from collections import Counter
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import cast

import numpy as np
import shapely

from nappy.engine.rules import PlaceScore
from nappy.engine.words import inches
from nappy.errors import NappyError
from nappy.plane import Point
from nappy.table.supply.chain import TOLERANCE
from nappy.table.tabletop import Place, Tabletop
from nappy.table_game.pieces import FRENCH, RUSSIAN, SIDES, enemy_of
from nappy.table_game.position import TablePosition

EXIT_POINTS = 25
MOST_POINTS = 1_000_000
_FAMOUS = {"drissa": 5, "kiev": 5, "minsk": 10, "smolensk": 15, "riga": 25}
_OBJECTIVES = ("minsk", "riga", "smolensk")


@dataclass(frozen=True)
class Prize:
    """A place, as something to be won."""

    name: str
    at: Point
    points: int
    objective: bool
    foreign: bool


@lru_cache(maxsize=4)
def prizes(tabletop: Tabletop) -> dict[str, Prize]:
    uses = Counter(place.name for place in tabletop.places)
    found = (_prize(place, unique=bool(place.name) and uses[place.name] == 1) for place in tabletop.places)
    return {prize.name: prize for prize in found}


def _prize(place: Place, unique: bool) -> Prize:
    name = place.name if unique else f"{place.name or place.kind.title()} ({place.at[0]:g}, {place.at[1]:g})"
    foreign = _is(place.notes.get("foreign"))
    usual = (1 if place.kind == "village" else 3) + _is(place.notes.get("beyond"))
    score = place.notes.get("score")
    try:
        points = _FAMOUS.get(name.casefold(), usual) if score is None else round(inches(str(score)))
        if abs(points) > MOST_POINTS:
            raise NappyError(f"{score} is past the limit of {MOST_POINTS:,}")
    except NappyError as error:
        raise NappyError(f"the score of {name} on the map: {error}") from error
    objective = _is(place.notes.get("objective", name.casefold() in _OBJECTIVES))
    return Prize(name, place.at, 0 if foreign else points, objective, foreign)


def place_score(place: Place) -> PlaceScore:
    prize = _prize(replace(place, notes={**place.notes, "score": None}), unique=bool(place.name))
    flags = {"objective": prize.objective, "beyond": _is(place.notes.get("beyond")), "foreign": prize.foreign}
    return PlaceScore(prize.points, flags, counts=not prize.foreign)


def successors(old: Tabletop, new: Tabletop) -> dict[str, str]:
    """What each place is called on a corrected map: the same, or else whatever now stands on its spot."""
    heirs, places = {}, prizes(new)
    for name, prize in prizes(old).items():
        near = (other.name for other in places.values() if math.dist(other.at, prize.at) <= 1)
        if heir := name if name in places else next(near, None):
            heirs[name] = heir
    return heirs


def _is(flag: object) -> bool:
    return str(flag).strip().casefold() in ("true", "yes", "1")


def holder(position: TablePosition, prize: Prize) -> str:
    return position.state.control.get(prize.name, FRENCH if prize.foreign else RUSSIAN)


def taken_by(position: TablePosition, side: str, reach: shapely.Geometry) -> list[Prize]:
    """The enemy's places that troops standing on or passing along `reach` have to themselves."""
    theirs = [prize for prize in prizes(position.board.tabletop).values() if holder(position, prize) != side]
    spots = shapely.points(np.reshape([prize.at for prize in theirs], (-1, 2)))
    radius = position.options.control_radius + TOLERANCE
    near = np.asarray(shapely.dwithin(reach, spots, radius))
    if near.any():
        near &= ~shapely.dwithin(standing(position, enemy_of(side)), spots, radius)
    taken = [prize for prize, is_taken in zip(theirs, near, strict=True) if is_taken]
    if isinstance(reach, shapely.LineString):
        taken.sort(key=lambda prize: reach.project(shapely.Point(prize.at)))
    return taken


def standing(position: TablePosition, side: str) -> shapely.Geometry:
    spots = np.reshape([p.at for p in position.on_table(side) if position.counts_for_victory(p)], (-1, 2))
    # The class makes its points one by one, which is many times slower.
    return cast(shapely.MultiPoint, shapely.multipoints(spots))


def exit_name(position: TablePosition) -> str:
    return f"Exit {position.compass(RUSSIAN)}"


def exited(position: TablePosition) -> dict[str, int]:
    gone = [p.side for p in position.state.pieces if p.where == "exited" and position.counts_for_victory(p)]
    return {side: gone.count(side) for side in SIDES}


def tally(position: TablePosition) -> dict[str, int]:
    """The French points, by what earns them."""
    held = (prize for prize in prizes(position.board.tabletop).values() if holder(position, prize) == FRENCH)
    points = {prize.name: prize.points for prize in held if prize.points}
    return points | {exit_name(position): EXIT_POINTS} if exited(position)[FRENCH] else points


def score(position: TablePosition) -> int:
    return sum(tally(position).values())


def objectives(position: TablePosition) -> dict[str, bool]:
    """Each objective on this table, and whether the French have it."""
    places = (prize for prize in prizes(position.board.tabletop).values() if prize.objective)
    gone = exited(position)
    return {p.name: holder(position, p) == FRENCH for p in places} | {
        exit_name(position): gone[FRENCH] > gone[RUSSIAN]
    }


def objectives_held(position: TablePosition) -> tuple[str, ...]:
    return tuple(name for name, held in objectives(position).items() if held)


@dataclass(frozen=True)
class Call:
    """Napoleon's next d10 with the Czar."""

    objectives: int
    modifier: int
    for_treaty: bool
    """The roll that ends an armistice, one way or the other."""

    @property
    def needs(self) -> int:
        return 11 - self.objectives - self.modifier

    @property
    def insults_on(self) -> int:
        return 0 if self.for_treaty else self.objectives

    @property
    def success(self) -> float:
        return min(10, max(0, 11 - self.needs)) / 10

    @property
    def insult(self) -> float:
        return self.insults_on / 10

    @property
    def treaty(self) -> float:
        return self.success if self.for_treaty else self.success * Call(self.objectives, 1, True).success


def next_call(position: TablePosition) -> Call:
    talks, held = position.state.talks, objectives_held(position)
    if talks.armistice:
        return Call(len(held), 1, for_treaty=True)
    nothing_new = talks.turn > 0 and set(held) <= set(talks.objectives)
    return Call(len(held), -1 if nothing_new else 0, for_treaty=False)
