from msgspec import Struct, field

from nappy.plane import Point


class TablesRecord(Struct, frozen=True, kw_only=True):
    """All empty while the tables are level."""

    ahead: dict[str, int] = field(default_factory=dict)
    """By how many turns each table leads the slowest."""
    phases: dict[str, str] = field(default_factory=dict)
    """Of each table that is not in the slowest's phase."""
    checked: dict[str, bool] = field(default_factory=dict)
    """Whether supply has been checked, for each table where that is not as on the slowest."""


class Passage(Struct, frozen=True, kw_only=True):
    """A piece's way from one table to another. It is kept until the end of the turn on which it arrives."""

    link: str
    """Its name, which may be empty."""
    left_at: Point
    left_on: int
    """The turn of the table that it left."""
    paid: float = 0.0
    """What the link took from that turn's move."""
    held: bool = False
