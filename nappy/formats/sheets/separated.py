"""CSV and its kin: text with commas, semicolons, tabs or bars between the cells."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import islice

from nappy.engine.words import without_controls
from nappy.errors import NappyError
from nappy.formats.sheets.cells import Cell, SheetLine, tidy
from nappy.formats.sheets.headings import MOST_COLUMNS, Layout, lacking

TITLE_ROWS = 50
_FORMULA = ("=", "+", "-", "@", "\t", "\r")
# A quote that is never closed would swallow the rest of the file; this last line shows whether one was.
_END = "\n\x1e"


def find_separator(text: str, layout: Layout) -> str:
    """The one that the file declares, or else the one that makes the best headings, then the most cells."""
    if declared := re.match(r'"?sep=([^\w\s"]|\t)', text, re.I):
        return declared[1]

    def misfit(separator: str) -> tuple[int, int]:
        counts, cells = [len(layout.needed)], 0
        with suppress(NappyError):
            for line in islice(read_lines(text[:200_000], separator), TITLE_ROWS):
                counts.append(len(lacking(line.cells, layout)))
                cells += len(line.cells)
        return min(counts), -cells

    return min(",;\t|", key=misfit)


def read_lines(text: str, separator: str) -> Iterator[SheetLine]:
    """Those that are not empty."""
    number, quoted = 0, separator != "\t" or _quotes_pair_up(text)
    reader = csv.reader(
        io.StringIO(text + _END),
        delimiter=separator,
        skipinitialspace=True,
        quoting=csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE,
    )
    try:
        for number, cells in enumerate(reader, 1):
            if any("\n" in cell and _swallows_rows(cell, separator, len(cells)) for cell in cells):
                raise NappyError(f"row {number}: a quotation mark is opened and never closed")
            if any(cells[MOST_COLUMNS:]):
                raise NappyError(f"row {number}: the sheet is past the limit of {MOST_COLUMNS} columns")
            tidied: list[Cell] = [_unguarded(tidy(cell)) for cell in cells[:MOST_COLUMNS]]
            if any(tidied):
                yield SheetLine(number, tidied)
    except csv.Error as error:
        raise NappyError(f"row {number + 1}: a cell is too long; is a quotation mark left open?") from error


def _quotes_pair_up(text: str) -> bool:
    """A spreadsheet copies "Old" Guard to the clipboard just as it stands."""
    try:
        for _ in csv.reader(io.StringIO(re.sub('" +(?=\t|\n)', '"', text)), delimiter="\t", strict=True):
            pass
    except csv.Error:
        return False
    return True


def _swallows_rows(cell: str, separator: str, width: int) -> bool:
    """An open quote ends at the next inch sign, or else at the end of the file."""
    return cell.endswith(_END) or cell.count(separator) >= max(3, width - 1)


def _unguarded(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and cell.lstrip("'").startswith(_FORMULA) else cell


def write_lines(lines: Iterable[Sequence[str | float]]) -> bytes:
    """With a byte order mark, without which Excel misreads Cyrillic."""
    text = io.StringIO()
    csv.writer(text).writerows(map(_guarded, line) for line in lines)
    return text.getvalue().encode("utf-8-sig", errors="replace")


def _guarded(value: str | float) -> str | float:
    """An apostrophe keeps a spreadsheet from running a name as a formula."""
    if not isinstance(value, str):
        return value
    text = without_controls(value)
    return f"'{text}" if text.lstrip("'").startswith(_FORMULA) else text
