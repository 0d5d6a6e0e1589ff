"""Pupils' names from a list as it is pasted: out of a spreadsheet, a register, an email or a document."""

import csv
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator

from nappy.errors import NappyError

MOST_PUPILS = 200
_LONGEST_NAME = 60
_MARKER = re.compile(r"^\s*(?:[-–*•·▪◦☐]+|\(?#?\d+(?:[.):]|\s+[-–]\s|(?= )))\s*")
_ADDRESS = re.compile(r"[<(\[]?[^\s<>,;\"]+@[^\s<>,;\"]+>?")
_FIRST = re.compile(r"(student |pupil )?(first|given|fore) ?names?|first")
_LAST = re.compile(r"(student |pupil )?(last|family|sur) ?names?|last")
_WHOLE = re.compile(r"((student|pupil)('?s'?)? ?)?(full )?(names?)?")
_TITLE = re.compile(r".*:$|^(period|class|section|room|block|grade|roster)\b|.*\b(roster|class list)$")
_SUFFIX = re.compile(r"(jr|sr|ii|iii|iv)\.?", re.IGNORECASE)


def read_class(text: str) -> list[str]:
    text = "".join(c for c in unicodedata.normalize("NFC", text) if unicodedata.category(c) != "Cf")
    lines = [line for line in text.splitlines() if line.strip(" \t,;")]
    lines = [line for line in lines if not _TITLE.match(line.strip(" \t,;").casefold()) or _heads(line)]
    return told_apart(_names(lines))


def told_apart(names: Iterable[str]) -> list[str]:
    """A second pupil of the same name gets a (2)."""
    found, seen = [], Counter[str]()
    for name in filter(None, (" ".join(name.split()) for name in names)):
        if len(name) > _LONGEST_NAME:
            raise NappyError(f"{name[:30]!r}… is too long for a name; put each pupil on a line of their own")
        unique = name
        while seen[unique.casefold()]:
            seen[name.casefold()] += 1
            unique = f"{name} ({seen[name.casefold()]})"
        seen[unique.casefold()] = 1
        found.append(unique)
    if len(found) > MOST_PUPILS:
        raise NappyError(f"that is {len(found)} names, past the limit of {MOST_PUPILS}")
    return found


def _names(lines: list[str]) -> Iterator[str]:
    header = next((n for n, line in enumerate(lines[:4]) if _heads(line)), None)
    if header is not None:
        columns, delimiter = _heads(lines[header]), _delimiter(lines[header])
        lines = lines[header + 1 :]
        for line in lines if delimiter else ():
            cells = _cells(line, delimiter)
            yield " ".join(_turned(_clean(cells[n])) for n in columns if n < len(cells))
        if delimiter:
            return
    for line in lines:
        delimiter = _delimiter(line)
        cells = [name for cell in _cells(line, delimiter) if _is_wordy(name := _clean(cell))]
        if delimiter == "\t" and len(lines) > 1:
            # A name in one cell, or in two; whatever follows is some other column.
            whole = not cells or " " in cells[0] and (len(cells) == 1 or "," in cells[0] or len(cells[1]) < 3)
            yield " ".join(map(_turned, cells[: 1 if whole else 2]))
        elif delimiter == "," and _is_one_name(cells, alone=len(lines) == 1):
            yield _turned(", ".join(cells))
        else:
            yield from (_turned(re.sub(r"^and ", "", cell)) for cell in cells)


def _heads(line: str) -> list[int]:
    """If it is a row of headings, the columns that make up a name."""
    cells = [
        " ".join(cell.casefold().replace("_", " ").split()).rstrip(":")
        for cell in _cells(line, _delimiter(line))
    ]
    first, last, whole = (
        [n for n, cell in enumerate(cells) if cell and pattern.fullmatch(cell)][:1]
        for pattern in (_FIRST, _LAST, _WHOLE)
    )
    return first + last if first and last else whole + last if whole else first or last


def _delimiter(line: str) -> str:
    return next((mark for mark in "\t;," if mark in line), "")


def _cells(line: str, delimiter: str) -> list[str]:
    try:
        return next(csv.reader([line], delimiter=delimiter or "\t", skipinitialspace=True))
    except csv.Error as error:
        raise NappyError(f"{line[:30]!r}… is not a line of names") from error


def _clean(cell: str) -> str:
    return _MARKER.sub("", _ADDRESS.sub("", cell)).strip(' "\xa0,;')


def _is_wordy(cell: str) -> bool:
    return any(map(str.isalpha, cell))


def _is_one_name(cells: list[str], alone: bool) -> bool:
    """Is it "Grant, Ulysses S.", rather than several pupils?"""
    parts = [cell for cell in cells if not _SUFFIX.fullmatch(cell)]
    return len(parts) == 1 or (len(parts) == 2 and not alone and not any("," in part for part in parts))


def _turned(name: str) -> str:
    """The family name goes last."""
    parts = [part.strip() for part in name.split(",")]
    suffixes = [part for part in parts if _SUFFIX.fullmatch(part)]
    return " ".join([*reversed([part for part in parts if part not in suffixes]), *suffixes])
