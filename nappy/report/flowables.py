"""A summary is cut into flowables, each of which goes whole onto one page. Lengths are 96ths of an inch."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from PySide6.QtGui import QPainter

from nappy.draw.areas.figure import AreaFigure
from nappy.draw.common.lettering import Style, wrapped, write
from nappy.draw.common.palette import pen, saved
from nappy.draw.common.paths import polyline
from nappy.draw.common.sheet import FramedMap
from nappy.draw.table.figure import GridFigure, MapFigure
from nappy.draw.table.one_table import OneTableFigure
from nappy.engine.area_scene import AreaScene
from nappy.engine.summary import GridMap, Picture


@dataclass(frozen=True)
class Flowable:
    height: float
    paint: Callable[[QPainter], None]
    """Paints it with its top left corner at the origin."""
    above: float = 0
    """Space before it, except at the top of a page."""
    with_next: bool = False
    """It must share a page with the one after it."""
    heading: "Flowable | None" = None
    """What to repeat before it if it opens a page."""


Page = list[tuple[float, Flowable]]
"""Flowables, each with the y of its top."""


def paginate(flowables: Sequence[Flowable], height: float) -> list[Page]:
    pages: list[Page] = [[]]
    y = 0.0
    for index, flowable in enumerate(flowables):
        run = _run(flowables, index)
        needed = sum(part.above + part.height for part in run)
        if needed > height or (index and flowables[index - 1].with_next):
            needed = flowable.above + flowable.height
        if pages[-1] and y + needed > height:
            pages.append([(0, flowable.heading)] if flowable.heading else [])
            y = flowable.heading.height if flowable.heading else 0
        elif pages[-1]:
            y += flowable.above
        pages[-1].append((y, flowable))
        y += flowable.height
    return pages


def _run(flowables: Sequence[Flowable], start: int) -> Sequence[Flowable]:
    """A flowable and those that it must be kept with."""
    end = start
    while end < len(flowables) - 1 and flowables[end].with_next:
        end += 1
    return flowables[start : end + 1]


def line_height(style: Style) -> float:
    return round(style.pixels * (1.2 if style.serif else 1.35))


def paragraph(
    text: str, style: Style, width: float, above: float = 0, with_next: bool = False
) -> Iterator[Flowable]:
    """A flowable for each line. The first is never left alone at the foot of a page."""
    lines, height = wrapped(text, style, width), line_height(style)
    for number, line in enumerate(lines):
        paint = partial(write, text=line, style=style, x=0, y=height / 2)
        yield Flowable(height, paint, 0 if number else above, with_next or (number == 0 and len(lines) > 1))


def paint_rule(painter: QPainter, width: float, y: float, colour: str, weight: float) -> None:
    painter.strokePath(polyline([(0, y), (width, y)]), pen(colour, weight))


def figure_of(block: Picture | GridMap, width: float, height: float) -> FramedMap:
    if isinstance(block, GridMap):
        return GridFigure(block, width, height)
    if isinstance(block.scene, AreaScene):
        return AreaFigure(block.scene, block.focus, width, height)
    if block.table:
        return OneTableFigure(block.scene, block.table, width, height, block.metric)
    return MapFigure(block.scene, block.focus, width, height, block.metric)


def stacked(flowables: Iterable[Flowable]) -> Flowable:
    """One under another, never to be parted."""
    [page] = paginate(list(flowables), math.inf)
    return Flowable(page[-1][0] + page[-1][1].height if page else 0, partial(paint_page, page=page))


def paint_page(painter: QPainter, page: Page) -> None:
    for y, flowable in page:
        with saved(painter, 0, y):
            flowable.paint(painter)
