"""All that does not change in play. Safe to paint on a QImage in any thread."""

import math

import numpy as np
import shapely
from PySide6.QtGui import QColor, QPainter, QPainterPath
from shapely.geometry.base import BaseGeometry

from nappy.draw.common.lettering import MapLabel, paint_labels
from nappy.draw.common.palette import DESK, FADED_INK, INK, PAPER, SHORE, WATER, paled, pen, saved, tint
from nappy.draw.common.paths import in_view, paths_in_view, paths_of, polyline
from nappy.draw.common.sheet import on_sheet, paint_underlay, sheet_in_view
from nappy.draw.common.stamps import paint_shape, paint_stamps
from nappy.draw.common.terrain import WATER_KINDS, paint_terrain_signs, sign_spots, terrain_look
from nappy.draw.common.view import View
from nappy.draw.table.joins import paint_aisles, paint_joins
from nappy.draw.table.names import place_sign, places_in_view, steady_names
from nappy.draw.table.sections import FOOT, grid_lines, paint_sections
from nappy.table.bridges import bridges
from nappy.table.tabletop import Tabletop

_CASING = "#8d6b3f"
_ROAD = "#f7dfa4"
_FRONTIER = "#a04a5e"
_OVER_A_PICTURE = 0.45
"""The opacity of a wash, so that terrain can be traced from a picture."""


def paint_ground(painter: QPainter, tabletop: Tabletop, view: View) -> None:
    """Fills the view: the table, and the desk around it."""
    painter.fillRect(view.rect(), QColor(DESK))
    paint_table(painter, tabletop, view, steady_names(tabletop, view))


def paint_table(painter: QPainter, tabletop: Tabletop, view: View, names: list[MapLabel]) -> None:
    table = sheet_in_view(tabletop.width, tabletop.height, view)
    if table.isEmpty():
        return
    with on_sheet(painter, table, view, PAPER, 1.2):
        notes = paint_underlay(painter, tabletop.underlay, view, table) if tabletop.underlay else []
        _paint_terrain(painter, tabletop, view)
        paint_aisles(painter, tabletop, view)
        roads = paths_in_view([road.line for road in tabletop.roads], view)
        paint_roads(painter, roads, _road_width(view))
        _paint_bridges(painter, tabletop, view)
        paint_sections(painter, tabletop.sections, view)
        places = places_in_view(tabletop, view)
        paint_stamps(
            painter, ((place_sign(place.kind, view.scale), *view.pixel(place.at)) for place in places)
        )
        paint_labels(painter, names + notes)
    paint_joins(painter, tabletop, view)


def _paint_terrain(painter: QPainter, tabletop: Tabletop, view: View) -> None:
    kinds = dict.fromkeys(patch.kind for patch in tabletop.terrain)
    for kind in sorted(kinds, key=lambda kind: kind != "hills"):
        if kind not in (*WATER_KINDS, "ford"):
            _paint_patches(painter, tabletop, view, kind)
    if FOOT * view.scale >= 24:
        faint = tint(FADED_INK, 0.45 if tabletop.underlay else 0.16)
        painter.strokePath(grid_lines(tabletop, view), pen(faint, 0.7))
    for frontier in paths_in_view(tabletop.frontiers, view):
        paint_frontier(painter, frontier)
    with saved(painter):
        painter.setOpacity(_OVER_A_PICTURE if tabletop.underlay else 1)
        _paint_water(painter, tabletop, view)
    _paint_patches(painter, tabletop, view, "ford")


def _patches(tabletop: Tabletop, view: View, *kinds: str) -> list[BaseGeometry]:
    return in_view([patch.shape for patch in tabletop.terrain if patch.kind in kinds], view, margin=30)


def _paint_patches(painter: QPainter, tabletop: Tabletop, view: View, kind: str) -> None:
    look = terrain_look(kind)
    shapes = _patches(tabletop, view, kind)
    wash, edge = QColor(look.wash), pen(paled(look.ink, 0.7), 0.6)
    if tabletop.underlay:
        wash, edge = tint(look.wash, _OVER_A_PICTURE), pen(QColor(look.ink).darker(150), 1.1)
    for path in paths_of(shapes, view):
        paint_shape(painter, path, wash, edge)
    spots = sorted({at for shape in shapes for at in sign_spots(shape, look, view)})
    paint_terrain_signs(painter, look, [view.pixel(spot) for spot in spots])


def _paint_water(painter: QPainter, tabletop: Tabletop, view: View) -> None:
    """Every bank goes down before any water, so that no line crosses a river's mouth."""
    still = _patches(tabletop, view, *WATER_KINDS)
    pools = paths_of(still, view)
    rivers = []
    for inches in sorted({river.width for river in tabletop.rivers}):
        width = max(inches * view.scale, 2)
        lines = [river.line for river in tabletop.rivers if river.width == inches]
        rivers += [(path, width) for path in paths_in_view(lines, view, width + 4)]
    for path in pools:
        painter.strokePath(path, pen(SHORE, 1.6))
    for path, width in rivers:
        painter.strokePath(path, pen(SHORE, width + 0.4))
    for path, width in rivers:
        painter.strokePath(path, pen(WATER, width - 1.1))
    for path in pools:
        painter.fillPath(path, QColor(WATER))
    for offshore, strength in ((3, 0.75), (7, 0.64), (13, 0.56)):
        for ripple in paths_of([shape.buffer(-offshore / view.scale, quad_segs=3) for shape in still], view):
            painter.strokePath(ripple, pen(paled(SHORE, strength), 0.6))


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
