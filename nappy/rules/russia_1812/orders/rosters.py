"""Bringing a roster into a game that is under way."""

from collections.abc import Mapping

from msgspec.structs import replace

from nappy.errors import NappyError
from nappy.game.order import Order
from nappy.game.rules import RosterRow
from nappy.game.words import keyword
from nappy.rules.russia_1812.orders.draft import Dispatch
from nappy.rules.russia_1812.position import Situation
from nappy.rules.russia_1812.roster import enlist, recruit
from nappy.rules.russia_1812.roster_row import COLUMNS

Value = str | float | bool | None


class ImportRoster(Order, frozen=True, kw_only=True):
    """Add a piece for each row, all or none. With `replace`, they take the place of every piece there is."""

    rows: tuple[dict[str, Value], ...]
    """Each keyed by column, as in a roster's CSV."""
    numbers: tuple[int, ...] = ()
    """What to call each row in a complaint; by default 1, 2, 3."""
    replace: bool = False

    def carry_out(self, draft: Dispatch) -> None:
        if not self.rows:
            raise NappyError("the roster has no rows")
        numbers = self.numbers or range(1, len(self.rows) + 1)
        if len(numbers) != len(self.rows):
            raise NappyError('"numbers" must have one number for each of the "rows"')
        roster = [RosterRow(number, _cells(row)) for number, row in zip(numbers, self.rows, strict=True)]
        if self.replace:
            draft.position = cleared(draft.position)
        state = draft.position.state
        pieces = [replace(piece, updated=True) for piece in enlist(recruit(draft.position, roster))]
        draft.change(pieces=(*state.pieces, *pieces), next_id=state.next_id + len(pieces))
        draft.note("roster-replaced" if self.replace else "roster-added")


def cleared(situation: Situation) -> Situation:
    """Without its pieces, or the plans that were made for them."""
    return situation.changed(pieces=(), plans={})


def _cells(row: Mapping[str, Value]) -> dict[str, str]:
    return {
        keyword(column) if keyword(column) in COLUMNS else column.strip(): _text(value)
        for column, value in row.items()
    }


def _text(value: Value) -> str:
    if isinstance(value, float):
        return repr(value).removesuffix(".0")
    return "" if value is None else " ".join(str(value).split())
