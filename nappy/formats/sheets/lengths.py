"""Lengths as they are written in a sheet: 12.5, 12,5, 1 234,5, 12 1/2", 3' 6", 30 cm."""

import math
import re
import unicodedata
from collections.abc import Iterable

from nappy.engine.words import CM
from nappy.errors import NappyError

INCHES_IN = {
    **dict.fromkeys(('"', "''", "″", "”", "in", "ins", "inch", "inches"), 1.0),
    **dict.fromkeys(("'", "′", "’", "ft", "foot", "feet"), 12.0),
    **dict.fromkeys(("cm", "centimetres", "centimeters"), 1 / CM),
    **dict.fromkeys(("mm", "millimetres", "millimeters"), 0.1 / CM),
    **dict.fromkeys(("m", "metres", "meters"), 100 / CM),
}
_UNIT = "|".join(sorted(INCHES_IN, key=len, reverse=True))
_LENGTH = re.compile(rf"(?:(\d+) ?(?:'|′|’|ft\.?|feet) ?(?=\d))?(.*?) ?(?:({_UNIT})\.?)?")
_PLAIN = re.compile(r"[-+]?(\d+[.,]?\d*|[.,]\d+)(e[-+]?\d+)?")
_GROUPED = re.compile(r"[1-9]\d{0,2}([., '’])\d{3}(?:\1\d{3})*(?:(?!\1)[.,]\d+)?")
_FRACTION = re.compile(r"(?:(\d+)[ -])?(\d{1,2})[/⁄](2|4|8|16)")
# No table is 10,000 of any unit long, except millimetres: so 19.389 can only be a decimal.
_DOUBTFUL = re.compile(r"[1-9]([.,])\d{3}")
_DOUBTFUL_MM = re.compile(r"[1-9]\d?([.,])\d{3}")
_LONGEST = 40


def decimal_marks(lengths: Iterable[tuple[str, str]]) -> set[str]:
    """The marks that these lengths, each with its column's unit, use beyond doubt as decimal marks."""
    marks: set[str] = set()
    for text, usual in lengths:
        _, figure, unit = _parts(text, usual)
        if _PLAIN.fullmatch(figure) and not _doubtful_mark(figure, unit):
            marks.update(mark for mark in ".," if mark in figure)
    return marks


def read_length(text: str, usual: str, marks: set[str]) -> float | None:
    """In inches, or None if it is not a length. `usual` is its column's unit, and `marks` its sheet's."""
    feet, figure, unit = _parts(text, usual)
    if (mark := _doubtful_mark(figure, unit)) and marks != {mark}:
        whole = figure.replace(mark, "")
        raise NappyError(f"{text!r} may be a decimal or {whole}; write {figure}0 or {whole}")
    value = _figure(figure)
    if value is None or not math.isfinite(value):
        return None
    return 12 * feet + in_inches(value, unit)


def in_inches(value: float, unit: str) -> float:
    return value if INCHES_IN[unit] == 1 else round(value * INCHES_IN[unit], 4)


def _parts(text: str, usual: str) -> tuple[int, str, str]:
    match = len(text) <= _LONGEST and _LENGTH.fullmatch(text.casefold().replace("−", "-"))
    if not match:
        return 0, "", usual
    return int(match[1] or 0), match[2].removeprefix("'"), match[3] or ("in" if match[1] else usual)


def _doubtful_mark(figure: str, unit: str) -> str:
    match = (_DOUBTFUL_MM if INCHES_IN[unit] == INCHES_IN["mm"] else _DOUBTFUL).fullmatch(figure)
    return match[1] if match else ""


def _figure(text: str) -> float | None:
    if _PLAIN.fullmatch(text):
        return float(text.replace(",", "."))
    if match := _GROUPED.fullmatch(text):
        return float(text.replace(match[1], "").replace(",", "."))
    spelt = re.sub(" ?([¼½¾⅛⅜⅝⅞])", lambda sign: " " + unicodedata.normalize("NFKC", sign[1]), text)
    if (match := _FRACTION.fullmatch(spelt.strip())) and int(match[2]) < int(match[3]):
        return int(match[1] or 0) + int(match[2]) / int(match[3])
    return None
