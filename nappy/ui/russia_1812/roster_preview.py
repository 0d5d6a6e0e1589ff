"""A roster as it would come into the game, row by row. Worked out off the window's thread."""

from collections.abc import Sequence
from dataclasses import dataclass

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt
from PySide6.QtGui import QColor

from nappy.formats.rows import Row, Sheet
from nappy.game.words import counted, listed
from nappy.rules.russia_1812.depots import describe_load
from nappy.rules.russia_1812.orders.rosters import ImportRoster, cleared
from nappy.rules.russia_1812.pieces import Piece, spoken
from nappy.rules.russia_1812.position import Situation
from nappy.rules.russia_1812.roster import NOWHERE, recruit
from nappy.rules.russia_1812.roster_row import MARKS, WORKED_OUT, is_note
from nappy.ui.widgets import tip

HEADINGS = ("Row", "Name", "Side", "Kind", "Position", "Formation", "How it was read")
_ABSENCES = {"waiting": "In the tray", "garrison": "In garrison", "exited": "Has left", "lost": "Lost"}
_COLOURS = {"bad": ("#fadbd7", "#8c1a13"), "wary": ("#fdf0c8", "#5e4300")}
_Index = QModelIndex | QPersistentModelIndex
_ROOT = QModelIndex()


@dataclass(frozen=True)
class Reading:
    row: Row
    cells: tuple[str, ...]
    faulty: bool
    in_tray: bool


@dataclass(frozen=True)
class Preview:
    readings: Sequence[Reading] = ()
    remarks: Sequence[str] = ()
    replace: bool = False

    @property
    def faulty(self) -> list[Reading]:
        return [reading for reading in self.readings if reading.faulty]

    @property
    def sound(self) -> list[Reading]:
        return [reading for reading in self.readings if not reading.faulty]

    def order(self) -> ImportRoster:
        """For the rows without a fault."""
        rows = [reading.row for reading in self.sound]
        return ImportRoster(
            rows=tuple({**row.cells} for row in rows),
            numbers=tuple(row.number for row in rows),
            replace=self.replace,
        )


def preview(sheet: Sheet, situation: Situation, replace: bool) -> Preview:
    situation = cleared(situation) if replace else situation
    recruits = recruit(situation, sheet.rows)
    named = len({row.sheet for row in sheet.rows}) > 1
    readings = [
        _reading(row, named, one.piece, _faults(row, one.faults), situation)
        for row, one in zip(sheet.rows, recruits, strict=True)
    ]
    remarks = [*sheet.remarks, *_remarks(sheet, [one.piece for one in recruits], situation)]
    return Preview(readings, remarks, replace)


def _faults(row: Row, found: list[str]) -> list[str]:
    """One for each column: a cell that the sheet has spoilt is no number either."""
    spoilt = tuple(f"{fault.partition(': ')[0]}: " for fault in row.faults)
    return [*row.faults, *(fault for fault in found if not fault.startswith(spoilt))]


def _reading(row: Row, named: bool, piece: Piece, faults: list[str], situation: Situation) -> Reading:
    in_tray = piece.where == "waiting" and not faults
    if faults:
        position = "; ".join(filter(None, (row.cells.get("x"), row.cells.get("y"))))
        account = "\n".join(f"✗ {fault}" for fault in faults)
    else:
        position = situation.coordinates(piece.at) if piece.on_table or piece.at != NOWHERE else ""
        account = _account(piece)
    number = f"{row.sheet} {row.number}" if named else str(row.number)
    side, kind = piece.side or row.cells["side"], spoken(piece.kind) or row.cells["kind"]
    return Reading(
        row, (number, piece.name, side, kind, position, piece.formation, account), bool(faults), in_tray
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


def _remarks(sheet: Sheet, pieces: Sequence[Piece], situation: Situation) -> list[str]:
    columns = dict.fromkeys(column for row in sheet.rows for column in row.cells)
    names = {(piece.side, piece.name.casefold()) for piece in situation.state.pieces}
    remarks = []
    if notes := [f"“{column}”" for column in columns if is_note(column)]:
        remarks.append(f"Kept with each piece, but not used: {listed(notes, most=6)}.")
    if stale := [f"“{column}”" for column in columns if column.casefold() in WORKED_OUT]:
        remarks.append(f"Passed over {listed(stale)}, which Nappy works out afresh.")
    if columns and "x" not in columns:
        remarks.append("There are no columns x and y, so every piece waits in the tray.")
    elif columns and situation.options.centimetres:
        remarks.append("Positions are in inches unless they, or their headings, say cm.")
    if twice := sum((piece.side, piece.name.casefold()) in names for piece in pieces):
        remarks.append(f"The game already has a piece of the same name for {counted(twice, 'row')}.")
    return remarks


class PreviewModel(QAbstractTableModel):
    def __init__(self) -> None:
        super().__init__()
        self.readings: Sequence[Reading] = ()

    def show(self, readings: Sequence[Reading]) -> None:
        self.beginResetModel()
        self.readings = readings
        self.endResetModel()

    def rowCount(self, parent: _Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.readings)

    def columnCount(self, parent: _Index = _ROOT) -> int:
        return len(HEADINGS)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> str | None:
        wanted = orientation == Qt.Orientation.Horizontal and role == Qt.ItemDataRole.DisplayRole
        return HEADINGS[section] if wanted else None

    def data(self, index: _Index, role: int = 0) -> str | QColor | None:
        reading = self.readings[index.row()]
        text = reading.cells[index.column()]
        colours = _COLOURS.get("bad" if reading.faulty else "wary" if reading.in_tray else "")
        match role:
            case Qt.ItemDataRole.DisplayRole:
                return text
            case Qt.ItemDataRole.ToolTipRole if text:
                return tip(text)
            case Qt.ItemDataRole.BackgroundRole if colours:
                return QColor(colours[0])
            case Qt.ItemDataRole.ForegroundRole if colours:
                return QColor(colours[1])
        return None
