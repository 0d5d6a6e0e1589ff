"""What the area editor's tools have in common."""

from PySide6.QtGui import QPainter
from shapely.geometry.base import BaseGeometry

from nappy.areas.area_map import Area
from nappy.draw.common.palette import pen, tint
from nappy.draw.common.paths import paths_in_view
from nappy.engine.area_scene import AreaScene
from nappy.ui.editor.areas.canvas import AreaEditorCanvas
from nappy.ui.editor.areas.document import AreaDocument
from nappy.ui.editor.map_tool import EditTool
from nappy.ui.editor.sketch import CHOSEN
from nappy.ui.widgets.tool import Pointer


class AreaTool(EditTool[AreaScene]):
    bench: AreaDocument
    easel: AreaEditorCanvas

    def __init__(self, easel: AreaEditorCanvas) -> None:
        super().__init__(easel, easel.bench)

    def under(self, pointer: Pointer | None) -> Area | None:
        return self.bench.map.area_at(pointer.at) if pointer else None

    def outline(self, painter: QPainter, shape: BaseGeometry, strength: float = 1) -> None:
        for path in paths_in_view([shape.boundary], self.easel.view):
            painter.strokePath(path, pen(tint(CHOSEN, strength), 1.8))

    def paint(self, painter: QPainter) -> None:
        if area := self.under(self.pointer):
            self.outline(painter, area.shape, 0.6)
