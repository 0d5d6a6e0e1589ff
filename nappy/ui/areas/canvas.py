"""An area map in the window."""

from PySide6.QtCore import QPointF
from PySide6.QtGui import QPainter

from nappy.areas.atlas import Atlas
from nappy.draw.areas.ground import paint_ground
from nappy.draw.areas.scene import paint_scene
from nappy.draw.areas.stacks import Placed, lay_out
from nappy.draw.view import View
from nappy.game.area_scene import AreaScene, Counter
from nappy.ui.map_view import MapView


class AreaCanvas(MapView[AreaScene]):
    rim = 6

    @property
    def map(self) -> Atlas:
        return self.scene.atlas

    @property
    def closest(self) -> float:
        return 8000 / min(self.map.width, self.map.height, 1000)

    def ground_of(self, scene: AreaScene) -> AreaScene:
        return AreaScene(scene.atlas, scene.sides, scene.control)

    @staticmethod
    def paint_ground(painter: QPainter, ground: AreaScene, view: View) -> None:
        paint_ground(painter, ground, view)

    def paint_over(self, painter: QPainter) -> None:
        paint_scene(painter, self.tool.dressed(self.scene), self.view)
        self.tool.paint(painter)

    def placed(self) -> list[Placed]:
        return lay_out(self.scene, self.view)

    def counter_at(self, pixel: QPointF) -> Counter | None:
        return next((spot.counter for spot in reversed(self.placed()) if spot.rect.contains(pixel)), None)
