"""A tool that is aimed at one area at a time."""

from PySide6.QtCore import Qt

from nappy.engine.area_scene import AreaScene
from nappy.ui.areas.canvas import AreaCanvas
from nappy.ui.widgets.tool import Pointer, Tool


class AimingTool(Tool[AreaScene]):
    cursor = Qt.CursorShape.CrossCursor

    def __init__(self, canvas: AreaCanvas) -> None:
        self._canvas, self._over = canvas, ""

    def aim(self) -> None:
        """Show what a click would do, now that the pointer is over another area or over none."""

    def choose(self, area: str) -> None:
        raise NotImplementedError

    def target(self, pointer: Pointer) -> str:
        return self._canvas.area_at(pointer.pixel)

    def click(self, pointer: Pointer) -> None:
        if area := self.target(pointer):
            self.choose(area)

    def hover(self, pointer: Pointer | None) -> None:
        if (area := self.target(pointer) if pointer else "") != self._over:
            self._over = area
            self.aim()
            self._canvas.update()

    def cancel(self) -> bool:
        self.hover(None)
        return False
