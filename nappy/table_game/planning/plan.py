"""A side's plan, as it is saved. Slack, turns and march orders are worked out afresh from the position."""

from msgspec import Struct

from nappy.plane import Point
from nappy.table_game.pieces import Load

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
    destinations: tuple[Destination, ...]
    ghosts: tuple[Ghost, ...] = ()
    jobs: tuple[Job, ...] = ()
    """In the order in which they are done."""
    formation: str = ""
    margin: float = USUAL_MARGIN
    redundant: bool = False
    missing: Load = ()
    """What the stock lacked when the plan was made."""
