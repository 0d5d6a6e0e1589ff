"""Signs: an emblem and a few words. Each is in its own area, on its own stack, or on a leader."""

from collections.abc import Iterable, Iterator
from itertools import chain
from typing import NamedTuple

import numpy as np
from PySide6.QtGui import QPainter

from nappy.draw.areas.emblems import MEANINGS, Emblem, town_radius
from nappy.draw.areas.leaders import Leader, around, box_about, overlap
from nappy.draw.areas.stacks import stacks_of
from nappy.draw.areas.survey import Survey, survey_of
from nappy.draw.common.lettering import Style, Words, words
from nappy.draw.common.palette import CARD, INK, RED, saved
from nappy.draw.common.room import Box, Room, square
from nappy.engine.area_scene import AreaScene, Sign
from nappy.plane import Point

_LED = (10, 18, 28)


class Signboard(NamedTuple):
    sign: str
    text: str
    radius: float

    def reach(self) -> Point:
        across, down = self._words().reach() if self.text else (0, 0)
        return across + self._emblem(), max(down, self._emblem())

    def paint(self, painter: QPainter) -> None:
        if self.text:
            with saved(painter):
                painter.translate(self._emblem() - 1, 0)
                self._words().paint(painter)
        if self._emblem():
            with saved(painter):
                painter.translate(-self.lead(), 0)
                Emblem(self.sign, self.radius).paint(painter)

    def lead(self) -> float:
        """How far its emblem is left of its middle."""
        return self.reach()[0] - self._emblem() if self._emblem() else 0

    def _emblem(self) -> float:
        return self.radius * 1.15 if self.sign in MEANINGS else 0

    def _words(self) -> Words:
        ink = RED if self.sign in ("warning", "cut", "battle", "blockade") else INK
        text = f"! {self.text}" if self.sign == "warning" else self.text
        return words(text, Style(round(self.radius) + 2, ink, bold=True, tag=CARD))


class Posted(NamedTuple):
    """In pixels from the map's origin."""

    board: Signboard
    box: Box
    leader: Leader | None = None


def lasting_signs(scene: AreaScene, scale: float) -> list[Posted]:
    """Those with an emblem, for which the names make way."""
    signs = (sign for sign in scene.signs if sign.style in MEANINGS)
    return _posted(signs, scene, scale, stacks_of(scene, scale).room)


def passing_signs(scene: AreaScene, scale: float, room: Room) -> list[Posted]:
    """Those of words alone. They may follow the pointer, so they take what room the names leave."""
    return _posted(
        (sign for sign in scene.signs if sign.style not in MEANINGS and sign.text), scene, scale, room
    )


def _posted(signs: Iterable[Sign], scene: AreaScene, scale: float, room: Room) -> list[Posted]:
    room = room.copy()
    survey, stacks, posted = survey_of(scene.area_map), stacks_of(scene, scale), dict[int, list[Posted]]()
    breadth = survey.usual_breadth * scale
    radius = max(7, town_radius(breadth * (2.5 if scene.area_map.grid else 1)) + 2)
    for sign in signs:
        if (index := survey.index.get(sign.area)) is not None:
            in_a_hex = survey.outlines.is_hex[index] and not sign.text
            board = Signboard(
                sign.style, sign.text, min(radius, max(5, breadth // 2)) if in_a_hex else radius
            )
            fellows = posted.setdefault(index, [])
            site = _Site(survey, index, scale, stacks.boxes.get(index), [fellow.box for fellow in fellows])
            fellows.append(site.post(board, room))
            room.take(fellows[-1].box)
    return [one for fellows in posted.values() for one in fellows]


class _Site(NamedTuple):
    """An area, with the stack and the signs that are already there."""

    survey: Survey
    area: int
    scale: float
    stack: Box | None
    fellows: list[Box]

    def post(self, board: Signboard, room: Room) -> Posted:
        x, y = self.survey.area_map.areas[self.area].centre
        x, y = centre = x * self.scale, -y * self.scale
        dot, middle = square(x, y, board.radius), box_about((x + board.lead(), y), board.reach())
        home = next((box for box in (self.stack, *self.fellows) if box and overlap(box, dot)), None)
        if board.sign not in MEANINGS:
            for box, leader in chain([(middle, None)], self._inside(board), _led(board, centre, home or dot)):
                if room.is_free(box) and (not leader or leader.is_clear(room, home or dot)):
                    return Posted(board, box, leader)
        # Where there is a town, an emblem in the middle takes the place of its dot.
        return self._pinned(board, home) if home else Posted(board, middle)

    def _inside(self, board: Signboard) -> Iterator[tuple[Box, None]]:
        footing, reach = self.survey.footing(self.area), board.reach()
        spots = footing.spots[footing.shares(footing.spots, np.array(reach) / self.scale) >= 0.9]
        for spot in (spots[np.hypot(*(spots - footing.centre).T).argsort()] * self.scale).tolist():
            yield box_about(spot, reach), None

    def _pinned(self, board: Signboard, home: Box) -> Posted:
        """An emblem on a corner of a stack, small enough not to hide it; words along its top or foot."""
        left, top, right, bottom = home
        if board.text:
            down = board.reach()[1] - 3
            spots = [((left + right) / 2, y) for y in (top - down, bottom + down)]
        else:
            board = board._replace(radius=min(board.radius, max(5, round((bottom - top) / 3.5))))
            inset = board.radius * 0.7
            spots = [
                (left + inset, top + inset),
                (left + inset, bottom - inset),
                (right - inset, bottom - inset),
            ]
        shares = self.survey.footing(self.area).shares(
            np.array(spots) / self.scale, np.array(board.reach()) / self.scale
        )
        boxes = (box_about(spots[n], board.reach()) for n in (shares < 0.6).argsort(kind="stable"))
        return Posted(board, min(boxes, key=lambda box: sum(overlap(box, fellow) for fellow in self.fellows)))


def _led(board: Signboard, start: Point, home: Box) -> Iterator[tuple[Box, Leader]]:
    for spot in around(home, board.reach(), _LED):
        box = box_about(spot, board.reach())
        yield box, Leader.to(start, box)
