"""What a map says of the sides that play on it, besides who holds each area and what stands there."""

from msgspec import Struct


class Garrison(Struct, frozen=True):
    """Some pieces that are alike."""

    kind: str
    side: str = ""
    count: int = 1


class Allies(Struct, frozen=True):
    sides: tuple[str, ...]


class Forces(Struct, frozen=True, rename="kebab"):
    sides: tuple[str, ...] = ()
    """Even those that begin with nothing."""
    alliances: tuple[Allies, ...] = ()
    reserves: tuple[Garrison, ...] = ()
    """The pieces that begin off the map."""
    air_and_sea: tuple[str, ...] = ()
    """The kinds of piece that are aircraft or ships."""
