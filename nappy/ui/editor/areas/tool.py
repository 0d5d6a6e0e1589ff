"""What the area editor's tools have in common."""

from PySide6.QtGui import QPainter
from shapely.geometry.base import BaseGeometry

from nappy.areas.atlas import Area
from nappy.draw.palette import pen, tint
from nappy.draw.paths import paths_in_view
from nappy.game.area_scene import AreaScene
from nappy.ui.editor.areas.bench import AreaBench
from nappy.ui.editor.areas.easel import AreaEasel
from nappy.ui.editor.map_tool import EditTool
from nappy.ui.editor.sketch import CHOSEN
from nappy.ui.tool import Pointer


class AreaTool(EditTool[AreaScene]):
    bench: AreaBench
    easel: AreaEasel

    def __init__(self, easel: AreaEasel) -> None:
        super().__init__(easel, easel.bench)

    def under(self, pointer: Pointer | None) -> Area | None:
        return self.bench.map.area_at(pointer.at) if pointer else None

    def outline(self, painter: QPainter, shape: BaseGeometry, strength: float = 1) -> None:
        for path in paths_in_view([shape.boundary], self.easel.view):
            painter.strokePath(path, pen(tint(CHOSEN, strength), 1.8))

    def paint(self, painter: QPainter) -> None:
        if area := self.under(self.pointer):
            self.outline(painter, area.shape, 0.6)
