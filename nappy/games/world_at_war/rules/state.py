"""What is kept: the ops of this player turn. Every tally is worked out from them afresh."""

from typing import Annotated, ClassVar

from msgspec import Struct, field

from nappy.area_game.state import AreaPiece
from nappy.engine.options import About
from nappy.engine.state import State
from nappy.games.world_at_war.rules.options import WorldAtWarOptions

MOST_FACTORS = 999
MOST_BRPS = 99_999


class OpUnit(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """A unit as it took part in one op."""

    name: str
    type: str
    factors: int
    front: str = ""
    """Where it stands, flies or drops."""
    isolated: bool = False
    credit: str = ""
    """The front that the attacker chose for it."""
    splits: bool = False
    """Whether its name may mean other factors in another op. Stored, so that a saved op keeps its price."""
    whole: int = 0
    """The factors of the unit that it is a part of, if they are known."""


class Operation(Struct, frozen=True, kw_only=True, omit_defaults=True):
    power: str
    nation: str
    """The power itself, or the minor that it pays for."""
    kind: str
    fronts: tuple[str, ...]
    units: tuple[OpUnit, ...]
    hexes: tuple[str, ...] = ()
    """Their titles. They only mark the place, so a corrected map changes no tally."""
    redeployment: bool = False
    joins: bool = False
    """Whether it is support or an airdrop that also counts on the other fronts of an attack."""
    attack: int = 0
    """That attack's number, if the player gave it."""


class Adjustment(Struct, frozen=True):
    power: str
    brps: int
    label: str


class WorldAtWarPiece(AreaPiece, frozen=True, kw_only=True):
    """A counter on the roster. Off the map, its box is the front that it stands on."""

    public: ClassVar[tuple[str, ...]] = (*AreaPiece.public, "factors", "isolated")

    factors: Annotated[int, About("", "Factors", "", 1, MOST_FACTORS)] = 1
    isolated: Annotated[bool, About("", "Isolated")] = False


class OtherMap(Struct, frozen=True):
    """The map of the theatre that is not in play, with what stands on it."""

    map: str
    hexes: tuple[tuple[int, str], ...] = ()
    """Each piece's id, and its hex."""
    control: dict[str, str] = field(default_factory=dict)


class WorldAtWarState(State[WorldAtWarPiece, WorldAtWarOptions], frozen=True, kw_only=True):
    """A turn is a player turn. The odd ones are the Axis's."""

    public: ClassVar[tuple[str, ...]] = (*State.public, "theatre", "ops", "opening", "adjustments")

    theatre: str = "europe"
    folded: OtherMap | None = None
    ops: tuple[Operation, ...] = ()
    opening: dict[str, int] = field(default_factory=dict)
    """The BRPs that each power began the player turn with, once they are known."""
    adjustments: tuple[Adjustment, ...] = ()


def identity(power: str, name: str) -> tuple[str, str]:
    """Germany and Italy may each have a 1 Inf."""
    return power, name.casefold()
