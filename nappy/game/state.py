"""What every game's state has in common. State is plain, frozen data, dice included."""

import hashlib

from msgspec import Struct


class Dice(Struct, frozen=True):
    seed: int
    rolled: int = 0

    def roll(self, sides: int) -> tuple[int, "Dice"]:
        # A hash, not the `random` module: a saved game must roll the same under every Python.
        digest = hashlib.sha256(f"{self.seed}:{self.rolled}".encode()).digest()
        return int.from_bytes(digest) % sides + 1, Dice(self.seed, self.rolled + 1)


class State(Struct, frozen=True, kw_only=True):
    map: str
    """The digest of the map in play."""
    dice: Dice
    turn: int = 1
