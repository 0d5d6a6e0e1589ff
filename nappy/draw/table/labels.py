"""Finds room for the labels of pieces, corps and notes. No label ever overlaps another."""

import math
from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache

from nappy.draw.common.lettering import MapLabel, Style, Words, words
from nappy.draw.common.palette import CARD, FADED_INK, INK, ORANGE, PURPLE, RED
from nappy.draw.common.room import DIRECTIONS, Box, Room, beside, nearest_in, square
from nappy.draw.common.view import View
from nappy.draw.table.heaps import without_heaps
from nappy.draw.table.sides import side_look
from nappy.draw.table.symbols import TROOPS, marker_radius
from nappy.engine.scene import Marker, Scene
from nappy.plane import Point

CLOSE_UP = 20
"""From this many pixels to the inch, each piece of a corps has a label of its own."""

_WAYS = ((0, 1), (0, -1), *(way for way in DIRECTIONS if way[0]))
_RING_PIXELS = 13
_FEW = 2
"""From a distance, more selected pieces than this are labelled as any others are."""
_CROWD = 60
"""From a distance, more names than this would bury the map."""
_SELECTED = Style(12, INK, bold=True, tag="#fff0a8")
_NOTE = Style(11, INK, tag=CARD)
_NOTES = {
    "warning": Style(11, RED, bold=True, tag="#fff1ec"),
    "limit": Style(11, RED, tag=CARD),
    "broken-bridge": Style(11, RED, tag=CARD),
    "destination": Style(11, PURPLE, bold=True, tag=CARD),
    "battle": Style(11, RED, bold=True, tag=CARD),
    "cut-point": Style(10, ORANGE, bold=True, halo=CARD),
    "source": Style(10, INK, bold=True, halo=CARD),
    "reported": Style(10, FADED_INK, halo=CARD),
}


def markers_in_view(scene: Scene, view: View) -> list[Marker]:
    west, south, east, north = view.bounds(marker_radius(view))
    seen = (m for m in scene.markers if west <= m.at[0] <= east and south <= m.at[1] <= north)
    return without_heaps(seen, view)


def marker_box(marker: Marker, view: View, radius: float) -> Box:
    x, y = view.pixel(marker.at)
    left, top, right, bottom = square(x, y, radius * (1 if marker.symbol in TROOPS else 1.1))
    if marker.hidden:
        left, bottom = x - radius * 1.4, y + radius * 1.4
    if marker.morale:
        left, top = min(left, x - radius - 5), y - radius - 5
    if marker.badge:
        return left, top, x + radius * 0.45 + 8 + 6 * len(marker.badge), max(bottom, y + radius * 0.85 + 6)
    return left, top, right, bottom


class Labelling:
    """The labels of a scene, and the leaders that tie the far-flung ones to what they name."""

    def __init__(self, scene: Scene, view: View, names: Sequence[MapLabel], inset: float = 0) -> None:
        self.labels: list[MapLabel] = []
        self.leaders: list[tuple[Point, Point]] = []
        self._view, self._colours = view, scene.colours
        self._radius = marker_radius(view)
        markers = self.markers = markers_in_view(scene, view)
        bounds = (inset + 1, 1, view.width - 1, view.height - inset - 1)
        self._free_of_labels = Room(bounds)
        self._clear = _room_around(bounds, tuple(names)).copy()
        for marker in markers:
            self._clear.take(marker_box(marker, view, self._radius))
        named = [marker for marker in markers if marker.selected]
        named = named if len(named) <= _FEW or view.scale >= CLOSE_UP else []
        for marker in named:
            if marker.label:
                self._force(words(marker.label, _SELECTED), marker.at, self._radius * 1.4 + 3)
        for note in scene.notes:
            if note.text and view.rect().contains(view.to_screen(note.at)):
                self._force(words(note.text, _NOTES.get(note.style, _NOTE)), note.at, self._radius + 4)
        shown = view.rect().adjusted(inset, 0, 0, -inset)
        self._label_pieces(
            [m for m in markers if not (named and m.selected) and shown.contains(*view.pixel(m.at))]
        )

    def _label_pieces(self, markers: list[Marker]) -> None:
        close_up = self._view.scale >= CLOSE_UP
        corps: defaultdict[tuple[int, str], list[Marker]] = defaultdict(list)
        singles = []
        for marker in markers:
            if marker.group and not close_up:
                corps[marker.side, marker.group].append(marker)
            elif marker.label:
                singles.append(marker)
        if len(singles) > _CROWD and not close_up:
            singles = [marker for marker in singles if marker.symbol not in TROOPS][:_CROWD]
        gap = self._radius * 1.1 + 2.5
        for (side, group), members in corps.items():
            name = words(group, Style(10, side_look(side, self._colours).colour, bold=True, tag=CARD))
            self._place(name, _central([member.at for member in members]), gap, 3, self._clear)
        for marker in sorted(singles, key=lambda marker: not marker.status):
            colour = side_look(marker.side, self._colours).colour
            name = words(marker.label, _own_style(colour, marker.status == "out", marker.ghost, close_up))
            self._place(name, [marker.at], gap, 3 if close_up else 1, self._clear)

    def _force(self, text: Words, at: Point, gap: float) -> None:
        """For a label that must be shown, if need be over pieces and place names."""
        if not self._place(text, [at], gap, 3, self._clear):
            self._place(text, [at], gap, 30, self._free_of_labels)

    def _place(self, text: Words, anchors: list[Point], gap: float, rings: int, room: Room) -> bool:
        """Beside any of the anchors, or else in ever wider rings about the first."""
        across, down = reach = text.reach()
        for ring in range(rings):
            offsets = _offsets(gap + ring * _RING_PIXELS, reach)
            for x, y in map(self._view.pixel, anchors[:1] if ring else anchors):
                for dx, dy in offsets:
                    box = (x + dx - across, y + dy - down, x + dx + across, y + dy + down)
                    if room.is_free(box):
                        self._keep(MapLabel(text, x + dx, y + dy), box, (x, y) if ring else None)
                        return True
        return False

    def _keep(self, label: MapLabel, box: Box, far_from: Point | None) -> None:
        self._clear.take(box)
        self._free_of_labels.take(box)
        self.labels.append(label)
        if far_from:
            self.leaders.append((far_from, nearest_in(box, *far_from)))


@lru_cache(maxsize=4)
def _room_around(bounds: Box, names: tuple[MapLabel, ...]) -> Room:
    return Room(bounds, (box for name in names for box in name.boxes()))


@lru_cache(maxsize=2048)
def _offsets(gap: float, reach: Point) -> tuple[Point, ...]:
    return tuple(beside(0, 0, gap, reach, way) for way in _WAYS)


def _central(points: list[Point]) -> list[Point]:
    """The few pieces of a corps that stand nearest its middle."""
    middle = sum(x for x, _ in points) / len(points), sum(y for _, y in points) / len(points)
    return sorted(points, key=lambda point: math.dist(point, middle))[:3]


@lru_cache(maxsize=64)
def _own_style(own: str, out: bool, ghost: bool, close_up: bool) -> Style:
    colour = RED if out else PURPLE if ghost else own
    return Style(11 if close_up else 9, colour, bold=close_up or out, halo=CARD)
