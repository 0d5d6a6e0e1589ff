"""The state that every game on an area map has. A game adds its own fields to both structs."""

from collections.abc import Callable, Iterable
from typing import ClassVar, TypeVar

from nappy.engine.state import Piece

TRAY = "tray"


class AreaPiece(Piece, frozen=True, kw_only=True, omit_defaults=True):
    """A field that a game annotates with `About` is a *detail*: an editable column of the roster."""

    public: ClassVar[tuple[str, ...]] = (*Piece.public, "area", "box", "aboard", "moved")

    area: str = ""
    box: str = TRAY
    """Where it is while it has no area."""
    aboard: int | None = None
    """The piece that carries it, whose area it shares."""
    moved: bool = False


U = TypeVar("U", bound=AreaPiece)
K = TypeVar("K")


def grouped(pieces: Iterable[U], key: Callable[[U], K]) -> dict[K, list[U]]:
    found: dict[K, list[U]] = {}
    for piece in pieces:
        found.setdefault(key(piece), []).append(piece)
    return found
