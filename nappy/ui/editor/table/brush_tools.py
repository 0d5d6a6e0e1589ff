"""The terrain brush and the eraser."""

from PySide6.QtGui import QPainter
from shapely.geometry.base import BaseGeometry

from nappy.draw.common.palette import CARD, FADED_INK, INK, PAPER, pen
from nappy.draw.common.paths import circle
from nappy.mapedit.common import kind_words
from nappy.mapedit.table.terrain import erased, painted, stroke
from nappy.plane import Point
from nappy.ui.editor.table.boxes import InchesBox, KindBox
from nappy.ui.editor.table.canvas import TableEditorCanvas
from nappy.ui.editor.table.sketch import colours, wash
from nappy.ui.editor.table.tool import TableEditTool
from nappy.ui.widgets.basics import label
from nappy.ui.widgets.tool import Pointer


class RoundTool(TableEditTool):
    def __init__(self, canvas: TableEditorCanvas) -> None:
        super().__init__(canvas)
        self.size = InchesBox(f"Size of the {self.name.lower()}", canvas.document, 3)
        self.options = [label("Size", wrap=False), self.size]

    def colours(self) -> tuple[str, str]:
        raise NotImplementedError

    def apply(self, shape: BaseGeometry) -> None:
        raise NotImplementedError

    def grow(self, factor: float) -> None:
        self.size.set_to(self.size.inches * factor)
        self.canvas.update()

    def take_hold(self, pointer: Pointer) -> list[Point]:
        return [pointer.at]

    def drag(self, pointer: Pointer) -> None:
        self.held.append(pointer.at)
        self.hover(pointer)

    def release(self, held: list[Point], pointer: Pointer) -> None:
        self.apply(stroke(held, self.size.inches))

    def paint(self, painter: QPainter) -> None:
        view = self.canvas.view
        if self.held:
            wash(painter, view, stroke(self.held, self.size.inches), *self.colours())
        if self.pointer:
            rim = circle(self.size.inches * view.scale / 2, *view.pixel(self.pointer.at))
            painter.strokePath(rim, pen(CARD, 2.6))
            painter.strokePath(rim, pen(INK, 1))


class TerrainBrush(RoundTool):
    name, shortcut = "Brush", "B"
    hint = "Drag to paint terrain; [ and ] change the size. Strokes that touch become one patch."

    def __init__(self, canvas: TableEditorCanvas, kinds: KindBox) -> None:
        super().__init__(canvas)
        self._kinds = kinds
        self.options = [self._kinds, *self.options]

    def colours(self) -> tuple[str, str]:
        return colours(self._kinds.kind.word)

    def apply(self, shape: BaseGeometry) -> None:
        kind = self._kinds.kind
        self.document.change(
            f"paint {kind_words(kind.word)}", lambda table: painted(table, kind, shape), select=()
        )


class Eraser(RoundTool):
    name, shortcut = "Eraser", "E"
    hint = "Drag to rub terrain out; [ and ] change the size. To remove a road or a river, select it."

    def colours(self) -> tuple[str, str]:
        return PAPER, FADED_INK

    def apply(self, shape: BaseGeometry) -> None:
        self.document.change("rub out terrain", lambda table: erased(table, shape), select=())
