"""The map in the window: it zooms and pans, paints the scene, and hands the mouse to the active tool."""

import math
from dataclasses import dataclass

from PySide6.QtCore import QEvent, QPointF, Qt, QTimer, Signal
from PySide6.QtGui import (
    QColor,
    QContextMenuEvent,
    QImage,
    QInputDevice,
    QKeyEvent,
    QMouseEvent,
    QNativeGestureEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QShowEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QApplication, QWidget

from nappy.draw.acetates import Acetate, ScenePainter
from nappy.draw.ground import paint_ground
from nappy.draw.margins import SCALE_BREADTH, paint_key, paint_scales
from nappy.draw.palette import DESK
from nappy.draw.scene import marker_radius
from nappy.draw.view import Bounds, View
from nappy.game.scene import Marker, Scene
from nappy.table.tabletop import Tabletop
from nappy.ui.lanes import Lane
from nappy.ui.tool import Pointer, Tool

_CLOSEST = 160
"""Pixels to the inch."""
_RIM = 70
_PATIENCE = 60
"""Milliseconds."""
_ZOOM_A_NOTCH = 1.25


@dataclass(frozen=True)
class _Backdrop:
    tabletop: Tabletop
    view: View
    image: QImage


def _backdrop(tabletop: Tabletop, view: View, density: float) -> _Backdrop:
    width, height = (math.ceil(side * density) for side in (view.width, view.height))
    image = QImage(width, height, QImage.Format.Format_RGB32)
    image.setDevicePixelRatio(density)
    with QPainter(image) as painter:
        paint_ground(painter, tabletop, view)
    return _Backdrop(tabletop, view, image)


class Canvas(QWidget):
    hovered = Signal(object)
    """The point under the pointer, or None."""
    painted = Signal()
    rim: float = SCALE_BREADTH + 6
    """The pixels left round whatever is framed."""

    def __init__(self, scene: Scene) -> None:
        super().__init__()
        self.scene = scene
        self.tool = Tool()
        self.centimetres = False
        self.shows_key = True
        self.lane = Lane(self)
        self._framed: Bounds | None = (0, 0, scene.tabletop.width, scene.tabletop.height)
        """What to keep in view through resizing, until the user zooms or pans."""
        self._margin = self.rim
        self.view = View.fitting(self._framed, 800, 600)
        self._backdrop: _Backdrop | None = None
        self._painter, self._scales = ScenePainter(), Acetate()
        self._overdue = QTimer(self, singleShot=True, interval=_PATIENCE)
        self._overdue.timeout.connect(self.update)
        self._pressed: Pointer | None = None
        self._last = QPointF()
        self._panning = self._dragging = self._space_held = False
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setMinimumSize(320, 240)
        self.setAccessibleName("The table")

    @property
    def ground(self) -> Tabletop | None:
        """The map as last painted, which lags a moment behind a change to it."""
        return self._backdrop.tabletop if self._backdrop else None

    def show_scene(self, scene: Scene) -> None:
        before, self.scene = self.scene, scene
        if scene.tabletop is not before.tabletop:
            self._repaint_ground()
        self.update()

    def toggle_key(self) -> None:
        self.shows_key = not self.shows_key
        self.update()

    def update_soon(self) -> None:
        """Wait a moment for a scene that is being worked out: painting twice would only slow it."""
        if not self._overdue.isActive():
            self._overdue.start()

    def use(self, tool: Tool) -> None:
        self.cancel()
        self.tool.hover(None)
        self.tool = tool
        self.setCursor(tool.cursor)
        self.update()

    def cancel(self) -> bool:
        self._pressed = None
        self._panning = self._dragging = False
        self.update()
        return self.tool.cancel()

    def marker_at(self, pixel: QPointF, ghosts: bool = False) -> Marker | None:
        """The nearest under the pointer; of two on one spot, the selected one or the later."""
        reach, at = (marker_radius(self.view) + 3) / self.view.scale, self.view.to_table(pixel)
        near = [m for m in reversed(self.scene.markers) if m.ghost == ghosts and math.dist(m.at, at) <= reach]
        return min(near, key=lambda marker: (math.dist(marker.at, at), not marker.selected), default=None)

    def frame(self, bounds: Bounds, margin: float | None = None) -> None:
        margin = self.rim if margin is None else margin
        view = View.fitting(bounds, self.width(), self.height(), margin)
        # Room to spare goes to more of the table, not to the desk beside it.
        west, _, east, _ = view.bounds()
        rim, width = _RIM / view.scale, self.scene.tabletop.width
        slide = max(0, min(-rim - west, width + rim - east)) - max(0, min(east - width - rim, west + rim))
        self._look(view.panned(-slide * view.scale, 0) if margin else view)
        self._framed, self._margin = bounds, margin

    def fit(self) -> None:
        self.frame((0, 0, self.scene.tabletop.width, self.scene.tabletop.height))

    def bring_into_view(self, at: tuple[float, float]) -> None:
        if not self.view.rect().adjusted(40, 40, -40, -40).contains(pixel := self.view.to_screen(at)):
            offset = self.view.rect().center() - pixel
            self.pan(offset.x(), offset.y())

    def pan(self, right: float, down: float) -> None:
        self._look(self.view.panned(right, down))

    def zoom(self, factor: float, about: QPointF | None = None) -> None:
        table = self.scene.tabletop
        furthest = min(self.width() / table.width, self.height() / table.height) / 2
        scale = min(max(self.view.scale * factor, furthest), _CLOSEST)
        self._look(
            self.view.zoomed(scale / self.view.scale, self.view.rect().center() if about is None else about)
        )

    def _look(self, view: View) -> None:
        # The table may slide as far as the middle of the window, but never out of sight.
        x, y = view.to_table(view.rect().center())
        table = self.scene.tabletop
        past = x - min(max(x, 0), table.width), y - min(max(y, 0), table.height)
        self.view, self._framed = view.panned(past[0] * view.scale, -past[1] * view.scale), None
        self._repaint_ground()
        self.update()

    def _repaint_ground(self) -> None:
        table, seen, density = self.scene.tabletop, self.view, self.devicePixelRatioF()
        if self.isVisible():
            self.lane.run_latest(lambda: _backdrop(table, seen, density), self._take_backdrop)

    def showEvent(self, event: QShowEvent) -> None:
        self._repaint_ground()

    def _take_backdrop(self, backdrop: _Backdrop) -> None:
        self._backdrop = backdrop
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        view, backdrop = self.view, self._backdrop
        with QPainter(self) as painter:
            if backdrop is None:
                painter.fillRect(self.rect(), QColor(DESK))
                return
            if backdrop.view == view:
                painter.drawImage(0, 0, backdrop.image)
            else:
                painter.fillRect(self.rect(), QColor(DESK))
                # The last one, stretched, stands in until the ground has been drawn for this view.
                painter.drawImage(view.rect_of(backdrop.view.bounds()), backdrop.image)
            self.paint_over(painter)
            table, metric = self.scene.tabletop, self.centimetres
            self._scales.lay(
                painter, view, (table, metric), lambda own: paint_scales(own, table, view, metric)
            )
            if self.shows_key:
                paint_key(painter, self.scene, view, self.centimetres)
        self._overdue.stop()
        self.painted.emit()

    def paint_over(self, painter: QPainter) -> None:
        """All that lies between the ground and the scales."""
        self._painter.paint(painter, self.tool.dressed(self.scene), self.view)
        self.tool.paint(painter)

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self._framed:
            self.frame(self._framed, self._margin)
        else:
            self._look(self.view.resized(self.width(), self.height()))

    def _pointer(self, event: QMouseEvent) -> Pointer:
        return Pointer(self.view.to_table(event.position()), event.position(), event.modifiers())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() in (Qt.MouseButton.LeftButton, Qt.MouseButton.MiddleButton) and not self._dragging:
            self._pressed, self._last = self._pointer(event), event.position()
            self._panning = event.button() == Qt.MouseButton.MiddleButton or self._space_held

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        pointer, pressed = self._pointer(event), self._pressed
        if pressed and not self._panning and not self._dragging:
            if (pointer.pixel - pressed.pixel).manhattanLength() < QApplication.startDragDistance() / 2:
                return
            self._dragging = self.tool.grab(pressed)
            self._panning = not self._dragging
        if self._panning:
            moved, self._last = pointer.pixel - self._last, pointer.pixel
            self.pan(moved.x(), moved.y())
            return
        if self._dragging:
            self.tool.drag(pointer)
        else:
            self.tool.hover(pointer)
        self.hovered.emit(pointer.at)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._pressed is None or event.button() == Qt.MouseButton.RightButton:
            return
        dragged, panned = self._dragging, self._panning
        self._pressed = None
        self._panning = self._dragging = False
        if dragged:
            self.tool.drop(self._pointer(event))
        elif not panned:
            self.tool.click(self._pointer(event))
        self.update_soon()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self.tool.double_click(self._pointer(event))
            self.update()

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if not self._dragging:
            pixel = QPointF(event.pos())
            self.tool.right_click(
                Pointer(self.view.to_table(pixel), pixel, event.modifiers()), event.globalPos()
            )

    def leaveEvent(self, event: QEvent) -> None:
        if not self._dragging:
            self.tool.hover(None)
        self.hovered.emit(None)

    def wheelEvent(self, event: QWheelEvent) -> None:
        two_fingers = (
            event.deviceType() == QInputDevice.DeviceType.TouchPad and not event.pixelDelta().isNull()
        )
        if two_fingers and not event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self.pan(event.pixelDelta().x(), event.pixelDelta().y())
        else:
            self.zoom(_ZOOM_A_NOTCH ** (event.angleDelta().y() / 120), event.position())

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.key() == Qt.Key.Key_Space and not event.isAutoRepeat():
            self._space_held = event.type() != QEvent.Type.KeyRelease
        elif event.type() == QEvent.Type.FocusOut:
            self._space_held = False
        if (
            isinstance(event, QNativeGestureEvent)
            and event.gestureType() == Qt.NativeGestureType.ZoomNativeGesture
        ):
            self.zoom(1 + event.value(), event.position())
            return True
        return super().event(event)
