"""An area's name, with its star and its income: the forms it may take to fit, and where a town's goes."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import combinations, islice, pairwise
from typing import NamedTuple

import numpy as np
from PySide6.QtGui import QPainter

from nappy.areas.area_map import CITY, PORT, Area
from nappy.draw.areas.emblems import Emblem, IncomeStamp, town_radius
from nappy.draw.areas.leaders import around
from nappy.draw.areas.map_arrays import MapArrays
from nappy.draw.common.lettering import Style, text_width, words
from nappy.draw.common.palette import PAPER, WATER_INK
from nappy.draw.common.room import square
from nappy.draw.common.stamps import Stamp, paint_at
from nappy.plane import Point

# Few sizes, so that a name's image serves for a good stretch of zooming.
_SIZES = (20, 17, 14, 12, 10)
_LONGEST = 80
_LAND_INK = "#453925"
_APART = 12
"""Pixels between a town's sign and a name that is not its own."""


class Nameplate(NamedTuple):
    lines: tuple[str, ...]
    style: Style
    capital: bool
    income: str
    upright: bool = False
    """Its star and income stand under the name, not at its ends."""

    def reach(self) -> Point:
        marks, height = (self.capital + bool(self.income)) * self._mark(), len(self.lines) * self.style.pixels
        if self.upright:
            return max(self._width() / 2, marks) + 1, height / 2 + self._mark()
        return self._width() / 2 + marks + 1, max(height, 1.15 * self.style.pixels) / 2

    def paint(self, painter: QPainter) -> None:
        mark, pixels, (across, down) = self._mark(), self.style.pixels, self.reach()
        if self.upright:
            x, y, apart, foot = 0.0, -mark, mark * (self.capital and bool(self.income)), down - mark + 1
        else:
            x, y, apart, foot = (self.capital - bool(self.income)) * mark, 0, across - mark, 0
        parts: list[tuple[Stamp, float, float]] = [
            (words(line, self.style), x, y + (row - (len(self.lines) - 1) / 2) * pixels)
            for row, line in enumerate(self.lines)
        ]
        if self.capital:
            parts.append((Emblem("capital", mark - 1), -apart, foot))
        if self.income:
            parts.append((IncomeStamp(self.income, mark - 1), apart, foot))
        for part, x, y in parts:
            paint_at(painter, part, x, y)

    def _width(self) -> float:
        return max((text_width(*words(line, self.style)) for line in self.lines), default=0)

    def _mark(self) -> float:
        return 3 + self.style.pixels * 0.36


def nameplate(area: Area, lines: tuple[str, ...], style: Style, starred: bool = True) -> Nameplate:
    return Nameplate(lines, style, starred and bool(area.notes.get("capital")), income_of(area))


def income_of(area: Area) -> str:
    income = area.notes.get("income")
    return f"{income:g}" if isinstance(income, int | float) and 0 < income < 1e6 else ""


def whole_plates(area: Area, pixels: int, haloed: bool) -> Iterator[tuple[Nameplate, float]]:
    """The best first, each with the share of it that must lie within the area."""
    largest = max(min(pixels, 17) if area.is_sea else pixels, _SIZES[-1])
    for size in (size for size in _SIZES if size <= largest):
        yield from ((plate, 0.95) for plate in _forms(area, area.name, _style(area, size, haloed)))
    name = area.name.removesuffix(" Zone").replace("Sea Sea", "Sea") if area.is_sea else area.name
    for least in (0.85, 0.68):
        yield from ((plate, least) for plate in _forms(area, name, _style(area, _SIZES[-1], haloed)))


def outlying_plates(area: Area) -> list[Nameplate]:
    """To stand outside the area, on a leader."""
    style = _style(area, _SIZES[-1], haloed=not area.is_sea)
    return [nameplate(area, lines, style) for lines in reversed(_breaks(area.name))]


def short_plates(area: Area, haloed: bool) -> Iterator[tuple[Nameplate, float]]:
    style = _style(area, _SIZES[-1], haloed)
    if short := _abbreviation(area):
        yield from ((plate, 0.7) for plate in _forms(area, short, style))
    if income_of(area) or area.notes.get("capital"):
        yield nameplate(area, (), style), 0.5


def _forms(area: Area, name: str, style: Style) -> list[Nameplate]:
    plates = [nameplate(area, lines, style) for lines in _breaks(name)]
    return plates + [plate._replace(upright=True) for plate in plates if plate.capital or plate.income]


def _style(area: Area, pixels: int, haloed: bool) -> Style:
    wet = area.is_sea or area.terrain == "lake"
    ink, halo = WATER_INK if wet else _LAND_INK, PAPER if haloed else ""
    return Style(pixels, ink, serif=True, bold=not wet, italic=wet, halo=halo)


@lru_cache(maxsize=4096)
def _breaks(name: str) -> list[tuple[str, ...]]:
    """On one line, on two and, if it is long, on three; as even as can be."""
    parts = name[:_LONGEST].replace("-", "- ").split()
    ways: list[tuple[str, ...]] = [(name,)]
    for lines in range(2, min(len(parts), 2 + (len(name) > 24)) + 1):
        cuts = (pairwise((0, *cut, len(parts))) for cut in combinations(range(1, len(parts)), lines - 1))
        broken = (tuple(" ".join(parts[a:b]).replace("- ", "-") for a, b in cut) for cut in cuts)
        ways.append(min(broken, key=lambda way: max(map(len, way))))
    return ways


def _abbreviation(area: Area) -> str:
    """Sea Zone 12 is 12, New Jersey is N.J., and Connecticut is Conn."""
    name, parts = area.name, area.name.replace("-", " ").split()
    if area.is_sea:
        return "" if income_of(area) else next(filter(str.isdigit, parts), "")
    if len(parts) > 1:
        return "".join(f"{part[0]}." for part in parts if part[0].isupper()) if parts[-1].isalpha() else ""
    return name[:3] + name[3].strip("aeiou") + "." if len(name) > 5 and name[0].isupper() else ""


class Towns:
    """The ports and cities that are areas of their own, in pixels from the map's origin."""

    def __init__(self, arrays: MapArrays, scale: float) -> None:
        self._arrays, self._scale = arrays, scale
        self._radius = town_radius(arrays.usual_breadth * scale)
        self._indices = np.flatnonzero(arrays.is_town)
        self._signs = np.array([arrays.centre(int(at), scale) for at in self._indices]).reshape(-1, 2)

    def plate(self, area: Area) -> Nameplate:
        great = area.terrain in (PORT, CITY) or bool(area.notes.get("capital"))
        pixels = self._arrays.lettering(12 if great else 11, self._scale)
        style = Style(pixels, serif=True, bold=great, italic=not great, halo=PAPER)
        return nameplate(area, (area.place or area.name,), style, starred=area.terrain == PORT)

    def clear(
        self, index: int, spots: Iterable[Point], reach: Point, down: float = _APART
    ) -> Iterator[Point]:
        """The spots at which this area's name could not be taken for another town's."""
        others = self._signs[self._indices != index]
        apart = np.add(reach, (_APART, down)) + self._radius
        return (spot for spot in spots if not len(others) or not (abs(others - spot) < apart).all(1).any())

    def capitals(self) -> dict[int, tuple[Point, Point]]:
        """The centre and reach of each one's name, which stacks keep off.

        It is level with the sign, on the landward side, since the garrison stands at sea.
        """
        found = {}
        for index, (x, y) in zip(self._indices.tolist(), self._signs.tolist(), strict=True):
            if (area := self._arrays.area_map.areas[index]).notes.get("capital"):
                reach = self.plate(area).reach()
                level = list(islice(around(square(x, y, self._radius + 3), reach, [2]), 2))
                ashore = self._arrays.land.shares(
                    np.array(level) / self._scale, np.array(reach) / self._scale
                )
                landward = (level[side] for side in (-ashore).argsort(kind="stable"))
                if spot := next(self.clear(index, landward, reach), None):
                    found[index] = spot, reach
        return found
