"""The tables as boxes joined by their links. A click picks one."""

import math

from PySide6.QtCore import QEvent, QLineF, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QHelpEvent, QMouseEvent, QPainter, QPainterPath, QPaintEvent
from PySide6.QtWidgets import QToolTip, QWidget

from nappy.draw.common.lettering import Style, shortened, text_width, write
from nappy.draw.common.palette import BLUE, CARD, DESK, FADED_INK, INK, ORANGE, PAPER, WHITE, pen, saved
from nappy.draw.common.paths import polyline, rounded_box
from nappy.draw.common.stamps import paint_shape
from nappy.draw.table.sides import side_look
from nappy.table_game.tables.overview import ForceOnLink, TableBox, TablesOverview
from nappy.ui.widgets.basics import tip

_ROW, _BOX_HEIGHT = 76, 48
_BOX_SHARE = 0.74
"""Of its column's width. The rest is for the links."""
_COUNT = Style(10, WHITE, bold=True)


class TablesDiagram(QWidget):
    picked = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.overview, self.chosen, self.shows_turns = TablesOverview(), "", False
        self.setAccessibleName("Diagram of the tables")
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def show_overview(self, overview: TablesOverview, chosen: str, shows_turns: bool) -> None:
        if (overview, chosen, shows_turns) != (self.overview, self.chosen, self.shows_turns):
            self.overview, self.chosen, self.shows_turns = overview, chosen, shows_turns
            self.setFixedHeight(_ROW * max((box.row + 1 for box in overview.boxes), default=0))
            self.update()

    def rects(self) -> dict[str, QRectF]:
        boxes = self.overview.boxes
        each = self.width() / max((box.column + 1 for box in boxes), default=1)
        width = min(each * _BOX_SHARE, 130)
        left, top = (each - width) / 2, (_ROW - _BOX_HEIGHT) / 2
        return {b.name: QRectF(b.column * each + left, b.row * _ROW + top, width, _BOX_HEIGHT) for b in boxes}

    def table_at(self, pixel: QPointF) -> str:
        return next((name for name, rect in self.rects().items() if rect.contains(pixel)), "")

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if name := self.table_at(event.position()):
            self.picked.emit(name)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent):
            name = self.table_at(QPointF(event.pos()))
            QToolTip.showText(event.globalPos(), tip(name) if name else "", self)
            return True
        return super().event(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        rects = self.rects()
        with QPainter(self) as painter, saved(painter):
            painter.fillRect(self.rect(), QColor(DESK))
            for join in sorted(self.overview.joins, key=lambda join: self.chosen in join):
                ink = pen(ORANGE, 2.2) if self.chosen in join else pen(FADED_INK, 1.3)
                painter.strokePath(_link_path(rects, *join), ink)
            for box in self.overview.boxes:
                self._paint_box(painter, box, rects[box.name])
            drawn: list[tuple[str, str]] = []
            for force in self.overview.forces:
                self._paint_force(painter, force, rects, drawn.count((force.origin, force.table)))
                drawn.append((force.origin, force.table))

    def _paint_box(self, painter: QPainter, box: TableBox, rect: QRectF) -> None:
        chosen, room = box.name == self.chosen, rect.width() - 4
        with saved(painter, rect.center().x(), rect.center().y()):
            outline = pen(BLUE, 2.4) if chosen else pen(INK, 1)
            paint_shape(
                painter,
                rounded_box(rect.width() / 2, rect.height() / 2, 4),
                CARD if chosen else PAPER,
                outline,
            )
            styles = [Style(pixels, bold=True) for pixels in (12, 11, 10, 9)]
            style = next((style for style in styles if text_width(box.name, style) <= room), styles[-1])
            write(painter, shortened(box.name, style, room), style, 0, -15 if self.shows_turns else -11, 0.5)
            if self.shows_turns:
                write(painter, f"Turn {box.turn}", Style(10), 0, -2, 0.5)
            step = min(24.0, room / max(1, len(box.units)))
            for place, (side, number) in enumerate(box.units):
                x = (place - (len(box.units) - 1) / 2) * step
                self._paint_count(
                    painter, QPointF(x, 14 if self.shows_turns else 10), side, number, step / 24
                )

    def _paint_count(self, painter: QPainter, at: QPointF, side: int, number: int, room: float = 1) -> None:
        look = side_look(side, self.overview.colours)
        with saved(painter, at.x(), at.y(), min(1, room * 1.25)):
            with saved(painter, scale=0.86):
                paint_shape(painter, look.plate(), WHITE if look.pale else look.colour, pen(look.colour, 1.6))
            write(
                painter, str(number), _COUNT._replace(colour=look.colour) if look.pale else _COUNT, 0, 0, 0.5
            )

    def _paint_force(
        self, painter: QPainter, force: ForceOnLink, rects: dict[str, QRectF], before: int
    ) -> None:
        """On its link, with an arrow to the table that it is going to. Those going the other way pass it."""
        if force.origin == force.table:
            return
        path = _link_path(rects, force.origin, force.table)
        middle, ahead = path.pointAtPercent(0.5), QLineF(path.pointAtPercent(0.5), path.pointAtPercent(0.55))
        passing = any((o.origin, o.table) == (force.table, force.origin) for o in self.overview.forces)
        aside = QLineF.fromPolar(9 * passing + 17 * before, ahead.angle() - 90).p2()
        with saved(painter, middle.x() + aside.x(), middle.y() + aside.y()):
            with saved(painter):
                painter.rotate(-ahead.angle())
                paint_shape(painter, polyline([(7, -6), (16, 0), (7, 6)], closed=True), INK, pen(CARD, 0.8))
            self._paint_count(painter, QPointF(), force.side, force.units)


def _link_path(rects: dict[str, QRectF], one: str, other: str) -> QPainterPath:
    """Straight between neighbours. One that would pass under a table is bowed into the gap beside it."""
    start, end = rects[one].center(), rects[other].center()
    path, line = QPainterPath(start), QLineF(*((start, end) if one < other else (end, start)))
    steps = [line.pointAt(step / 20) for step in range(21)]
    if any(rect.contains(at) for name, rect in rects.items() if name not in (one, other) for at in steps):
        turn = math.radians(line.angle())
        bow = abs(math.cos(turn)) * _BOX_HEIGHT + abs(math.sin(turn)) * rects[one].width()
        aside = QLineF.fromPolar(bow * 0.92, line.angle() + 90).p2()
        path.cubicTo(start + aside, end + aside, end)
    else:
        path.lineTo(end)
    return path
