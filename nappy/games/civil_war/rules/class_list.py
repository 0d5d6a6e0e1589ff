"""Pupils' names from a list as it is pasted: out of a spreadsheet, a register, an email or a document."""

import csv
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator

from nappy.errors import NappyError

MOST_PUPILS = 200
_LONGEST_NAME = 60
_TOP = 4
"""The lines in which headings are looked for."""
_MOST_COLUMNS = 3
"""A line with more words between commas than this is several pupils."""
_MARKER = re.compile(r"^\s*(?:[-–*•·▪◦☐]+|\(?#?\d+(?:[.):]|\s+[-–]\s|(?= )))\s*")
_ADDRESS = re.compile(r"[<(\[]?[^\s<>,;\"]+@[^\s<>,;\"]+>?")
_FIRST = re.compile(r"(student |pupil )?(first|given|fore) ?names?|first")
_LAST = re.compile(r"(student |pupil )?(last|family|sur) ?names?|last")
_WHOLE = re.compile(r"((student|pupil)('?s'?)? ?)?(full )?(names?)?")
_TITLE = re.compile(r".*:|[^\t,]*(\b(period|class|section|room|block|grade) ?#?\d+\w?|\broster|\bclass list)")
_TOTAL = re.compile(r"\W*total\b", re.IGNORECASE)
_UNSEEN = re.compile("[\x00\xad\u200b\u200e\u200f\u202a-\u202e\u2060\ufeff]")
_SUFFIX = re.compile(r"(jr|sr|ii|iii|iv)\.?", re.IGNORECASE)


def read_class(text: str) -> list[str]:
    text = _UNSEEN.sub("", unicodedata.normalize("NFC", text))
    lines = [line for line in text.splitlines() if any(map(str.isalpha, line)) and not _TOTAL.match(line)]
    while lines and _TITLE.fullmatch(lines[0].strip(" \t,;").casefold()) and not _heads(lines[0]):
        del lines[0]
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


def _names(lines: list[str]) -> Iterable[str]:
    header = next((n for n, line in enumerate(lines[:_TOP]) if _heads(line)), None)
    if header is None:
        return _unheaded(lines)
    columns, delimiter, below = _heads(lines[header]), _delimiter(lines[header]), lines[header + 1 :]
    if not delimiter:
        return _unheaded(below)
    rows = (_cells(line, delimiter) for line in below)
    return (" ".join(_turned(_clean(cells[n])) for n in columns if n < len(cells)) for cells in rows)


def _unheaded(lines: list[str]) -> Iterator[str]:
    """Whether a name fills one cell or two is judged from the whole list."""
    cleaned = ((_delimiter(line), map(_clean, _cells(line, _delimiter(line)))) for line in lines)
    rows = [(mark, [cell for cell in cells if any(map(str.isalpha, cell))]) for mark, cells in cleaned]
    firsts = [cells[0] for _, cells in rows if len(cells) > 1]
    whole = 2 * sum(" " in cell for cell in firsts) > len(firsts)
    for mark, cells in rows:
        suffixes = [cell for cell in cells if _SUFFIX.fullmatch(cell)]
        parts = [cell.removeprefix("and ") for cell in cells if cell not in suffixes]
        if len(rows) == 1 or (mark != "\t" and len(parts) > _MOST_COLUMNS):
            yield from map(_turned, parts)
        elif whole or len(parts) < 2:
            yield _turned(", ".join(parts[:1] + suffixes))
            yield from (_turned(part) for part in parts[1:] if mark != "\t" and " " in part)
        else:
            yield _turned(", ".join(parts[:2] + suffixes)) if mark == "," else " ".join(parts[:2])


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


def _turned(name: str) -> str:
    """The family name goes last."""
    parts = [part.strip() for part in name.split(",")]
    suffixes = [part for part in parts if _SUFFIX.fullmatch(part)]
    return " ".join([*reversed([part for part in parts if part not in suffixes]), *suffixes])
