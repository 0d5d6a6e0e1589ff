"""A scene as a finished picture: the map in a frame, with its scales, key and credit."""

from dataclasses import replace

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter
from shapely import box

from nappy.draw.common.key import ROW, Key, key_within
from nappy.draw.common.lettering import MapLabel, Style, paint_labels, words
from nappy.draw.common.palette import BLUE, CARD, pen, saved, tint
from nappy.draw.common.paths import paths_of
from nappy.draw.common.room import Box
from nappy.draw.common.sheet import Credit, clipped, framing, paint_frame
from nappy.draw.common.view import SCALE_BREADTH, View
from nappy.draw.table.ground import paint_table
from nappy.draw.table.labels import marker_box, markers_in_view
from nappy.draw.table.margins import BAR_WIDTH, entries, paint_scales, scale_bar
from nappy.draw.table.names import set_names
from nappy.draw.table.scene import paint_scene
from nappy.draw.table.sections import grid_lines, square_labels
from nappy.draw.table.symbols import marker_radius
from nappy.engine.scene import Scene
from nappy.engine.summary import GridMap
from nappy.plane import Bounds

_GUTTER = 16
_CLOSEST = 60
"""The most pixels to the inch, however small the focus."""
_RIM = 9
"""Pixels beyond the table's edge, so that a piece standing on it is whole."""
_SHEET_NAME = Style(20, BLUE, bold=True, tag=CARD)


class MapFigure:
    """The key goes under the map, or beside it where a tall table leaves room there."""

    def __init__(
        self, scene: Scene, focus: Bounds | None, width: float, height: float, metric: bool = False
    ) -> None:
        self._scene, self._focus, self._metric = scene, focus, metric
        self._width = width
        self._credit = Credit(scene.tabletop.credit, width - SCALE_BREADTH - 4)
        foot: float = SCALE_BREADTH + 4 + self._credit.height
        listed = entries(scene)
        self._view = self.view_within(width - SCALE_BREADTH, height - foot)
        self._key = Key(listed, max(1, int(self._view.height / ROW) - 2))
        spare = width - SCALE_BREADTH - self._view.width - _GUTTER - max(self._key.width(), BAR_WIDTH)
        self._key_beside = spare >= 0
        if not self._key_beside:
            self._key = key_within(listed, width - BAR_WIDTH - SCALE_BREADTH)
            foot += max(self._key.height(), ROW) + 6
            self._view = self.view_within(width - SCALE_BREADTH, height - foot)
            spare = width - SCALE_BREADTH - self._view.width
        self._left = SCALE_BREADTH + spare / 2
        self.height = self._view.height + foot

    def view_within(self, width: float, height: float) -> View:
        size = self._scene.tabletop.width, self._scene.tabletop.height
        return framing(size, self._focus, (max(width, 40), max(height, 40)), _CLOSEST, _RIM)

    def paint_map(self, painter: QPainter, view: View) -> None:
        """Nothing moves in a picture, so the place names can step aside for the pieces."""
        names = set_names(self._scene.tabletop, view, _piece_boxes(self._scene, view))
        paint_table(painter, self._scene.tabletop, view, names)
        paint_scene(painter, self._scene, view, names)

    def paint(self, painter: QPainter) -> None:
        with saved(painter):
            self._paint_words(painter)
            view, edge = self._view, SCALE_BREADTH
            painter.translate(self._left - edge, 0)
            scales = replace(view.panned(edge, 0), width=view.width + edge, height=view.height + edge)
            paint_scales(painter, self._scene.tabletop, scales, self._metric)
            painter.translate(edge, 0)
            painter.fillRect(view.rect(), QColor(CARD))
            with clipped(painter, view.rect()):
                self.paint_map(painter, view)
            paint_frame(painter, QRectF(0, 0.4, view.width - 0.4, view.height - 0.4), 0.8)

    def _paint_words(self, painter: QPainter) -> None:
        bar = scale_bar(self._view.scale, self._metric)
        if self._key_beside:
            left = self._left + self._view.width + _GUTTER
            self._key.paint(painter, left, 0)
            bar.paint(painter, left, self._key.height() + ROW)
        else:
            top = self._view.height + SCALE_BREADTH + 4
            self._key.paint(painter, SCALE_BREADTH, top)
            bar.paint(painter, self._width - bar.width() - 4, top + ROW / 2)
        self._credit.paint(painter, SCALE_BREADTH, self.height)


def _piece_boxes(scene: Scene, view: View) -> list[Box]:
    radius = marker_radius(view)
    return [marker_box(marker, view, radius * 0.9) for marker in markers_in_view(scene, view)]


class GridFigure(MapFigure):
    """To lay a real table out from: one part of the map, under a bold one-foot grid."""

    def __init__(self, block: GridMap, width: float, height: float) -> None:
        self._block = block
        super().__init__(block.scene, block.bounds, width, height, block.metric)

    def view_within(self, width: float, height: float) -> View:
        """Its own part of the map and no more, so that no piece is laid out twice."""
        west, south, east, north = self._block.bounds
        across, up = self._block.span or (east - west, north - south)
        scale = View.fitting((0, 0, across, up), width, height, _RIM).scale
        rim = _RIM / scale
        return View(
            scale,
            west - rim,
            north + rim,
            (east - west) * scale + 2 * _RIM,
            (north - south) * scale + 2 * _RIM,
        )

    def paint_map(self, painter: QPainter, view: View) -> None:
        scene, sheets = self._block.scene, self._block.sheets
        headings = self._sheet_names(view) if sheets else list(square_labels(scene.tabletop, view))
        taken = [*_piece_boxes(scene, view), *(room for heading in headings for room in heading.boxes())]
        names = [*headings, *set_names(scene.tabletop, view, taken)]
        paint_table(painter, scene.tabletop, view, [])
        if sheets:
            for outline in paths_of([box(*sheet.bounds) for sheet in sheets], view):
                painter.strokePath(outline, pen(BLUE, 2.4))
        else:
            painter.strokePath(grid_lines(scene.tabletop, view), pen(tint(BLUE, 0.7), 1.1))
        paint_labels(painter, names)
        paint_scene(painter, scene, view, names)

    def _sheet_names(self, view: View) -> list[MapLabel]:
        names = []
        for sheet in self._block.sheets:
            rect = view.rect_of(sheet.bounds)
            style = _SHEET_NAME._replace(pixels=round(min(_SHEET_NAME.pixels, max(7, rect.width() / 6))))
            names.append(MapLabel(words(sheet.name, style), rect.center().x(), rect.center().y()))
        return names
