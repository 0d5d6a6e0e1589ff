"""Paints the ground frame after frame, redrawing only what has slid into view or changed."""

import math
from dataclasses import replace
from operator import attrgetter, is_not

import numpy as np
from PySide6.QtCore import QPoint, QRect, QRectF
from PySide6.QtGui import QImage, QPainter, QRegion

from nappy.draw.areas.ground import paint_ground
from nappy.draw.areas.survey import survey_of
from nappy.draw.common.view import View
from nappy.engine.area_scene import AreaScene

_BLEED = 6
"""How far a line along a hexside may reach beyond its hex."""
_all_but_areas = attrgetter("width", "height", "strokes", "underlay", "colours")


class BackgroundCache:
    """For one thread at a time."""

    def __init__(self) -> None:
        self._last: tuple[AreaScene, View, float] | None = None
        self._image = QImage()

    def paint(self, painter: QPainter, scene: AreaScene, view: View) -> None:
        ratio = painter.deviceTransform().m11()
        # On whole dots, so that what is kept meets what is new.
        x, y = view.pixel((0, 0))
        view = view.panned(round(x * ratio) / ratio - x, round(y * ratio) / ratio - y)
        image = QImage(
            math.ceil(view.width * ratio), math.ceil(view.height * ratio), QImage.Format.Format_RGB32
        )
        with QPainter(image) as own:
            stale = QRegion(image.rect())
            if kept := self._kept(scene, view, ratio):
                own.drawImage(kept[0], self._image)
                stale -= kept[1]
            for dots in stale:  # type: ignore[attr-defined]
                own.resetTransform()
                own.setClipRect(dots)
                own.translate(dots.topLeft())
                own.scale(ratio, ratio)
                part = view.panned(-dots.left() / ratio, -dots.top() / ratio)
                paint_ground(
                    own, scene, replace(part, width=dots.width() / ratio, height=dots.height() / ratio)
                )
        self._last, self._image = (scene, view, ratio), image
        painter.save()
        painter.scale(1 / ratio, 1 / ratio)
        painter.drawImage(0, 0, image)
        painter.restore()

    def _kept(self, scene: AreaScene, view: View, ratio: float) -> tuple[QPoint, QRegion] | None:
        """Where the last image now lies, and how much of it is still right."""
        if self._last is None:
            return None
        before, old, old_ratio = self._last
        if (old.scale, old_ratio) != (view.scale, ratio) or (changed := _changed(before, scene)) is None:
            return None
        corner = (view.to_screen((old.left, old.top)) * ratio).toPoint()
        good = QRegion(QRect(corner, self._image.size()))
        if len(changed):
            bounds = (*changed[:, :2].min(axis=0), *changed[:, 2:].max(axis=0))
            rect = view.rect_of(bounds).adjusted(-_BLEED, -_BLEED, _BLEED, _BLEED)
            good -= QRegion(QRectF(rect.topLeft() * ratio, rect.size() * ratio).toAlignedRect())
        return corner, good


def _changed(before: AreaScene, after: AreaScene) -> np.ndarray | None:
    """The bounds of each hex that is different, or None if more than hexes is."""
    if before == after:
        return np.empty((0, 4))
    old, new = survey_of(before.area_map), survey_of(after.area_map)
    if old.outlines is not new.outlines or replace(before, area_map=after.area_map) != after:
        return None
    changed = np.fromiter(map(is_not, before.area_map.areas, after.area_map.areas), dtype=bool)
    # The order of the owners gives them their colours.
    alike = (
        _all_but_areas(before.area_map) == _all_but_areas(after.area_map)
        and old.owner.words == new.owner.words
    )
    return new.outlines.bounds[changed] if alike and new.outlines.is_hex[changed].all() else None
