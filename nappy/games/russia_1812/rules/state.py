"""What 1812 stores beyond any game on a table: its own options, and the talks with the Czar."""

from typing import Annotated, ClassVar, Literal

from msgspec import Struct

from nappy.engine.options import About
from nappy.errors import NappyError
from nappy.table_game.options import CHECK_SUPPLY, RALLY, Phases, TableOptions
from nappy.table_game.state import TableState

FRENCH, RUSSIAN = SIDES = ("French", "Russian")


def _french_edge(limit: str, after: str) -> About:
    label = f"The French edge supplies {limit}"
    return About("Supply", label, "inches along it", most=150_000, after=after, instead="the end of the edge")


class RussiaOptions(TableOptions, frozen=True, kw_only=True):
    edge_from: Annotated[float, _french_edge("from", "edge_range")] = 0.0
    edge_to: Annotated[float | Literal["corner"], _french_edge("as far as", "edge_from")] = "corner"
    russians_trace: Annotated[
        bool, About("Supply", "The Russians trace supply to their own edge", after="enemy_radius")
    ] = False
    melee_distance: Annotated[
        float, About("Distance", "Enemies are in melee within", "inches", most=12, after="control_radius")
    ] = 1.0
    phases: Phases = ("French move", "Russian move", CHECK_SUPPLY, RALLY)

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.edge_to != "corner" and self.edge_to <= self.edge_from:
            raise NappyError("option edge-to: must be beyond edge-from")


class Talks(Struct, frozen=True, kw_only=True):
    """Where Napoleon stands with the Czar."""

    turn: int = 0
    """When the last die was rolled; 0 if he has not called."""
    objectives: tuple[str, ...] = ()
    """What he held at his last call."""
    armistice: bool = False
    insulted: bool = False


class RussiaState(TableState, frozen=True, kw_only=True):
    public: ClassVar[tuple[str, ...]] = (*TableState.public, "talks")

    options: RussiaOptions
    talks: Talks = Talks()
    outcome: Literal["", "treaty", "tally"] = ""
