"""A summary is cut into slips, each of which goes whole onto one page. Lengths are 96ths of an inch."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from PySide6.QtGui import QPainter

from nappy.draw.common.lettering import Style, write
from nappy.draw.common.palette import pen
from nappy.draw.common.paths import polyline
from nappy.draw.common.wrapping import wrapped


@dataclass(frozen=True)
class Flowable:
    height: float
    paint: Callable[[QPainter], None]
    """Paints it with its top left corner at the origin."""
    above: float = 0
    """Space before it, except at the top of a page."""
    leads: bool = False
    """It must share a page with the slip after it."""
    heading: "Flowable | None" = None
    """What to repeat before it if it opens a page."""


Page = list[tuple[float, Flowable]]
"""Slips, each with the y of its top."""


def paginate(slips: Sequence[Flowable], height: float) -> list[Page]:
    pages: list[Page] = [[]]
    y = 0.0
    for index, slip in enumerate(slips):
        run = _run(slips, index)
        needed = sum(part.above + part.height for part in run)
        if needed > height or (index and slips[index - 1].leads):
            needed = slip.above + slip.height
        if pages[-1] and y + needed > height:
            pages.append([(0, slip.heading)] if slip.heading else [])
            y = slip.heading.height if slip.heading else 0
        elif pages[-1]:
            y += slip.above
        pages[-1].append((y, slip))
        y += slip.height
    return pages


def _run(slips: Sequence[Flowable], start: int) -> Sequence[Flowable]:
    """A slip and those that it must be kept with."""
    end = start
    while end < len(slips) - 1 and slips[end].leads:
        end += 1
    return slips[start : end + 1]


def line_height(style: Style) -> float:
    return round(style.pixels * (1.2 if style.serif else 1.35))


def paragraph(text: str, style: Style, width: float, above: float, leads: bool = False) -> Iterator[Flowable]:
    """A slip for each line. The first is never left alone at the foot of a page."""
    lines, height = wrapped(text, style, width), line_height(style)
    for number, line in enumerate(lines):
        paint = partial(write, text=line, style=style, x=0, y=height / 2)
        yield Flowable(height, paint, 0 if number else above, leads or (number == 0 and len(lines) > 1))


def paint_rule(painter: QPainter, width: float, y: float, colour: str, weight: float) -> None:
    painter.strokePath(polyline([(0, y), (width, y)]), pen(colour, weight))
