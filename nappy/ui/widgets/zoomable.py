"""What the wheel and the touchpad do on a map or a photo: a wheel or a pinch zooms, and two fingers pan."""

import sys

from PySide6.QtCore import QEvent, QPoint, QPointF, Qt
from PySide6.QtGui import QInputDevice, QNativeGestureEvent, QWheelEvent
from PySide6.QtWidgets import QWidget

from nappy.draw.common.view import View

_NOTCH = 120
_ZOOM_A_NOTCH = 1.25
_PAUSE = 250
"""The milliseconds between two wheel events that end a swipe."""


class Zoomable(QWidget):
    view: View
    _swiped_at: int | None = None

    def scale_limits(self) -> tuple[float, float]:
        """The fewest and the most pixels to a unit of what is shown."""
        raise NotImplementedError

    def _look(self, view: View) -> None:
        raise NotImplementedError

    def pan(self, right: float, down: float) -> None:
        self._look(self.view.panned(right, down))

    def zoom(self, factor: float, about: QPointF | None = None) -> None:
        view, (least, most) = self.view, self.scale_limits()
        scale = min(max(view.scale * factor, least), most)
        self._look(view.zoomed(scale / view.scale, view.rect().center() if about is None else about))

    def wheelEvent(self, event: QWheelEvent) -> None:
        # Windows reports a pinch as the wheel with Ctrl held.
        if not event.modifiers() & Qt.KeyboardModifier.ControlModifier and (swipe := self._swipe(event)):
            self.pan(swipe.x(), swipe.y())
        elif turned := event.angleDelta().y():
            self.zoom(_ZOOM_A_NOTCH ** (turned / _NOTCH), event.position())

    def _swipe(self, event: QWheelEvent) -> QPoint | None:
        """How far two fingers have moved, or None if it is a wheel that has turned."""
        if event.deviceType() == QInputDevice.DeviceType.TouchPad and event.pixelDelta():
            return event.pixelDelta()
        angle = event.angleDelta()
        if sys.platform == "win32":
            # There Qt calls a touchpad a mouse. Only its steps tell: they are whole notches only by chance.
            under_way = self._swiped_at is not None and 0 <= event.timestamp() - self._swiped_at < _PAUSE
            if under_way or angle.x() % _NOTCH or angle.y() % _NOTCH:
                self._swiped_at = event.timestamp()
                return angle
        return None if angle.y() else angle

    def event(self, event: QEvent) -> bool:
        if (
            isinstance(event, QNativeGestureEvent)
            and event.gestureType() == Qt.NativeGestureType.ZoomNativeGesture
        ):
            self.zoom(1 + event.value(), event.position())
            return True
        return super().event(event)
