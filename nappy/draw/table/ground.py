"""All that does not change in play. Safe to paint on a QImage in any thread."""

import math

import numpy as np
import shapely
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath

from nappy.draw.common.lettering import Label, paint_labels
from nappy.draw.common.palette import DESK, FADED_INK, INK, PAPER, pen, saved, tint
from nappy.draw.common.paths import paths_in_view, polyline
from nappy.draw.common.stamps import paint_stamps
from nappy.draw.common.underlay import paint_underlay
from nappy.draw.common.view import View
from nappy.draw.table.grid import FOOT, grid_lines
from nappy.draw.table.names import places_in_view, steady_names
from nappy.draw.table.places import place_sign
from nappy.draw.table.sections import paint_sections
from nappy.draw.table.terrain import OVER_A_PICTURE, WATER_KINDS, paint_cover, paint_water
from nappy.table.bridges import bridges
from nappy.table.tabletop import Tabletop

_CASING = "#8d6b3f"
_ROAD = "#f7dfa4"
_FRONTIER = "#a04a5e"


def paint_ground(painter: QPainter, tabletop: Tabletop, view: View) -> None:
    """Fills the view: the table, and the desk around it."""
    painter.fillRect(view.rect(), QColor(DESK))
    paint_table(painter, tabletop, view, steady_names(tabletop, view))


def paint_table(painter: QPainter, tabletop: Tabletop, view: View, names: list[Label]) -> None:
    table = view.rect_of((0, 0, tabletop.width, tabletop.height))
    table = table.intersected(view.rect().adjusted(-4, -4, 4, 4))
    if table.isEmpty():
        return
    with saved(painter):
        painter.setClipRect(table.intersected(view.rect()), Qt.ClipOperation.IntersectClip)
        painter.fillRect(table, QColor(PAPER))
        notes = paint_underlay(painter, tabletop.underlay, view, table) if tabletop.underlay else []
        _paint_terrain(painter, tabletop, view)
        roads = paths_in_view([road.line for road in tabletop.roads], view)
        paint_roads(painter, roads, _road_width(view))
        _paint_bridges(painter, tabletop, view)
        paint_sections(painter, tabletop.sections, view)
        places = places_in_view(tabletop, view)
        paint_stamps(
            painter, ((place_sign(place.kind, view.scale), *view.pixel(place.at)) for place in places)
        )
        paint_labels(painter, names + notes)
    with saved(painter):
        painter.setPen(pen(FADED_INK, 1.2))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawRect(table)


def _paint_terrain(painter: QPainter, tabletop: Tabletop, view: View) -> None:
    kinds = dict.fromkeys(patch.kind for patch in tabletop.terrain)
    for kind in sorted(kinds, key=lambda kind: kind != "hills"):
        if kind not in (*WATER_KINDS, "ford"):
            paint_cover(painter, tabletop, view, kind)
    if FOOT * view.scale >= 24:
        faint = tint(FADED_INK, 0.45 if tabletop.underlay else 0.16)
        painter.strokePath(grid_lines(tabletop, view), pen(faint, 0.7))
    for frontier in paths_in_view(tabletop.frontiers, view):
        paint_frontier(painter, frontier)
    with saved(painter):
        painter.setOpacity(OVER_A_PICTURE if tabletop.underlay else 1)
        paint_water(painter, tabletop, view)
    paint_cover(painter, tabletop, view, "ford")


def paint_frontier(painter: QPainter, path: QPainterPath) -> None:
    painter.strokePath(path, pen(tint(_FRONTIER, 0.14), 6))
    painter.strokePath(path, pen(_FRONTIER, 1, (7, 2.5, 1.5, 2.5)))


def _road_width(view: View) -> float:
    return min(8.0, 1.5 + view.scale * 0.15)


def paint_roads(painter: QPainter, roads: list[QPainterPath], width: float) -> None:
    """Every casing goes down first, so that roads flow together where they meet."""
    for ink in (pen(_CASING, width), pen(_ROAD, max(width * 0.4, width - 1.7))):
        for road in roads:
            painter.strokePath(road, ink)


def _paint_bridges(painter: QPainter, tabletop: Tabletop, view: View) -> None:
    for stretch in shapely.get_parts(np.array([bridge.line for bridge in bridges(tabletop)], dtype=object)):
        start, end = view.to_screen(stretch.coords[0]), view.to_screen(stretch.coords[-1])
        middle, span = (start + end) / 2, end - start
        half = max(3.0, math.hypot(span.x(), span.y()) / 2 + 1)
        if view.rect().adjusted(-half, -half, half, half).contains(middle):
            with saved(painter):
                painter.translate(middle)
                painter.rotate(math.degrees(math.atan2(span.y(), span.x())))
                paint_bridge(painter, half, _road_width(view))


def paint_bridge(painter: QPainter, half: float, road_width: float) -> None:
    """Two parapets with splayed ends, along the x axis."""
    side, splay = road_width / 2 + 0.6, 1 + road_width * 0.3
    parapet = [(-half - splay, side + splay), (-half, side), (half, side), (half + splay, side + splay)]
    painter.strokePath(polyline(parapet, [(x, -y) for x, y in parapet]), pen(INK, 0.7 + road_width * 0.12))
