"""The rulings that have an alternative, and the figures of the base game."""

from typing import Annotated, Literal

from msgspec import Struct

from nappy.engine.options import About
from nappy.engine.words import listed
from nappy.errors import NappyError, naming
from nappy.games.neutrality.rules.forces import ADJECTIVES, POWERS, US, power_called

ACTIVE_FROM = 3
OIL = ("Egypt", "Palestine", "Trans-Jordan", "Syria", "Iraq", "Iran")


def _capacity(whose: str) -> About:
    return About("Powers", f"{whose} capacity, on the map as it starts", "IPCs", setting=True)


def _price(label: str) -> About:
    return About("Prices", label, "IPCs", 1, setting=True)


def _move(label: str) -> About:
    return About("Moves", label, "areas", 1, 99, setting=True)


class NeutralityOptions(Struct, frozen=True, kw_only=True):
    full_income_in_round_3: Annotated[
        bool, About("Neutrality", "The United States has its full income to spend in round 3")
    ] = False
    lend_lease_when_active: Annotated[
        bool, About("Neutrality", "New Lend-Lease may start once the United States is active")
    ] = False

    turn_order: Annotated[tuple[str, ...], About("Powers", "Order of play", setting=True)] = POWERS
    german_capacity: Annotated[int, _capacity("German")] = 40
    soviet_capacity: Annotated[int, _capacity("Soviet")] = 24
    british_capacity: Annotated[int, _capacity("British")] = 25
    us_capacity: Annotated[int, _capacity("US")] = 40
    oil: Annotated[tuple[str, ...], About("Powers", "Middle East oil, kept apart", setting=True)] = OIL

    infantry_price: Annotated[int, _price("Infantry")] = 3
    artillery_price: Annotated[int, _price("Artillery")] = 4
    armour_price: Annotated[int, _price("Armour")] = 5
    aa_gun_price: Annotated[int, _price("AA gun")] = 5
    fighter_price: Annotated[int, _price("Fighter")] = 12
    bomber_price: Annotated[int, _price("Bomber")] = 15
    submarine_price: Annotated[int, _price("Submarine")] = 8
    transport_price: Annotated[int, _price("Transport")] = 8
    destroyer_price: Annotated[int, _price("Destroyer")] = 12
    carrier_price: Annotated[int, _price("Carrier")] = 18
    battleship_price: Annotated[int, _price("Battleship")] = 24

    infantry_move: Annotated[int, _move("Infantry")] = 1
    artillery_move: Annotated[int, _move("Artillery")] = 1
    armour_move: Annotated[int, _move("Armour")] = 2
    aa_gun_move: Annotated[int, _move("AA gun")] = 1
    fighter_move: Annotated[int, _move("Fighter")] = 4
    bomber_move: Annotated[int, _move("Bomber")] = 6
    submarine_move: Annotated[int, _move("Submarine")] = 2
    transport_move: Annotated[int, _move("Transport")] = 2
    destroyer_move: Annotated[int, _move("Destroyer")] = 2
    carrier_move: Annotated[int, _move("Carrier")] = 2
    battleship_move: Annotated[int, _move("Battleship")] = 2
    ship_load: Annotated[
        int | Literal["unchecked"], About("Moves", "A ship carries at most", "pieces", 1, 99, setting=True)
    ] = 2

    def __post_init__(self) -> None:
        with naming("option turn-order"):
            if sorted(self.order) != sorted(POWERS):
                raise NappyError(f"name each of {listed(POWERS)} once")

    @property
    def order(self) -> tuple[str, ...]:
        return tuple(map(power_called, self.turn_order))

    def capacity(self, power: str) -> int:
        return self._figure(ADJECTIVES[power].lower(), "capacity")

    def share(self, power: str, capacity: int, round: int) -> int:
        """How much of its capacity a power has to spend in that round."""
        first_full = ACTIVE_FROM + (not self.full_income_in_round_3)
        return (capacity + 1) // 2 if power == US and round < first_full else capacity

    def price(self, kind: str) -> int:
        return self._figure(kind, "price")

    def move(self, kind: str) -> int:
        return self._figure(kind, "move")

    def _figure(self, of: str, name: str) -> int:
        figure: int = getattr(self, f"{of.replace('-', '_')}_{name}")
        return figure
