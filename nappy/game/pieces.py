"""What the pieces of every game have in common: an id, a name, and a place in a roster."""

from collections.abc import Container, Mapping
from typing import Protocol, TypeVar

from nappy.errors import NappyError
from nappy.game.order import Order
from nappy.game.rules import RosterRow
from nappy.game.words import keyword, suggestion

MOST_PIECES = 10_000

Name = int | str
"""A piece's id, or its name."""


class _Named(Protocol):
    @property
    def id(self) -> int: ...
    @property
    def name(self) -> str: ...


N = TypeVar("N", bound=_Named)


def piece_called(name: Name, pieces: Mapping[int, N]) -> N:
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


Cell = str | float | bool | None


class RosterOrder(Order, frozen=True, kw_only=True):
    """Add a piece for each row, all or none. With `replace`, they take the place of every piece there is."""

    rows: tuple[dict[str, Cell], ...]
    """Each keyed by column, as in a roster's CSV."""
    numbers: tuple[int, ...] = ()
    """What to call each row in a complaint; by default 1, 2, 3."""
    replace: bool = False

    def roster(self, columns: Container[str]) -> list[RosterRow]:
        if not self.rows:
            raise NappyError("the roster has no rows")
        numbers = self.numbers or range(1, len(self.rows) + 1)
        if len(numbers) != len(self.rows):
            raise NappyError('"numbers" must have one number for each of the "rows"')

        def heading(column: str) -> str:
            return keyword(column) if keyword(column) in columns else column.strip()

        return [
            RosterRow(number, {heading(column): _text(cell) for column, cell in row.items()})
            for number, row in zip(numbers, self.rows, strict=True)
        ]


def _text(cell: Cell) -> str:
    if isinstance(cell, float):
        return repr(cell).removesuffix(".0")
    return "" if cell is None else " ".join(str(cell).split())
