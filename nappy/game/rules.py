"""What a game must supply for Nappy to run it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from nappy.game.area_scene import AreaScene
from nappy.game.board import AnyBoard
from nappy.game.log import REFEREE, Entry
from nappy.game.order import B, Draft, Order, P
from nappy.game.scene import Scene
from nappy.game.state import Dice, State
from nappy.game.summary import Summary

if TYPE_CHECKING:
    from nappy.game.game import Game

Common = TypeVar("Common", bound=Order)

TURN_SUMMARY = "Turn summary"
BOTH = "Both"
"""The viewer who knows only what every side knows."""
RESERVED_NAMES = frozenset((BOTH.casefold(), REFEREE))
"""No side may have these."""


@dataclass(frozen=True)
class RosterRow:
    number: int
    """The row as a spreadsheet would number it."""
    cells: Mapping[str, str]


@dataclass(frozen=True)
class SetUp(Generic[B]):
    board: B
    dice: Dice
    options: object
    roster: Sequence[RosterRow]
    roster_fits: bool = True
    """False when the roster was made for another map: a piece that cannot stand then waits off the table."""
    other_boards: Sequence[B] = ()
    """For a game that is played on several maps."""


@dataclass(frozen=True)
class Reader:
    """Whom a print is for. With neither a side nor a commander, it is the referee's."""

    side: str | None = None
    commander: str | None = None


@dataclass(frozen=True)
class Rules(Generic[P]):
    id: str
    board: type[AnyBoard]
    state: type[State]
    position: type[P]
    draft: type[Draft[P]]
    orders: tuple[type[Order], ...]
    options: Callable[[Mapping[str, object]], object]
    """The defaults with these changes."""
    check_map: Callable[[Any], object]
    """Raises NappyError if the rules cannot use what the map says."""
    start: Callable[[SetUp[Any]], P]
    afresh: Callable[[P, Dice], P]
    """The same set-up as the start of a new game."""
    view: Callable[[P, str], P]
    """The position as a side knows it."""
    readable: Callable[[Sequence[Entry], P, str], list[Entry]]
    """The entries of the log that a side may read."""
    standing: Callable[[P, str | None], dict[str, Any]]
    """The position and its verdicts as a side may know them, ready for JSON."""
    bulletin: Callable[[P, str | None], str]
    """The same as text."""
    tell: Callable[[P, Entry], str]
    scene: Callable[[P, Reader], Scene | AreaScene]
    roster: Callable[[P, Reader], list[dict[str, str | float]]]
    prints: Mapping[str, Callable[["Game[P]", Reader], Summary]]
    """By their titles. Every game has a TURN_SUMMARY."""

    def own(self, common: type[Common]) -> type[Common]:
        """A common order as this game carries it out, which may be with rules of its own."""
        return next(own for own in self.orders if own.word() == common.word() and issubclass(own, common))
