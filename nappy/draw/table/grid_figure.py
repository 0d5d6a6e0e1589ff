"""A finished picture to lay a real table out from: one part of the map, under a bold one-foot grid."""

from PySide6.QtGui import QPainter
from shapely import box

from nappy.draw.areas.figure import AreaFigure
from nappy.draw.common.lettering import Label, Style, paint_labels, words
from nappy.draw.common.palette import BLUE, CARD, pen, tint
from nappy.draw.common.paths import paths_of
from nappy.draw.common.view import View
from nappy.draw.table.figure import RIM, MapFigure, piece_boxes
from nappy.draw.table.grid import grid_lines, square_labels
from nappy.draw.table.ground import paint_table
from nappy.draw.table.labels import Labelling
from nappy.draw.table.names import set_names
from nappy.draw.table.scene import paint_labelled
from nappy.engine.area_scene import AreaScene
from nappy.engine.summary import GridMap, Picture

_SHEET_NAME = Style(20, BLUE, bold=True, tag=CARD)


def plate_of(block: Picture | GridMap, width: float, height: float) -> MapFigure | AreaFigure:
    if isinstance(block, GridMap):
        return GridFigure(block, width, height)
    if isinstance(block.scene, AreaScene):
        return AreaFigure(block.scene, block.focus, width, height)
    return MapFigure(block.scene, block.focus, width, height, block.metric)


class GridFigure(MapFigure):
    def __init__(self, block: GridMap, width: float, height: float) -> None:
        self._block = block
        super().__init__(block.scene, block.bounds, width, height, block.metric)

    def view_within(self, width: float, height: float) -> View:
        """Its own part of the map and no more, so that no piece is laid out twice."""
        west, south, east, north = self._block.bounds
        across, up = self._block.span or (east - west, north - south)
        scale = View.fitting((0, 0, across, up), width, height, RIM).scale
        rim = RIM / scale
        return View(
            scale, west - rim, north + rim, (east - west) * scale + 2 * RIM, (north - south) * scale + 2 * RIM
        )

    def paint_map(self, painter: QPainter, view: View) -> None:
        scene, sheets = self._block.scene, self._block.sheets
        headings = self._sheet_names(view) if sheets else list(square_labels(scene.tabletop, view))
        taken = [*piece_boxes(scene, view), *(room for heading in headings for room in heading.boxes())]
        names = [*headings, *set_names(scene.tabletop, view, taken)]
        paint_table(painter, scene.tabletop, view, [])
        if sheets:
            for outline in paths_of([box(*sheet.bounds) for sheet in sheets], view):
                painter.strokePath(outline, pen(BLUE, 2.4))
        else:
            painter.strokePath(grid_lines(scene.tabletop, view), pen(tint(BLUE, 0.7), 1.1))
        paint_labels(painter, names)
        paint_labelled(painter, scene, view, Labelling(scene, view, names))

    def _sheet_names(self, view: View) -> list[Label]:
        names = []
        for sheet in self._block.sheets:
            rect = view.rect_of(sheet.bounds)
            style = _SHEET_NAME._replace(pixels=round(min(_SHEET_NAME.pixels, max(7, rect.width() / 6))))
            names.append(Label(words(sheet.name, style), rect.center().x(), rect.center().y()))
        return names
