"""A map's key: a sample and a few words for each thing that the map shows, and a scale bar."""

from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass
from functools import lru_cache

from PySide6.QtGui import QPainter, QPainterPath

from nappy.draw.common.lettering import Style, shortened, text_width, write
from nappy.draw.common.palette import CARD, INK, RULE, paled, pen, saved
from nappy.draw.common.paths import rounded_box
from nappy.draw.common.stamps import Stamp, paint_at, paint_shape
from nappy.draw.common.terrain import terrain_look
from nappy.plane import Point

ROW = 15
NARROWEST_KEYED = 400
"""A view of fewer pixels across has no room for a key."""
_SAMPLE = 24
_TEXT = Style(10)
_PADDING = 7
_BAR_HEIGHT = 22
_MOST_TERRAIN = 8


@dataclass(frozen=True)
class KeyEntry:
    """Its sample is painted about the origin, by `sample(painter, *arguments)`."""

    text: str
    sample: Callable[..., None]
    arguments: tuple[Hashable, ...] = ()

    def width(self) -> float:
        return _SAMPLE + text_width(self.text, _TEXT) + 10

    def paint(self, painter: QPainter, left: float, middle: float) -> None:
        write(painter, self.text, _TEXT, left + _SAMPLE, middle)
        with saved(painter, left + 10, middle):
            self.sample(painter, *self.arguments)


def stamp_entry(text: str, stamp: Stamp, x: float = 0, y: float = 0, scale: float = 1) -> KeyEntry:
    return KeyEntry(text, paint_at, (stamp, x, y, scale))


def terrain_entries(kinds: Iterable[str]) -> dict[str, KeyEntry]:
    return {kind: KeyEntry(worded(kind), _paint_terrain, (kind,)) for kind in sorted(kinds)[:_MOST_TERRAIN]}


def _paint_terrain(painter: QPainter, kind: str) -> None:
    look = terrain_look(kind)
    paint_shape(painter, rounded_box(9, 6, 3), look.wash, pen(paled(look.ink, 0.7), 0.6))
    look.paint(painter)


def worded(kind: str) -> str:
    return cut_short(kind.replace("-", " ").capitalize())


def cut_short(text: str, width: float = 110) -> str:
    return shortened(text, _TEXT, width)


@dataclass(frozen=True)
class Key:
    """Entries set in columns, read downwards."""

    entries: tuple[KeyEntry, ...]
    rows: int

    def columns(self) -> list[tuple[KeyEntry, ...]]:
        return [self.entries[start : start + self.rows] for start in range(0, len(self.entries), self.rows)]

    def width(self) -> float:
        return sum(max(entry.width() for entry in column) for column in self.columns())

    def height(self) -> float:
        return ROW * min(self.rows, len(self.entries))

    def paint(self, painter: QPainter, left: float, top: float) -> None:
        for column in self.columns():
            for row, entry in enumerate(column):
                entry.paint(painter, left, top + (row + 0.5) * ROW)
            left += max(entry.width() for entry in column)


@lru_cache(maxsize=16)
def key_within(listed: tuple[KeyEntry, ...], width: float) -> Key:
    """The key with the fewest rows that is no wider than this."""
    keys = (Key(listed, rows) for rows in range(1, len(listed)))
    return next((key for key in keys if key.width() <= width), Key(listed, max(1, len(listed))))


@dataclass(frozen=True)
class ScaleBar:
    pixels: float
    text: str

    def width(self) -> float:
        return self.pixels + 6 + text_width(self.text, _TEXT)

    def paint(self, painter: QPainter, left: float, middle: float) -> None:
        for quarter in range(4):
            block = QPainterPath()
            block.addRect(left + quarter * self.pixels / 4, middle - 2, self.pixels / 4, 4)
            paint_shape(painter, block, CARD if quarter % 2 else INK, pen(INK, 0.7))
        write(painter, self.text, _TEXT, left + self.pixels + 6, middle)


@dataclass(frozen=True)
class KeyPanel:
    """A key on a card of its own, as a stamp to lay over the map."""

    key: Key
    bar: ScaleBar | None

    def reach(self) -> Point:
        width = max(self.key.width() - 8, self.bar.width() if self.bar else 0)
        foot = _BAR_HEIGHT if self.bar else _PADDING - 2
        return width / 2 + _PADDING, (self.key.height() + foot) / 2 + _PADDING / 2

    def paint(self, painter: QPainter) -> None:
        across, down = self.reach()
        paint_shape(painter, rounded_box(across, down, 4), CARD, pen(RULE, 1))
        self.key.paint(painter, _PADDING - across, _PADDING - down - 1)
        if self.bar:
            self.bar.paint(painter, _PADDING - across, down - _BAR_HEIGHT / 2 - 2)
