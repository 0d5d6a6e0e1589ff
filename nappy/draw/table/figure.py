"""A scene as a finished picture: the map in a frame, with its scales, key and credit."""

from dataclasses import replace

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter

from nappy.draw.common.fonts import start_qt
from nappy.draw.common.lettering import Style, write
from nappy.draw.common.palette import CARD, FADED_INK, pen, saved
from nappy.draw.common.room import Box
from nappy.draw.common.stamps import blank_image
from nappy.draw.common.view import View
from nappy.draw.common.wrapping import wrapped
from nappy.draw.table.ground import paint_table
from nappy.draw.table.key import ROW, Key, entries, key_within
from nappy.draw.table.labels import Labelling, marker_box, markers_in_view
from nappy.draw.table.margins import BAR_WIDTH, SCALE_BREADTH, ScaleBar, paint_scales
from nappy.draw.table.names import set_names
from nappy.draw.table.scene import marker_radius, paint_labelled
from nappy.engine.scene import Scene
from nappy.plane import Bounds

_CREDIT = Style(9, FADED_INK)
_CREDIT_LINE = 12
_GUTTER = 16
_CLOSEST = 60
"""The most pixels to the inch, however small the focus."""
RIM = 9
"""Pixels beyond the table's edge, so that a piece standing on it is whole."""


def picture(
    scene: Scene, width: int, height: int, focus: Bounds | None = None, *, margins: bool = True
) -> QImage:
    """Without margins it is the map alone: no scales, key or credit."""
    start_qt()
    image = blank_image(width, height)
    image.fill(QColor(CARD))
    with QPainter(image) as painter:
        if margins:
            plate = MapFigure(scene, focus, width, height)
            painter.translate(0, (height - plate.height) // 2)
            plate.paint(painter)
        else:
            _paint_map(painter, scene, _framing(scene, focus, width, height, rim=0))
    return image


class MapFigure:
    """A map with its margins, laid out within a width and height. It may not need all of the height.

    The key goes under the map, or beside it where a tall table leaves room there.
    """

    def __init__(
        self, scene: Scene, focus: Bounds | None, width: float, height: float, metric: bool = False
    ) -> None:
        self._scene, self._focus, self._metric = scene, focus, metric
        self._width = width
        self._credit = wrapped(scene.tabletop.credit, _CREDIT, width - SCALE_BREADTH - 4)[:4]
        foot: float = SCALE_BREADTH + 4 + _CREDIT_LINE * len(self._credit)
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
        return _cropped(self._scene, self._focus, width, height)

    def paint_map(self, painter: QPainter, view: View) -> None:
        _paint_map(painter, self._scene, view)

    def paint(self, painter: QPainter) -> None:
        with saved(painter):
            self._paint_words(painter)
            view, edge = self._view, SCALE_BREADTH
            painter.translate(self._left - edge, 0)
            scales = replace(view.panned(edge, 0), width=view.width + edge, height=view.height + edge)
            paint_scales(painter, self._scene.tabletop, scales, self._metric)
            painter.translate(edge, 0)
            painter.fillRect(view.rect(), QColor(CARD))
            with saved(painter):
                painter.setClipRect(view.rect(), Qt.ClipOperation.IntersectClip)
                self.paint_map(painter, view)
            painter.setPen(pen(FADED_INK, 0.8))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawRect(QRectF(0, 0.4, view.width - 0.4, view.height - 0.4))

    def _paint_words(self, painter: QPainter) -> None:
        bar = ScaleBar.at(self._view.scale, self._metric)
        if self._key_beside:
            left = self._left + self._view.width + _GUTTER
            self._key.paint(painter, left, 0)
            bar.paint(painter, left, self._key.height() + ROW)
        else:
            top = self._view.height + SCALE_BREADTH + 4
            self._key.paint(painter, SCALE_BREADTH, top)
            bar.paint(painter, self._width - bar.width() - 4, top + ROW / 2)
        for number, line in enumerate(reversed(self._credit)):
            write(painter, line, _CREDIT, SCALE_BREADTH, self.height - (number + 0.6) * _CREDIT_LINE)


def _cropped(scene: Scene, focus: Bounds | None, width: float, height: float) -> View:
    """No wider or taller than the table."""
    view = _framing(scene, focus, max(width, 40), max(height, 40), RIM)
    return view.resized(
        min(view.width, scene.tabletop.width * view.scale + 2 * RIM),
        min(view.height, scene.tabletop.height * view.scale + 2 * RIM),
    )


def _paint_map(painter: QPainter, scene: Scene, view: View) -> None:
    """Nothing moves in a picture, so the place names can step aside for the pieces."""
    names = set_names(scene.tabletop, view, piece_boxes(scene, view))
    paint_table(painter, scene.tabletop, view, names)
    paint_labelled(painter, scene, view, Labelling(scene, view, names))


def piece_boxes(scene: Scene, view: View) -> list[Box]:
    radius = marker_radius(view)
    return [marker_box(marker, view, radius * 0.9) for marker in markers_in_view(scene, view)]


def _framing(scene: Scene, focus: Bounds | None, width: float, height: float, rim: float) -> View:
    """Shows the focus, and spends what room is left on more of the table, not on the void beside it."""
    table = scene.tabletop
    west, south, east, north = focus or (0, 0, table.width, table.height)
    west, south, east, north = max(west, 0), max(south, 0), min(east, table.width), min(north, table.height)
    scale = View.fitting((min(west, east), min(south, north), east, north), width, height, rim).scale
    if focus:
        scale = min(scale, _CLOSEST)
    left = _start((west + east) / 2, width / scale, table.width, rim / scale)
    bottom = _start((south + north) / 2, height / scale, table.height, rim / scale)
    return View(scale, left, bottom + height / scale, width, height)


def _start(middle: float, shown: float, whole: float, rim: float) -> float:
    if shown >= whole + 2 * rim:
        return (whole - shown) / 2
    return min(max(middle - shown / 2, -rim), whole + rim - shown)
