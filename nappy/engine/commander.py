"""A commander, as the rest of the game refers to him."""

from functools import lru_cache

from msgspec import Struct

from nappy.engine.words import keyword


class Commander(Struct, frozen=True, array_like=True):
    side: str
    name: str

    @property
    def key(self) -> str:
        return commander_key(self.side, self.name)


@lru_cache(maxsize=4096)
def commander_key(side: str, name: str) -> str:
    """The same however the name is spelled."""
    return f"{side}/{keyword(name)}"
