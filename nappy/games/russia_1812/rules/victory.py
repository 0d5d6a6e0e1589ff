"""What each place is worth, and the odds with the Czar."""

from dataclasses import dataclass, replace
from functools import lru_cache

from nappy.engine.rules import PlaceScore
from nappy.engine.words import inches
from nappy.errors import NappyError
from nappy.table.tabletop import Place, Tabletop
from nappy.table_game.position import named_places

EXIT_POINTS = 25
MOST_POINTS = 1_000_000
_FAMOUS = {"drissa": 5, "kiev": 5, "minsk": 10, "smolensk": 15, "riga": 25}
_OBJECTIVES = ("minsk", "riga", "smolensk")


@dataclass(frozen=True)
class Prize:
    """A place, as something to be won."""

    points: int
    objective: bool
    foreign: bool


@lru_cache(maxsize=4)
def prizes(tabletop: Tabletop) -> dict[str, Prize]:
    return {name: _prize(name, place) for name, place in named_places(tabletop).items()}


def _prize(name: str, place: Place) -> Prize:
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
    return Prize(0 if foreign else points, objective, foreign)


def place_score(place: Place) -> PlaceScore:
    prize = _prize(place.name, replace(place, notes={**place.notes, "score": None}))
    flags = {"objective": prize.objective, "beyond": _is(place.notes.get("beyond")), "foreign": prize.foreign}
    return PlaceScore(prize.points, flags, counts=not prize.foreign)


def _is(flag: object) -> bool:
    return str(flag).strip().casefold() in ("true", "yes", "1")


@dataclass(frozen=True)
class CzarRoll:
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
        return self.success if self.for_treaty else self.success * CzarRoll(self.objectives, 1, True).success

    def in_words(self) -> str:
        if self.for_treaty:
            return f"An armistice holds. The treaty needs {self.needs} or more on a d10 ({self.success:.0%})."
        if not self.objectives:
            return "Napoleon needs an objective before he can call on the Czar."
        if not self.success:
            return (
                f"With no new objective the Czar will not treat, and {self.insult:.0%} of calls insult him."
            )
        retry = ", at −1 with no new objective" if self.modifier else ""
        return (
            f"A call on the Czar needs {self.needs} or more on a d10{retry}: "
            f"armistice {self.success:.0%}, insult {self.insult:.0%}, treaty in the end {self.treaty:.0%}."
        )
