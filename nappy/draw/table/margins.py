"""What is drawn at the edges of a table's view: the key, the scale bar and the scales."""

import math
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import pairwise

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter
from shapely import box

from nappy.draw.common.key import (
    NARROWEST_KEYED,
    ROW,
    Key,
    KeyEntry,
    KeyPanel,
    ScaleBar,
    cut_short,
    stamp_entry,
    terrain_entries,
    worded,
)
from nappy.draw.common.lettering import MapLabel, Style, Words, paint_labels
from nappy.draw.common.overlays import LineLook, ZoneLook, paint_line, paint_zone
from nappy.draw.common.palette import CARD, FADED_INK, INK, pen, saved
from nappy.draw.common.paths import polyline
from nappy.draw.common.stamps import paint_stamps
from nappy.draw.common.symbols import paint_hidden, paint_status
from nappy.draw.common.terrain import WATER_KINDS
from nappy.draw.common.view import SCALE_BREADTH, View
from nappy.draw.table.ground import paint_frontier, paint_roads
from nappy.draw.table.overlays import LINE_LOOKS, ZONE_LOOKS, line_look, owner_look, zone_look
from nappy.draw.table.sections import Span, own_spans
from nappy.draw.table.sides import side_look
from nappy.draw.table.symbols import NOTE_SIGNS, FlagSign, MoraleSign, NoteSign, PieceStamp
from nappy.engine.scene import Scene
from nappy.engine.words import CM
from nappy.plane import Point
from nappy.table.arrays import positions
from nappy.table.tabletop import TERRAIN_KINDS, Tabletop

_STATES = {"out": "Out of supply", "close": "Close: measure it", "fed": "Fed from a depot"}
_FIRST_SYMBOLS = ("infantry", "cavalry", "artillery", "commander", "supply-train", "bridging-train")
_OBVIOUS_LINES = ("route", "ruler", "march", "pontoon", "edge")
_PUZZLING_NOTES = ("battle", "contact", "cut-point", "source", "reported")
_STROKE = ((-8, 0), (8, 0))
BAR_WIDTH = 130
_FIGURES = Style(9, "#554a37")
_CORNER = Style(9, CARD, bold=True, tag=INK)
_FIGURE_ROOM = 20
_LABEL_ROOM = 30
_LOW_ROWS = 3

# Each step between figures, with the ticks it is divided into. Inches are counted in feet.
_INCH_STEPS = ((1, 4), (2, 2), (3, 3), (6, 6), (12, 4), (24, 4), (48, 4), (120, 2), (240, 2), (1200, 2))
_CM_STEPS = ((1, 2), (2, 2), (5, 5), (10, 2), (20, 2), (50, 5), (100, 2), (200, 2), (500, 5), (2000, 2))


def entries(scene: Scene) -> tuple[KeyEntry, ...]:
    """The most telling come first."""
    overlays = _overlays(scene, LINE_LOOKS)
    return (*_pieces(scene), *_states(scene), *overlays, *_signs(scene), *_terrain(scene.tabletop).values())


def brief_entries(scene: Scene) -> tuple[KeyEntry, ...]:
    """For the window, where the key covers the map, and a click or the pointer tells what a thing is."""
    overlays = _overlays(scene, LINE_LOOKS.keys() - _OBVIOUS_LINES)
    own_terrain = (entry for kind, entry in _terrain(scene.tabletop).items() if kind not in TERRAIN_KINDS)
    sides = _sides(scene) if len(scene.sides) > 2 else ()
    return (*sides, *_states(scene), *_notes(scene, _PUZZLING_NOTES), *overlays, *own_terrain)


def _sides(scene: Scene) -> Iterator[KeyEntry]:
    for side in sorted({marker.side for marker in scene.markers if marker.side < len(scene.sides)}):
        yield stamp_entry(cut_short(scene.sides[side]), PieceStamp("", side_look(side, scene.colours), 6))


def _pieces(scene: Scene) -> Iterator[KeyEntry]:
    yield from _sides(scene)
    kinds = sorted({(marker.side, marker.symbol) for marker in scene.markers})
    sides = {symbol: side_look(side, scene.colours) for side, symbol in reversed(kinds)}
    for symbol in dict.fromkeys((*_FIRST_SYMBOLS, *sorted(sides))):
        if symbol in sides:
            yield stamp_entry(worded(symbol), PieceStamp(symbol, sides[symbol], 6.5))


def _states(scene: Scene) -> Iterator[KeyEntry]:
    marks = {(marker.status, marker.ghost, marker.waiting, marker.hidden) for marker in scene.markers}
    states, ghost, waiting, hidden = zip(("", False, False, False), *marks, strict=True)
    yield from (KeyEntry(text, paint_status, (state,)) for state, text in _STATES.items() if state in states)
    if any(ghost):
        yield stamp_entry("Planned", PieceStamp("barrel", side_look(0), 5.5, ghost=True))
    if any(waiting):
        yield stamp_entry("Not yet updated", PieceStamp("", side_look(0, scene.colours), 5.5, waiting=True))
    if any(hidden):
        yield KeyEntry("Hidden", paint_hidden)
    levels = {marker.morale for marker in scene.markers if marker.morale}
    for morale in sorted(levels, key=lambda mark: mark.rank):
        yield stamp_entry(cut_short(morale.level), MoraleSign(morale, 9))


def _overlays(scene: Scene, line_styles: Iterable[str]) -> Iterator[KeyEntry]:
    zones = dict.fromkeys((zone.style, zone.side) for zone in scene.zones)
    lines = {line.style for line in scene.lines} & {*line_styles}
    for style, zone in ZONE_LOOKS.items():
        for side in (side for shown, side in zones if shown == style):
            text = zone.meaning if side is None else cut_short(f"Range: {_alliance(scene, side)}", 170)
            yield KeyEntry(text, _paint_zone, (zone_look(style, owner_look(side, scene)),))
    for style, line in LINE_LOOKS.items():
        if style in lines:
            side = next(drawn.side for drawn in scene.lines if drawn.style == style)
            yield KeyEntry(line.meaning, _paint_line, (line_look(style, owner_look(side, scene)),))


def _alliance(scene: Scene, side: int) -> str:
    allies = next((sides for sides in scene.alliances if side in sides), (side,))
    return ", ".join(scene.sides[ally] for ally in allies)


def _notes(scene: Scene, styles: Iterable[str]) -> Iterator[KeyEntry]:
    shown = {note.style: note.side for note in reversed(scene.notes)}
    for style, side in (
        (style, side) for wanted in styles for style, side in shown.items() if style == wanted
    ):
        sign = NoteSign(style, owner_look(side, scene))
        yield stamp_entry(NOTE_SIGNS[style], sign, scale=0.5 if style in ("battle", "source") else 0.7)


def _signs(scene: Scene) -> Iterator[KeyEntry]:
    """Those of notes, flags and the ground."""
    yield from _notes(scene, NOTE_SIGNS)
    for side in sorted({flag.side for flag in scene.flags}):
        flag = FlagSign(side_look(side, scene.colours), 13)
        yield stamp_entry(f"Held: {cut_short(scene.sides[side], 80)}", flag, -3, 7)
    if scene.tabletop.roads:
        yield KeyEntry("Road", _paint_road)
    if scene.tabletop.frontiers:
        yield KeyEntry("Frontier", _paint_frontier)


@lru_cache(maxsize=4)
def _terrain(tabletop: Tabletop) -> dict[str, KeyEntry]:
    return terrain_entries({patch.kind for patch in tabletop.terrain} - set(WATER_KINDS))


def _paint_zone(painter: QPainter, look: ZoneLook) -> None:
    painter.translate(-9, -6)
    area = box(4, 4, 14, 8).buffer(3)
    paint_zone(painter, area, area, View(1, 0, 12, 18, 12), look)


def _paint_line(painter: QPainter, look: LineLook) -> None:
    paint_line(painter, polyline(_STROKE), look)


def _paint_road(painter: QPainter) -> None:
    paint_roads(painter, [polyline(_STROKE)], 3.2)


def _paint_frontier(painter: QPainter) -> None:
    paint_frontier(painter, polyline(_STROKE))


def paint_scales(painter: QPainter, tabletop: Tabletop, view: View, metric: bool = False) -> None:
    """Coordinates along the bottom and left edges, within the view.

    They count from each named table's own corner if they can; if not, the corner says "map".
    """
    own = own_spans(tabletop, view)
    across, up = own or ([(0, tabletop.width)], [(0, tabletop.height)])
    west, south, east, north = view.bounds()
    edge, floor = SCALE_BREADTH, view.height - SCALE_BREADTH
    ticks: list[list[Point]] = [[(edge, 0), (edge, floor), (view.width, floor)]]
    figures = [MapLabel(Words("cm" if metric else "in", _FIGURES), edge / 2, floor + edge / 2 + 5)]
    if tabletop.sections and not own:
        figures.append(MapLabel(Words("map", _FIGURES), edge / 2, floor + edge / 2 - 3))
    for along, figure in _ticks(across, (west, east), view.scale, metric):
        x, _ = view.pixel((along, 0))
        if x >= edge:
            ticks.append([(x, floor), (x, floor + (6 if figure else 3))])
            if figure and x < view.width - 9:
                figures.append(MapLabel(_figure(figure, bool(own)), x, floor + 14))
    for along, figure in _ticks(up, (south, north), view.scale, metric):
        _, y = view.pixel((0, along))
        if y <= floor:
            ticks.append([(edge, y), (edge - (4.5 if figure else 2.5), y)])
            if figure and y > 5:
                figures.append(MapLabel(_figure(figure, bool(own)), edge / 2 - 2, y))
    with saved(painter):
        painter.fillRect(QRectF(0, 0, edge, view.height), QColor(CARD))
        painter.fillRect(QRectF(0, floor, view.width, edge), QColor(CARD))
        painter.strokePath(polyline(*ticks), pen(FADED_INK, 0.8))
        paint_labels(painter, figures)


def _ticks(spans: list[Span], seen: Span, scale: float, metric: bool) -> Iterator[tuple[float, str]]:
    """Where each is, and its figure if it has one. None, from so far away that they would run together."""
    unit = 1 / CM if metric else 1
    steps = _CM_STEPS if metric else _INCH_STEPS
    step, parts = next((pair for pair in steps if pair[0] * unit * scale >= 38), steps[-1])
    tick = step * unit / parts
    if tick * scale <= 2:
        return
    for (start, end), (following, _) in pairwise([*spans, (math.inf, math.inf)]):
        first, last = max(seen[0] - start, 0) / tick, (min(end, seen[1]) - start) / tick
        for count in range(math.ceil(first), math.floor(last + 1e-9) + 1):
            along = start + count * tick
            crowding = (following - along) * scale < _FIGURE_ROOM
            yield along, "" if count % parts or crowding else str(count // parts * step)


def _figure(figure: str, own: bool) -> Words:
    """A named table's nought looks like its name, to show that the count starts again."""
    return Words(figure, _CORNER if own and figure == "0" else _FIGURES)


def paint_key(painter: QPainter, scene: Scene, view: View, metric: bool = False) -> None:
    """In a corner that hides no piece or exit. A small view gets only the first entries."""
    rows = int(view.height * 0.3 / ROW) if view.width > NARROWEST_KEYED else 0
    listed, bar = brief_entries(scene), scale_bar(view.scale, metric)
    card = KeyPanel(Key(listed[:rows], max(rows, 1)), bar)
    exits = [end for link in scene.tabletop.links for end in link.ends]
    pieces = positions([*exits, *(marker.at for marker in scene.markers if not marker.ghost)])
    across, down = card.reach()
    corners = _corners(card, view)
    off = (pieces - positions(view.to_table(QPointF(*corner)) for corner in corners)[:, None]) * view.scale
    hidden = (np.abs(off.real) < across + _LABEL_ROOM) & (np.abs(off.imag) < down + _LABEL_ROOM)
    choices = [(card, corners[int(hidden.sum(axis=1).argmin())])]
    # A wide map leaves room above and below it, where a low key covers nothing.
    if rows and (low := KeyPanel(Key(listed, _LOW_ROWS), bar)).reach()[0] < view.width / 2 - SCALE_BREADTH:
        choices += [(low, corner) for corner in _corners(low, view)]
    table = view.rect_of(scene.tabletop.bounds)
    clear = (choice for choice in choices if not table.intersects(_box(*choice)))
    card, corner = next(clear, choices[0])
    paint_stamps(painter, [(card, *corner)])


def _corners(card: KeyPanel, view: View) -> list[Point]:
    across, down = card.reach()
    columns = view.width - across - 8, SCALE_BREADTH + across + 8
    return [(x, y) for x in columns for y in (view.height - SCALE_BREADTH - down - 8, down + 8)]


def _box(card: KeyPanel, middle: Point) -> QRectF:
    """Less its border, which may lie over the map's."""
    across, down = (reach - 6 for reach in card.reach())
    return QRectF(middle[0] - across, middle[1] - down, 2 * across, 2 * down)


def scale_bar(scale: float, metric: bool) -> ScaleBar:
    unit = scale / CM if metric else scale
    lengths = [0.1, 0.25, 0.5, *(step for step, _ in (_CM_STEPS if metric else _INCH_STEPS))]
    length = max((length for length in lengths if length * unit <= BAR_WIDTH - 44), default=lengths[0])
    return ScaleBar(round(length * unit, 1), f"{length:g} cm" if metric else f"{length:g}″")
