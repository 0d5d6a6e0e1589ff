"""CSV as spreadsheets really save it: any usual separator and encoding, a title, empty rows, stray spaces."""

import csv
import io
import re
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from nappy.errors import NappyError, naming
from nappy.formats.files import read_file
from nappy.formats.text import decode
from nappy.game.rules import RosterRow
from nappy.game.words import keyword, listed

ROSTER_COLUMNS = ("name", "side", "kind", "x", "y")
MOST_BYTES = 50_000_000
_TITLE_ROWS = 50
_FORMULA = ("=", "+", "-", "@", "\t", "\r")


def load_roster(path: Path) -> list[RosterRow]:
    data = read_file(path, MOST_BYTES)
    with naming(path):
        return read_sheet(data, ROSTER_COLUMNS)


def read_sheet(data: bytes, needed: Sequence[str]) -> list[RosterRow]:
    """The rows under the first line that names all the needed columns."""
    text = decode(data)
    separator, start, header = _find_header(text, needed)
    for column in header:
        if column and header.count(column) > 1:
            raise NappyError(f"row {start}: there are two columns named {column!r}")
    rows = []
    for number, cells in _records(text, separator):
        if number <= start or not any(cells) or [_heading(cell) for cell in cells] == header:
            continue
        if any(cells[len(header) :]):
            cause = f"has {len(cells)} cells under {len(header)} headings"
            raise NappyError(f"row {number}: {cause}; put text that holds {separator!r} in quotes")
        named = dict.fromkeys(header, "") | dict(zip(header, map(_unguarded, cells), strict=False))
        rows.append(RosterRow(number, named))
    return rows


def _find_header(text: str, needed: Sequence[str]) -> tuple[str, int, list[str]]:
    top = "\n".join(text.split("\n", _TITLE_ROWS)[:_TITLE_ROWS])
    candidates = [
        (separator, number, [_heading(cell) for cell in cells])
        for separator in ",;\t|"
        for number, cells in _records(top, separator, strict=False)
    ]
    best = max(candidates, key=lambda found: len(set(needed) & set(found[2])), default=(",", 1, []))
    if missing := [column for column in needed if column not in best[2]]:
        raise NappyError(
            f"row {best[1]}: no column named {listed(missing, 'or')}; the headings need {listed(needed)}"
        )
    return best


def _records(text: str, separator: str, strict: bool = True) -> Iterable[tuple[int, list[str]]]:
    # A quote that is never closed would swallow the rest of the file; the last line shows whether one was.
    end = "\n\x1e" if strict else ""
    number = 0
    try:
        reader = csv.reader(io.StringIO(text + end), delimiter=separator, skipinitialspace=True)
        for number, cells in enumerate(reader, 1):
            if strict and cells and cells[-1].endswith(end):
                raise NappyError(f"row {number}: a quotation mark is opened and never closed")
            yield number, [" ".join(cell.replace("\u200b", "").split()) for cell in cells]
    except csv.Error as error:
        raise NappyError(f"row {number + 1}: {error}") from error


def _heading(cell: str) -> str:
    return keyword(re.sub(r"\s*[(\[](in|inch|inches|\")[)\]]$", "", cell, flags=re.I))


def _unguarded(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and cell.lstrip("'").startswith(_FORMULA) else cell


def write_sheet(rows: Sequence[Mapping[str, str | float]], needed: Sequence[str]) -> bytes:
    """With a byte order mark, without which Excel misreads Cyrillic."""
    text = io.StringIO()
    writer = csv.DictWriter(text, list(rows[0] if rows else needed))
    writer.writeheader()
    writer.writerows({column: _guarded(value) for column, value in row.items()} for row in rows)
    return text.getvalue().encode("utf-8-sig")


def _guarded(value: str | float) -> str | float:
    """An apostrophe keeps a spreadsheet from running a name as a formula."""
    return f"'{value}" if isinstance(value, str) and value.lstrip("'").startswith(_FORMULA) else value
