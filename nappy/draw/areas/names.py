"""The lettering of an area map. It steps aside for the counters, and stays put as the map is panned."""

import math
from collections.abc import Iterable, Iterator, Mapping

import numpy as np
import shapely
from PySide6.QtGui import QPainter
from shapely import LineString

from nappy.areas.area_map import CITY, PORT, AreaMap
from nappy.draw.areas.emblems import Emblem, town_radius
from nappy.draw.areas.leaders import Leader, around, paint_leaders
from nappy.draw.areas.map_arrays import CodedColumn, arrays_of
from nappy.draw.areas.nameplates import Nameplate, Towns, outlying_plates, short_plates, whole_plates
from nappy.draw.areas.stacks import origin, whole_room
from nappy.draw.common.lettering import MapLabel, Style, Words, first_free, paint_labels, words
from nappy.draw.common.palette import PAPER, RED, WATER_INK
from nappy.draw.common.room import Box, box_about, nearest_in, square
from nappy.draw.common.stamps import Stamp, paint_stamps
from nappy.draw.common.symbols import PlaceSign
from nappy.draw.common.view import View
from nappy.plane import Point

_SMALLEST_NAMED = 18
_CROWDED = 40
"""When a middling area is fewer pixels across than this, only those that are larger are named."""
_SMALLEST_WITH_TOWNS = 9
_NEAR, _LEADER_GAPS = (1, 4), (10, 16, 24, 34, 46)
"""The gaps at which a name plainly belongs to a dot, and those at which it needs a leader."""
_AT_SEA = 0.04
"""The share of a name that may stray onto land, if it belongs on the water or has been led there."""
_MOST_TRIES = 14
_IN_A_HEX = 0.6
"""From its middle, in breadths."""
_NUDGES = np.array([0, 0.3j, -0.3j, 0.45, -0.45])
_PROBES = np.array([(x, y) for x in (-0.9, -0.45, 0, 0.45, 0.9) for y in (-0.6, 0.6)])
_MOST_OUTSIDE = 2


class AreaLabels:
    """In pixels from the map's origin. A name is set when it first comes into view."""

    def __init__(self, area_map: AreaMap, scale: float, stacks: Mapping[int, Box], taken: list[Box]) -> None:
        self._map, self._scale, self._stacks = area_map, scale, stacks
        self._arrays = arrays = arrays_of(area_map)
        self._breadth = arrays.usual_breadth * scale
        self._towns = Towns(arrays, scale)
        self._capitals = self._towns.capitals()
        self.room = whole_room(area_map, scale)
        self.stamps: list[tuple[Stamp, float, float]] = []
        self._labels: list[MapLabel] = []
        self._leaders: list[Leader] = []
        for box in (*stacks.values(), *taken):
            self.room.take(box)
        towns = np.flatnonzero(arrays.is_town).tolist()
        if self._breadth >= _SMALLEST_WITH_TOWNS:
            towns += arrays.places
        # Every dot goes down before any name, and the greater towns are named first.
        towns.sort(key=lambda i: (not area_map.areas[i].notes.get("capital"), arrays.terrain[i] != CITY))
        self._towns_waiting = {index: self._mark_town(index) for index in dict.fromkeys(towns)}
        self._fronts_named, self._states_named = list[int](), list[int]()
        self._many = arrays.has_many_areas
        crowded = self._many and self._breadth < _CROWDED
        self._waiting = arrays.outlines.breadths * scale >= (_CROWDED if crowded else _SMALLEST_NAMED)
        self._waiting[[] if crowded else list(stacks)] = True
        self._waiting &= ~arrays.outlines.is_hex & ~arrays.is_town
        self._captioned = False

    @property
    def count(self) -> int:
        return len(self.stamps) + len(self._labels)

    def set(self, view: View, most: int | None = None) -> bool:
        """Names the areas in view, and says if that is all. `most` holds only on a map of many areas."""
        arrays, outlines = self._arrays, self._arrays.outlines
        seen = outlines.seen(view)
        style = Style(self._arrays.lettering(15, self._scale), RED, bold=True, spacing=3, halo=PAPER)
        self._set_regions(arrays.front, seen, self._fronts_named, style)
        for index in [index for index in self._towns_waiting if seen[index]]:
            self._name_town(index, *self._towns_waiting.pop(index))
        style = Style(self._arrays.lettering(11, self._scale), "#6d6048", serif=True, spacing=1.5)
        self._set_regions(arrays.state, seen, self._states_named, style)
        if not self._captioned:
            self._captioned = True
            self._set_captions()
        waiting = np.flatnonzero(self._waiting & seen)
        new = waiting[outlines.breadths[waiting].argsort(kind="stable")][: most if self._many else None]
        self._waiting[new] = False
        for index in new.tolist():
            self._name_area(index)
        return len(new) == len(waiting)

    def paint(self, painter: QPainter, view: View) -> None:
        dx, dy = origin(view)

        def near(x: float, y: float, margin: float) -> bool:
            return -margin < x + dx < view.width + margin and -margin < y + dy < view.height + margin

        paint_leaders(painter, self._leaders, dx, dy, 0.8)
        paint_labels(painter, [n.moved(dx, dy) for n in self._labels if near(n.x, n.y, 600)])
        paint_stamps(painter, ((stamp, x + dx, y + dy) for stamp, x, y in self.stamps if near(x, y, 150)))

    def _pixel(self, at: Point) -> Point:
        return at[0] * self._scale, -at[1] * self._scale

    def _mark_town(self, index: int) -> tuple[float, float, float]:
        area = self._map.areas[index]
        x, y = self._pixel(area.centre)
        radius = town_radius(self._breadth * (2.5 if area.cell else 1))
        sign: Stamp = PlaceSign("town", radius * 0.5)
        if area.notes.get("capital") and area.terrain != PORT:
            sign = Emblem("capital", radius + 1)
        elif area.terrain in (PORT, CITY):
            sign = Emblem(area.terrain, radius)
        self.stamps.append((sign, x, y))
        # A sign that stands on the dot is larger than it.
        covered = not self.room.is_free(square(x, y, 1))
        self.room.take(square(x, y, sign.reach()[0] * 0.8))
        return x, y, sign.reach()[0] + 4 * covered

    def _name_town(self, index: int, x: float, y: float, radius: float) -> None:
        area = self._map.areas[index]
        plate = self._towns.plate(area)
        if index in self._capitals and self._claim(plate, [self._capitals[index][0]]):
            return
        home = self._stacks.get(index) if area.cell else None
        home, reach = home or square(x, y, radius), plate.reach()
        small = plate._replace(style=plate.style._replace(pixels=min(plate.style.pixels, 10)))
        for one in dict.fromkeys((plate, small)):
            if self._claim(one, self._towns.clear(index, around(home, one.reach(), _NEAR), one.reach())):
                return
        # Among hexes a leader is easily misread, so only a capital is worth one.
        if area.notes.get("capital") or not area.cell:
            spots = list(self._towns.clear(index, around(home, reach, _LEADER_GAPS), reach))
            if not self._add_leader(plate, (x, y), home, spots) and area.cell:
                # It is hemmed in, so the leader passes under the next hex's counters.
                self._add_leader(plate, (x, y), square(x, y, self._breadth * 1.7), spots[::-1])

    def _name_area(self, index: int) -> None:
        area, haloed = self._map.areas[index], bool(self._map.underlay)
        pixels = round(6 + math.sqrt(self._arrays.outlines.breadths[index] * self._scale) * 0.9)
        if not (self._fit(index, whole_plates(area, pixels, haloed)) or self._name_offshore(index)):
            self._fit(index, short_plates(area, haloed))

    def _fit(self, index: int, plates: Iterable[tuple[Nameplate, float]]) -> bool:
        mask, scale = self._arrays.mask(index), self._scale
        # Above the centre, where counters stand and trails end.
        wish = mask.centre * scale - (0, min(18, self._arrays.outlines.breadths[index] * scale * 0.15))
        distances = np.hypot(*((mask.spots * scale - wish) * (1.5, 1)).T)
        for plate, least in plates:
            reach = np.array(plate.reach()) / scale
            if 2 * reach[0] * least <= mask.size[0]:
                shares = mask.shares(mask.spots, reach)
                fitting = np.flatnonzero(shares >= least)
                if len(fitting) and self._arrays.is_open_sea[index]:
                    fitting = fitting[
                        self._arrays.foreign_share(index, mask.spots[fitting], reach) <= _AT_SEA
                    ]
                best = fitting[(distances[fitting] + (1 - shares[fitting]) * 150).argsort()]
                spots = (mask.spots[best] * scale).tolist()
                if self._claim(plate, self._towns.clear(index, spots, plate.reach(), down=0)):
                    return True
        return False

    def _name_offshore(self, index: int) -> bool:
        """Where counters have taken its room. On a neighbour's land it would mislead."""
        area, stack = self._map.areas[index], self._stacks.get(index)
        if self._breadth < _CROWDED or not stack:
            return False
        x, y = start = self._pixel(area.centre)
        home = (
            stack if stack[0] - 4 < x < stack[2] + 4 and stack[1] - 4 < y < stack[3] + 4 else square(x, y, 4)
        )
        for gap in _LEADER_GAPS:
            for plate in outlying_plates(area):
                spots, reach = np.array([*around(home, plate.reach(), [gap])]), np.array(plate.reach())
                at_sea = (
                    self._arrays.foreign_share(index, spots / self._scale, reach / self._scale) <= _AT_SEA
                )
                if self._add_leader(plate, start, home, spots[at_sea].tolist()):
                    return True
        return False

    def _add_leader(self, plate: Nameplate, start: Point, home: Box, spots: Iterable[Point]) -> bool:
        """Sets it at the first that is free, and that a leader can reach from the edge of `home`."""
        for spot in spots:
            leader = Leader(start, nearest_in(box_about(spot, plate.reach()), *start, 1))
            if leader.is_clear(self.room, home) and self._claim(plate, [spot]):
                self._leaders.append(leader)
                for box in leader.boxes():
                    self.room.take(box)
                return True
        return False

    def _claim(self, plate: Nameplate, spots: Iterable[Point]) -> bool:
        """Sets it at the first that is free."""
        reach = plate.reach()
        for x, y in spots:
            if self.room.claim([box_about((x, y), reach)]):
                self.stamps.append((plate, round(x), round(y)))
                return True
        return False

    def _set_regions(self, column: CodedColumn, seen: np.ndarray, named: list[int], style: Style) -> None:
        """The name of each state or front in view, once, on its hexes and near their middle."""
        outlines = self._arrays.outlines
        for code in np.setdiff1d(np.bincount(column.codes[seen & outlines.is_hex]).nonzero(), named).tolist():
            named.append(code)
            name = words(column.words[code].upper(), style)
            middles = outlines.middles[outlines.is_hex & (column.codes == code)] * (self._scale, -self._scale)
            if name.text and name.reach()[0] * 2 <= (np.ptp(middles[:, 0]) + self._breadth) * 1.25:
                spots = spots_within(middles, self._breadth, name.reach())
                self._set_first(MapLabel(name, round(x), round(y)) for x, y in spots)

    def _set_captions(self) -> None:
        pixels = self._arrays.lettering(14, self._scale)
        for caption in self._map.captions:
            under = self._arrays.outlines.tree.query(shapely.Point(caption.at), "within")
            ink = "#4f7f9a" if len(under) and self._arrays.is_sea[under].all() else "#8a7a5a"
            name = words(caption.text.upper(), Style(pixels, ink, serif=True, spacing=pixels * 0.25))
            self._set_first(MapLabel(name, *self._pixel(caption.at), caption.angle).nudged())
        for stroke in self._map.strokes:
            if stroke.name and stroke.line.length * self._scale > 160:
                name = words(
                    stroke.name,
                    Style(self._arrays.lettering(10, self._scale), WATER_INK, serif=True, italic=True),
                )
                self._set_first(self._along(stroke.line, name))

    def _along(self, line: LineString, name: Words) -> Iterator[MapLabel]:
        half = name.reach()[0] / self._scale
        for share in (0.5, 0.35, 0.65, 0.2, 0.8):
            ends = (line.interpolate(line.length * share + step) for step in (-half, half))
            (x0, y0), (x1, y1) = sorted(self._pixel((end.x, end.y)) for end in ends)
            turn, lift = math.atan2(y0 - y1, x1 - x0), name.style.pixels * 0.9
            x, y = (x0 + x1) / 2 - lift * math.sin(turn), (y0 + y1) / 2 - lift * math.cos(turn)
            yield MapLabel(name, x, y, math.degrees(turn))

    def _set_first(self, choices: Iterator[MapLabel]) -> None:
        if label := first_free(choices, self.room):
            self._labels.append(label)


def spots_within(middles: np.ndarray, breadth: float, reach: Point) -> Iterator[Point]:
    """Where a name would lie wholly on the hexes with these middles; then where an end would stick out."""
    # Points here are complex numbers.
    hexes, probes = middles @ (1, 1j), (_PROBES * reach) @ (1, 1j)
    far = abs(hexes - hexes.mean())
    tried = far.argsort()[:_MOST_TRIES]
    within_reach = hexes[far < far[tried[-1]] + reach[0] + breadth]
    second_best = []
    for middle in hexes[tried]:
        spots, away = middle + _NUDGES * breadth, within_reach - middle
        near = within_reach[(abs(away.real) < reach[0] + breadth) & (abs(away.imag) < reach[1] + breadth)]
        gaps = (spots[:, None] + probes)[..., None] - near
        on_a_hex = (gaps.real**2 + gaps.imag**2 < (breadth * _IN_A_HEX) ** 2).any(axis=2)
        for spot, outside in zip(spots.tolist(), (~on_a_hex).sum(axis=1).tolist(), strict=True):
            if not outside:
                yield spot.real, spot.imag
            elif outside <= _MOST_OUTSIDE:
                second_best.append((spot.real, spot.imag))
    yield from second_best
