"""An area's name, with its star and its income, in the forms that it may take to fit."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from PySide6.QtGui import QPainter

from nappy.areas.atlas import Area
from nappy.draw.areas.emblems import Coin, Emblem
from nappy.draw.lettering import Style, text_width, words
from nappy.draw.palette import PAPER, WATER_INK, saved
from nappy.draw.stamps import Stamp
from nappy.plane import Point

# Few sizes, so that a name's image serves for a good stretch of zooming.
_SIZES = (20, 17, 14, 12, 10)
_LAND_INK = "#453925"


class Nameplate(NamedTuple):
    lines: tuple[str, ...]
    style: Style
    capital: bool
    income: str

    def reach(self) -> Point:
        marks = self.capital + bool(self.income)
        return self._width() / 2 + marks * self._mark() + 1, max(
            len(self.lines), 1.15
        ) * self.style.pixels / 2

    def paint(self, painter: QPainter) -> None:
        mark, width, pixels = self._mark(), self._width(), self.style.pixels
        middle = (self.capital - bool(self.income)) * mark
        parts: list[tuple[Stamp, float, float]] = [
            (words(line, self.style), middle, (row - (len(self.lines) - 1) / 2) * pixels)
            for row, line in enumerate(self.lines)
        ]
        if self.capital:
            parts.append((Emblem("capital", mark - 1), middle - width / 2 - mark, 0))
        if self.income:
            parts.append((Coin(self.income, mark - 1), middle + width / 2 + mark + 1, 0))
        for part, x, y in parts:
            with saved(painter):
                painter.translate(x, y)
                part.paint(painter)

    def _width(self) -> float:
        return max((text_width(*words(line, self.style)) for line in self.lines), default=0)

    def _mark(self) -> float:
        return 3 + self.style.pixels * 0.36


def nameplate(area: Area, lines: tuple[str, ...], style: Style, starred: bool = True) -> Nameplate:
    return Nameplate(lines, style, starred and bool(area.notes.get("capital")), income_of(area))


def income_of(area: Area) -> str:
    income = area.notes.get("income")
    return f"{income:g}" if isinstance(income, int | float) and 0 < income < 1e6 else ""


def fitted_plates(area: Area, pixels: int, width: float, haloed: bool) -> Iterator[tuple[Nameplate, float]]:
    """The best first, each with the share of it that must lie within the area."""
    style = Style(0, WATER_INK if area.is_sea else _LAND_INK, True, not area.is_sea, area.is_sea)
    style = style._replace(halo=PAPER if haloed else "")
    sizes = [size for size in _SIZES if size <= max(min(pixels, 14) if area.is_sea else pixels, _SIZES[-1])]
    small = style._replace(pixels=_SIZES[-1])
    whole = _breaks(area.name)
    brief = _breaks(area.name.removesuffix(" Zone").replace("Sea Sea", "Sea")) if area.is_sea else whole
    forms = [(lines, style._replace(pixels=size), 0.93) for size in sizes for lines in whole]
    forms += [(lines, small, 0.75 if area.is_sea else 0.68) for lines in brief]
    forms += [
        ((short,), small, 0.7) for short in _abbreviations(area.name) if short.isdigit() or not area.is_sea
    ]
    if income_of(area) or area.notes.get("capital"):
        forms.append(((), small, 0.5))
    for lines, each, least in forms:
        plate = nameplate(area, lines, each)
        if plate.reach()[0] * 2 * least <= width:
            yield plate, least


@lru_cache(maxsize=4096)
def _breaks(name: str) -> list[tuple[str, ...]]:
    """On one line, and on two as even as can be."""
    parts = name.replace("-", "- ").split()
    halves = [
        tuple(" ".join(half).replace("- ", "-") for half in (parts[:cut], parts[cut:]))
        for cut in range(1, len(parts))
    ]
    return [(name,), *sorted(halves, key=lambda lines: max(map(len, lines)))[:1]]


def _abbreviations(name: str) -> list[str]:
    """Sea Zone 12 is 12, New Jersey is N.J., and Connecticut is Conn."""
    parts = name.replace("-", " ").split()
    if len(parts) > 1:
        numbers = [part for part in parts if any(map(str.isdigit, part))]
        return numbers[:1] or ["".join(f"{part[0]}." for part in parts if not part.islower()) or parts[0]]
    return [name[:4].rstrip("aeiou") + "."] if len(name) > 5 and name[0].isupper() else []
