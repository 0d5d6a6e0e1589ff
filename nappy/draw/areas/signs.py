"""Signs: an emblem and a few words, beside whatever else stands in their area."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from PySide6.QtGui import QPainter

from nappy.draw.areas.emblems import MEANINGS, Emblem, town_radius
from nappy.draw.areas.stacks import stacks_of
from nappy.draw.areas.survey import survey_of
from nappy.draw.lettering import Style, Words, words
from nappy.draw.palette import CARD, INK, RED, saved
from nappy.draw.room import Box, Room, square
from nappy.game.area_scene import AreaScene, Sign
from nappy.plane import Point

_GAP = 3.1
_WAYS = ((0, 0), (0, 1), (1, 0), (-1, 0), (0, -1), (1, 1), (-1, 1), (1, -1), (-1, -1))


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
                painter.translate(self._emblem() - self.reach()[0], 0)
                Emblem(self.sign, self.radius).paint(painter)

    def _emblem(self) -> float:
        return self.radius * 1.15 if self.sign in MEANINGS else 0

    def _words(self) -> Words:
        ink = RED if self.sign in ("warning", "cut", "battle", "blockade") else INK
        text = f"! {self.text}" if self.sign == "warning" else self.text
        return words(text, Style(round(self.radius) + 2, ink, bold=True, tag=CARD))


Posted = list[tuple[Signboard, Box]]
"""In pixels from the map's origin."""


def lasting_signs(scene: AreaScene, scale: float) -> Posted:
    """Those with an emblem, for which the names make way."""
    signs = (sign for sign in scene.signs if sign.style in MEANINGS)
    return _posted(signs, scene, scale, stacks_of(scene, scale).room)


def passing_signs(scene: AreaScene, scale: float, room: Room) -> Posted:
    """Those of words alone. They may follow the pointer, so they take what room the names leave."""
    return _posted(
        (sign for sign in scene.signs if sign.style not in MEANINGS and sign.text), scene, scale, room
    )


def _posted(signs: Iterable[Sign], scene: AreaScene, scale: float, room: Room) -> Posted:
    survey, stacks, posted = survey_of(scene.atlas), stacks_of(scene, scale), Posted()
    town = town_radius(survey.usual_breadth * scale * (2.5 if scene.atlas.grid else 1))
    for sign in signs:
        if (index := survey.index.get(sign.area)) is None:
            continue
        area, board = scene.atlas.areas[index], Signboard(sign.style, sign.text, max(7, town + 2))
        dot = square(
            area.centre[0] * scale, -area.centre[1] * scale, town * bool(survey.is_town[index] or area.place)
        )
        home = dot if survey.is_town[index] else stacks.boxes.get(index, dot)
        taken = [home, *(box for _, box in posted)] if home[0] < home[2] else [box for _, box in posted]
        boxes = list(_around(home, board.reach()))
        clear = [box for box in boxes if not any(_overlap(box, other) for other in taken)] or boxes[1:]
        free = (box for where in (room, stacks.room) for box in clear if where.is_free(box))
        posted.append((board, next(free, clear[0])))
    return posted


def _around(home: Box, reach: Point) -> Iterator[Box]:
    """Those that touch it, and then a row further down and up."""
    (left, top, right, bottom), (across, down) = home, reach
    for dx, dy, row in (*((dx, dy, 1) for dx, dy in _WAYS), (0, 1, 3), (0, -1, 3)):
        x = (left + right) / 2 + dx * ((right - left) / 2 + across + _GAP)
        y = (top + bottom) / 2 + dy * ((bottom - top) / 2 + down * row + _GAP + row - 1)
        yield x - across, y - down, x + across, y + down


def _overlap(one: Box, other: Box) -> bool:
    return one[0] < other[2] and other[0] < one[2] and one[1] < other[3] and other[1] < one[3]
