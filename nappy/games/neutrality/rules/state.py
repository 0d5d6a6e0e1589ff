"""A game of neutrality. Its `turn` is the round, in which each power has a turn of its own."""

from typing import Annotated, ClassVar, Final, Literal

from msgspec import Struct, field

from nappy.area_game.state import AreaPiece
from nappy.engine.options import About
from nappy.engine.state import State
from nappy.games.neutrality.rules.forces import BRITAIN, SOVIETS
from nappy.games.neutrality.rules.options import Options

BOUGHT = "bought"
"""The box where a purchase waits to be placed."""

Aid = Literal["no", "kept", "either", "british", "soviet", "cash-and-carry"]
"""Whom an American piece is a delivery for. A "kept" one is never Lend-Lease, wherever it goes."""
CASH_AND_CARRY: Final = "cash-and-carry"
EARMARKS: dict[str, Aid] = {BRITAIN: "british", SOVIETS: "soviet"}
DELIVERIES = ("either", *EARMARKS.values())


class Unit(AreaPiece, frozen=True, kw_only=True):
    public: ClassVar[tuple[str, ...]] = (
        *AreaPiece.public,
        *("lend_lease", "landed", "steps", "lent_at_war", "delivering"),
    )

    lend_lease: Annotated[Aid, About("", "Lend-Lease")] = "no"
    landed: Annotated[bool, About("", "Came here by air, or in an American ship")] = False
    steps: int = 0
    """Taken this turn, if it has `moved`."""
    lent_at_war: bool = False
    """Its Lend-Lease began once the United States was active, so Germany may interdict it."""
    delivering: bool = False
    """A ship that has landed protected goods in this turn, and is protected until the turn ends."""


class Account(Struct, frozen=True, kw_only=True):
    """A power's IPCs in this round."""

    had: int = 0
    spent: int = 0
    corrected: int = 0
    lost: int = 0
    collected: int = 0

    @property
    def balance(self) -> int:
        return self.had - self.spent + self.corrected - self.lost + self.collected


class Convoy(Struct, frozen=True):
    area: str
    side: str
    income: int


class Landmarks(Struct, frozen=True, kw_only=True):
    ports: dict[str, str] = field(default_factory=dict)
    """Where each ally receives its deliveries."""
    convoys: tuple[Convoy, ...] = ()
    pointed_out: bool = False
    """Until they are, these are Nappy's guesses."""


class EuropeState(State[Unit, Options], frozen=True, kw_only=True):
    public: ClassVar[tuple[str, ...]] = (
        *State.public,
        *("landmarks", "accounts", "done", "fought", "unopposed"),
    )

    landmarks: Landmarks = field(default_factory=Landmarks)
    accounts: dict[str, Account] = field(default_factory=dict)
    done: tuple[str, ...] = ()
    """The powers that have had their turn in this round."""
    fought: tuple[str, ...] = ()
    """The areas whose battle has been recorded in this power's turn."""
    unopposed: tuple[str, ...] = ()
    """The convoy centres that a warship took in this turn just by entering. A battle there may undo that."""
