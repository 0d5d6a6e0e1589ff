"""Quick drawing over the ground: features that it does not show yet, handles, and tags."""

from collections.abc import Iterable

from PySide6.QtCore import QPointF
from PySide6.QtGui import QPainter, QPainterPath
from shapely.geometry.base import BaseGeometry

from nappy.draw.common.lettering import MapLabel, Style, paint_labels, words, write
from nappy.draw.common.palette import CARD, GREEN, INK, PAPER, RED, SHORE, WATER, pen, tint
from nappy.draw.common.paths import circle, paths_in_view, polyline
from nappy.draw.common.stamps import paint_shape, paint_stamps
from nappy.draw.common.terrain import WATER_KINDS, terrain_look
from nappy.draw.common.view import View
from nappy.draw.table.ground import paint_roads
from nappy.draw.table.names import place_sign
from nappy.mapedit.table.check import Finding
from nappy.mapedit.table.features import Feature, patches_of, points_of, shape_of
from nappy.mapedit.table.snapping import Snap
from nappy.plane import Point
from nappy.table.tabletop import Place, River, Road, Terrain

CHOSEN = "#c2187c"
"""Like nothing on a map; in blue, a selected road would look like a river."""


def colours(kind: str) -> tuple[str, str]:
    """The wash and the ink of a kind of terrain."""
    return (WATER, SHORE) if kind in WATER_KINDS else (terrain_look(kind).wash, terrain_look(kind).ink)


def sketch(painter: QPainter, view: View, feature: Feature) -> None:
    if isinstance(feature, Place):
        paint_stamps(painter, [(place_sign(feature.kind, view.scale), *view.pixel(feature.at))])
    elif isinstance(feature, Terrain):
        wash(painter, view, feature.shape, *colours(feature.kind))
    elif isinstance(feature, Road):
        paint_roads(painter, paths_in_view([feature.line], view), 4)
    elif isinstance(feature, River):
        width = max(feature.width * view.scale, 2)
        for path in paths_in_view([feature.line], view, width):
            painter.strokePath(path, pen(SHORE, width + 0.4))
            painter.strokePath(path, pen(WATER, width - 1.1))
    else:
        for path in _traces(view, feature):
            painter.strokePath(path, pen(INK, 1.4, (6, 3)))


def wash(painter: QPainter, view: View, shape: BaseGeometry, colour: str, ink: str) -> None:
    # An outline that is being drawn or pulled may cross itself, which clipping cannot take.
    for path in paths_in_view(patches_of(shape), view):
        paint_shape(painter, path, tint(colour, 0.75), pen(ink, 1.2))


def highlight(painter: QPainter, view: View, feature: Feature, strength: float = 1) -> None:
    for path in _traces(view, feature):
        painter.strokePath(path, pen(tint(CHOSEN, 0.16 * strength), 8))
        painter.strokePath(path, pen(tint(CHOSEN, strength), 1.2))


def _traces(view: View, feature: Feature) -> list[QPainterPath]:
    shape = shape_of(feature)
    if shape.geom_type == "Point":
        return [circle(11, *view.pixel(points_of(shape)[0]))]
    return paths_in_view([shape.boundary if isinstance(feature, Terrain) else shape], view)


def paint_handles(painter: QPainter, view: View, points: Iterable[Point], size: float = 3.5) -> None:
    for x, y in map(view.pixel, points):
        corners = [(x - size, y - size), (x + size, y - size), (x + size, y + size), (x - size, y + size)]
        paint_shape(painter, polyline(corners, closed=True), CARD, pen(CHOSEN, 1.3))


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
