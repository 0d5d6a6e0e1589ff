"""Works a grid and its numbering out from three hexes of a scan, and their labels.

Any three hexes fit any numbering if the grid may be stretched at will, so each numbering is tried, and
those are kept that leave the hexes nearly regular.
"""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product
from statistics import fmean

import numpy as np

from nappy.areas.hexes import Cell, Count, HexGrid, Numbering
from nappy.errors import NappyError
from nappy.plane import Point

_MOST_WARP = 0.2
_AS_LIKELY = 0.06
"""A scan may be this far out of true, so readings whose warps differ by less are rivals."""
_SHIFTS = ((0, 0), (1, 0), (0, -1), (1, 1))
"""The stagger and the slant of the two ways to zigzag and the two to run obliquely."""
_REGULAR = np.array([[math.sqrt(3) / 2, 0], [0, 1]])
_PARTS = re.compile(r"([A-Z]+|[0-9]+)([^A-Z0-9]{0,3})([A-Z]+|[0-9]+)")
_LONGEST = 4
_SAMPLES = 30
"""Hexes looked at, each way."""
_WAY = np.linspace(0.25, 0.75, 25)
"""The part of the way from one hex's centre to the next in which their common side is sought."""
_SIDES = (0, 1), (1, 0), (1, -1)
_CLEARLY = 1.8


@dataclass(frozen=True)
class GridFit:
    """One grid that the three hexes could be on."""

    grid: HexGrid

    @property
    def warp(self) -> float:
        """By what share a hex is longer one way than another."""
        longest, shortest = np.linalg.svd(np.linalg.solve(_REGULAR, [self.grid.across, self.grid.along]))[1]
        return float(longest / shortest - 1)

    @property
    def pointed(self) -> bool:
        return abs(self.grid.along[0]) > abs(self.grid.along[1])

    @property
    def tilt(self) -> float:
        """The degrees by which the straight lines of hexes are off upright or level."""
        x, y = self.grid.along
        return abs((math.degrees(math.atan2(y, x)) + 45) % 90 - 45)

    @property
    def words(self) -> str:
        numbering = self.grid.numbering
        lines, way = ("rows", "right") if self.pointed else ("columns", "lower")
        if numbering.slant:
            return f"{'Pointed' if self.pointed else 'Flat'}, numbered obliquely"
        x, y = self.grid.along
        onward = (x > 0 if self.pointed else y < 0) != numbering.rows.descending
        odd = (onward != bool(numbering.stagger)) == (numbering.columns.number(1) % 2 == 1)
        names = ("A, C, E", "B, D, F") if numbering.columns.letters else ("even", "odd")
        which = f"{lines} {names[odd]}" if numbering.columns.letters else f"{names[odd]} {lines}"
        return f"{'Pointed' if self.pointed else 'Flat'}, {which} {way}"

    def agrees_with(self, other: "GridFit") -> bool:
        """Whether the two put the same labels in the same places, however they count."""
        mine, theirs = self.grid, other.grid
        return all(
            math.dist(theirs.centre(found := theirs.cell_at(mine.centre(cell))), mine.centre(cell))
            < math.hypot(*mine.along) / 100
            and theirs.numbering.label(found) == mine.numbering.label(cell)
            for cell in product((10, 11, 14), (10, 13))
        )


def grid_fits(
    points: Sequence[Point], labels: Sequence[str], known: Numbering | None = None
) -> list[GridFit]:
    """The grids that could be meant, the likeliest first. `known` is how the map is numbered so far."""
    texts = [label.strip().upper() for label in labels]
    if len(set(texts)) < len(texts):
        raise NappyError("two of the labels are the same; give three different hexes")
    (ax, ay), (bx, by) = np.subtract(points[1:], points[0])
    if abs(ax * by - ay * bx) <= 0.1 * max(math.dist(a, b) for a, b in product(points, points)) ** 2:
        raise NappyError("the three hexes are nearly in a line; choose them towards three corners of the map")
    own = list(_fitted(points, texts, known)) if known else []
    others = [fit for numbering in _numberings(texts) for fit in _fitted(points, texts, numbering)]
    found: list[GridFit] = []
    for fit in (*own, *sorted(others, key=lambda fit: fit.tilt)):
        if fit.warp <= _MOST_WARP and not any(map(fit.agrees_with, found)):
            found.append(fit)
    if not found:
        raise NappyError("those labels do not fit those three hexes in any numbering; check each label")
    least = min(fit.warp for fit in found)
    rivals = (fit for fit in found if fit.warp <= least + _AS_LIKELY)
    return sorted(rivals, key=lambda fit: (fit not in own, round(fit.warp, 4)))


def _fitted(points: Sequence[Point], labels: Sequence[str], numbering: Numbering) -> Iterator[GridFit]:
    cells: tuple[Cell, ...]
    for cells in product(*map(numbering.cells, labels)):
        places = np.array([(1, column, row + column % 2 / 2) for column, row in cells])
        if abs(np.linalg.det(places)) > 0.25:
            origin, across, along = ((x, y) for x, y in np.linalg.solve(places, points).round(5).tolist())
            yield GridFit(HexGrid(origin, across, along, numbering))


def _numberings(labels: Sequence[str]) -> Iterator[Numbering]:
    """A grid's steps may point any way, so each of these counts up from nought."""
    for heads, separator, tails in _cuts(labels):
        padded = not separator and (heads[0] + tails[0]).isdigit()
        head, tail = _count(heads, padded), _count(tails, padded)
        for stagger, slant in _SHIFTS:
            yield Numbering(head, tail, "column", separator, stagger, slant)
            yield Numbering(tail, head, "row", separator, stagger, slant)


def _cuts(labels: Sequence[str]) -> list[tuple[list[str], str, list[str]]]:
    """The ways to part each label into a head, a separator and a tail."""
    if all(re.fullmatch("[0-9]{2,8}", label) for label in labels):
        widths = range(1, min(*map(len, labels), _LONGEST + 1))
        return [([label[:-n] for label in labels], "", [label[-n:] for label in labels]) for n in widths]
    parts = []
    for label in labels:
        match = _PARTS.fullmatch(label)
        if not match or (not match[2] and match[1].isalpha() == match[3].isalpha() and not label.isdigit()):
            raise NappyError(f"{label!r:.20} is not a hex's label, such as 0101, H22 or 12.7")
        for part in (match[1], match[3]):
            if part.isalpha() and len(set(part)) > 1:
                raise NappyError(f"in {label}, letters must run from A to Z and then AA, BB and so on")
        parts.append(match.groups())
    if len({(head.isalpha(), gap, tail.isalpha()) for head, gap, tail in parts}) > 1:
        raise NappyError("the three labels are not written alike; copy each just as the map has it")
    return [([head for head, _, _ in parts], parts[0][1], [tail for _, _, tail in parts])]


def _count(parts: Sequence[str], padded: bool) -> Count:
    padded = padded or any(len(part) > 1 and part.startswith("0") for part in parts)
    return Count(0, letters=parts[0].isalpha(), digits=min(map(len, parts)) if padded else 1)


def printed_fit(fits: Sequence[GridFit], grey: np.ndarray, shrink: float, height: float) -> GridFit | None:
    """The grid that is clearly the one on the scan, if any. `grey` is the scan, `shrink` times smaller."""
    scores = [_sharpness(fit.grid, grey, shrink, height) for fit in fits]
    best, second = sorted([*scores, 0], reverse=True)[:2]
    return fits[scores.index(best)] if best > max(_CLEARLY * second, 1) else None


def _sharpness(grid: HexGrid, grey: np.ndarray, shrink: float, height: float) -> float:
    """Over many hexes the terrain averages out, and the sides remain if the grid keeps step with them."""
    rows, columns = grey.shape
    across, down = (np.linspace(0.08, 0.92, _SAMPLES) * side * shrink for side in (columns, rows))
    cells = {grid.cell_at((x, y)) for x in across for y in down}

    def contrast(centres: np.ndarray, towards: Cell) -> float:
        step = np.subtract(grid.centre(towards), grid.origin)
        x, y = np.moveaxis(centres[:, None] + _WAY[:, None] * step, 2, 0)
        row, column = np.clip((height - y) / shrink, 0, rows - 1), np.clip(x / shrink, 0, columns - 1)
        shades = grey[row.astype(int), column.astype(int)].mean(axis=0)
        return float(np.ptp(shades - np.linspace(shades[0], shades[-1], len(shades))))

    # A wrong grid may be right in every other column, so it is judged by its worse half.
    halves = ([grid.centre(cell) for cell in cells if cell[0] % 2 == odd] for odd in (0, 1))
    return min(fmean(contrast(np.array(half), way) for way in _SIDES) if half else 0 for half in halves)
