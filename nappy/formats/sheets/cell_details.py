"""What python-calamine leaves out of a workbook's cells, without which a piece would be misplaced.

It gives a formula's error as an empty cell, 25.4 formatted as "25.4 cm" as a bare number, a date
before 1900 as midnight, and no merged cells of an .ods.
"""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from itertools import product
from typing import NamedTuple
from xml.etree.ElementTree import Element

import openpyxl
import xlrd  # type: ignore[import-untyped]
from defusedxml.ElementTree import fromstring
from openpyxl.utils.datetime import MAC_EPOCH, WINDOWS_EPOCH, from_excel

from nappy.formats.sheets.cells import SpoiltCell

Place = tuple[int, int]
"""A row and a column, from 0."""

_UNIT = re.compile(r"(?<![a-z])(cm|mm|ft)(?![a-z])")
_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_ODS_TYPE = "{urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0}value-type"


class Detail(NamedTuple):
    spoilt: SpoiltCell | None = None
    unit: str = ""
    rows: int = 1
    """How many it is merged over."""


def xlsx_details(data: bytes, name: str) -> Iterator[tuple[Place, Detail]]:
    # It warns of every feature that it would lose on saving, and nothing is saved here.
    warnings.filterwarnings("ignore", module="openpyxl")
    results, formulas = (
        openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=only)[name]
        for only in (True, False)
    )
    for sheet in (results, formulas):
        sheet.reset_dimensions()  # The size that a sheet declares is often wrong.
    for row, both in enumerate(zip(results.iter_rows(), formulas.iter_rows(), strict=True)):
        for column, (cell, typed) in enumerate(zip(*both, strict=True)):
            if cell.data_type == "e":
                yield (row, column), Detail(_error(str(cell.value)))
            elif cell.data_type == "d":
                yield (row, column), Detail(dated(cell.value))
            elif typed.data_type == "f" and cell.value is None and cell.data_type != "str":
                cause = "its formula has no result stored; open the workbook and save it again"
                yield (row, column), Detail(SpoiltCell(str(typed.value), cause))
            elif unit := _unit(cell.number_format or ""):
                yield (row, column), Detail(unit=unit)


def xls_details(data: bytes, name: str) -> Iterator[tuple[Place, Detail]]:
    book = xlrd.open_workbook(file_contents=data, formatting_info=True, logfile=io.StringIO())
    for row, cells in enumerate(book.sheet_by_name(name).get_rows()):
        for column, cell in enumerate(cells):
            if cell.ctype == xlrd.XL_CELL_ERROR:
                yield (row, column), Detail(_error(xlrd.error_text_from_code[cell.value]))
            elif cell.ctype == xlrd.XL_CELL_DATE:
                day = from_excel(cell.value, MAC_EPOCH if book.datemode else WINDOWS_EPOCH)
                yield (row, column), Detail(dated(day))
            elif unit := _unit(book.format_map[book.xf_list[cell.xf_index].format_key].format_str or ""):
                yield (row, column), Detail(unit=unit)


def ods_details(data: bytes, name: str) -> Iterator[tuple[Place, Detail]]:
    content = fromstring(zipfile.ZipFile(io.BytesIO(data)).read("content.xml"))
    table = next(table for table in content.iter(f"{_TABLE}table") if table.get(f"{_TABLE}name") == name)
    for rows, line in _repeated(table.iter(f"{_TABLE}table-row"), "rows"):
        for columns, cell in _repeated(iter(line), "columns"):
            shown = "".join(text for part in cell.findall("{*}p") for text in part.itertext())
            spoilt = _error(shown) if cell.get(_ODS_TYPE) == "error" else None
            detail = Detail(spoilt, _unit(shown), int(cell.get(f"{_TABLE}number-rows-spanned", 1)))
            if detail != Detail():
                yield from ((place, detail) for place in product(rows, columns))


def _repeated(elements: Iterator[Element], way: str) -> Iterator[tuple[range, Element]]:
    """One element of an .ods stands for a run of like rows or columns."""
    run = range(0)
    for element in elements:
        run = range(run.stop, run.stop + int(element.get(f"{_TABLE}number-{way}-repeated", 1)))
        yield run, element


def dated(value: object) -> SpoiltCell:
    text = str(value).removesuffix(" 00:00:00")
    return SpoiltCell(text, f"the spreadsheet has made it a date or a time ({text}); type it again as text")


def _error(code: str) -> SpoiltCell:
    return SpoiltCell(code, f"its formula gives the error {code}")


def _unit(shown: str) -> str:
    found = _UNIT.search(shown.replace("\\", ""))
    return found[1] if found else ""
