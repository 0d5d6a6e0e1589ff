"""Where an air unit flies from, and how far."""

from collections.abc import Sequence

from nappy.errors import NappyError
from nappy.games.mason_dixon.rules.figures import Unknown
from nappy.games.mason_dixon.rules.kinds import AIR, range_in
from nappy.games.mason_dixon.rules.position import America
from nappy.games.mason_dixon.rules.state import GHQ, Unit

DROP_TANKS = 2
"""RPs for each fighter's sortie."""


def ready(position: America, side: str) -> list[Unit]:
    in_play = (*position.in_box(GHQ, side), *position.on_map(side))
    return [unit for unit in in_play if unit.kind in AIR and not unit.moved]


def range_of(position: America, unit: Unit, drop_tanks: bool = False) -> int:
    if (hexes := range_in(position.values_of(unit))) is not None:
        return hexes * 2 if drop_tanks and unit.kind == "fighter" else hexes
    if unit.kind == "heavy-bomber" and not unit.values:
        raise Unknown("heavy-bomber")
    raise NappyError(
        f"{unit.name} has no range: edit it, and give its values as three figures, such as 7-0-7"
    )


def bases(position: America, unit: Unit) -> list[str]:
    return [unit.area] if unit.area else position.cities(unit.side)


def nearest_base(position: America, unit: Unit, target: str) -> tuple[str, int]:
    """And its distance."""
    distances = {base: position.area_map.distance(base, target) for base in bases(position, unit)}
    if not (joined := {base: hexes for base, hexes in distances.items() if hexes is not None}):
        raise NappyError(f"{unit.name} has no city to fly from")
    return min(joined.items(), key=lambda pair: pair[1])


def in_range(position: America, units: Sequence[Unit], drop_tanks: bool = False) -> frozenset[str]:
    """The hexes that every one of them can reach."""
    flights = {(tuple(bases(position, unit)), range_of(position, unit, drop_tanks)) for unit in units}
    reached = [
        frozenset[str]().union(*(position.area_map.within(base, hexes) for base in homes))
        for homes, hexes in flights
    ]
    return frozenset.intersection(*reached) if reached else frozenset()
