"""Everything that is true of an 1812 campaign at one moment."""

from typing import ClassVar, Literal

from msgspec import Struct, field

from nappy.engine.state import State
from nappy.table_game.options import Options
from nappy.table_game.pieces import Load, Piece
from nappy.table_game.planning.plan import Plan


class Talks(Struct, frozen=True, kw_only=True):
    """Where Napoleon stands with the Czar."""

    turn: int = 0
    """When the last die was rolled; 0 if he has not called."""
    objectives: tuple[str, ...] = ()
    """What he held at his last call."""
    armistice: bool = False
    insulted: bool = False


class TableState(State[Piece, Options], frozen=True, kw_only=True):
    public: ClassVar[tuple[str, ...]] = (
        *State.public,
        *("phase", "supply_checked", "broken_bridges", "talks", "outcome"),
    )

    phase: str = ""
    supply_checked: bool = False
    broken_bridges: tuple[str, ...] = ()
    drawn: dict[str, Load] = field(default_factory=dict)
    """What each side has taken from its stock."""
    plans: dict[str, Plan] = field(default_factory=dict)
    """Each side's planned chain of depots, which is its own secret."""
    unreported: dict[str, str] = field(default_factory=dict)
    """Places taken by troops out of sight, which their old owners still think they hold.

    Each has the side that both last knew to hold it.
    """
    talks: Talks = Talks()
    outcome: Literal["", "treaty", "tally"] = ""
