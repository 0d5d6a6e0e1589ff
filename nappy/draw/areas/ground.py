"""The part of an area map that stays put while pieces move. Safe to paint on a QImage in any thread.

Nothing here depends on where the view's edges fall, so a view can be painted in strips.
"""

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath

from nappy.draw.areas.hexsides import paint_hexsides
from nappy.draw.areas.outlines import Outlines, in_pixels
from nappy.draw.areas.survey import Survey, survey_of
from nappy.draw.areas.washes import SEA_WASH, Washes, cover_of, washes_of
from nappy.draw.common.lettering import Style, paint_labels, text_width, write
from nappy.draw.common.palette import DESK, FADED_INK, INK, SHORE, WATER_INK, paled, pen, saved, tint
from nappy.draw.common.paths import paths_in_view, paths_of
from nappy.draw.common.stamps import is_raster
from nappy.draw.common.underlay import paint_underlay
from nappy.draw.common.view import View
from nappy.draw.table.terrain import strew, strewn
from nappy.draw.table.zones import paint_hatching
from nappy.engine.area_scene import AreaScene

_OUT_OF_PLAY = "#ebe5d3"
_OVER_A_PICTURE = 0.22
_LABELLED_HEX = 38
_PATTERNED_HEX = 15
_SIGNS_IN_A_HEX = np.array([(-0.27, 0.1), (0.27, 0.1), (0, 0.33), (-0.2, -0.2), (0.2, -0.2), (0, 0)])


def paint_ground(painter: QPainter, scene: AreaScene, view: View) -> None:
    """Of the scene it uses only the atlas, the sides and who controls what.

    Names are left to `paint_scene`, since they step aside for the counters.
    """
    area_map, washes = scene.area_map, washes_of(scene)
    painter.fillRect(view.rect(), QColor(DESK))
    sheet = view.rect_of((0, 0, area_map.width, area_map.height)).intersected(
        view.rect().adjusted(-4, -4, 4, 4)
    )
    if sheet.isEmpty():
        return
    with saved(painter):
        painter.setClipRect(sheet.intersected(view.rect()), Qt.ClipOperation.IntersectClip)
        painter.fillRect(sheet, QColor(_OUT_OF_PLAY))
        notes = paint_underlay(painter, area_map.underlay, view, sheet) if area_map.underlay else []
        outlines = survey_of(area_map).outlines
        seen = outlines.seen(view, 8)
        if (hexes := seen & outlines.is_hex).any():
            _paint_hexes(painter, washes, hexes, view)
        if (others := seen & ~outlines.is_hex).any():
            _paint_areas(painter, washes, others, view)
        _paint_strokes(painter, scene, view)
        x, y = view.pixel((area_map.width / 2, area_map.height / 2))
        paint_labels(painter, [note._replace(x=x, y=y) for note in notes])
    with saved(painter):
        painter.setPen(pen(FADED_INK, 1))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawRect(sheet)


def _paint_areas(painter: QPainter, washes: Washes, seen: np.ndarray, view: View) -> None:
    """The seas, then the shallows round the land, then the land from large to small."""
    survey = washes.survey
    outlines, traced = survey.outlines, bool(survey.area_map.underlay)
    indices = np.flatnonzero(seen)
    indices = indices[np.lexsort((-outlines.breadths[indices], ~survey.is_open_sea[indices]))]
    shapes = outlines.clipped(indices, view, 16)
    listed = list(zip(indices.tolist(), shapes, paths_of(shapes, view), strict=True))
    seas = int(survey.is_open_sea[indices].sum())
    land_edge = pen(tint(INK, 0.5) if traced else "#7d705a", 0.9)
    sea_edge = pen(tint(WATER_INK, 0.5) if traced else paled(SHORE, 0.7, SEA_WASH), 0.9)
    for number, (index, shape, path) in enumerate(listed):
        _fill(painter, path, washes.colours[index], traced)
        if not traced and not shape.is_empty and (look := cover_of(survey.terrain[index])):
            strew(painter, look, [view.pixel(at) for at in strewn(shape, look, view, growing=False)])
        if washes.taken[index]:
            paint_hatching(painter, shape, path, view, washes.hatching(index), 1)
        painter.strokePath(path, sea_edge if survey.is_sea[index] else land_edge)
        if number == seas - 1 and not traced:
            _paint_shallows(painter, survey, view)
    ink = pen("#463c2c", min(2.4, 1.2 + survey.usual_breadth * view.scale / 150))
    for border in [] if traced else washes.borders:
        for path in _in_view(border, view):
            painter.strokePath(path, ink)


def _in_view(lines: Outlines, view: View) -> list[QPainterPath]:
    return paths_of(lines.clipped(np.flatnonzero(lines.seen(view, 8)), view), view)


def _paint_shallows(painter: QPainter, survey: Survey, view: View) -> None:
    """The land then covers all but the seaward half of each line."""
    breadth = survey.usual_breadth * view.scale
    shores = _in_view(survey.shores, view)
    bands = [(paled(SHORE, 0.22, SEA_WASH), 8.0), (SHORE, 2.8)] if breadth > 40 else [(SHORE, 2.4)]
    for colour, width in bands:
        ink = pen(colour, width)
        ink.setJoinStyle(Qt.PenJoinStyle.BevelJoin)
        for shore in shores:
            painter.strokePath(shore, ink)


def _fill(painter: QPainter, path: QPainterPath, colour: str, traced: bool) -> None:
    """Rough edges are several times faster, and the outline hides them."""
    if colour:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, not is_raster(painter))
        painter.fillPath(path, tint(colour, _OVER_A_PICTURE if traced else 1))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)


def _paint_hexes(painter: QPainter, washes: Washes, seen: np.ndarray, view: View) -> None:
    survey = washes.survey
    outlines, traced = survey.outlines, bool(survey.area_map.underlay)
    breadth = outlines.hex_breadth * view.scale
    for code in np.unique(washes.colours.codes[seen]):
        alike = np.flatnonzero(seen & (washes.colours.codes == code))
        _fill(painter, outlines.hexes(alike, view), washes.colours.words[code], traced)
    if breadth >= _PATTERNED_HEX and not traced:
        offsets = _SIGNS_IN_A_HEX[-1 if breadth < 32 else 0 :] * breadth
        for terrain in survey.terrain.words:
            if look := cover_of(terrain):
                middles = in_pixels(outlines.middles[seen & survey.terrain.among(terrain)], view)
                strew(painter, look, (middles[:, None] + offsets).reshape(-1, 2).tolist())
    for index in np.flatnonzero(seen & washes.taken).tolist():
        shape = outlines.shapes[index]
        paint_hatching(painter, shape, paths_of([shape], view)[0], view, washes.hatching(index), 1)
    paint_hexsides(painter, washes, seen, view)
    if breadth >= _LABELLED_HEX * (1.6 if traced else 1):
        indices = np.flatnonzero(seen).tolist()
        style = Style(min(10 if traced else 13, round(4 + breadth / 10)), "#655b49")
        for index, (x, y) in zip(indices, in_pixels(outlines.middles[indices], view).tolist(), strict=True):
            if text_width(label := survey.area_map.areas[index].name, style) < breadth * 0.8:
                write(painter, label, style, x, y - breadth * 0.48 + style.pixels * 0.65, 0.5)


def _paint_strokes(painter: QPainter, scene: AreaScene, view: View) -> None:
    width = min(3.4, 1 + survey_of(scene.area_map).usual_breadth * view.scale / 110)
    for river, ink in ((True, pen("#6fa6c4", width)), (False, pen(SHORE, 1))):
        lines = [stroke.line for stroke in scene.area_map.strokes if (stroke.kind == "river") == river]
        for path in paths_in_view(lines, view) if lines else []:
            painter.strokePath(path, ink)
