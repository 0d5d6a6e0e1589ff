"""Text: its style, its size, its line breaks, and the halo or tag that keeps it readable on a map."""

import math
import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from PySide6.QtCore import QPointF
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPainterPath, QTextLayout, QTextOption

from nappy.draw.common.fonts import sans, serif
from nappy.draw.common.palette import INK, bevelled, pen, saved, tint
from nappy.draw.common.paths import rounded_box
from nappy.draw.common.room import Box, Room, square
from nappy.draw.common.stamps import is_raster, paint_shape, paint_stamps
from nappy.plane import Point

_MOST_LETTERS = 64

_JOINER = "\u2060"
_PUNCTUATION = r"[!-/:-@\[-`{-~\u2010-\u2027]"
_BESIDE_PUNCTUATION = re.compile(rf"(?<={_PUNCTUATION})(?=\S)|(?<=\S)(?={_PUNCTUATION})")


class Style(NamedTuple):
    pixels: int
    colour: str = INK
    serif: bool = False
    bold: bool = False
    italic: bool = False
    spacing: float = 0
    halo: str = ""
    tag: str = ""
    """The colour of a card behind the words."""
    snug: bool = False
    """The card is no larger than it must be."""

    def font(self) -> QFont:
        return serif(self.pixels, self.bold, self.italic) if self.serif else sans(self.pixels, self.bold)


@lru_cache(maxsize=16384)
def text_width(text: str, style: Style) -> float:
    if style.spacing and len(text) > 1:
        return sum(text_width(letter, style) + style.spacing for letter in text) - style.spacing
    return QFontMetricsF(style.font()).horizontalAdvance(text)


def write(painter: QPainter, text: str, style: Style, x: float, y: float, align: float = 0) -> None:
    """One line, centred on y. `align` is the share of it that lies left of x."""
    painter.setFont(style.font())
    painter.setPen(QColor(style.colour))
    start = _baseline(text, style, x, y, align)
    # Qt's own letter spacing grows with a printer's resolution, and is lost in SVG.
    for run in text if style.spacing else [text]:
        painter.drawText(start, run)
        start += QPointF(text_width(run, style) + style.spacing, 0)


def _baseline(text: str, style: Style, x: float, y: float, align: float) -> QPointF:
    return QPointF(x - align * text_width(text, style), y + style.pixels * (0.3 if style.serif else 0.36))


def shortened(text: str, style: Style, width: float) -> str:
    """The text on one line, cut to the width with an ellipsis if need be."""
    text = " ".join(text.split())
    if text_width(text, style) <= width:
        return text
    kept = min(len(text), int(width))
    while kept and text_width(text[:kept] + "…", style) > width:
        kept -= 1 + kept // 40
    return text[:kept].rstrip() + "…"


def wrapped(text: str, style: Style, width: float) -> list[str]:
    """Breaks between words, and within a word only if it is wider than a whole line."""
    lines: list[str] = []
    for paragraph in text.splitlines():
        fits = text_width(paragraph, style) <= width and "\t" not in paragraph
        lines += [paragraph] if fits else _broken(" ".join(paragraph.split()), style, width)
    return lines


def _broken(paragraph: str, style: Style, width: float) -> Iterator[str]:
    # Qt would also break at punctuation, but Saint-Cyr, 6-4-2 and I/II must stay whole.
    joined = _BESIDE_PUNCTUATION.sub(_JOINER, paragraph)
    layout, option = QTextLayout(joined, style.font()), QTextOption()
    option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
    layout.setTextOption(option)
    layout.beginLayout()
    units = joined.encode("utf-16-le", "replace")  # Qt counts in these.
    while (line := layout.createLine()).isValid():
        # Qt counts the last letter's overhang, and would turn away a word that just fits.
        for room in (width + style.pixels / 4, width):
            line.setLineWidth(room)
            text = units[2 * line.textStart() :][: 2 * line.textLength()].decode("utf-16-le")
            text = text.replace(_JOINER, "").rstrip()
            if text_width(text, style) <= width:
                break
        yield text


class Words(NamedTuple):
    text: str
    style: Style

    def reach(self) -> Point:
        across, down = ((2.5, 1) if self.style.snug else (4, 2.5)) if self.style.tag else (1.5, 1)
        return text_width(self.text, self.style) / 2 + across, self.style.pixels / 2 + down

    def paint(self, painter: QPainter) -> None:
        style = self.style
        across, down = self.reach()
        if style.tag:
            paint_shape(painter, rounded_box(across - 0.5, down - 0.5, 3), style.tag, pen(style.colour, 0.7))
        elif style.halo and is_raster(painter):
            backing = QPainterPath()
            backing.addText(_baseline(self.text, style, 0, 0, 0.5), style.font(), self.text)
            painter.strokePath(backing, bevelled(pen(tint(style.halo, 0.85), 3)))
        elif style.halo:
            # Outlining every letter would make a PDF several times larger.
            painter.fillPath(rounded_box(across, down - 1.5, 3), tint(style.halo, 0.62))
        write(painter, self.text, style, 0, 0, 0.5)


@lru_cache(maxsize=16384)
def words(text: str, style: Style) -> Words:
    """Anybody's text, made fit for a map: on one line and of bounded length."""
    text = " ".join(text.split())
    return Words(text if len(text) <= _MOST_LETTERS else text[: _MOST_LETTERS - 1] + "…", style)


class MapLabel(NamedTuple):
    """Words with their centre at a pixel."""

    words: Words
    x: float
    y: float
    angle: float = 0
    """Degrees anticlockwise."""

    def boxes(self) -> list[Box]:
        """The room it takes: one box, or a stair of them if it slopes."""
        across, down = self.words.reach()
        if not self.angle:
            return [(self.x - across, self.y - down, self.x + across, self.y + down)]
        steps = math.ceil(across / down)
        cos, sin = math.cos(math.radians(self.angle)), math.sin(math.radians(self.angle))
        offsets = ((across - down / 2) * step / steps for step in range(-steps, steps + 1))
        centres = ((self.x + offset * cos, self.y - offset * sin) for offset in offsets)
        return [square(x, y, down) for x, y in centres]

    def moved(self, dx: float, dy: float) -> "MapLabel":
        return MapLabel(self.words, self.x + dx, self.y + dy, self.angle)

    def nudged(self) -> Iterator["MapLabel"]:
        """Itself, and then other spots close by."""
        step = self.words.style.pixels * 0.7
        return (self.moved(dx * step, dy * step) for dx in (0, -2, 2) for dy in (0, -1, 1, -2, 2, -3, 3))


def first_free(choices: Iterable[MapLabel], room: Room) -> MapLabel | None:
    """The first label that fits, which then takes its room."""
    return next((label for label in choices if room.claim(label.boxes())), None)


def paint_labels(painter: QPainter, labels: list[MapLabel]) -> None:
    for label in labels:
        if label.angle:
            with saved(painter, label.x, label.y):
                painter.rotate(-label.angle)
                label.words.paint(painter)
    paint_stamps(painter, ((label.words, label.x, label.y) for label in labels if not label.angle))
