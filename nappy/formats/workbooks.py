"""Excel workbooks, in and out. Import this only when one is at hand: openpyxl is slow to load."""

import datetime
import io
import re
import unicodedata
import warnings
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from defusedxml.ElementTree import iterparse
from openpyxl import Workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.reader.excel import ExcelReader
from openpyxl.styles import Font
from openpyxl.utils.cell import coordinate_to_tuple, get_column_letter

from nappy.errors import NappyError
from nappy.formats.cells import Cell, Line, Spoilt, tidy
from nappy.formats.headings import MOST_COLUMNS

MOST_UNPACKED = 100_000_000
_LAST_ROW = 1_048_576
_SHOWN_UNIT = re.compile(r"(?<![a-z])(cm|mm|ft)(?![a-z])")
_MERGE = re.compile(rb"""<(?:\w+:)?mergeCell\s+ref=["'](\w+):(\w+)""")
_FORMULA = re.compile(rb"<(?:\w+:)?f[ />]")
_Place = tuple[int, int]


@dataclass(frozen=True)
class Tab:
    title: str
    hidden: bool
    lines: Iterator[Line]
    """Read only as they are asked for."""


@contextmanager
def _reading() -> Iterator[None]:
    try:
        yield
    except NappyError:
        raise
    except Exception as error:  # openpyxl lets through whatever a damaged part happens to raise.
        raise NappyError("the workbook is damaged; open it and save it again, as .xlsx or CSV") from error


def read_workbook(data: bytes) -> list[Tab]:
    # It warns of every feature that it would lose on saving, and nothing is saved here.
    warnings.filterwarnings("ignore", module="openpyxl")
    with _reading():
        _check_archive(zipfile.ZipFile(io.BytesIO(data)))
        reader = ExcelReader(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
        reader.read()
        parts = {sheet.name: link.target for sheet, link in reader.parser.find_sheets()}
        return [
            Tab(tidy(sheet.title), sheet.sheet_state != "visible", _lines(sheet, reader, parts[sheet.title]))
            for sheet in reader.wb.worksheets
        ]


def _check_archive(archive: zipfile.ZipFile) -> None:
    names = archive.namelist()
    if "content.xml" in names:
        raise NappyError("Nappy does not read OpenDocument (.ods) files; save it as .xlsx or CSV")
    if not any(name.endswith("workbook.xml") for name in names):
        raise NappyError("this is not an .xlsx workbook; save the sheet as .xlsx or CSV")
    if sum(part.file_size for part in archive.infolist()) > MOST_UNPACKED:
        raise NappyError(f"the workbook is past the limit of {MOST_UNPACKED // 1_000_000} MB unpacked")


def _lines(sheet: Any, reader: ExcelReader, part: str) -> Iterator[Line]:
    with _reading():
        xml = reader.archive.read(part)
        merges, unworked = _merges(xml), _unworked(xml)
        # The size that a sheet declares is often wrong, and rows beyond it would be lost.
        sheet.reset_dimensions()
        merged: dict[int, tuple[int, Cell]] = {}
        for number, stored in enumerate(sheet.iter_rows(), 1):
            if number > _LAST_ROW:
                raise NappyError(f"the sheet is past the limit of {_LAST_ROW:,} rows")
            if any(cell.value is not None for cell in stored[MOST_COLUMNS:]):
                raise NappyError(f"row {number}: the sheet is past the limit of {MOST_COLUMNS} columns")
            cells = [
                unworked.get((number, column)) or _cell(cell)
                for column, cell in enumerate(stored[:MOST_COLUMNS], 1)
            ]
            if all(cell == "" for cell in cells):
                continue
            for place, cell in enumerate(cells):
                if last := merges.get((number, place + 1)):
                    merged[place] = last, cell
            for place, (last, cell) in merged.items():
                if number <= last:
                    cells += [""] * (place + 1 - len(cells))
                    cells[place] = cell
            yield Line(number, cells)


def _merges(xml: bytes) -> dict[_Place, int]:
    """The last row of each merged cell, which openpyxl does not give when it only reads."""
    return {
        coordinate_to_tuple(first.decode()): coordinate_to_tuple(last.decode())[0]
        for first, last in _MERGE.findall(xml)
    }


def _unworked(xml: bytes) -> dict[_Place, Spoilt]:
    """Formulas with no result stored, which openpyxl gives as empty cells."""
    cause = "its formula has no result stored; open the workbook and save it again"
    found = {}
    for _, row in iterparse(io.BytesIO(xml)) if _FORMULA.search(xml) else ():
        if row.tag.endswith("}row"):
            space = row.tag.removesuffix("row")
            for cell in row:
                formula, result = cell.findtext(f"{space}f"), cell.findtext(f"{space}v")
                if formula is not None and not result and cell.get("t") != "str":
                    found[coordinate_to_tuple(cell.attrib["r"])] = Spoilt(f"={formula}", cause)
            row.clear()
    return found


def _cell(cell: Any) -> Cell:
    value = cell.value
    if value is None:
        return ""
    if cell.data_type == "e":
        return Spoilt(str(value), f"its formula gives the error {value}")
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, int | float):
        # A format such as 0.0" cm" shows a unit that the stored number lacks.
        unit = _SHOWN_UNIT.search(cell.number_format.replace("\\", ""))
        return f"{value:.4f} {unit[1]}" if unit else float(value)
    if isinstance(value, datetime.date | datetime.time | datetime.timedelta):
        text = str(value).removesuffix(" 00:00:00")
        return Spoilt(text, f"the spreadsheet has made it a date or a time ({text}); type it again as text")
    return tidy(unicodedata.normalize("NFC", str(value).replace("_x000D_", "")))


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
