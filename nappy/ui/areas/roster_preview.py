"""An area game's roster as it would come in, row by row."""

from nappy.area_game.position import AnyPosition
from nappy.area_game.roster import is_note, read_row
from nappy.engine.words import spoken
from nappy.errors import NappyError
from nappy.formats.sheets.rows import Row, Sheet
from nappy.ui.play.roster_preview import Preview, Reading, place_of, remarks_on_notes


def preview(sheet: Sheet, position: AnyPosition, replace: bool) -> Preview:
    columns = dict.fromkeys(column for row in sheet.rows for column in row.cells)
    remarks = [*sheet.remarks, *remarks_on_notes(column for column in columns if is_note(position, column))]
    return Preview([_reading(row, place_of(row, sheet), position) for row in sheet.rows], remarks, replace)


def _reading(row: Row, number: str, position: AnyPosition) -> Reading:
    try:
        if row.faults:
            raise NappyError("; ".join(row.faults))
        piece = read_row(position, row)
    except NappyError as error:
        cells = (row.cells.get(column, "") for column in ("name", "side", "kind", "area", "commander"))
        return Reading(row, (number, *cells, f"✗ {error}"), faulty=True, in_tray=False)
    read = (piece.name, piece.side, spoken(piece.kind), position.whereabouts(piece), piece.commander)
    in_tray = not piece.area and piece.box == position.boxes[0]
    return Reading(row, (number, *read, position.describe(piece)), faulty=False, in_tray=in_tray)
