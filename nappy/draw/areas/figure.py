"""An area scene as a finished picture: the map in a frame, with its key and credit."""

from PySide6.QtGui import QPainter

from nappy.draw.areas.ground import paint_ground
from nappy.draw.areas.key import entries
from nappy.draw.areas.map_arrays import arrays_of
from nappy.draw.areas.scene import paint_scene
from nappy.draw.common.key import key_within
from nappy.draw.common.palette import saved
from nappy.draw.common.sheet import Credit, framing, paint_frame
from nappy.engine.area_scene import AreaScene
from nappy.plane import Bounds

_GAP = 6
_FINER = 1.4
"""Paper is sharper than a screen, so the map is laid out this much larger and shrunk, to hold more."""


class AreaFigure:
    def __init__(self, scene: AreaScene, focus: Bounds | None, width: float, height: float) -> None:
        self._scene, self._width = scene, width
        self._credit = Credit(scene.area_map.credit, width)
        self._key = key_within(entries(scene), width)
        foot = self._key.height() + self._credit.height + 2 * _GAP
        size, space = (scene.map.width, scene.map.height), (width * _FINER, max(height - foot, 40) * _FINER)
        whole = min(space[0] / size[0], space[1] / size[1])
        self._view = framing(size, focus, space, max(whole, arrays_of(scene.map).closest / 2))
        self.height = self._view.height / _FINER + foot

    def paint(self, painter: QPainter) -> None:
        view = self._view
        with saved(painter):
            self._key.paint(painter, (self._width - self._key.width()) / 2, view.height / _FINER + _GAP)
            self._credit.paint(painter, self._width / 2, self.height, 0.5)
        with saved(painter, (self._width - view.width / _FINER) / 2, 0, 1 / _FINER):
            paint_ground(painter, self._scene, view)
            paint_scene(painter, self._scene, view)
            paint_frame(painter, view.rect().adjusted(0.6, 0.6, -0.6, -0.6), 1.2)
