"""The orders that every game has, on a table or on areas."""

from typing import Any

from nappy.engine.options import changes_between, with_changes
from nappy.engine.order import Order
from nappy.engine.pieces import Name, RosterRow
from nappy.engine.position import AnyPosition
from nappy.engine.transaction import AnyTransaction
from nappy.engine.words import keyword, without_controls
from nappy.errors import NappyError

Cell = str | float | bool | None


class GroupOrder(Order, frozen=True, kw_only=True):
    """An order for one piece, for several, or for all those of a formation or a commander."""

    piece: Name | None = None
    pieces: tuple[Name, ...] = ()
    formation: str | None = None
    commander: str | None = None
    side: str | None = None
    """Whose formation or commander, if several sides have one of that name."""

    def members(self, tx: AnyTransaction) -> list[Any]:
        return self._once_each([*self._named(tx.position), *self._grouped(tx.position)])

    def _named(self, position: AnyPosition) -> list[Any]:
        return [position.piece(name) for name in (*self.pieces, self.piece) if name is not None]

    def _grouped(self, position: AnyPosition) -> list[Any]:
        side = None if self.side is None else position.side_called(self.side)
        groups = {"formation": self.formation, "commander": self.commander}
        found = (position.group(field, name, side) for field, name in groups.items() if name is not None)
        return [piece for group in found for piece in group if not position.is_carried(piece)]

    @staticmethod
    def _once_each(pieces: list[Any]) -> list[Any]:
        if not pieces:
            raise NappyError('name a "piece", some "pieces", a "formation" or a "commander"')
        return list({piece.id: piece for piece in pieces}.values())


class PieceDetails(Order, frozen=True, kw_only=True):
    """What `add` and `edit` may say of any piece. A kind of map adds where it stands."""

    name: str | None = None
    side: str | None = None
    kind: str | None = None
    commander: str | None = None
    hidden: bool | None = None

    def fields(self, position: AnyPosition) -> dict[str, Any]:
        """Those of the piece that the order gives."""
        fields = {
            "name": tidy(self.name),
            "side": None if self.side is None else position.side_called(self.side),
            "kind": None if self.kind is None else position.kind_called(self.kind),
            "commander": tidy(self.commander),
            "hidden": self.hidden,
        }
        return given(fields)


def tidy(text: str | None) -> str | None:
    return text and " ".join(without_controls(text).split())


def given(fields: dict[str, Any]) -> dict[str, Any]:
    return {field: value for field, value in fields.items() if value is not None}


class Remove(GroupOrder, frozen=True, kw_only=True):
    """Take pieces out of the game, with their cargo, as if they had never been in it."""

    def carry_out(self, tx: AnyTransaction) -> None:
        pieces = self.members(tx)
        cargo = [load for piece in pieces for load in tx.position.cargo(piece)]
        tx.note_on([*pieces, *cargo], "removed")
        tx.remove(pieces)


class Hide(GroupOrder, frozen=True, kw_only=True):
    """Keep pieces out of the enemy's view, or with `on` false, stop doing so."""

    on: bool = True

    def carry_out(self, tx: AnyTransaction) -> None:
        pieces = tx.update_all(self.members(tx), hidden=self.on)
        tx.note_on(pieces, "hidden" if self.on else "revealed")


class NextTurn(Order, frozen=True, kw_only=True):
    def carry_out(self, tx: Any) -> None:
        tx.next_turn()


class SetOptions(Order, frozen=True, kw_only=True):
    options: dict[str, Any]

    def carry_out(self, tx: AnyTransaction) -> None:
        old = tx.position.state.options
        tx.set_options(with_changes(old, self.options))
        try:
            tx.position.check()
        except ValueError as error:
            raise NappyError(f"with that change, {error}") from error
        for label, words in changes_between(old, tx.position.state.options):
            tx.note("option", option=label, value=words)


class ImportRoster(Order, frozen=True, kw_only=True):
    """Add a piece for each row, all or none. With `replace`, they take the place of every piece there is."""

    rows: tuple[dict[str, Cell], ...]
    """Each keyed by column, as in a roster's CSV."""
    numbers: tuple[int, ...] = ()
    """What to call each row in a complaint; by default 1, 2, 3."""
    replace: bool = False

    def carry_out(self, tx: AnyTransaction) -> None:
        rows = self._rows(tx.roster(tx.position).columns)
        old = list(tx.position.state.pieces) if self.replace else []
        if self.replace:
            tx.position = tx.position.without_pieces()
        pieces = [*old, *tx.add_roster(rows)]
        tx.note("roster-replaced" if self.replace else "roster-added", about=(p.id for p in pieces))
        tx.in_part(lambda ids, viewer: {})

    def _rows(self, columns: tuple[str, ...]) -> list[RosterRow]:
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


ORDERS: tuple[type[Order], ...] = (Remove, Hide, NextTurn, SetOptions, ImportRoster)
