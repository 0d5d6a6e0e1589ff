"""Workbooks: .xlsx, .xls and .ods in, and .xlsx out. Import it only when needed: it loads slowly."""

import datetime
import io
import unicodedata
import zipfile
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from openpyxl import Workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.styles import Font
from openpyxl.utils.cell import get_column_letter
from python_calamine import CalamineWorkbook, PasswordError, SheetTypeEnum, SheetVisibleEnum

from nappy.errors import NappyError
from nappy.formats.sheets.cell_details import Detail, Place, dated, ods_details, xls_details, xlsx_details
from nappy.formats.sheets.cells import Cell, SheetLine, tidy
from nappy.formats.sheets.headings import MOST_COLUMNS

MOST_UNPACKED = 100_000_000


@dataclass(frozen=True)
class Tab:
    title: str
    hidden: bool
    lines: Iterator[SheetLine]
    """Read only as they are asked for."""


@contextmanager
def _reading() -> Iterator[None]:
    try:
        yield
    except (NappyError, KeyboardInterrupt):
        raise
    except PasswordError as error:
        raise NappyError("the workbook has a password; save a copy without one") from error
    except BaseException as error:  # A damaged part may raise anything, and a panic in Rust is no Exception.
        raise NappyError(
            "the workbook is damaged, or this is not one; open it and save it again, as .xlsx or CSV"
        ) from error


def read_workbook(data: bytes) -> list[Tab]:
    with _reading():
        details = xls_details
        if data.startswith(b"PK"):
            archive = zipfile.ZipFile(io.BytesIO(data))
            if sum(part.file_size for part in archive.infolist()) > MOST_UNPACKED:
                raise NappyError(
                    f"the workbook is past the limit of {MOST_UNPACKED // 1_000_000} MB unpacked"
                )
            details = ods_details if "content.xml" in archive.namelist() else xlsx_details
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        return [
            Tab(
                tidy(sheet.name),
                sheet.visible != SheetVisibleEnum.Visible,
                _lines(book, sheet.name, details(data, sheet.name)),
            )
            for sheet in book.sheets_metadata
            if sheet.typ == SheetTypeEnum.WorkSheet
        ]


def _lines(book: CalamineWorkbook, name: str, details: Iterable[tuple[Place, Detail]]) -> Iterator[SheetLine]:
    with _reading():
        sheet = book.get_sheet_by_name(name)
        top_left, bottom_right = sheet.start or (0, 0), sheet.end or (0, 0)
        if bottom_right[1] >= MOST_COLUMNS:
            raise NappyError(f"the sheet is past the limit of {MOST_COLUMNS} columns")
        cells: defaultdict[int, dict[int, Cell]] = defaultdict(dict)
        detail_at = dict(details)
        for row, values in enumerate(sheet.iter_rows() if sheet.start else ()):
            for column, value in enumerate(values, top_left[1]):
                if (cell := _cell(value, detail_at.get((row, column), Detail()).unit)) != "":
                    cells[row][column] = cell
        spans = {first: last[0] - first[0] + 1 for first, last in sheet.merged_cell_ranges or ()}
        for (row, column), detail in detail_at.items():
            spans.setdefault((row, column), detail.rows)
            if detail.spoilt:
                cells[row][column] = detail.spoilt
        for (row, column), span in spans.items():
            for below in filter(cells.__contains__, range(row + 1, row + span)):
                cells[below][column] = cells.get(row, {}).get(column, "")
    for row, line in sorted(cells.items()):
        yield SheetLine(row + 1, [line.get(column, "") for column in range(max(bottom_right[1], *line) + 1)])


def _cell(value: object, unit: str) -> Cell:
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, int | float):
        return f"{value:.4f} {unit}" if unit else float(value)
    if isinstance(value, datetime.date | datetime.time | datetime.timedelta):
        return dated(value)
    return tidy(unicodedata.normalize("NFC", str(value)))


def write_workbook(title: str, lines: Iterable[Sequence[str | float]]) -> bytes:
    """The first line is the headings."""
    book = Workbook(write_only=True)
    sheet = book.create_sheet(title)
    sheet.freeze_panes = "A2"
    headings, *rows = lines
    for place, column in enumerate(zip(headings, *rows, strict=True), 1):
        widest = max(len(str(value)) for value in column)
        sheet.column_dimensions[get_column_letter(place)].width = min(widest, 40) + 3
    sheet.append([_written(sheet, heading, Font(bold=True)) for heading in headings])
    for row in rows:
        sheet.append([_written(sheet, value) for value in row])
    data = io.BytesIO()
    book.save(data)
    return data.getvalue()


def _written(sheet: Any, value: str | float, font: Font | None = None) -> object:
    if not isinstance(value, str):
        return value
    if not value:
        return None
    cell = WriteOnlyCell(sheet, tidy(value))
    # Marked as text, a leading = is no formula, even after the cell has been edited.
    cell.data_type, cell.number_format = "s", "@"
    if font:
        cell.font = font
    return cell
