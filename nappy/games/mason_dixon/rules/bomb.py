"""One side's work on the Bomb (22.8), and the odds of its being done."""

from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from msgspec import Struct

FIRST_ROLL = 12
"""The RP that earns it."""
CYCLE = 3
SHOCK = 5


class Bomb(Struct, frozen=True, kw_only=True):
    funded: int = 0
    """The RPs spent, which is the number of months that count."""
    last_funded: int = 0
    rolls: tuple[int, ...] = ()
    completed: int = 0
    """The month; 0 until then."""
    due: int = 0
    """Bombs that arrive as this Production phase ends."""
    stock: int = 0
    secret: bool = False
    """In the other side's view, where the rest is left blank."""

    @property
    def rolls_next(self) -> bool:
        return not self.completed and self.funded + 1 >= FIRST_ROLL

    @property
    def to_next_bomb(self) -> int:
        """In funded months, once it is complete."""
        return CYCLE - (self.funded - (FIRST_ROLL - 1 + len(self.rolls))) % CYCLE


def needed(roll: int) -> int:
    """The highest die that succeeds on the first roll, the second and so on."""
    return min(roll, 5)


class Chance(NamedTuple):
    month: int
    needs: int
    done_by: Fraction


def chances(bomb: Bomb, now: int, rolls: int = 6) -> Iterator[Chance]:
    """The coming rolls, if every month is funded from now on."""
    first = max(now, bomb.last_funded + 1) + max(FIRST_ROLL - 1 - bomb.funded, 0)
    failing = Fraction(1)
    for later in range(0 if bomb.completed or bomb.secret else rolls):
        needs = needed(len(bomb.rolls) + later + 1)
        failing *= Fraction(6 - needs, 6)
        yield Chance(first + later, needs, 1 - failing)
