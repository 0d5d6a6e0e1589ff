"""What the pieces do to the table: enemies bar the way, bridges fall and pontoons are laid."""

from dataclasses import dataclass

from nappy.plane import Point
from nappy.table.bridges import Pontoon


@dataclass(frozen=True)
class Obstacles:
    enemies: tuple[Point, ...] = ()
    radius: float = 1.0
    """No line passes this close to an enemy; 0 turns the rule off."""
    broken: frozenset[str] = frozenset()
    """The ids of the destroyed bridges."""
    pontoons: tuple[Pontoon, ...] = ()


NO_OBSTACLES = Obstacles()
