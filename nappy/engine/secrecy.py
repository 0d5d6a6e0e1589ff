"""The one place that hides things: a side's view of a position, and its version of the log.

A viewer is a side, or BOTH, who knows only what every side knows.
"""

import re
from collections.abc import Callable, Iterable, Sequence
from typing import Any, TypeVar

import msgspec
from msgspec.structs import replace

from nappy.engine.log import BOTH, REFEREE, Entry
from nappy.engine.numbering import long_id
from nappy.engine.position import AnyPosition, P
from nappy.engine.state import Dice, Piece, State

_Stored = TypeVar("_Stored", bound=Piece | State[Any, Any])
Describe = Callable[[Sequence[int], str | None], dict[str, Any] | None]
"""A viewer's facts of an entry about a group, from the ids of the members that they saw. None: no entry."""


def view(position: P, viewer: str) -> P:
    """Another position, built from only what the viewer may know. All that they are shown is made from it."""
    unseen = position.unseen_by(viewer)
    friends = {side for side in position.sides if position.friendly(side, viewer)}
    pieces, latecomers = list[Piece](), list[Piece]()
    for piece in position.state.pieces:
        if piece.side in friends:
            pieces.append(piece)
        elif piece.id not in unseen:
            seen = _public_part(piece, name=piece.alias or piece.name)
            (latecomers if piece.added_unseen else pieces).append(seen)
        elif rumour := position.rumour_of(piece):
            latecomers.append(rumour)
    # Where they stand in the list would tell when they were added.
    pieces += sorted(latecomers, key=lambda piece: msgspec.json.encode(replace(piece, id=0)))
    next_id = 1 + max((piece.id for piece in pieces if not piece.added_unseen), default=0)
    known = {"pieces": tuple(pieces), "dice": Dice(0), "next_id": next_id} | position.also_known(viewer)
    told = {piece.id: position.in_supply(position.pieces[piece.id]) for piece in pieces}
    state = _public_part(position.state, **known)
    return type(position)(state, position.board, past=position.past, viewer=viewer, told=told)


def _public_part(stored: _Stored, **more: Any) -> _Stored:
    return type(stored)(**{field: getattr(stored, field) for field in stored.public} | more)


def shown_ids(position: AnyPosition) -> dict[int, int]:
    """The ids to write out. That of an enemy piece added in secret would count the others."""
    viewer, shown, taken = position.viewer, {id: id for id in position.pieces}, set[int]()
    for piece in position.state.pieces:
        if viewer and piece.added_unseen and not position.friendly(piece.side, viewer):
            shown[piece.id] = long_id(taken, piece.side, "called", piece.name)
            taken.add(shown[piece.id])
    return shown


def vanished_after(before: AnyPosition, after: AnyPosition) -> dict[str, tuple[int, ...]]:
    vanished = dict(after.state.vanished)
    for viewer in (*before.sides, BOTH):
        was_there = (id for id in sorted(before.unseen_by(viewer)) if _in_play(before, id))
        if gone := [id for id in was_there if not _in_play(after, id)]:
            vanished[viewer] = (*vanished.get(viewer, ()), *gone)
    return vanished


def _in_play(position: AnyPosition, id: int) -> bool:
    return id in position.pieces and position.in_play(position.pieces[id])


def addressed(
    entry: Entry, before: AnyPosition, after: AnyPosition, describe: Describe | None = None
) -> Entry:
    """A new entry with its audience: those who saw all its pieces, both before and after the order.

    With `describe`, a viewer who saw only some of them gets a version that tells of those alone.
    """
    if not entry.pieces or entry.side == REFEREE:
        return entry
    sides = tuple(dict.fromkeys((*before.sides, *after.sides)))
    versions = {viewer: _version(entry, before, after, viewer, describe) for viewer in (*sides, BOTH)}
    audience = {viewer for viewer, version in versions.items() if version == entry}
    owners = (at.pieces[id].side for id in entry.pieces for at in (before, after) if id in at.pieces)
    for side in dict.fromkeys((entry.side, *owners)):
        circle = {viewer for viewer in versions if side is None or after.friendly(side, viewer)}
        if audience == circle == {viewer for viewer, version in versions.items() if version}:
            return replace(entry, side=side)
    common = versions.pop(BOTH)
    own = (replace(version, side=side) for side, version in versions.items() if version and version != common)
    return replace(entry, side=REFEREE, versions=(*own, *([common] if common else [])))


def _version(
    entry: Entry, before: AnyPosition, after: AnyPosition, viewer: str, describe: Describe | None
) -> Entry | None:
    if entry.side and not after.friendly(entry.side, viewer):
        return None
    seen, aliases = [], {}
    for id in entry.pieces:
        known = [position for position in (before, after) if id in position.pieces]
        # A piece that is seen to arrive or to leave is not in play at both ends.
        stages = [position for position in known if _in_play(position, id)] or known
        if not any(id in position.unseen_by(viewer) for position in stages):
            seen.append(id)
            for piece in (position.pieces[id] for position in known):
                if piece.alias and not after.friendly(piece.side, viewer):
                    aliases[piece.name] = piece.alias
    changed = describe(seen, viewer) if describe and seen else {} if len(seen) == len(entry.pieces) else None
    if changed is None:
        return None
    facts = entry.facts | changed
    return replace(entry, facts=_renamed(facts, aliases) if aliases else facts, pieces=tuple(seen))


def _renamed(fact: Any, aliases: dict[str, str]) -> Any:
    match fact:
        case dict():
            return {key: _renamed(value, aliases) for key, value in fact.items()}
        case list() | tuple():
            return [_renamed(item, aliases) for item in fact]
        case str() if fact in aliases:
            return aliases[fact]
        case str():
            for name in filter(fact.__contains__, aliases):
                fact = aliases[name].join(re.split(rf"(?<!\w){re.escape(name)}(?!\w)", fact))
    return fact


def readable(entries: Iterable[Entry], position: AnyPosition, viewer: str) -> list[Entry]:
    """A piece that is out of sight now takes its past with it, since that would tell where it stands."""
    unseen = position.unseen_by(viewer)
    secrets = {id for id in unseen if _in_play(position, id) or position.pieces[id].hidden}
    gone = position.state.vanished.get(viewer if viewer in position.sides else BOTH, ())
    secrets.update(id for id in gone if id in unseen or id not in position.pieces)
    found = []
    for entry in entries:
        version: Entry | None = entry
        if entry.side and not position.friendly(entry.side, viewer):
            version = next((v for v in entry.versions if v.side in (viewer, None)), None)
        if version and secrets.isdisjoint(version.pieces):
            found.append(version)
    return found
