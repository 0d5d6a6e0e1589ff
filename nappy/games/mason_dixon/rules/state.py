"""What is kept of a game. A turn is a month."""

from typing import Annotated, ClassVar, Literal

from msgspec import Struct, field

from nappy.area_game.state import TRAY, AreaPiece
from nappy.engine.options import About
from nappy.engine.state import State
from nappy.games.mason_dixon.rules.bomb import Bomb
from nappy.games.mason_dixon.rules.options import MasonDixonOptions

USA, CSA = SIDES = "USA", "CSA"
GHQ, PRODUCTION, FORCE_POOL, ELIMINATED, REMOVED = "GHQ", "production", "force-pool", "eliminated", "removed"
BOXES = {
    TRAY: "to be placed",
    GHQ: "GHQ",
    PRODUCTION: "in production",
    FORCE_POOL: "force pool",
    ELIMINATED: "eliminated",
    REMOVED: "removed",
}

Phase = Literal["set-up", "air", "naval", "turn-1", "turn-2", "turn-3", "production"]
PHASES: dict[Phase, str] = {
    "set-up": "Set-up",
    "air": "Air phase",
    "naval": "Naval phase",
    "turn-1": "First ten days",
    "turn-2": "Second ten days",
    "turn-3": "Third ten days",
    "production": "Production phase",
}
FIGHTING = tuple(PHASES)[1:-1]
# Not the calendar module's, which follow the computer's language.
_MONTHS = "January February March April May June July August September October November December"


def month_of(turn: int) -> str:
    years, month = divmod(turn + 4, 12)
    return f"{_MONTHS.split()[month]} {1944 + years}"


def enemy_of(side: str) -> str:
    return CSA if side == USA else USA


class MasonDixonPiece(AreaPiece, frozen=True, kw_only=True):
    public: ClassVar[tuple[str, ...]] = (
        *AreaPiece.public,
        *("values", "size", "mark", "home", "damaged", "step", "place", "ready"),
        "converting",
    )

    values: Annotated[str, About("", "Values, such as 6-4-2")] = ""
    size: Annotated[str, About("", "Division, brigade or regiment")] = ""
    mark: Annotated[str, About("", "Mark, such as S or V")] = ""
    home: Annotated[str, About("", "Home state")] = ""
    damaged: Annotated[bool, About("", "Reduced or damaged")] = False
    step: str = ""
    """The step of the set-up that dealt with it."""
    place: str = ""
    """Where that step wants it: a box, or a limit on the map."""
    ready: int = 0
    """In production, the month in which it is finished."""
    converting: bool = False


class Relief(Struct, frozen=True):
    """An "S" division that a 6-4-2 has sent to the force pool. It goes back if the 6-4-2 leaves its state."""

    by: int
    division: int
    state: str
    came_from: str
    """A hex or a box; "" if it stands in for a counter of a roster that was not given."""


class Nation(Struct, frozen=True, kw_only=True):
    economy: int
    rp: int
    shock: int = 0
    bomb: Bomb = Bomb()
    dropped: int = 0
    cities_lost: int = 0
    newly_lost: int = 0
    """Those of its cities destroyed since the last Production phase."""


OPENING = {USA: Nation(economy=24, rp=5), CSA: Nation(economy=20, rp=10)}


Role = Literal["strike", "escort", "intercept"]


class Sortie(Struct, frozen=True):
    piece: int
    role: Role
    base: str
    picks: int | None = None
    """The unit that an interceptor shoots at."""


class Mission(Struct, frozen=True):
    side: str
    target: str
    sorties: tuple[Sortie, ...]
    bomb: bool = False
    """The first sortie carries it."""


class MasonDixonState(State[MasonDixonPiece, MasonDixonOptions], frozen=True, kw_only=True):
    public: ClassVar[tuple[str, ...]] = (
        *State.public,
        *("phase", "first", "made", "cavalry_states", "reliefs", "battles", "ruins", "level"),
        "over",
    )

    phase: Phase = "set-up"
    first: str = ""
    nations: dict[str, Nation] = field(default_factory=OPENING.copy)
    made: tuple[str, ...] = ()
    """The steps of the set-up that have been made, such as "CSA a"."""
    cavalry_states: tuple[str, ...] = ()
    """Where each of the CSA's cavalry divisions stood."""
    reliefs: tuple[Relief, ...] = ()
    mission: Mission | None = None
    battles: tuple[str, ...] = ()
    """The hexes fought over in this phase."""
    ruins: tuple[str, ...] = ()
    level: str = ""
    """The victory level by 18.3, before the Bomb shifts it."""
    over: bool = False
