"""A sheet's cells, the same whether they came from text or from a workbook."""

import re
from dataclasses import dataclass

from nappy.engine.words import without_controls

_UNSEEN = re.compile(r"[\xad\u200b\u200e\u200f\u2060\ufeff\ud800-\udfff\ufffe\uffff]")


@dataclass(frozen=True)
class SpoiltCell:
    """A cell that no longer holds what was typed into it."""

    text: str
    cause: str


Cell = str | float | SpoiltCell
"""A float is a number that the workbook stored as one, so its decimal mark is not in doubt."""


@dataclass(frozen=True)
class SheetLine:
    number: int
    cells: list[Cell]


def tidy(text: str) -> str:
    """Without stray spaces, line breaks or characters that cannot be seen."""
    return " ".join(_UNSEEN.sub("", without_controls(text)).split())


def text_of(cell: Cell) -> str:
    if isinstance(cell, str):
        return cell
    return cell.text if isinstance(cell, SpoiltCell) else f"{cell:.15g}"
