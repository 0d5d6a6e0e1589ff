"""The pieces of 1812: troops, commanders, trains and depots."""

from collections.abc import Iterable
from typing import Literal

from msgspec import Struct, field
from msgspec.structs import replace

from nappy.game import words
from nappy.plane import Point

FRENCH, RUSSIAN = SIDES = ("French", "Russian")
QUALITIES = ("Guard", "Elite", "Veteran", "Seasoned", "Conscript", "Militia")
TROOPS = ("infantry", "cavalry", "artillery")
TRAINS = {"supply-train": "Conscript", "bridging-train": "Veteran"}
UNIT_KINDS = (*TROOPS, "commander", *TRAINS)

_SPELLINGS = {
    "inf": "infantry",
    "cav": "cavalry",
    "art": "artillery",
    "arty": "artillery",
    "caldron": "cauldron",
    "wagon": "supply-train",
    "france": FRENCH,
    "russia": RUSSIAN,
}

Whereabouts = Literal["table", "waiting", "garrison", "exited", "lost"]
Load = tuple[str, ...]


class Ruling(Struct, frozen=True):
    """The referee's own verdict on a piece. It lapses when the question changes."""

    in_supply: bool
    spare: float | None
    """What Nappy measured when the ruling was made; None if there was no line at all."""


class Piece(Struct, frozen=True, kw_only=True):
    id: int
    name: str
    side: str
    kind: str
    at: Point = (0.0, 0.0)
    """Off the table, this is where it will enter or where it left."""
    where: Whereabouts = "table"
    arrives: int = 1
    formation: str = ""
    commander: str = ""
    quality: str = ""
    morale: str = ""
    load: Load = ()
    notes: dict[str, str] = field(default_factory=dict)
    """The roster's other columns, kept as they came."""
    hidden: bool = False

    moved: float = 0.0
    """Road inches spent this turn."""
    track: tuple[Point, ...] = ()
    """This turn's path, for a piece that can drop depots along it."""
    force_march: bool = False
    updated: bool = False

    hungry: bool = False
    """Out of supply at the last check, and suffering for it until the next."""
    fed: bool = False
    """Living on a used-up depot this turn."""
    ruling: Ruling | None = None

    emplaced: bool = False
    bank: Point | None = None
    """Where an emplaced bridging train came down to the river."""
    halved: bool = False

    @property
    def on_table(self) -> bool:
        return self.where == "table"

    @property
    def in_tray(self) -> bool:
        """It belongs on the table from the start, but has not been given a position."""
        return self.where == "waiting" and self.arrives == 1

    @property
    def is_troops(self) -> bool:
        return self.kind in TROOPS

    @property
    def is_train(self) -> bool:
        return self.kind in TRAINS

    @property
    def is_depot(self) -> bool:
        return self.kind not in UNIT_KINDS

    @property
    def is_carrier(self) -> bool:
        return self.kind in ("supply-train", "infantry")

    @property
    def has_morale(self) -> bool:
        return self.is_troops or self.is_train

    def rested(self) -> "Piece":
        """As it begins a new turn."""
        return replace(self, moved=0.0, track=(), force_march=False, updated=False, fed=False)


def enemy_of(side: str) -> str:
    return RUSSIAN if side == FRENCH else FRENCH


def choose(text: str, choices: Iterable[str], noun: str) -> str:
    return words.choose(text, choices, noun, _SPELLINGS)
