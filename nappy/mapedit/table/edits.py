"""Adding, changing and removing features, and resizing the table under them."""

import itertools
from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace
from typing import Any

from nappy.errors import NappyError
from nappy.mapedit.table.features import SHELVES, Feature, Ref, everything, noun, sound_parts, transformed
from nappy.plane import Bounds
from nappy.table.tabletop import Section, Tabletop


def added(table: Tabletop, *features: Feature) -> Tabletop:
    """Each goes at the end of its shelf. A named table whose name is taken is given a number."""
    shelves: dict[str, Any] = {shelf: list(getattr(table, shelf)) for shelf in SHELVES.values()}
    for feature in features:
        for part in sound_parts(feature):
            if isinstance(part, Section):
                part = replace(part, name=_free_name(part.name, shelves["sections"]))
            shelves[SHELVES[type(part)]].append(part)
    return _stocked(table, shelves)


def newcomers(before: Tabletop, after: Tabletop) -> tuple[Ref, ...]:
    """What has been added between the two."""
    return tuple(
        Ref(shelf, number)
        for shelf in SHELVES.values()
        for number in range(len(getattr(before, shelf)), len(getattr(after, shelf)))
    )


def changed(table: Tabletop, changes: Mapping[Ref, Feature]) -> Tabletop:
    """Every reference still holds afterwards: if a feature falls into parts, the largest takes its place."""
    shelves = {ref.shelf: list(getattr(table, ref.shelf)) for ref in changes}
    for ref, feature in changes.items():
        if not (parts := sound_parts(feature)):
            raise NappyError(f"that would leave nothing of the {noun(feature)}; delete it instead")
        shelves[ref.shelf][ref.number] = parts[0]
        shelves[ref.shelf] += parts[1:]
    return _stocked(table, shelves)


def removed(table: Tabletop, refs: Collection[Ref]) -> Tabletop:
    gone = set(refs)
    return only(table, (ref for ref, _ in everything(table) if ref not in gone))


def only(table: Tabletop, refs: Iterable[Ref]) -> Tabletop:
    shelves: dict[str, list[Feature]] = {shelf: [] for shelf in SHELVES.values()}
    for ref in refs:
        shelves[ref.shelf].append(ref.on(table))
    return _stocked(table, shelves)


def resized(table: Tabletop, width: float, height: float, stretch: bool = False) -> Tabletop:
    """The south-west corner stays put. Unless it is stretched, the map keeps even what now overhangs."""
    if stretch:
        old, new = (table.width, table.height), (width, height)
        # Dividing first keeps what was on the edge exactly on it.
        changes = {
            ref: transformed(feature, lambda points: points / old * new) for ref, feature in everything(table)
        }
        table = changed(table, changes)
        if underlay := table.underlay:
            west, south, east, north = underlay.bounds
            across, up = width / table.width, height / table.height
            bounds = west * across, south * up, east * across, north * up
            table = replace(table, underlay=replace(underlay, bounds=bounds))
    table = replace(table, width=width, height=height)
    cut = (Section(section.name, clipped(section.bounds, table)) for section in table.sections)
    return added(replace(table, sections=()), *cut)


def clipped(bounds: Bounds, table: Tabletop) -> Bounds:
    west, south, east, north = bounds
    return max(west, 0.0), max(south, 0.0), min(east, table.width), min(north, table.height)


def _free_name(wanted: str, sections: Iterable[Section]) -> str:
    taken = {section.name.casefold() for section in sections}
    stem = wanted.rstrip("0123456789 ") or "Table"
    names = itertools.chain([wanted], (f"{stem} {number}" for number in itertools.count(2)))
    return next(name for name in names if name.casefold() not in taken)


def _stocked(table: Tabletop, shelves: Mapping[str, Iterable[Feature]]) -> Tabletop:
    fields: dict[str, Any] = {shelf: tuple(features) for shelf, features in shelves.items()}
    return replace(table, **fields)
