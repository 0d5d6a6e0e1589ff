"""A campaign's roster, which also gives each piece's nation."""

from collections.abc import Sequence

from msgspec.structs import replace

from nappy.engine.pieces import RosterRow
from nappy.engine.roster import Cells, PieceDescription, ReadRow
from nappy.engine.words import keyword
from nappy.table_game.pieces import TablePiece
from nappy.table_game.roster import TableRoster

_HEADINGS = ("nation", "nationality")


class CampaignRoster(TableRoster):
    columns = (*TableRoster.columns, "nation")

    def is_note(self, column: str) -> bool:
        return super().is_note(column) and keyword(column) not in _HEADINGS

    def read_rows(self, rows: Sequence[RosterRow], must_fit: bool) -> list[ReadRow[TablePiece]]:
        found = super().read_rows(rows, must_fit)
        for one in found:
            nations = {
                text: 0 for column, text in one.row.cells.items() if text and keyword(column) in _HEADINGS
            }
            if len(nations) > 1:
                one.faults.append(f"its nation is given as both {' and '.join(nations)}")
            one.piece = replace(one.piece, nation=next(iter(nations), ""))
        return found

    def cells(self, piece: TablePiece) -> Cells:
        cells = super().cells(piece)
        return {"name": cells["name"], "side": cells["side"], "nation": piece.nation} | cells

    def account(self, piece: TablePiece) -> PieceDescription:
        told = super().account(piece)
        return PieceDescription(
            told.where, told.under, ", ".join(filter(None, (piece.nation, told.details))), told.waits
        )
