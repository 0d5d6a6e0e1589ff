"""An 1812 roster as it would come into the game, row by row. Worked out off the window's thread."""

from collections.abc import Sequence

from nappy.engine.words import counted, listed, spoken
from nappy.formats.sheets.rows import Row, Sheet
from nappy.table_game.depots import describe_load
from nappy.table_game.pieces import Piece
from nappy.table_game.position import TablePosition
from nappy.table_game.roster import NOWHERE, recruit
from nappy.table_game.roster_row import MARKS, WORKED_OUT, is_note
from nappy.ui.play.roster_preview import Preview, Reading, place_of, remarks_on_notes

_ABSENCES = {"waiting": "In the tray", "garrison": "In garrison", "exited": "Has left", "lost": "Lost"}


def preview(sheet: Sheet, position: TablePosition, replace: bool) -> Preview:
    position = position.without_pieces() if replace else position
    recruits = recruit(position, sheet.rows)
    readings = [
        _reading(row, place_of(row, sheet), one.piece, _faults(row, one.faults), position)
        for row, one in zip(sheet.rows, recruits, strict=True)
    ]
    remarks = [*sheet.remarks, *_remarks(sheet, [one.piece for one in recruits], position)]
    return Preview(readings, remarks, replace)


def _faults(row: Row, found: list[str]) -> list[str]:
    """One for each column: a cell that the sheet has spoilt is no number either."""
    spoilt = tuple(f"{fault.partition(': ')[0]}: " for fault in row.faults)
    return [*row.faults, *(fault for fault in found if not fault.startswith(spoilt))]


def _reading(row: Row, number: str, piece: Piece, faults: list[str], position: TablePosition) -> Reading:
    in_tray = piece.where == "waiting" and not faults
    if faults:
        where = "; ".join(filter(None, (row.cells.get("x"), row.cells.get("y"))))
        account = "\n".join(f"✗ {fault}" for fault in faults)
    else:
        where = position.coordinates(piece.at) if piece.on_table or piece.at != NOWHERE else ""
        account = _account(piece)
    side, kind = piece.side or row.cells["side"], spoken(piece.kind) or row.cells["kind"]
    return Reading(
        row, (number, piece.name, side, kind, where, piece.formation, account), bool(faults), in_tray
    )


def _account(piece: Piece) -> str:
    parts = (
        _ABSENCES.get(piece.where, "On the table"),
        f"due on turn {piece.arrives}" if piece.where == "waiting" and piece.arrives > 1 else "",
        *(mark for mark in MARKS if getattr(piece, mark)),
        piece.quality,
        piece.morale,
        f"under {piece.commander}" if piece.commander else "",
        f"carrying {describe_load(piece.load)}" if piece.load else "",
    )
    return ", ".join(filter(None, parts))


def _remarks(sheet: Sheet, pieces: Sequence[Piece], position: TablePosition) -> list[str]:
    columns = dict.fromkeys(column for row in sheet.rows for column in row.cells)
    names = {(piece.side, piece.name.casefold()) for piece in position.state.pieces}
    remarks = remarks_on_notes(column for column in columns if is_note(position, column))
    if stale := [f"“{column}”" for column in columns if column.casefold() in WORKED_OUT]:
        remarks.append(f"Passed over {listed(stale)}, which Nappy works out afresh.")
    if columns and "x" not in columns:
        remarks.append("There are no columns x and y, so every piece waits in the tray.")
    elif columns and position.options.centimetres:
        remarks.append("Positions are in inches unless they, or their headings, say cm.")
    if twice := sum((piece.side, piece.name.casefold()) in names for piece in pieces):
        remarks.append(f"The game already has a piece of the same name for {counted(twice, 'row')}.")
    return remarks
