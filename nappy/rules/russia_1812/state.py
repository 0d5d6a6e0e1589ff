"""Everything that is true of an 1812 campaign at one moment."""

from typing import Literal

from msgspec import Struct, field

from nappy.game.state import State
from nappy.rules.russia_1812.options import Options
from nappy.rules.russia_1812.pieces import Load, Piece
from nappy.rules.russia_1812.planning.plan import Plan


class Talks(Struct, frozen=True, kw_only=True):
    """Where Napoleon stands with the Czar."""

    turn: int = 0
    """When the last die was rolled; 0 if he has not called."""
    objectives: tuple[str, ...] = ()
    """What he held at his last call."""
    armistice: bool = False
    insulted: bool = False


class Campaign(State, frozen=True, kw_only=True):
    options: Options
    phase: str
    pieces: tuple[Piece, ...] = ()
    next_id: int = 1
    supply_checked: bool = False
    broken_bridges: tuple[str, ...] = ()
    drawn: dict[str, Load] = field(default_factory=dict)
    """What each side has taken from its stock."""
    control: dict[str, str] = field(default_factory=dict)
    """Who holds each place that has changed hands. The rest of Russia is Russian."""
    plans: dict[str, Plan] = field(default_factory=dict)
    """Each side's planned chain of depots, which is its own secret."""
    unreported: dict[str, str] = field(default_factory=dict)
    """Places taken by troops out of sight, which their old owners still think they hold.

    Each has the side that both last knew to hold it.
    """
    talks: Talks = Talks()
    outcome: Literal["", "treaty", "tally"] = ""
