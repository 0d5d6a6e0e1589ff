"""The kinds of depot, which a club may change, and loads of them."""

import re
from collections import Counter
from collections.abc import Iterable
from typing import Annotated, Literal

from msgspec import Struct
from msgspec.structs import force_setattr

from nappy.engine.options import About
from nappy.engine.words import counted, keyword, listed, spoken
from nappy.errors import NappyError
from nappy.table_game.pieces import UNIT_KINDS, Load, choose

_NAME = r"[^\W\d_]+(?:[ -][^\W\d_]+)*"


class DepotKind(Struct, frozen=True):
    name: Annotated[str, About("", "Kind")]
    range: Annotated[float, About("", "By road", "inches", least=1)]
    country: Annotated[float, About("", "Across country", "inches", least=0.5)]
    dice: Annotated[int, About("", "Feeds", "d10", most=10)] = 1
    bulk: Annotated[int, About("", "Load", "0: never carried", most=100)] = 0
    symbol: Annotated[Literal["barrel", "cauldron", "haystack", "urn"], About("", "Drawn as")] = "barrel"

    def __post_init__(self) -> None:
        force_setattr(self, "name", keyword(self.name))
        if not re.fullmatch(_NAME, self.name) or "and" in self.name.split("-"):
            raise NappyError(f'{self.name!r} will not do as a name: use only letters, and not the word "and"')
        if self.name in UNIT_KINDS:
            raise NappyError(f"{self.name!r} is already a kind of unit")
        if not self.range / 20 <= self.country <= self.range:
            raise NappyError("its range across country must be from a twentieth of that by road to all of it")


USUAL_DEPOTS = (
    DepotKind("haystack", 36.0, 18.0, dice=3, bulk=0, symbol="haystack"),
    DepotKind("barrel", 24.0, 12.0, dice=2, bulk=2, symbol="barrel"),
    DepotKind("cauldron", 24.0, 12.0, dice=2, bulk=2, symbol="cauldron"),
    DepotKind("urn", 12.0, 6.0, dice=1, bulk=1, symbol="urn"),
)


def read_load(text: str, kinds: Iterable[str]) -> Load:
    """A load written as "3 barrels, 2 urns"."""
    load: list[str] = []
    for part in re.split(r"[,;+&]|\band\b|(?<=[^\W\d_])\s+(?=\d)", text.casefold()):
        if part.strip() in ("", "0", "-", "none", "nothing", "empty"):
            continue
        if not (match := re.fullmatch(rf"(?:(\d{{1,3}})\s*(?:x |×)?\s*|an? )?({_NAME})", part.strip())):
            raise NappyError(f'cannot read the load {text!r}; write it like "3 barrels, 2 urns"')
        load += [choose(match[2], kinds, "kind of depot")] * int(match[1] or 1)
    return tuple(sorted(load))


def describe_load(load: Iterable[str]) -> str:
    return listed([counted(number, spoken(kind)) for kind, number in sorted(Counter(load).items())])


def without(load: Load, kind: str) -> Load:
    index = load.index(kind)
    return load[:index] + load[index + 1 :]
