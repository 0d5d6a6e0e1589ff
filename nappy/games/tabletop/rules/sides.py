"""A campaign's sides and alliances, and how they are found in a roster."""

from collections.abc import Iterable, Sequence
from typing import Annotated, Literal, get_args

from msgspec import Struct
from msgspec.structs import force_setattr, replace

from nappy.engine.log import RESERVED_NAMES
from nappy.engine.options import About
from nappy.engine.pieces import RosterRow
from nappy.engine.words import choose, keyword, listed
from nappy.errors import NappyError, naming
from nappy.table.tabletop import Tabletop

Colour = Literal["any", "blue", "green", "red", "brown", "purple", "teal", "black", "orange"]
COLOURS: tuple[Colour, ...] = get_args(Colour)[1:]
MOST_SIDES = len(COLOURS)
LONGEST_NAME = 40
NOBODY = "nobody"
_NOT_SIDES = RESERVED_NAMES | {NOBODY}


class CampaignSide(Struct, frozen=True):
    name: Annotated[str, About("", "Side")]
    colour: Annotated[Colour, About("", "Colour")] = "any"

    def __post_init__(self) -> None:
        force_setattr(self, "name", " ".join(self.name.split()))
        if not any(map(str.isalnum, self.name)):
            raise NappyError("a side needs a name, with a letter or a figure in it")
        if len(self.name) > LONGEST_NAME:
            raise NappyError(f"{self.name[:LONGEST_NAME]!r}… is past the limit of {LONGEST_NAME} letters")
        if "," in self.name or not self.name.isprintable():
            raise NappyError(f"{self.name!r} will not do for a side: leave out commas and unprintable signs")
        if self.name.casefold() in _NOT_SIDES:
            raise NappyError(f"{self.name!r} has a meaning of its own in Nappy; give the side another name")


class Alliance(Struct, frozen=True):
    sides: Annotated[tuple[str, ...], About("", "Allies", among="sides")]

    @property
    def label(self) -> str:
        return " with ".join(self.sides)


def _likeness(name: str) -> str:
    """Names that are alike in this would be taken for one another in an order."""
    return keyword(name).rstrip(".").removesuffix("s")


def _check_count(names: Sequence[str]) -> None:
    if not 2 <= len(names) <= MOST_SIDES:
        found = f"{len(names)}: {listed(names, most=MOST_SIDES + 1)}" if names else "none"
        raise NappyError(f"a campaign has from 2 to {MOST_SIDES} sides, and this has {found}")


def coloured(sides: Sequence[CampaignSide]) -> tuple[CampaignSide, ...]:
    """The sides, checked, and each with a colour of its own."""
    _check_count([side.name for side in sides])
    for number, side in enumerate(sides):
        for other in sides[:number]:
            if _likeness(other.name) == _likeness(side.name):
                raise NappyError(f"{other.name!r} and {side.name!r} are too alike to be two sides")
            if other.colour == side.colour != "any":
                raise NappyError(f"{other.name} and {side.name} are both {side.colour}")
    free = [colour for colour in COLOURS if all(side.colour != colour for side in sides)]
    chosen = {}
    # A side called Red should not be blue.
    for side in sorted(sides, key=lambda side: keyword(side.name) not in free):
        if side.colour == "any":
            chosen[side.name] = next((colour for colour in free if colour == keyword(side.name)), free[0])
            free.remove(chosen[side.name])
    return tuple(replace(side, colour=chosen.get(side.name, side.colour)) for side in sides)


def allied(alliances: Sequence[Alliance], sides: Sequence[str]) -> tuple[Alliance, ...]:
    """The alliances, checked, and spelled as the sides are."""
    found: list[Alliance] = []
    for number, alliance in enumerate(alliances, 1):
        with naming(f"row {number}"):
            members = tuple(dict.fromkeys(choose(name, sides, "side") for name in alliance.sides))
            if len(members) < 2:
                raise NappyError("an alliance needs two sides or more")
            for other in found:
                if both := [side for side in members if side in other.sides]:
                    everyone = listed(list(dict.fromkeys((*other.sides, *members))))
                    raise NappyError(
                        f"{both[0]} is in two alliances. An ally's ally is an ally too: "
                        f"put {everyone} in one, or take {both[0]} out of one"
                    )
        found.append(Alliance(members))
    return tuple(found)


def sides_in(rows: Iterable[RosterRow]) -> tuple[CampaignSide, ...]:
    found: dict[str, tuple[CampaignSide, int]] = {}
    for row in rows:
        if name := row.cells.get("side", "").strip():
            with naming(f"row {row.number}"):
                side = CampaignSide(name)
                first, number = found.setdefault(_likeness(name), (side, row.number))
                if keyword(first.name) != keyword(side.name):
                    raise NappyError(f"the side {name!r} is {first.name!r} in row {number}; spell it one way")
                if first.name.islower():
                    found[_likeness(name)] = side, row.number
    _check_count([side.name for side, _ in found.values()])
    return tuple(side for side, _ in found.values())


def sides_on(table: Tabletop) -> list[str]:
    """Those that the map gives an edge or a source."""
    names: dict[str, str] = {}
    for name in (*table.edges, *(source.side for source in table.sources)):
        names.setdefault(name.casefold(), name)
    return list(names.values())
