"""An area scene as a finished picture: the map in a frame, with its key and credit."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QImage, QPainter

from nappy.areas.area_map import AreaMap
from nappy.draw.areas.ground import paint_ground
from nappy.draw.areas.key import entries
from nappy.draw.areas.scene import paint_scene
from nappy.draw.areas.survey import survey_of
from nappy.draw.common.fonts import start_qt
from nappy.draw.common.lettering import Style, write
from nappy.draw.common.palette import FADED_INK, pen, saved
from nappy.draw.common.stamps import blank_image
from nappy.draw.common.view import View
from nappy.draw.common.wrapping import wrapped
from nappy.draw.table.key import key_within
from nappy.engine.area_scene import AreaScene
from nappy.plane import Bounds

_CREDIT = Style(9, FADED_INK)
_CREDIT_LINE = 12
_GAP = 6
_ROOMY = 600
_FINER = 1.4
"""Paper is sharper than a screen, so the map is laid out this much larger and shrunk, to hold more."""


def picture(scene: AreaScene, width: int, height: int, focus: Bounds | None = None) -> QImage:
    """The map alone, cropped to fill the image."""
    start_qt()
    # A small one is drawn larger and shrunk, or its lettering would hide the map.
    area_map, finer = scene.area_map, min(2, max(1, _ROOMY / width))
    image = blank_image(round(width * finer), round(height * finer))
    least = max(image.width() / area_map.width, image.height() / area_map.height)
    with QPainter(image) as painter:
        _paint_map(painter, scene, _framing(area_map, focus, image.width(), image.height(), least))
    return image.scaled(width, height, mode=Qt.TransformationMode.SmoothTransformation)


class AreaFigure:
    """Laid out within a width and height. It may not need all of the height."""

    def __init__(self, scene: AreaScene, focus: Bounds | None, width: float, height: float) -> None:
        self._scene, self._width = scene, width
        self._credit = wrapped(scene.area_map.credit, _CREDIT, width)[:4]
        self._key = key_within(entries(scene), width)
        foot = self._key.height() + _CREDIT_LINE * len(self._credit) + 2 * _GAP
        self._view = _framing(scene.area_map, focus, width * _FINER, max(height - foot, 40) * _FINER)
        self.height = self._view.height / _FINER + foot

    def paint(self, painter: QPainter) -> None:
        view = self._view
        with saved(painter):
            self._key.paint(painter, (self._width - self._key.width()) / 2, view.height / _FINER + _GAP)
            for number, line in enumerate(reversed(self._credit)):
                y = self.height - (number + 0.6) * _CREDIT_LINE
                write(painter, line, _CREDIT, self._width / 2, y, 0.5)
            painter.translate((self._width - view.width / _FINER) / 2, 0)
            painter.scale(1 / _FINER, 1 / _FINER)
            _paint_map(painter, self._scene, view)
            painter.setPen(pen(FADED_INK, 1.2))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawRect(view.rect().adjusted(0.6, 0.6, -0.6, -0.6))


def _paint_map(painter: QPainter, scene: AreaScene, view: View) -> None:
    paint_ground(painter, scene, view)
    paint_scene(painter, scene, view)


def _framing(area_map: AreaMap, focus: Bounds | None, width: float, height: float, least: float = 0) -> View:
    """Shows the focus and what room is left of the map round it, at no less than the least scale.

    The view is never wider or taller than the map.
    """
    west, south, east, north = focus or (0, 0, area_map.width, area_map.height)
    west, south, east, north = (
        max(west, 0),
        max(south, 0),
        min(east, area_map.width),
        min(north, area_map.height),
    )
    scale = View.fitting((min(west, east), min(south, north), east, north), width, height).scale
    if focus:
        whole = min(width / area_map.width, height / area_map.height)
        scale = min(scale, max(whole, survey_of(area_map).closest / 2))
    scale = max(scale, least)
    across, down = min(width / scale, area_map.width), min(height / scale, area_map.height)
    left = min(max((west + east - across) / 2, 0), area_map.width - across)
    top = max(min((south + north + down) / 2, area_map.height), down)
    return View(scale, left, top, across * scale, down * scale)
