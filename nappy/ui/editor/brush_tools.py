"""The terrain brush and the eraser."""

from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QWidget
from shapely.geometry.base import BaseGeometry

from nappy.draw.common.palette import CARD, FADED_INK, INK, PAPER, pen
from nappy.draw.common.paths import circle
from nappy.mapedit.table.features import kind_words
from nappy.mapedit.table.terrain import erased, painted, stroke
from nappy.plane import Point
from nappy.ui.editor.canvas import EditorCanvas
from nappy.ui.editor.fields import Inches
from nappy.ui.editor.kinds import KindBox
from nappy.ui.editor.map_tool import MapTool
from nappy.ui.editor.sketch import colours, wash
from nappy.ui.widgets.basics import label
from nappy.ui.widgets.tool import Pointer


class RoundTool(MapTool):
    def __init__(self, easel: EditorCanvas) -> None:
        super().__init__(easel)
        self.size = Inches(f"Size of the {self.name.lower()}", easel.bench, 3)
        self._track: list[Point] = []

    def options(self) -> list[QWidget]:
        return [label("Size", wrap=False), self.size]

    def colours(self) -> tuple[str, str]:
        raise NotImplementedError

    def apply(self, shape: BaseGeometry) -> None:
        raise NotImplementedError

    def grow(self, factor: float) -> None:
        self.size.set_to(self.size.inches * factor)
        self.easel.update()

    def click(self, pointer: Pointer) -> None:
        self.apply(stroke([pointer.at], self.size.inches))

    def grab(self, pointer: Pointer) -> bool:
        self._track = [pointer.at]
        return True

    def drag(self, pointer: Pointer) -> None:
        self._track.append(pointer.at)
        self.hover(pointer)

    def drop(self, pointer: Pointer) -> None:
        track, self._track = self._track, []
        self.apply(stroke(track, self.size.inches))

    def cancel(self) -> bool:
        had, self._track = bool(self._track), []
        return had

    def paint(self, painter: QPainter) -> None:
        view = self.easel.view
        if self._track:
            wash(painter, view, stroke(self._track, self.size.inches), *self.colours())
        if self.pointer:
            rim = circle(self.size.inches * view.scale / 2, *view.pixel(self.pointer.at))
            painter.strokePath(rim, pen(CARD, 2.6))
            painter.strokePath(rim, pen(INK, 1))


class Brush(RoundTool):
    name, shortcut = "Brush", "B"
    hint = "Drag to paint terrain; [ and ] change the size. Strokes that touch become one patch."

    def __init__(self, easel: EditorCanvas, kinds: KindBox) -> None:
        super().__init__(easel)
        self._kinds = kinds

    def options(self) -> list[QWidget]:
        return [self._kinds, *super().options()]

    def colours(self) -> tuple[str, str]:
        return colours(self._kinds.kind.word)

    def apply(self, shape: BaseGeometry) -> None:
        kind = self._kinds.kind
        self.bench.change(
            f"paint {kind_words(kind.word)}", lambda table: painted(table, kind, shape), select=()
        )


class Eraser(RoundTool):
    name, shortcut = "Eraser", "E"
    hint = "Drag to rub terrain out; [ and ] change the size. To remove a road or a river, select it."

    def colours(self) -> tuple[str, str]:
        return PAPER, FADED_INK

    def apply(self, shape: BaseGeometry) -> None:
        self.bench.change("rub out terrain", lambda table: erased(table, shape), select=())
