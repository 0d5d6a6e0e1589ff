"""What is said of areas: their names, terrain, owners and notes."""

import itertools
from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from typing import Any

import msgspec

from nappy.areas.atlas import LAND, Area, Atlas
from nappy.drafting.areas.links import redrawn
from nappy.errors import NappyError
from nappy.game.words import keyword
from nappy.plane import Point

TRAITS = ("terrain", "owner", "state", "front")
"""What can be painted."""
_NOT_NOTES = {*TRAITS, "kind", "name", "water", "place", "at", "hex", "neighbours", "neighbors"}


def tidied(text: str) -> str:
    return " ".join(text.split())


def in_use(atlas: Atlas, trait: str) -> list[str]:
    return sorted({getattr(area, trait) for area in atlas.areas} - {""}, key=str.casefold)


def spelt(atlas: Atlas, trait: str, typed: str) -> str:
    """As the map already spells it, so that "union" does not make a second side."""
    if trait == "terrain":
        return keyword(typed) or LAND
    known = atlas.owners if trait == "owner" else in_use(atlas, trait) if trait in TRAITS else ()
    return next((word for word in known if word.casefold() == tidied(typed).casefold()), tidied(typed))


def described(atlas: Atlas, names: Iterable[str], trait: str, typed: str) -> Atlas:
    """`trait` is one of the TRAITS, or "place"."""
    change: dict[str, Any] = {trait: spelt(atlas, trait, typed)}
    areas = (atlas[name] for name in names)
    return _with(atlas, (replace(area, **change) for area in areas if getattr(area, trait) != change[trait]))


def noted(atlas: Atlas, names: Iterable[str], key: str, typed: str) -> Atlas:
    """With nothing typed, the note is removed."""
    if not (key := tidied(key).casefold()):
        raise NappyError("give the note a name, such as income")
    if key in _NOT_NOTES:
        raise NappyError(f"{key!r} cannot be a note, because a map's file uses that word itself")
    value, changed = _note(tidied(typed)), []
    for area in (atlas[name] for name in names):
        if note_text(area.notes.get(key)) != note_text(value):
            notes = {word: note for word, note in {**area.notes, key: value}.items() if note is not None}
            changed.append(replace(area, notes=notes))
    return _with(atlas, changed)


def note_text(note: object) -> str:
    return "" if note is None else note if isinstance(note, str) else msgspec.json.encode(note).decode()


def _note(text: str) -> object:
    """A number, true, false or a list is kept as such, and anything else as words."""
    try:
        value = msgspec.json.decode(text.casefold() if text.isalpha() else text)
    except (msgspec.DecodeError, RecursionError):
        return text or None
    return text if value is None or value == "" else value


def stood(atlas: Atlas, name: str, at: Point | None) -> Atlas:
    return atlas if atlas[name].at == at else _with(atlas, [replace(atlas[name], at=at)])


def renamed(atlas: Atlas, old: str, typed: str) -> Atlas:
    if (new := tidied(typed)) == old:
        return atlas
    if atlas[old].cell:
        raise NappyError("a hex is named by its label; give it a town instead")
    if not new:
        raise NappyError("an area needs a name")
    if any(name != old and name.casefold() == new.casefold() for name in atlas.by_name):
        raise NappyError(f"another area is already named {new}")
    beside = (atlas[name] for name in atlas[old].neighbours)
    told = _with(
        atlas, (replace(a, neighbours=tuple(new if n == old else n for n in a.neighbours)) for a in beside)
    )
    return replace(told, areas=tuple(replace(a, name=new) if a.name == old else a for a in told.areas))


def removed(atlas: Atlas, names: Collection[str]) -> Atlas:
    gone = dict.fromkeys(names, ())
    return redrawn(atlas, (area for area in atlas.areas if area.name not in gone), gone) if gone else atlas


def free_names(atlas: Atlas, stem: str, first: int = 1) -> Iterator[str]:
    taken = {name.casefold() for name in atlas.by_name}
    return (name for n in itertools.count(first) if (name := f"{stem} {n}").casefold() not in taken)


def region(atlas: Atlas, start: str, trait: str) -> set[str]:
    """What a fill reaches: joined to the start, alike in that trait, and on the same side of the shore."""

    def look(area: Area) -> tuple[str, bool]:
        return getattr(area, trait), area.is_sea

    found, edge, wanted = {start}, {start}, look(atlas[start])
    while edge:
        beside = {other for name in edge for other in atlas[name].neighbours} - found
        edge = {name for name in beside if look(atlas[name]) == wanted}
        found |= edge
    return found


def _with(atlas: Atlas, changed: Iterable[Area]) -> Atlas:
    new = {area.name: area for area in changed}
    return replace(atlas, areas=tuple(new.get(area.name, area) for area in atlas.areas)) if new else atlas
