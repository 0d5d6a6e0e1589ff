"""What the pieces do to the table: enemies bar the way, bridges fall and pontoons are laid."""

import math
from dataclasses import dataclass

from nappy.plane import Point
from nappy.table.bridges import Pontoon
from nappy.table.tabletop import Tabletop

GRAZE = 1e-7
"""A line this far inside a circle only touches it."""


@dataclass(frozen=True)
class Obstacles:
    enemies: tuple[Point, ...] = ()
    radius: float = 1.0
    """No line passes this close to an enemy; 0 turns the rule off."""
    broken: frozenset[str] = frozenset()
    """The ids of the destroyed bridges."""
    pontoons: tuple[Pontoon, ...] = ()

    def enclose(self, at: Point, tabletop: Tabletop) -> bool:
        """Whether an enemy's circle holds a point of the ground."""
        near = (enemy for enemy in self.enemies if math.dist(enemy, at) < self.radius - GRAZE)
        return any(tabletop.same_ground(enemy, at) for enemy in near)


NO_OBSTACLES = Obstacles()
