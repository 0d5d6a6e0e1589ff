"""Signs: an emblem and a few words, beside whatever else stands in their area."""

from collections.abc import Iterator
from typing import NamedTuple

from PySide6.QtGui import QPainter

from nappy.draw.areas.emblems import MEANINGS, Emblem, town_radius
from nappy.draw.areas.names import Names
from nappy.draw.areas.stacks import Stacks
from nappy.draw.areas.survey import survey_of
from nappy.draw.lettering import Style, Words, words
from nappy.draw.palette import CARD, INK, RED, saved
from nappy.draw.room import Box, square
from nappy.game.area_scene import AreaScene
from nappy.plane import Point

_WAYS = ((0, -1), (1, 0), (-1, 0), (0, 1), (1, -1), (-1, -1), (1, 1), (-1, 1))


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


def signboards(
    scene: AreaScene, scale: float, stacks: Stacks, names: Names
) -> list[tuple[Signboard, int, int]]:
    """In pixels from the map's origin. Where it must cover something, a sign covers a name."""
    survey = survey_of(scene.atlas)
    radius = max(7, town_radius(survey.usual_breadth * scale * (2.5 if scene.atlas.grid else 1)) + 2)
    taken, boards = list(stacks.boxes.values()), []
    for sign in scene.signs:
        if (index := survey.index.get(sign.area)) is None or not (sign.text or sign.style in MEANINGS):
            continue
        board, (x, y) = Signboard(sign.style, sign.text, radius), scene.atlas[sign.area].centre
        stack = None if survey.is_town[index] else stacks.boxes.get(index)
        home = stack or square(x * scale, -y * scale, radius * survey.is_town[index])
        boxes = list(_around(home, board.reach(), near=survey.outlines.is_hex[index]))
        clear = (box for box in boxes if not any(_overlap(box, other) for other in taken))
        free = (box for box in boxes if names.room.is_free(box) and not any(_overlap(box, o) for o in taken))
        box = next(free, None) or next(clear, boxes[1])
        taken.append(box)
        boards.append((board, round((box[0] + box[2]) / 2), round((box[1] + box[3]) / 2)))
    return boards


def _around(home: Box, reach: Point, near: bool) -> Iterator[Box]:
    (left, top, right, bottom), (across, down) = home, reach
    ways = [(way, gap) for gap in ((3,) if near else (3, 11, 20)) for way in _WAYS]
    for (dx, dy), gap in [((0, 0), 0), *ways]:
        x = (left + right) / 2 + dx * ((right - left) / 2 + across + gap)
        y = (top + bottom) / 2 + dy * ((bottom - top) / 2 + down + gap)
        yield x - across, y - down, x + across, y + down


def _overlap(one: Box, other: Box) -> bool:
    return one[0] < other[2] and other[0] < one[2] and one[1] < other[3] and other[1] < one[3]
