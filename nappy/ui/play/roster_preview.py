"""A roster as it would come into a game, row by row."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt
from PySide6.QtGui import QColor

from nappy.engine.game import Game
from nappy.engine.orders import ImportRoster
from nappy.engine.roster import PieceDescription
from nappy.engine.words import spoken
from nappy.formats.sheets.rows import Sheet, SheetRow
from nappy.ui.widgets.basics import tip

HEADINGS = ("Row", "Name", "Side", "Kind", "Position", "Under", "How it was read")
_COLOURS = {"bad": ("#fadbd7", "#8c1a13"), "wary": ("#fdf0c8", "#5e4300")}
_Index = QModelIndex | QPersistentModelIndex
_ROOT = QModelIndex()


@dataclass(frozen=True)
class PreviewRow:
    row: SheetRow
    cells: tuple[str, ...]
    faulty: bool
    in_tray: bool


@dataclass(frozen=True)
class RosterPreview:
    readings: Sequence[PreviewRow] = ()
    remarks: Sequence[str] = ()
    replace: bool = False

    @property
    def faulty(self) -> list[PreviewRow]:
        return [reading for reading in self.readings if reading.faulty]

    @property
    def sound(self) -> list[PreviewRow]:
        return [reading for reading in self.readings if not reading.faulty]

    def order(self, kind: type[ImportRoster]) -> ImportRoster:
        """For the rows without a fault."""
        rows = [reading.row for reading in self.sound]
        return kind(
            rows=tuple({**row.cells} for row in rows),
            numbers=tuple(row.number for row in rows),
            replace=self.replace,
        )


def preview(sheet: Sheet, game: Game[Any], replace: bool) -> RosterPreview:
    roster = game.rules.roster(game.position.without_pieces() if replace else game.position)
    found, readings = roster.read(sheet.rows), []
    for row, one in zip(sheet.rows, found, strict=True):
        piece, cells = one.piece, row.cells
        number = (
            f"{row.sheet} {row.number}" if sheet.rows[0].sheet != sheet.rows[-1].sheet else str(row.number)
        )
        # One fault for each column: a cell that the sheet has spoilt is no number either.
        spoilt = tuple(f"{fault.partition(': ')[0]}: " for fault in row.faults)
        if faults := [*row.faults, *(fault for fault in one.faults if not fault.startswith(spoilt))]:
            where = "; ".join(filter(None, map(cells.get, roster.place_columns)))
            how = PieceDescription(
                where, piece.formation or piece.commander, "\n".join(f"✗ {f}" for f in faults), False
            )
        else:
            how = roster.account(piece)
        who = (
            piece.name,
            piece.side or cells.get("side", ""),
            spoken(piece.kind_name) or cells.get("kind", ""),
        )
        readings.append(
            PreviewRow(row, (number, *who, how.where, how.under, how.details), bool(faults), how.waits)
        )
    columns = dict.fromkeys(column for row in sheet.rows for column in row.cells)
    return RosterPreview(
        readings, [*sheet.remarks, *roster.remarks(columns, [one.piece for one in found])], replace
    )


class PreviewModel(QAbstractTableModel):
    def __init__(self) -> None:
        super().__init__()
        self.readings: Sequence[PreviewRow] = ()

    def show(self, readings: Sequence[PreviewRow]) -> None:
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
