"""Which column is which, from the headings that people give them."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from nappy.engine.words import listed
from nappy.errors import NappyError
from nappy.formats.sheets.cells import Cell, text_of
from nappy.formats.sheets.lengths import INCHES_IN

MOST_COLUMNS = 200
_BRACKETED = re.compile(r"(.+?) ?[(\[](?:in )?([^()\[\]]+?)\.?[)\]]")
_TRAILING = re.compile(r"(.+?)[ _,/]+(?:in )?([^ _,/]+?)\.?")


@dataclass(frozen=True)
class Layout:
    """The columns that one kind of sheet has."""

    needed: tuple[str, ...]
    lengths: tuple[str, ...]
    """Either all of these are there, or none."""
    others: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """Every further column, and every other heading that a column goes by, the likeliest first."""
    carried: tuple[str, ...] = ()
    """Columns that are often filled in only where they change."""
    most_rows: int = 1_000_000
    noun: str = "rows"
    chosen: Mapping[tuple[int, str], str] = field(default_factory=dict)
    """What the user says that a column is, by its place and heading. "" is none of ours."""
    headed: bool = True
    """False if the user says that the sheet has no row of headings."""

    @property
    def known(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys((*self.needed, *self.lengths, *self.others)))

    def check_count(self, rows: int) -> None:
        if rows > self.most_rows:
            raise NappyError(f"the sheet is past the limit of {self.most_rows:,} {self.noun}")


@dataclass(frozen=True)
class SheetColumn:
    name: str
    """Nappy's own name for it, or else its heading."""
    heading: str
    known: bool = False
    unit: str = ""


def recognise(cells: Sequence[Cell], layout: Layout) -> dict[int, SheetColumn]:
    """The columns that Nappy knows, by their places. Of Name and Unit, the likelier is the name."""
    headings = [text_of(cell) for cell in cells[:MOST_COLUMNS]]
    plain = [(_squeezed(heading), "") for heading in headings]
    measured = [_stem_and_unit(heading) for heading in headings]
    chosen = {key[0]: layout.chosen[key] for key in enumerate(headings) if key in layout.chosen}
    found: dict[int, SheetColumn] = {}
    for name in layout.known:
        stems = measured if name in layout.lengths else plain
        places = [place for place in chosen if chosen[place] == name]
        for word in map(_squeezed, (name, *layout.others.get(name, ()))):
            if places:
                break
            places = [place for place, (stem, _) in enumerate(stems) if stem == word and place not in chosen]
        found |= {place: SheetColumn(name, headings[place], True, stems[place][1]) for place in places}
    return found


def lacking(cells: Sequence[Cell], layout: Layout) -> list[str]:
    names = {column.name for column in recognise(cells, layout).values()}
    return [name for name in layout.needed if name not in names]


def read_header(cells: Sequence[Cell], layout: Layout) -> list[SheetColumn]:
    known = recognise(cells, layout)
    ours = set(map(_squeezed, layout.known))
    columns: list[SheetColumn] = []
    for place, heading in enumerate(map(text_of, cells)):
        name = heading or unheaded(place)
        if _squeezed(name) in ours or any(column.name == name for column in columns):
            name = f"{name} ({unheaded(place)})"
        columns.append(known.get(place) or SheetColumn(name, heading))
    return columns


def unheaded(place: int) -> str:
    return f"column {place + 1}"


def check_header(header: Sequence[SheetColumn], layout: Layout) -> None:
    columns = [column for column in header if column.known]
    names = [column.name for column in columns]
    for name in names:
        if names.count(name) > 1:
            raise NappyError(f"there are two columns named {name!r}")
    lengths = [column for column in columns if column.name in layout.lengths]
    if lengths and (absent := [name for name in layout.lengths if name not in names]):
        raise NappyError(f"there is a column {lengths[0].heading!r}, but none named {listed(absent, 'or')}")
    for column in lengths:
        if column.unit and column.unit not in INCHES_IN:
            raise NappyError(f"{column.heading!r}: the unit must be in, ft, cm, mm or m")
        if INCHES_IN.get(column.unit, 1) != 1 and (bare := [c.heading for c in lengths if not c.unit]):
            raise NappyError(f"{column.heading!r} has a unit, but {bare[0]!r} has none; give each its unit")


@lru_cache(maxsize=1024)
def _squeezed(heading: str) -> str:
    return re.sub(r"[\W_]+", "", heading.casefold())


def _stem_and_unit(heading: str) -> tuple[str, str]:
    heading = heading[:80].casefold().rstrip(":*")
    if match := _BRACKETED.fullmatch(heading):
        return _squeezed(match[1]), "" if match[2] in ("east", "north") else match[2]
    if (match := _TRAILING.fullmatch(heading)) and match[2] in INCHES_IN:
        return _squeezed(match[1]), match[2]
    return _squeezed(heading), ""
