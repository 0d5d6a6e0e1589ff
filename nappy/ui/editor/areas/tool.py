"""What the area editor's tools have in common."""

from PySide6.QtGui import QPainter
from shapely.geometry.base import BaseGeometry

from nappy.areas.area_map import Area
from nappy.draw.common.palette import pen, tint
from nappy.draw.common.paths import paths_in_view
from nappy.engine.area_scene import AreaScene
from nappy.ui.editor.areas.canvas import AreaEditorCanvas
from nappy.ui.editor.areas.document import AreaDocument
from nappy.ui.editor.common.painting import SELECTED
from nappy.ui.editor.common.tools import EditTool
from nappy.ui.widgets.tool import Pointer


class AreaEditTool(EditTool[AreaScene]):
    document: AreaDocument
    canvas: AreaEditorCanvas

    def __init__(self, canvas: AreaEditorCanvas) -> None:
        super().__init__(canvas, canvas.document)

    def under(self, pointer: Pointer | None) -> Area | None:
        return self.document.map.area_at(pointer.at) if pointer else None

    def name_at(self, pointer: Pointer) -> str | None:
        return area.name if (area := self.under(pointer)) else None

    def outline(self, painter: QPainter, shape: BaseGeometry, strength: float = 1) -> None:
        for path in paths_in_view([shape.boundary], self.canvas.view):
            painter.strokePath(path, pen(tint(SELECTED, strength), 1.8))

    def paint(self, painter: QPainter) -> None:
        if area := self.under(self.pointer):
            self.outline(painter, area.shape, 0.6)
