"""A part of a game on a table that stands by itself, such as its couriers. `features.py` lists them."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, ClassVar

from nappy.engine.order import Order
from nappy.engine.rules import Print
from nappy.engine.scene import Line, Note
from nappy.engine.summary import Block
from nappy.table_game.pieces import TablePiece
from nappy.table_game.position import TablePosition
from nappy.table_game.transaction import TableTransaction


class Feature:
    orders: ClassVar[tuple[type[Order], ...]] = ()
    sentences: ClassVar[Mapping[str, str]] = {}
    prints: ClassVar[Mapping[str, Print]] = {}

    def offers(self, position: TablePosition) -> bool:
        """Whether its prints are of any use in this game, and so belong in the menu."""
        return True

    def follow_up(self, tx: TableTransaction, before: TablePosition) -> None:
        """Do whatever follows from an order of any kind, or from the start of the game."""

    # These are given a reader's view, or the whole position for the referee.

    def standing(self, position: TablePosition) -> dict[str, Any]:
        """Its fields of `show --json`."""
        return {}

    def summary(self, position: TablePosition, pieces: Sequence[TablePiece]) -> Iterable[Block]:
        """Its part of the turn summary of whoever commands those pieces."""
        return ()

    def marks(self, position: TablePosition) -> Iterable[Line | Note]:
        """What it puts on the map. Asked at every frame of a drag."""
        return ()
