"""The symbols that both kinds of map use: pieces' artwork, the marks of their state, and places."""

from dataclasses import dataclass
from functools import lru_cache

from PySide6.QtCore import QByteArray, QPointF, QRectF
from PySide6.QtGui import QColor, QPainter, QPainterPath
from PySide6.QtSvg import QSvgRenderer

from nappy.draw.common.lettering import Style, write
from nappy.draw.common.palette import AMBER, CARD, INK, RED, WHITE, pen
from nappy.draw.common.paths import circle, polyline, star
from nappy.draw.common.stamps import paint_shape
from nappy.plane import Point
from nappy.shipped import RESOURCES

_BRICK = "#b9533c"


def paint_silhouette(painter: QPainter, symbol: str, ink: str) -> None:
    """Within a radius of 10. A word with no drawing gives its initials."""
    if art := artwork().get(symbol):
        # Whatever has no stroke at all gets a black one when Qt writes it to SVG.
        paint_svg(painter, f'<g stroke="{ink}" stroke-width=".1">{art}</g>', ink, 10)
    else:
        initials = "".join(word[0] for word in symbol.replace("-", " ").split()[:2]).upper()
        write(painter, initials, Style(12 if len(initials) < 2 else 10, ink, bold=True), 0, 0, 0.5)


@lru_cache(maxsize=1)
def artwork() -> dict[str, str]:
    """What lies inside each symbol's <svg> element. Its currentColor is the side's."""
    files = (RESOURCES / "pieces").glob("*.svg")
    return {path.stem: path.read_text("utf-8").partition(">")[2].rpartition("<")[0] for path in files}


def paint_svg(painter: QPainter, art: str, colour: str, radius: float) -> None:
    root = '<svg viewBox="-12 -12 24 24" stroke-linejoin="round" stroke-linecap="round">'
    document = f"{root}{art.replace('currentColor', colour)}</svg>"
    QSvgRenderer(QByteArray(document.encode())).render(
        painter, QRectF(-radius, -radius, 2 * radius, 2 * radius)
    )


def paint_status(painter: QPainter, status: str) -> None:
    """Out is a cross on a disc, close a warning triangle, fed a plus on a pale square."""
    if status == "out":
        paint_shape(painter, circle(5.6), RED, pen(WHITE, 1))
        painter.strokePath(polyline([(-2.2, -2.2), (2.2, 2.2)], [(-2.2, 2.2), (2.2, -2.2)]), pen(WHITE, 1.6))
    elif status == "close":
        paint_shape(
            painter, polyline([(0, -6.2), (6.2, 4.6), (-6.2, 4.6)], closed=True), AMBER, pen(INK, 0.9)
        )
        painter.strokePath(polyline([(0, -2), (0, 0.6)], [(0, 2.8), (0, 2.9)]), pen(INK, 1.4))
    else:
        box = polyline([(-4.6, -4.6), (4.6, -4.6), (4.6, 4.6), (-4.6, 4.6)], closed=True)
        paint_shape(painter, box, "#fbe9c8", pen(INK, 0.9))
        painter.strokePath(polyline([(-2.5, 0), (2.5, 0)], [(0, -2.5), (0, 2.5)]), pen(INK, 1.5))


def paint_hidden(painter: QPainter) -> None:
    """An eye, struck through, on a dark disc."""
    paint_shape(painter, circle(7), INK, pen(WHITE, 1))
    eye = QPainterPath(QPointF(-5.4, 0))
    eye.quadTo(0, -6.4, 5.4, 0)
    eye.quadTo(0, 6.4, -5.4, 0)
    painter.fillPath(eye, QColor(WHITE))
    painter.fillPath(circle(1.9), QColor(INK))
    stroke = polyline([(-3.8, 3.8), (3.8, -3.8)])
    painter.strokePath(stroke, pen(INK, 2.6))
    painter.strokePath(stroke, pen(WHITE, 1.1))


@dataclass(frozen=True)
class PlaceSign:
    kind: str
    radius: float

    def reach(self) -> Point:
        return self.radius + 1, self.radius + 1

    def paint(self, painter: QPainter) -> None:
        outline = star(5, self.radius, self.radius * 0.62) if self.kind == "fortress" else circle(self.radius)
        paint_shape(painter, outline, _BRICK if self.kind in ("town", "fortress") else CARD, pen(INK, 0.9))
        if self.kind == "city":
            paint_shape(painter, circle(self.radius * 0.58), _BRICK, pen(INK, 0.6))
        elif self.kind == "fortress":
            painter.fillPath(circle(self.radius * 0.24), QColor(CARD))
