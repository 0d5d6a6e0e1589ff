"""Ranges and other areas. Those of one style are merged, so that overlaps do not darken."""

import math
import threading
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache

import numpy as np
import shapely
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPainterPath
from shapely.geometry.base import BaseGeometry

from nappy.draw.palette import BLUE, ORANGE, PURPLE, RED, pen, saved, tint
from nappy.draw.paths import path_of, strokes
from nappy.draw.view import View
from nappy.game.scene import Zone

_HATCH_PIXELS = 9


@dataclass(frozen=True)
class Look:
    meaning: str
    colour: str
    opacity: float
    edge: float
    dashes: tuple[float, ...] = ()
    hatch: int = 0
    """The slope of its hatching, 1 or -1, if it has any."""


# In the order they are painted.
ZONE_LOOKS = {
    "range": Look("In range", "#3f74d1", 0.16, 1),
    "cut-range": Look("Range, cut off", RED, 0.04, 1, (5, 3), hatch=1),
    "planned-range": Look("Planned range", PURPLE, 0.09, 1, (2, 2.5)),
    "enemy": Look("Blocked by enemy", "#4a4034", 0.12, 1, hatch=-1),
    "chosen-range": Look("This depot’s range", BLUE, 0.13, 1.7),
    "move": Look("Can move here", ORANGE, 0.13, 1.5, (8, 3)),
}


def paint_zones(painter: QPainter, zones: Sequence[Zone], view: View) -> None:
    # In steps, so that one merged shape serves for a good stretch of zooming.
    tolerance = 2.0 ** math.floor(math.log2(0.7 / view.scale))
    for style, look in ZONE_LOOKS.items():
        if shapes := [_Same(zone.shape) for zone in zones if zone.style == style]:
            merged = _MERGERS[style].merged(frozenset(shapes), tolerance)
            paint_zone(painter, path_of(shapely.clip_by_rect(merged, *view.bounds(6)), view), look)


def paint_zone(painter: QPainter, path: QPainterPath, look: Look) -> None:
    painter.fillPath(path, tint(look.colour, look.opacity))
    if look.hatch and not path.isEmpty():
        with saved(painter):
            painter.setClipPath(path, Qt.ClipOperation.IntersectClip)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing, on=False)
            painter.strokePath(_hatching(path.boundingRect(), look.hatch), pen(tint(look.colour, 0.33), 0.7))
    painter.strokePath(path, pen(tint(look.colour, 0.75), look.edge, look.dashes))


def _hatching(rect: QRectF, slope: int) -> QPainterPath:
    top, height = math.floor(rect.top()), math.ceil(rect.height()) + 1
    starts = np.arange(rect.left() - height - _HATCH_PIXELS, rect.right() + height, _HATCH_PIXELS)
    starts -= (starts + slope * top) % _HATCH_PIXELS
    ends = np.empty((len(starts), 2, 2))
    ends[:, :, 0] = starts[:, None] + (0, -slope * height)
    ends[:, :, 1] = top, top + height
    return strokes(ends.reshape(-1, 2), np.arange(2 * len(starts)) % 2 == 1)


@dataclass(frozen=True, eq=False)
class _Same:
    """A shape known by identity: hashing it by value would read every point on every frame."""

    shape: BaseGeometry

    def __hash__(self) -> int:
        return id(self.shape)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Same) and other.shape is self.shape


@lru_cache(maxsize=1024)
def _plain(same: _Same, tolerance: float) -> BaseGeometry:
    plain = shapely.simplify(same.shape, tolerance, preserve_topology=False)
    return plain if plain.is_valid else shapely.make_valid(plain, method="structure", keep_collapsed=False)


@lru_cache(maxsize=48)
def _union(shapes: frozenset[_Same], tolerance: float) -> BaseGeometry:
    return shapely.union_all([_plain(same, tolerance) for same in shapes])


@dataclass
class _Merger:
    """In a drag most shapes stay from frame to frame, so their union is kept and only the rest are added."""

    shapes: frozenset[_Same] = frozenset()
    tolerance: float = 0
    result: BaseGeometry = field(default_factory=shapely.Polygon)
    lock: threading.Lock = field(default_factory=threading.Lock)

    def merged(self, shapes: frozenset[_Same], tolerance: float) -> BaseGeometry:
        with self.lock:
            if (shapes, tolerance) != (self.shapes, self.tolerance):
                kept = shapes & self.shapes
                added = [_plain(same, tolerance) for same in shapes - kept]
                self.result = shapely.union_all([_union(kept, tolerance), *added])
                self.shapes, self.tolerance = shapes, tolerance
            return self.result


_MERGERS = {style: _Merger() for style in ZONE_LOOKS}
