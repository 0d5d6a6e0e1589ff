"""What a game shows over the ground: zones, flags, lines, pieces and notes."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter

from nappy.draw.common.lettering import paint_labels
from nappy.draw.common.palette import CARD, INK, PURPLE, RED, pen, saved, tint
from nappy.draw.common.paths import circle, polyline
from nappy.draw.common.stamps import paint_stamps
from nappy.draw.common.view import View
from nappy.draw.table.labels import Labelling, markers_in_view
from nappy.draw.table.lines import paint_lines
from nappy.draw.table.places import FlagSign
from nappy.draw.table.symbols import TROOPS, Piece, marker_radius
from nappy.draw.table.zones import paint_zones
from nappy.engine.scene import Marker, Scene
from nappy.plane import Point

__all__ = ["NOTE_SIGNS", "NoteSign", "marker_at", "marker_radius", "paint_labelled", "paint_pieces"]

NOTE_SIGNS = {"limit": "Range ends", "broken-bridge": "Broken bridge", "destination": "Destination"}


def paint_labelled(painter: QPainter, scene: Scene, view: View, labelling: Labelling) -> None:
    with saved(painter):
        painter.setClipRect(view.rect(), Qt.ClipOperation.IntersectClip)
        paint_zones(painter, scene, view)
        paint_lines(painter, scene.lines, view)
        paint_pieces(painter, scene, view, labelling)


def paint_pieces(painter: QPainter, scene: Scene, view: View, labelling: Labelling) -> None:
    radius = marker_radius(view)
    markers = sorted(markers_in_view(scene, view), key=_height)
    with saved(painter):
        paint_stamps(painter, ((FlagSign(f.side, radius * 1.6 + 7), *view.pixel(f.at)) for f in scene.flags))
        painter.strokePath(polyline(*labelling.leaders), pen(tint(INK, 0.8), 0.9))
        paint_stamps(painter, ((_piece(marker, radius), *view.pixel(marker.at)) for marker in markers))
        signed = (note for note in scene.notes if note.style in NOTE_SIGNS)
        paint_stamps(painter, ((NoteSign(note.style), *view.pixel(note.at)) for note in signed))
        paint_labels(painter, labelling.labels)


def marker_at(markers: Sequence[Marker], view: View, at: Point) -> Marker | None:
    """The one that shows at that point; on bare ground, the nearest within a few pixels."""
    radius, from_top = marker_radius(view) / view.scale, sorted(markers, key=_height)[::-1]
    for marker in from_top:
        east, north = abs(marker.at[0] - at[0]), abs(marker.at[1] - at[1])
        is_square = marker.side % 2 == 0 and marker.symbol in TROOPS
        if (max(east, north) if is_square else math.hypot(east, north)) <= radius:
            return marker
    near = (marker for marker in from_top if math.dist(marker.at, at) <= radius + 3 / view.scale)
    return min(near, key=lambda marker: math.dist(marker.at, at), default=None)


def _height(marker: Marker) -> tuple[bool, bool, bool]:
    """In a crowd, what most needs to be seen lies on top."""
    return marker.selected, marker.symbol not in (*TROOPS, "commander"), bool(marker.status)


def _piece(m: Marker, radius: float) -> Piece:
    return Piece(m.symbol, m.side, radius, m.status, m.badge, m.ghost, m.selected, m.waiting, m.hidden)


@dataclass(frozen=True)
class NoteSign:
    style: str

    def reach(self) -> Point:
        return 13, 13

    def paint(self, painter: QPainter) -> None:
        if self.style == "destination":
            ticks = ([(x * 4, y * 4), (x * 10.5, y * 10.5)] for x, y in ((1, 0), (0, 1), (-1, 0), (0, -1)))
            sign, colour, width = polyline(*ticks), PURPLE, 1.8
            sign.addPath(circle(7))
        elif self.style == "limit":
            sign, colour, width = polyline([(0, -7), (0, 7)]), RED, 2.4
            sign.addPath(circle(1.6))
        else:
            sign, colour, width = polyline([(-5, -5), (5, 5)], [(-5, 5), (5, -5)]), RED, 2.6
        painter.strokePath(sign, pen(CARD, width + 2.4))
        painter.strokePath(sign, pen(colour, width))
