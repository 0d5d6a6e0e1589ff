"""Everything that is stored of a game on a table, the sides' plans included."""

from typing import ClassVar

from msgspec import Struct, field

from nappy.engine.state import State
from nappy.plane import Point
from nappy.table_game.options import TableOptions
from nappy.table_game.pieces import Load, TablePiece
from nappy.table_game.stored.battles import BattlesRecord
from nappy.table_game.stored.commands import CommandsRecord
from nappy.table_game.stored.couriers import CouriersRecord
from nappy.table_game.stored.tables import TablesRecord

USUAL_MARGIN = 1.0


class Destination(Struct, frozen=True):
    at: Point
    name: str = ""
    """The unit that stood there; without one it goes by the nearest place."""
    hopeless: bool = False
    """When the plan was made, no number of depots would have supplied it."""


class Ghost(Struct, frozen=True):
    """A depot that is still only planned."""

    number: int
    kind: str
    at: Point
    doubles: tuple[int, ...] = ()
    """The depots that already stood by its spot, and so cannot be taken for it."""


class Job(Struct, frozen=True):
    """Who is to drop a ghost. It is saved so that the trains keep their jobs from turn to turn."""

    ghost: int
    carrier: int
    after: int | None = None
    """The ghost that must be down first."""
    by_edge: bool = False
    """The carrier goes to the edge on its way."""
    drawn: bool = False
    """The depot is still in the stock at the edge."""


class Plan(Struct, frozen=True, kw_only=True):
    """Its slack, turns and march orders are worked out afresh from the position."""

    destinations: tuple[Destination, ...]
    ghosts: tuple[Ghost, ...] = ()
    jobs: tuple[Job, ...] = ()
    """In the order in which they are done."""
    formation: str = ""
    margin: float = USUAL_MARGIN
    redundant: bool = False
    missing: Load = ()
    """What the stock lacked when the plan was made."""


class TableState(State[TablePiece, TableOptions], frozen=True, kw_only=True):
    public: ClassVar[tuple[str, ...]] = (
        *State.public,
        "phase",
        "supply_checked",
        "broken_bridges",
        "tables",
        "outcome",
    )

    phase: str = ""
    supply_checked: bool = False
    broken_bridges: tuple[str, ...] = ()
    drawn: dict[str, Load] = field(default_factory=dict)
    """What each side has taken from its stock."""
    plans: dict[str, Plan] = field(default_factory=dict)
    """Each side's planned chain of depots, which is its own secret."""
    unreported: dict[str, str | tuple[str, ...]] = field(default_factory=dict)
    """Places taken by troops out of sight, which their old owners still think they hold.

    Each has the side that everyone last knew to hold it, and after that any that have taken it since.
    """
    tables: TablesRecord = TablesRecord()
    commands: CommandsRecord = CommandsRecord()
    couriers: CouriersRecord = CouriersRecord()
    battles: BattlesRecord = BattlesRecord()
    outcome: str = ""
    """How the game ended, if it has."""
