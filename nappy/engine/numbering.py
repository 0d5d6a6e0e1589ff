"""Ids and automatic names for new pieces, chosen so that none counts what an enemy cannot see.

A piece that everyone sees being added takes the next id, and the next number among the names that everyone
knows. One added in secret takes neither: it gets a long id, and a name whose ending its enemies never hear.
"""

import itertools
import string
from collections.abc import Callable, Container, Iterable, Iterator, Sequence

from msgspec.structs import replace

from nappy.engine.commander import commander_key
from nappy.engine.log import BOTH
from nappy.engine.pieces import MOST_PIECES
from nappy.engine.position import AnyPosition, P
from nappy.engine.state import FIRST_LONG_ID, Piece, U, hashed
from nappy.engine.words import next_number, stem_and_number
from nappy.errors import NappyError


def long_id(taken: Container[int], *seed: object) -> int:
    ids = (FIRST_LONG_ID + hashed(*seed, attempt) % (9 * FIRST_LONG_ID) for attempt in itertools.count())
    return next(id for id in ids if id not in taken)


def next_public_number(position: AnyPosition, stem: str, also: Iterable[str] = ()) -> int:
    unseen = position.unseen_by(BOTH)
    known = (piece.alias or piece.name for piece in position.state.pieces if piece.id not in unseen)
    reserved: int = position.state.reserved.get(stem, 0)
    return max(next_number(stem, (*known, *also)), reserved + 1)


def check_room(position: AnyPosition, more: int) -> None:
    if (total := len(position.state.pieces) + more) > MOST_PIECES:
        raise NappyError(f"{total:,} pieces is past the limit of {MOST_PIECES:,}")


def with_recruits(
    position: P, recruits: Sequence[U], stem_of: Callable[[U], str], concealed: Container[int] = ()
) -> P:
    """`concealed` has the indexes of those that will be hidden by something that they do not yet show."""
    state, names = position.state, _Names(position)
    check_room(position, len(recruits))
    marked = [(p, index in concealed or position.is_concealed(p)) for index, p in enumerate(recruits)]
    for piece, is_concealed in marked:
        names.note(piece, public=not is_concealed)
    pieces, next_id, added_unseen = dict(position.pieces), state.next_id, dict(state.added_unseen)
    for piece, is_concealed in marked:
        if is_concealed or position.limited_sight:
            keeper = commander_key(piece.side, piece.commander) if _is_apart(position, piece) else piece.side
            count = added_unseen[keeper] = added_unseen.get(keeper, 0) + 1
            id = long_id(pieces, keeper, count)
        else:
            id, next_id = next_id, next_id + 1
        pieces[id] = replace(piece if piece.name else names.name(piece, stem_of(piece), is_concealed), id=id)
    return position.changed(pieces=tuple(pieces.values()), next_id=next_id, added_unseen=added_unseen)


def _is_apart(position: AnyPosition, piece: Piece) -> bool:
    """Whether it is counted among its commander's pieces, so as to tell him nothing of the rest."""
    return position.fog_by_commander and bool(piece.commander)


class _Names:
    """Hands out names to a batch of pieces, searching the old ones once for each stem."""

    def __init__(self, position: AnyPosition) -> None:
        self._position, self._public = position, set[str]()
        self._own: dict[str, set[str]] = {}
        self._begun: dict[tuple[str, str, bool], Iterator[tuple[str, str]]] = {}
        for piece in position.state.pieces:
            self.note(piece, public=False)

    def note(self, piece: Piece, public: bool) -> None:
        self._own.setdefault(piece.side, set()).add(piece.name)
        if public:
            self._public.add(piece.alias or piece.name)

    def name(self, piece: U, stem: str, concealed: bool) -> U:
        apart = _is_apart(self._position, piece)
        key = f"{stem} of {piece.commander}" if apart else stem, piece.side, concealed
        if key not in self._begun:
            self._begun[key] = self._series(*key)
        name, alias = next(self._begun[key])
        self.note(piece := replace(piece, name=name, alias=stem if apart else alias), public=not concealed)
        return piece

    def _series(self, stem: str, side: str, concealed: bool) -> Iterator[tuple[str, str]]:
        """Names with their aliases. No side's names depend on another's secrets."""
        own = self._own[side]

        def lettered(start: str) -> Iterator[str]:
            return (start + letters for letters in _letters() if start + letters not in own)

        if self._position.limited_sight:
            names = (f"{stem} {number}" for number in itertools.count(next_number(stem, own)))
            return ((name, stem) for name in names if name not in own)
        if concealed:
            return ((name, stem) for name in lettered(f"{stem} "))
        first = next_public_number(self._position, stem, self._public)
        names = (f"{stem} {number}" for number in itertools.count(first))
        free = (name for name in names if name not in self._public)
        return ((next(lettered(name)), name) if name in own else (name, "") for name in free)


def _letters() -> Iterator[str]:
    for length in itertools.count(1):
        yield from map("".join, itertools.product(string.ascii_uppercase, repeat=length))


def reserved_after(before: AnyPosition, after: AnyPosition) -> dict[str, int]:
    """A number stays taken once its piece is out of sight, or giving it again would tell that it has gone."""
    reserved = dict(after.state.reserved)
    for id in sorted(after.unseen_by(BOTH).intersection(before.pieces) - before.unseen_by(BOTH)):
        stem, number = stem_and_number(before.pieces[id].alias or before.pieces[id].name)
        if number:
            reserved[stem] = max(number, reserved.get(stem, 0))
    return reserved
