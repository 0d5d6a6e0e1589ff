"""The rulings that a club may choose between, and the settings to check against its rulebook."""

from typing import Annotated, Literal

from msgspec import Struct

from nappy.errors import NappyError
from nappy.game.options import About
from nappy.game.words import length
from nappy.table.prices import Prices

CHECK_SUPPLY, RALLY = "Check Supply", "Rally"


def _price(ground: str) -> About:
    return About("Distance", f"An inch of {ground} costs", "road inches", least=1, most=100, setting=True)


def _move(who: str) -> About:
    return About("Moves", f"{who} move", "road inches", least=1, setting=True)


def _passes(quality: str) -> About:
    return About("Morale", f"{quality} pass on", "or more", least=1, most=11, setting=True)


def _stock(kind: str) -> About:
    return About("Supply", f"{kind} in stock at the edge", most=100)


class Options(Struct, frozen=True, kw_only=True):
    edge_range: Annotated[
        float | Literal["unlimited"], About("Supply", "The edge supplies to", "road inches")
    ] = 36.0
    edge_from: Annotated[
        float, About("Supply", "The French edge supplies from", "inches along it", most=150_000)
    ] = 0.0
    edge_to: Annotated[
        float | Literal["corner"], About("Supply", "as far as", "inches along it", most=150_000)
    ] = "corner"
    ranges_touch: Annotated[bool, About("Supply", "Depots link when their ranges touch")] = False
    enemy_radius: Annotated[float, About("Supply", "No line passes an enemy within", "inches", most=12)] = 1.0
    russians_trace: Annotated[bool, About("Supply", "The Russians trace supply to their own edge")] = False
    trains_suffer: Annotated[bool, About("Supply", "Trains suffer when out of supply")] = False
    stock_barrels: Annotated[int, _stock("Barrels")] = 4
    stock_cauldrons: Annotated[int, _stock("Cauldrons")] = 0
    stock_urns: Annotated[int, _stock("Urns")] = 8

    sighting: Annotated[
        float | Literal["unlimited"], About("Distance", "A side sees enemies within", "inches")
    ] = "unlimited"
    centimetres: Annotated[bool, About("Distance", "Show lengths in centimetres")] = False
    close_call: Annotated[float, About("Distance", "A verdict is close within", "road inches", most=12)] = 1.0
    control_radius: Annotated[float, About("Distance", "Troops take a place within", "inches", most=24)] = 2.0
    melee_distance: Annotated[float, About("Distance", "Enemies are in melee within", "inches", most=12)] = (
        1.0
    )
    woods: Annotated[float, _price("woods")] = 4.0
    hills: Annotated[float, _price("hills")] = 4.0
    marsh: Annotated[float, _price("marsh")] = 6.0
    minor_river: Annotated[float, _price("minor river")] = 6.0

    enforce_moves: Annotated[bool, About("Moves", "Enforce moves")] = False
    infantry_move: Annotated[float, _move("Infantry")] = 12.0
    artillery_move: Annotated[float, _move("Artillery")] = 12.0
    cavalry_move: Annotated[float, _move("Cavalry")] = 20.0
    commander_move: Annotated[float, _move("Commanders")] = 20.0
    force_march: Annotated[float, About("Moves", "A force march adds", "per cent", setting=True)] = 50.0
    phases: Annotated[tuple[str, ...], About("Moves", "Phases", setting=True)] = (
        "French move",
        "Russian move",
        CHECK_SUPPLY,
        RALLY,
    )

    guard_pass: Annotated[int, _passes("Guard")] = 3
    elite_pass: Annotated[int, _passes("Elite")] = 4
    veteran_pass: Annotated[int, _passes("Veterans")] = 5
    seasoned_pass: Annotated[int, _passes("Seasoned troops")] = 6
    conscript_pass: Annotated[int, _passes("Conscripts")] = 7
    militia_pass: Annotated[int, _passes("Militia")] = 8
    levels: Annotated[tuple[str, ...], About("Morale", "Levels, best first", setting=True)] = (
        "Bold",
        "Firm",
        "Nervous",
        "Disrupted",
        "Panic",
        "Routed",
    )
    starting_level: Annotated[str, About("Morale", "Units start", setting=True)] = "Firm"

    def __post_init__(self) -> None:
        for name, words in (("phases", self.phases), ("levels", self.levels)):
            if len({word.casefold() for word in words}) < len(words):
                raise NappyError(f"option {name}: each must have a name of its own")
        if not {CHECK_SUPPLY, RALLY} <= set(self.phases):
            raise NappyError(f"option phases: must include {CHECK_SUPPLY} and {RALLY}")
        if self.starting_level not in self.levels:
            raise NappyError(f"option starting-level: {self.starting_level!r} is not one of the levels")
        if self.edge_to != "corner" and self.edge_to <= self.edge_from:
            raise NappyError("option edge-to: must be beyond edge-from")

    @property
    def prices(self) -> Prices:
        return Prices(woods=self.woods, hills=self.hills, marsh=self.marsh, minor_river=self.minor_river)

    @property
    def stock(self) -> dict[str, int]:
        return {"barrel": self.stock_barrels, "cauldron": self.stock_cauldrons, "urn": self.stock_urns}

    def move_of(self, kind: str) -> float:
        return float(getattr(self, f"{kind}_move"))

    def pass_mark(self, quality: str) -> int:
        return int(getattr(self, f"{quality.lower()}_pass"))

    def length(self, inches: float) -> str:
        return length(inches, self.centimetres)
