"""The key to a scene: a sample and a few words for each thing that it holds."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QPainterPath
from shapely import box

from nappy.draw.common.lettering import Style, shortened, text_width, write
from nappy.draw.common.palette import paled, pen, saved
from nappy.draw.common.paths import polyline
from nappy.draw.common.stamps import paint_shape
from nappy.draw.common.view import View
from nappy.draw.table.ground import paint_frontier, paint_roads
from nappy.draw.table.lines import LINE_LOOKS, paint_line
from nappy.draw.table.places import FlagSign
from nappy.draw.table.scene import NOTE_SIGNS, NoteSign
from nappy.draw.table.symbols import Piece, paint_hidden, paint_status
from nappy.draw.table.terrain import WATER_KINDS, cover
from nappy.draw.table.zones import ZONE_LOOKS, paint_zone
from nappy.engine.scene import Scene
from nappy.table.tabletop import TERRAIN_KINDS, Tabletop

ROW = 15
_SAMPLE = 24
_TEXT = Style(10)
_STATES = {"out": "Out of supply", "close": "Close: measure it", "fed": "Fed from a depot"}
_MOST_TERRAIN = 8


@dataclass(frozen=True)
class Entry:
    text: str
    family: str
    name: str = ""
    side: int = 0

    def width(self) -> float:
        return _SAMPLE + text_width(self.text, _TEXT) + 10

    def paint(self, painter: QPainter, left: float, middle: float) -> None:
        write(painter, self.text, _TEXT, left + _SAMPLE, middle)
        with saved(painter):
            painter.translate(left + 10, middle)
            self.paint_sample(painter)

    def paint_sample(self, painter: QPainter) -> None:
        stroke = polyline([(-8, 0), (8, 0)])
        match self.family:
            case "piece":
                Piece(self.name, self.side, 6.5).paint(painter)
            case "ghost" | "waiting":
                Piece(
                    self.name, self.side, 5.5, ghost=self.family == "ghost", waiting=self.family == "waiting"
                ).paint(painter)
            case "status":
                paint_status(painter, self.name)
            case "hidden":
                paint_hidden(painter)
            case "flag":
                painter.translate(-3, 7)
                FlagSign(self.side, 13).paint(painter)
            case "note":
                painter.scale(0.7, 0.7)
                NoteSign(self.name).paint(painter)
            case "zone":
                painter.translate(-9, -6)
                area = box(4, 4, 14, 8).buffer(3)
                paint_zone(painter, area, area, View(1, 0, 12, 18, 12), ZONE_LOOKS[self.name])
            case "line":
                paint_line(painter, stroke, LINE_LOOKS[self.name])
            case "road":
                paint_roads(painter, [stroke], 3.2)
            case "frontier":
                paint_frontier(painter, stroke)
            case "terrain":
                look, patch = cover(self.name), QPainterPath()
                patch.addRoundedRect(QRectF(-9, -6, 18, 12), 3, 3)
                paint_shape(painter, patch, look.wash, pen(paled(look.ink, 0.7), 0.6))
                look.paint(painter)


def entries(scene: Scene) -> tuple[Entry, ...]:
    """The most telling come first."""
    return (*_piece_entries(scene), *_other_entries(scene))


def brief_entries(scene: Scene) -> tuple[Entry, ...]:
    """For the window, where the key covers the map, and a click or the pointer tells what a thing is."""
    return tuple(entry for entry in _other_entries(scene) if not _explains_itself(entry))


def _other_entries(scene: Scene) -> tuple[Entry, ...]:
    return (*_state_entries(scene), *_overlay_entries(scene), *_ground_entries(scene.tabletop))


def _explains_itself(entry: Entry) -> bool:
    match entry.family:
        case "terrain":
            return entry.name in TERRAIN_KINDS
        case "line":
            return entry.name in ("route", "ruler", "march", "pontoon", "edge")
        case family:
            return family in ("flag", "note", "road", "frontier")


def _piece_entries(scene: Scene) -> Iterator[Entry]:
    kinds = sorted({(marker.side, marker.symbol) for marker in scene.markers})
    for side, name in enumerate(scene.sides):
        if any(owner == side for owner, _ in kinds):
            yield Entry(shortened(name, _TEXT, 110), "piece", "", side)
    for symbol, side in sorted({symbol: side for side, symbol in reversed(kinds)}.items(), key=_troops_first):
        yield Entry(worded(symbol), "piece", symbol, side)


def _state_entries(scene: Scene) -> Iterator[Entry]:
    marks = {(marker.status, marker.ghost, marker.waiting, marker.hidden) for marker in scene.markers}
    states, ghost, waiting, hidden = zip(("", False, False, False), *marks, strict=True)
    yield from (Entry(text, "status", status) for status, text in _STATES.items() if status in states)
    if any(ghost):
        yield Entry("Planned", "ghost", "barrel")
    if any(waiting):
        yield Entry("Not yet updated", "waiting")
    if any(hidden):
        yield Entry("Hidden", "hidden")


def _troops_first(kind: tuple[str, int]) -> tuple[int, str]:
    order = ("infantry", "cavalry", "artillery", "commander", "supply-train", "bridging-train")
    return order.index(kind[0]) if kind[0] in order else len(order), kind[0]


def _overlay_entries(scene: Scene) -> Iterator[Entry]:
    zones, lines = {zone.style for zone in scene.zones}, {line.style for line in scene.lines}
    notes, holders = {note.style for note in scene.notes}, {flag.side for flag in scene.flags}
    yield from (Entry(look.meaning, "zone", style) for style, look in ZONE_LOOKS.items() if style in zones)
    yield from (Entry(look.meaning, "line", style) for style, look in LINE_LOOKS.items() if style in lines)
    yield from (Entry(text, "note", style) for style, text in NOTE_SIGNS.items() if style in notes)
    for side, name in enumerate(scene.sides):
        if side in holders:
            yield Entry(f"Held: {shortened(name, _TEXT, 80)}", "flag", side=side)


@lru_cache(maxsize=4)
def _ground_entries(tabletop: Tabletop) -> tuple[Entry, ...]:
    kinds = sorted({patch.kind for patch in tabletop.terrain} - set(WATER_KINDS))
    return (
        *([Entry("Road", "road")] if tabletop.roads else []),
        *([Entry("Frontier", "frontier")] if tabletop.frontiers else []),
        *(Entry(worded(kind), "terrain", kind) for kind in kinds[:_MOST_TERRAIN]),
    )


def worded(kind: str) -> str:
    return shortened(kind.replace("-", " ").capitalize(), _TEXT, 110)


@dataclass(frozen=True)
class Key:
    """Entries set in columns, read downwards."""

    entries: tuple[Entry, ...]
    rows: int

    def columns(self) -> list[tuple[Entry, ...]]:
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
def key_within(listed: tuple[Entry, ...], width: float) -> Key:
    """The key with the fewest rows that is no wider than this."""
    keys = (Key(listed, rows) for rows in range(1, len(listed)))
    return next((key for key in keys if key.width() <= width), Key(listed, max(1, len(listed))))
