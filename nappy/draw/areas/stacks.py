"""Where each counter stands on the screen."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache, partial
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QRectF

from nappy.areas.area_map import AreaMap
from nappy.draw.areas.blocks import Block, commands, grid, in_order, initialled, piled
from nappy.draw.areas.emblems import town_radius
from nappy.draw.areas.leaders import Leader, box_about
from nappy.draw.areas.survey import survey_of
from nappy.draw.areas.towns import Towns
from nappy.draw.common.lettering import Label
from nappy.draw.common.room import Box, Room, square
from nappy.draw.common.view import View
from nappy.engine.area_scene import AreaScene, Counter
from nappy.plane import Point

_SMALLEST, _LARGEST = 17, 46
_SMALLEST_IN_A_HEX = 9
_CRAMPED, _READABLE = 20, 23
_COLUMN = 0.23
"""Width over height, for a stack in a long thin area."""
_PADDING = 1.5
_MOST_SETTLED = 300
"""With more stacks than this, finding each the best spot would hold up every turn of the wheel."""
_SPILT = 0.55
"""A stack with less than this share within its area gets a leader."""
_FAR = 30
"""When a middling area is fewer pixels across than this, stacks are piled up."""
_AROUND = np.array(
    [
        (0, 0),
        *(
            (far * math.cos(turn), far * math.sin(turn))
            for far in (0.1, 0.2, 0.3, 0.42, 0.55, 0.7, 0.85, 1)
            for turn in np.arange(16) * math.pi / 8
        ),
    ]
)


@dataclass(frozen=True)
class Placed:
    counter: Counter
    rect: QRectF


def lay_out(scene: AreaScene, view: View) -> list[Placed]:
    """Those in view, the topmost last."""
    return stacks_of(scene, view.scale).placed(view)


def stacks_of(scene: AreaScene, scale: float) -> "Stacks":
    return _stacks(survey_of(scene.area_map).unpainted, scene.sides, _Counters(scene.counters), scale)


def whole_room(area_map: AreaMap, scale: float, overhang: float = 0) -> Room:
    """The whole map, in pixels from its south-west corner."""
    return Room((-overhang, -area_map.height * scale - overhang, area_map.width * scale + overhang, overhang))


def origin(view: View) -> Point:
    """Whole pixels keep lettering sharp."""
    x, y = view.pixel((0, 0))
    return round(x), round(y)


class _Stand(NamedTuple):
    x: float
    y: float
    share: float
    """Of the stack, within its area."""
    trespass: float


class Stacks:
    """Laid out for the whole map, so that they stay put as it is panned; in pixels from its origin."""

    def __init__(self, scene: AreaScene, scale: float) -> None:
        self._scene, self._scale, self._survey = scene, scale, survey_of(scene.area_map)
        self._breadth = self._survey.usual_breadth * scale
        self._spots: list[tuple[Counter, float, float, float]] = []
        self.boxes: dict[int, Box] = {}
        """The room that each area's stack takes."""
        self.trays: list[Box] = []
        """Under each stack of several counters, to tell it from its neighbours."""
        self.commanders: list[Label] = []
        self.leaders: list[Leader] = []
        """From an area to the stack that has spilled out of it."""
        stacks: dict[int, list[Counter]] = {}
        for counter in in_order(scene.counters, scene):
            if (index := self._survey.index.get(counter.area)) is not None:
                stacks.setdefault(index, []).append(counter)
        self.room = whole_room(scene.area_map, scale, 4)
        for index in np.flatnonzero(self._survey.is_town).tolist():
            self.room.take(square(*self._centre(index), town_radius(self._breadth) + 1))
        for name in Towns(self._survey, scale).capitals().values() if self._breadth >= _FAR else ():
            self.room.take(box_about(*name))
        # The smallest areas have the least choice, so they choose first.
        for index in sorted(stacks, key=lambda index: self._survey.outlines.breadths[index]):
            if self._survey.outlines.is_hex[index] or len(stacks) > _MOST_SETTLED:
                self._put(index, self._within(index, stacks[index]), *self._centre(index))
            else:
                self._settle(index, stacks[index])
        self._spots.sort(key=lambda spot: spot[0].selected)

    def placed(self, view: View) -> list[Placed]:
        dx, dy = origin(view)
        return [
            Placed(counter, QRectF(x + dx - size / 2, y + dy - size / 2, size, size))
            for counter, x, y, size in self._spots
            if -size < x + dx < view.width + size and -size < y + dy < view.height + size
        ]

    def _centre(self, index: int) -> Point:
        x, y = self._scene.area_map.areas[index].centre
        return x * self._scale, -y * self._scale

    def _within(self, index: int, counters: list[Counter]) -> Block:
        """No broader than its area, so that it needs no search for room."""
        breadth = float(self._survey.outlines.breadths[index]) * self._scale
        largest = round(min(_LARGEST, max(_SMALLEST_IN_A_HEX, min(breadth * 0.8, 20 + breadth * 0.25))))
        size = min(largest, int(breadth * 0.94 / math.ceil(math.sqrt(len(counters)))) - 2)
        if size >= _READABLE:
            named = commands(counters, self._scene, size, 0.7)
            fits = named.commanders and max(named.width, named.height) <= breadth
            return named if fits else grid(counters, size)
        piles = piled(counters, lambda c: c.side, faced=True)
        return grid(piles, largest if len(piles) == 1 else max(_SMALLEST_IN_A_HEX, round(largest * 0.7)))

    def _forms(self, index: int, counters: list[Counter]) -> Iterator[tuple[float, Block]]:
        """From the most telling to the most compact, each with what is lost by it."""
        size = round(min(_LARGEST, max(_SMALLEST, 2.95 * math.sqrt(self._breadth))))
        if self._breadth >= _FAR:
            across, down = self._survey.footing(index).size
            shape, smaller = min(3, max(0.7, 1.3 * across / down)), max(_SMALLEST, round(size * 0.85))
            named = size >= 20 and any(counter.commander for counter in counters)
            alike = piled(counters, lambda c: (c.side, c.commander, c.symbol))
            shapes = (shape, 0.7 if shape > 1.5 else 2.5, _COLUMN)
            for loss, shown in ((0.0, counters), (0.25, alike))[: 1 + (len(alike) < len(counters))]:
                layout = partial(commands, shown, self._scene) if named else partial(grid, shown)
                yield loss, layout(size, shape)
                if len(shown) > 1:
                    yield from ((loss + 0.1, layout(smaller, other)) for other in shapes)
                if named and smaller > _READABLE:
                    yield loss + 0.18, layout(_READABLE, shape)
            if named and len(alike) > 1:
                yield from ((loss + 0.26, grid(initialled(alike), smaller, other)) for other in shapes)
        # A commander keeps a counter of his own to be dragged by, until the map is very far away.
        piles = piled(counters, lambda c: (c.side, c.commander if self._breadth >= _FAR else ""))
        least = min(size, max(12, round(self._breadth * 0.7)))
        yield 0.65, grid(initialled(piles), least if len(piles) <= 2 else min(least, _CRAMPED), 2)

    def _settle(self, index: int, counters: list[Counter]) -> None:
        """Weighs what a form loses against how far it would trespass."""
        least, chosen = math.inf, None
        for loss, block in self._forms(index, counters):
            if loss >= least:
                break
            if (stand := self._stand(index, block)) and loss + stand.trespass < least:
                least, chosen = loss + stand.trespass, (block, stand)
        block, stand = chosen or (block, _Stand(*self._centre(index), 1, 0))
        self._put(index, block, stand.x, stand.y)
        if stand.share < _SPILT:
            self._lead(self._centre(index), self._spots[-len(block.counters) :])

    def _stand(self, index: int, block: Block) -> _Stand | None:
        footing, scale, size = self._survey.footing(index), self._scale, block.size
        centre, reach = footing.centre * scale, np.array([block.width, block.height]) / 2
        spots = np.vstack([footing.spots * scale, centre + _AROUND * (reach + size * 3)])
        shares = footing.shares(spots / scale, reach / scale)
        if shares.max() < _SPILT and (len(block.counters) > 1 or self._survey.is_town[index]):
            # It would hide its area, so it stands aside.
            aside = (abs(spots - centre) > reach + size * 0.4).any(axis=1)
            spots, shares = spots[aside], shares[aside]
        trespass = 1 - shares
        if shares.max() < 0.9 and self._breadth >= _FAR and not self._survey.is_sea[index]:
            # Troops drawn on the sea mislead less than on a neighbour's land.
            trespass = 0.15 * trespass + 0.85 * self._survey.abroad(index, spots / scale, reach / scale)
        # A little below the centre, which leaves the name room above.
        costs = np.hypot(*(spots - centre - (0, size / 4)).T) + trespass * size * 9
        for best in costs.argsort().tolist():
            x, y = spots[best].tolist()
            if self.room.is_free(box := _box(block, x, y)) and self._can_lead(index, box):
                return _Stand(x, y, shares[best], trespass[best])
        return None

    def _can_lead(self, index: int, box: Box) -> bool:
        """A town's leader may be long, and must not cross another."""
        if not self._survey.is_town[index]:
            return True
        start = self._centre(index)
        return Leader.to(start, box).is_clear(self.room, square(*start, town_radius(self._breadth) + 1))

    def _lead(self, start: Point, spots: list[tuple[Counter, float, float, float]]) -> None:
        """To the nearest of its counters."""
        leader = Leader(start, min(((x, y) for _, x, y, _ in spots), key=partial(math.dist, start)))
        self.leaders.append(leader)
        for box in leader.boxes_with_dot():
            self.room.take(box)

    def _put(self, index: int, block: Block, x: float, y: float) -> None:
        self.boxes[index] = box = _box(block, x, y)
        self.room.take(box)
        left, top = box[0] + _PADDING, box[1] + _PADDING
        if len(block.counters) > 1:
            self.trays.append(box)
        self._spots += [(c, round(left + x), round(top + y), block.size) for c, x, y in block.counters]
        self.commanders += [n._replace(x=round(left + n.x), y=round(top + n.y)) for n in block.commanders]


def _box(block: Block, x: float, y: float) -> Box:
    across, down = block.width / 2 + _PADDING, block.height / 2 + _PADDING
    return x - across, y - down, x + across, y + down


class _Counters(tuple[Counter, ...]):
    """Hashing would read every counter, many times a frame, while comparing passes over the very same."""

    def __hash__(self) -> int:
        return len(self)


@lru_cache(maxsize=8)
def _stacks(area_map: AreaMap, sides: tuple[str, ...], counters: tuple[Counter, ...], scale: float) -> Stacks:
    return Stacks(AreaScene(area_map, sides, counters=counters), scale)
