"""A tool says what the mouse does on the map. One is active at a time."""

from dataclasses import dataclass
from typing import Generic, TypeVar

from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QPainter

from nappy.engine.area_scene import AreaScene
from nappy.engine.scene import Scene
from nappy.plane import Point

S = TypeVar("S", Scene, AreaScene)


@dataclass(frozen=True)
class Pointer:
    at: Point
    pixel: QPointF
    keys: Qt.KeyboardModifier

    @property
    def adding(self) -> bool:
        return bool(self.keys & (Qt.KeyboardModifier.ShiftModifier | Qt.KeyboardModifier.ControlModifier))

    @property
    def unsnapped(self) -> bool:
        return bool(self.keys & Qt.KeyboardModifier.AltModifier)


class Tool(Generic[S]):
    name = ""
    shortcut = ""
    hint = ""
    cursor = Qt.CursorShape.ArrowCursor

    def grab(self, pointer: Pointer) -> bool:
        """A drag has begun there. Unless the tool takes it, it pans the map."""
        return False

    def drag(self, pointer: Pointer) -> None:
        pass

    def drop(self, pointer: Pointer) -> None:
        pass

    def click(self, pointer: Pointer) -> None:
        pass

    def double_click(self, pointer: Pointer) -> None:
        pass

    def right_click(self, pointer: Pointer, on_screen: QPoint) -> None:
        pass

    def hover(self, pointer: Pointer | None) -> None:
        """None when the pointer leaves the map."""

    def cancel(self) -> bool:
        """Give up whatever is half done, and say whether there was anything."""
        return False

    def decorated(self, scene: S) -> S:
        """The scene with the tool's own additions."""
        return scene

    def paint(self, painter: QPainter) -> None:
        """Anything it draws in pixels, over the scene."""
