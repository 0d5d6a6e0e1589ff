"""What a campaign stores beyond any game on a table: the past events that its score rests on."""

from typing import Literal

from msgspec import Struct, field

from nappy.games.tabletop.rules.options import CampaignOptions
from nappy.table_game.state import TableState


class Departure(Struct, frozen=True, kw_only=True):
    """A piece that has marched off or been lost."""

    piece: int
    side: str
    kind: str
    sub_kind: str
    how: Literal["exited", "lost"]
    turn: int
    edge: str = ""
    """Where it marched off, if it was fit to count for that."""
    seen_by: tuple[str, ...] = ()
    """Sides, and the keys of commanders."""


class PassedDeadline(Struct, frozen=True, kw_only=True):
    """Who held a place as that turn ended."""

    place: str
    turn: int
    holder: str
    believed: dict[str, str] = {}
    """By each side, and under fog by commander by each commander too."""


class CampaignState(TableState, frozen=True, kw_only=True):
    options: CampaignOptions
    witnessed: dict[str, dict[str, str]] = field(default_factory=dict)
    """Of each place in `unreported`, the holder that each side last saw or was, with three or more at war."""
    departures: tuple[Departure, ...] = ()
    deadlines: tuple[PassedDeadline, ...] = ()
