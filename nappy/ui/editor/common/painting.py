"""What both editors draw over the map: handles, snaps, tags and findings."""

import math
from collections.abc import Iterable, Sequence
from functools import partial
from itertools import pairwise

from PySide6.QtCore import QPointF
from PySide6.QtGui import QPainter

from nappy.draw.common.lettering import MapLabel, Style, paint_labels, words, write
from nappy.draw.common.palette import CARD, GREEN, PAPER, RED, pen, tint
from nappy.draw.common.paths import circle, polyline
from nappy.draw.common.stamps import paint_shape
from nappy.draw.common.view import View
from nappy.mapedit.common import Finding, Snap
from nappy.plane import Point
from nappy.ui.widgets.tool import Pointer

_APART = 12
_ROOM_FOR_A_NEW_POINT = 44
_GRIP = 8


class Handles:
    """The lines' points, thinned where they would crowd at this zoom, and the middles of long stretches."""

    def __init__(self, lines: Iterable[Sequence[Point]], view: View, bendable: bool = True) -> None:
        self._view = view
        self.corners, self.middles = list[Point](), list[Point]()
        west, south, east, north = view.bounds()
        for line in lines:
            self.corners += [line[-1], line[0]]
            for one, other in pairwise(line):
                apart = min(math.dist(other, self.corners[-1]), math.dist(other, line[-1])) * view.scale
                if apart >= _APART and west <= other[0] <= east and south <= other[1] <= north:
                    self.corners.append(other)
                if bendable and math.dist(one, other) * view.scale >= _ROOM_FOR_A_NEW_POINT:
                    self.middles.append(((one[0] + other[0]) / 2, (one[1] + other[1]) / 2))

    def at(self, spot: Point) -> Point | None:
        return self._nearest([*self.corners, *self.middles], spot)

    def corner_at(self, spot: Point) -> Point | None:
        return self._nearest(self.corners, spot)

    def paint(self, painter: QPainter, pointer: Pointer | None) -> None:
        view = self._view
        if pointer and (at := self.at(pointer.at)):
            painter.fillPath(circle(9, *view.pixel(at)), tint(SELECTED, 0.35))
        for middle in self.middles:
            paint_shape(painter, circle(2.8, *view.pixel(middle)), SELECTED, pen(CARD, 1))
        paint_handles(painter, view, self.corners)

    def _nearest(self, points: list[Point], spot: Point) -> Point | None:
        near = (at for at in points if math.dist(at, spot) * self._view.scale <= _GRIP)
        return min(near, key=partial(math.dist, spot), default=None)


SELECTED = "#c2187c"
"""Like nothing on a map; in blue, a selected road would look like a river."""


def paint_handles(painter: QPainter, view: View, points: Iterable[Point], size: float = 3.5) -> None:
    for x, y in map(view.pixel, points):
        corners = [(x - size, y - size), (x + size, y - size), (x + size, y + size), (x - size, y + size)]
        paint_shape(painter, polyline(corners, closed=True), CARD, pen(SELECTED, 1.3))


def paint_snap(painter: QPainter, view: View, snap: Snap, note: str = "") -> None:
    """A ring where a point will land exactly on something, and a tag that says on what."""
    if snap.onto:
        ring = circle(7, *view.pixel(snap.at))
        painter.strokePath(ring, pen(CARD, 4.5))
        painter.strokePath(ring, pen(GREEN, 2.2))
    if text := " · ".join(filter(None, (note, snap.onto and f"on {snap.onto}"))):
        paint_tag(painter, view, view.to_screen(snap.at), text)


def paint_tag(painter: QPainter, view: View, by: QPointF, text: str) -> None:
    tag = words(text, Style(11, tag=CARD))
    across, down = tag.reach()
    x = by.x() + 14 + across if by.x() + 18 + 2 * across < view.width else by.x() - 14 - across
    paint_labels(painter, [MapLabel(tag, x, max(by.y() - 12 - down, down + 2))])


def paint_findings(painter: QPainter, view: View, findings: Iterable[Finding]) -> None:
    """A ring round each spot, numbered as in the list."""
    for number, finding in enumerate(findings, 1):
        x, y = view.pixel(finding.at)
        painter.strokePath(circle(14, x, y), pen(PAPER, 3.5))
        painter.strokePath(circle(14, x, y), pen(RED, 1.6, (4, 2)))
        paint_shape(painter, circle(8, x - 14, y + 14), RED, pen(CARD, 1))
        write(painter, str(number), Style(10, CARD, bold=True), x - 14, y + 14, 0.5)
