"""The key in the window: a column or a strip, in the corner where it hides the least."""

from itertools import product

import numpy as np
import shapely
from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from nappy.draw.areas.key import brief_entries
from nappy.draw.areas.stacks import lay_out, origin
from nappy.draw.areas.survey import survey_of
from nappy.draw.common.room import Room, square
from nappy.draw.common.stamps import paint_stamps
from nappy.draw.common.view import View
from nappy.draw.table.key import ROW, Entry, Key, key_within
from nappy.draw.table.margins import Card
from nappy.engine.area_scene import AreaScene

_NARROWEST_KEYED = 400
_MARGIN = 4
_PATCH = 18
"""Pixels across. What follows is the harm in hiding so much of each thing, or a whole counter."""
_SHEET, _LAND, _LETTERING, _COUNTER = 0.1, 1, 5, 100


class KeyCard:
    """It stays put as the map is panned, so that one can look under it."""

    def __init__(self) -> None:
        self._chosen_for: object = None
        self._placed: list[tuple[Card, float, float]] = []

    def paint(self, painter: QPainter, scene: AreaScene, view: View, room: Room | None) -> None:
        """A small view gets only the first entries."""
        listed = brief_entries(scene, int(view.height * 0.35 / ROW) if view.width > _NARROWEST_KEYED else 0)
        occupied = {counter.area for counter in scene.counters}
        lie = listed, survey_of(scene.area_map).outlines, occupied, view.scale, view.width, view.height
        if lie != self._chosen_for:
            self._chosen_for, self._placed = lie, [_place(listed, scene, view, room)] if listed else []
        paint_stamps(painter, self._placed)


def _place(
    listed: tuple[Entry, ...], scene: AreaScene, view: View, room: Room | None
) -> tuple[Card, float, float]:
    counters = [spot.rect for spot in lay_out(scene, view)]
    card, rect = min(
        _choices(listed, view),
        key=lambda one: _COUNTER * sum(map(one[1].intersects, counters)) + _harm(one[1], scene, view, room),
    )
    return card, round(rect.center().x()), round(rect.center().y())


def _choices(listed: tuple[Entry, ...], view: View) -> list[tuple[Card, QRectF]]:
    choices = []
    for key in (Key(listed, len(listed)), key_within(listed, view.width - 4 * _MARGIN)):
        card = Card(key, None)
        width, height = (2 * reach for reach in card.reach())
        for top in (view.height - height - _MARGIN, _MARGIN):
            for left in (view.width - width - _MARGIN, _MARGIN):
                choices.append((card, QRectF(left, top, width, height)))
    return choices


def _harm(card: QRectF, scene: AreaScene, view: View, room: Room | None) -> float:
    survey, (dx, dy) = survey_of(scene.area_map), origin(view)
    half = _PATCH // 2 + 1
    sheet = view.rect_of((0, 0, scene.area_map.width, scene.area_map.height)).adjusted(
        half, half, -half, -half
    )
    hidden = card.intersected(sheet).toRect()
    pixels = list(
        product(range(hidden.left(), hidden.right(), _PATCH), range(hidden.top(), hidden.bottom(), _PATCH))
    )
    points = np.reshape(pixels, (-1, 2)) / (view.scale, -view.scale) + (view.left, view.top)
    point, area = survey.outlines.tree.query(shapely.points(points), "intersects")
    return (
        _SHEET * len(pixels)
        + _LAND * len(set(point[~survey.is_sea[area]].tolist()))
        + _LETTERING * sum(not room.is_free(square(x - dx, y - dy, _PATCH / 2)) for x, y in pixels if room)
    )
