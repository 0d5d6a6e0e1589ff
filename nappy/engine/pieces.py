"""Finding a piece by its id or its name, and what a roster says of one."""

from collections.abc import Mapping
from dataclasses import dataclass

from nappy.engine.state import U
from nappy.engine.words import suggestion
from nappy.errors import NappyError

MOST_PIECES = 10_000

Name = int | str
"""A piece's id, or its name."""


@dataclass(frozen=True)
class RosterRow:
    number: int
    """The row as a spreadsheet would number it."""
    cells: Mapping[str, str]


def piece_called(name: Name, pieces: Mapping[int, U]) -> U:
    if isinstance(name, int):
        if name not in pieces:
            raise NappyError(f"no piece has the id {name}")
        return pieces[name]
    wanted = " ".join(name.split()).casefold()
    found = [piece for piece in pieces.values() if piece.name.casefold() == wanted]
    if not found:
        hint = suggestion(name, (piece.name for piece in pieces.values()), most=0)
        raise NappyError(f"there is no piece named {name!r}{hint}")
    if len(found) > 1:
        ids = ", ".join(str(piece.id) for piece in found)
        raise NappyError(f"{len(found)} pieces are named {name!r}; give one of their ids: {ids}")
    return found[0]
