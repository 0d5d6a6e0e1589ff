"""A photo to put pins in. It zooms and pans, and a magnifier follows the pointer."""

import math
from collections.abc import Callable

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QApplication

from nappy.draw.common.lettering import MapLabel, Style, paint_labels, words, write
from nappy.draw.common.palette import AMBER, CARD, INK, RED, WHITE, pen, saved
from nappy.draw.common.paths import circle, polyline
from nappy.draw.common.pyramid import Pyramid
from nappy.draw.common.squaring import clockwise
from nappy.draw.common.view import View
from nappy.plane import Point
from nappy.ui.widgets.zoomable import Zoomable

_SURROUND = "#4a4741"
_ROOM_OUTSIDE = 44
_GRIP = 13
_LENS = 150
_MAGNIFICATION = 4
_CLOSEST = 12
_TAG = Style(12, INK, bold=True, tag=CARD)
_NUDGES: dict[int, Point] = {
    Qt.Key.Key_Left: (-1, 0),
    Qt.Key.Key_Right: (1, 0),
    Qt.Key.Key_Up: (0, -1),
    Qt.Key.Key_Down: (0, 1),
}


class PhotoView(Zoomable):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.photo: Pyramid | None = None
        self.pins: list[Point] = []
        """In the photo's pixels, with y running down. Four are kept in clockwise order."""
        self.wanted = 4
        self.overlay: Callable[[QPainter, View], object] | None = None
        """Paints on the photo, whose top edge is the view's x axis."""
        self._edge_names: list[str] = []
        self._pin_names: list[str] = []
        self._sound = True
        self.view = View(1, 0, 0, 1, 1)
        self._fitted = True
        self._lens: Point | None = None
        self._chosen: int | None = None
        self._pressed: QPointF | None = None
        self._grip: QPointF | None = None
        """From the pointer to the pin that it holds."""
        self._panning = False
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setCursor(Qt.CursorShape.CrossCursor)
        self.setMinimumSize(420, 320)
        self.setAccessibleName("The picture")

    def show_photo(self, photo: Pyramid) -> None:
        self.photo = photo
        self.fit()
        self.start_again(self.wanted)

    def start_again(self, wanted: int) -> None:
        self.pins, self.wanted, self._chosen = [], wanted, None
        self._announce()

    def name_edges(self, names: list[str], sound: bool) -> None:
        """Words for the line from each pin to the next, and whether those lines make sense."""
        self._edge_names, self._sound = names, sound
        self.update()

    def name_pins(self, names: list[str]) -> None:
        """Named pins stand alone, with no lines between them."""
        self._pin_names = names
        self.update()

    def fit(self) -> None:
        if self.photo:
            width, height = self.photo.whole.size
            self._look(View.fitting((0, -height, width, 0), self.width(), self.height(), _ROOM_OUTSIDE))
        self._fitted = True

    def scale_limits(self) -> tuple[float, float]:
        if self.photo is None:
            return self.view.scale, self.view.scale
        least = min(self.width() / self.photo.whole.width, self.height() / self.photo.whole.height) / 3
        return least, max(least, _CLOSEST)

    def to_screen(self, pin: Point) -> QPointF:
        return self.view.to_screen((pin[0], -pin[1]))

    def _to_photo(self, pixel: QPointF) -> Point:
        x, y = self.view.to_table(pixel)
        return x, -y

    def _look(self, view: View) -> None:
        self.view, self._fitted = view, False
        self.update()

    def _announce(self) -> None:
        self.update()
        self.changed.emit()

    def _move_pin(self, number: int, to: Point) -> None:
        self.pins[number] = self._lens = to
        self._announce()

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self._fitted:
            self.fit()
        else:
            self._look(self.view.resized(self.width(), self.height()))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._pressed, self._grip, self._panning = event.position(), None, False
        offsets = [self.to_screen(pin) - event.position() for pin in self.pins]
        nearest = min(offsets, key=QPointF.manhattanLength, default=None)
        left = event.button() == Qt.MouseButton.LeftButton
        if left and nearest is not None and math.hypot(nearest.x(), nearest.y()) <= _GRIP:
            self._chosen, self._grip = offsets.index(nearest), nearest

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        pixel = event.position()
        if self._pressed is None:
            self._lens = self._to_photo(pixel)
            self.update()
        elif self._grip is not None and self._chosen is not None:
            self._move_pin(self._chosen, self._to_photo(pixel + self._grip))
        elif self._panning or (pixel - self._pressed).manhattanLength() >= QApplication.startDragDistance():
            moved, self._pressed, self._panning = pixel - self._pressed, pixel, True
            self.pan(moved.x(), moved.y())

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        pressed, self._pressed = self._pressed, None
        if pressed is None or self._panning or self._grip is not None:
            return
        if self.photo and event.button() == Qt.MouseButton.LeftButton and len(self.pins) < self.wanted:
            self.pins.append(pin := self._to_photo(pressed))
            if len(self.pins) == 4:
                self.pins = clockwise(self.pins)
            self._chosen = self.pins.index(pin)
            self._announce()

    def leaveEvent(self, event: QEvent) -> None:
        self._lens = None
        self.update()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self._chosen is not None and event.key() in _NUDGES:
            (x, y), (right, down) = self.pins[self._chosen], _NUDGES[event.key()]
            step = 1 / (self.view.scale * _MAGNIFICATION)
            self._move_pin(self._chosen, (x + right * step, y + down * step))
        elif self._chosen is not None and event.key() in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace):
            del self.pins[self._chosen]
            self._chosen = len(self.pins) - 1 if self.pins else None
            self._announce()
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter, saved(painter):
            if self.photo is None:
                painter.fillRect(self.rect(), QColor(_SURROUND))
                write(painter, "No picture yet", Style(16, CARD), self.width() / 2, self.height() / 2, 0.5)
                return
            self._paint_photo(painter, self.photo, self.view)
            if self.overlay:
                self.overlay(painter, self.view)
            self._paint_names(painter)
            if self._lens and (len(self.pins) < self.wanted or self._near_pin(self._lens)):
                self._paint_lens(painter, self.photo, self._lens)

    def _near_pin(self, at: Point) -> bool:
        return any(math.dist(at, pin) * self.view.scale <= 2 * _GRIP for pin in self.pins)

    def _paint_photo(self, painter: QPainter, photo: Pyramid, view: View) -> None:
        width, height = photo.whole.size
        painter.fillRect(view.rect(), QColor(_SURROUND))
        photo.paint(painter, view.transform().mapRect(QRectF(0, -height, width, height)), view.rect())
        pixels = [view.pixel((x, -y)) for x, y in self.pins]
        lines = polyline(
            pixels if len(pixels) == self.wanted and not self._pin_names else [], closed=self.wanted > 2
        )
        for number, (x, y) in enumerate(pixels):
            lines.addPath(circle(_GRIP - (2 if number == self._chosen else 5), x, y))
            lines.addPath(polyline([(x - 3, y), (x + 3, y)], [(x, y - 3), (x, y + 3)]))
        painter.strokePath(lines, pen(INK if self._sound else WHITE, 3))
        painter.strokePath(lines, pen(AMBER, 1.4) if self._sound else pen(RED, 2, (5, 3)))

    def _paint_names(self, painter: QPainter) -> None:
        ends = zip(self.pins, self.pins[1:] + self.pins[:1], strict=True)
        middles = ((self.to_screen(start) + self.to_screen(end)) / 2 for start, end in ends)
        above = (self.to_screen(pin) - QPointF(0, 2 * _GRIP) for pin in self.pins)
        named = (*zip(self._edge_names, middles, strict=False), *zip(self._pin_names, above, strict=False))
        paint_labels(painter, [MapLabel(words(name, _TAG), at.x(), at.y()) for name, at in named])

    def _paint_lens(self, painter: QPainter, photo: Pyramid, at: Point) -> None:
        """Beside the spot, on the side towards the middle of the window."""
        spot, scale, half = self.to_screen(at), self.view.scale * _MAGNIFICATION, _LENS / 2
        view = View(scale, at[0] - half / scale, half / scale - at[1], _LENS, _LENS)
        with saved(painter):
            painter.translate(
                spot.x() + (24 if spot.x() < self.width() / 2 else -24 - _LENS),
                spot.y() + (24 if spot.y() < self.height() / 2 else -24 - _LENS),
            )
            rim = circle(half, half, half)
            with saved(painter):
                painter.setClipPath(rim)
                self._paint_photo(painter, photo, view)
            for x, y in _NUDGES.values():
                rim.addPath(polyline([(half + x * reach, half + y * reach) for reach in (4, 22)]))
            painter.strokePath(rim, pen(INK, 3))
            painter.strokePath(rim, pen(WHITE, 1.2))
