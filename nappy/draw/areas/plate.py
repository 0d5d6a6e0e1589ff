"""An area scene as a finished picture: the map in a frame, with its key and credit."""

from PySide6.QtGui import QPainter

from nappy.draw.areas.ground import paint_ground
from nappy.draw.areas.scene import paint_scene
from nappy.draw.palette import saved
from nappy.draw.view import View
from nappy.game.area_scene import AreaScene
from nappy.plane import Bounds


class AreaPlate:
    """Laid out within a width and height. It may not need all of the height."""

    def __init__(self, scene: AreaScene, focus: Bounds | None, width: float, height: float) -> None:
        self._scene, self.height = scene, height
        self._view = View.fitting(focus or (0, 0, scene.atlas.width, scene.atlas.height), width, height)

    def paint(self, painter: QPainter) -> None:
        with saved(painter):
            paint_ground(painter, self._scene, self._view)
            paint_scene(painter, self._scene, self._view)
