"""Ranges and other areas. Those of one style are merged, so that overlaps do not darken."""

import math
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
import shapely
from PySide6.QtCore import Qt
from PySide6.QtGui import QBrush, QColor, QPainter, QPainterPath
from shapely import MultiLineString
from shapely.geometry.base import BaseGeometry

from nappy.draw.common.palette import FADED_INK, INK, PURPLE, RED, bevelled, pen, tint
from nappy.draw.common.paths import paths_of
from nappy.draw.common.stamps import is_raster
from nappy.draw.common.view import View
from nappy.draw.table.limits import open_limit
from nappy.engine.scene import Scene
from nappy.table.tabletop import Tabletop

_HATCH_PIXELS = 8
_FEW = 6
_LIMIT = "#7a2e00"


@dataclass(frozen=True)
class Look:
    meaning: str
    colour: str
    wash: str
    opacity: float
    edge: float
    dashes: tuple[float, ...] = ()
    hatch: int = 0
    """The slope of its hatching, 1 or -1, if it has any."""
    rim: float = 0
    """The width of a band of deeper wash along its edge."""


# In the order they are painted.
ZONE_LOOKS = {
    # Gold, because any blue over the cream of the paper comes out grey. No stream or road is dotted.
    "range": Look("In range", _LIMIT, "#ffae00", 0.23, 2.2, (2.2, 3), rim=6),
    "cut-range": Look("Range, cut off", RED, RED, 0.04, 1, (5, 3), hatch=1),
    "planned-range": Look("Planned range", PURPLE, "#b46cff", 0.11, 1, (2, 2.5)),
    "enemy": Look("Blocked by enemy", FADED_INK, INK, 0.08, 0.8, hatch=-1),
    "chosen-range": Look("This depot’s range", _LIMIT, "#ff7a00", 0.25, 2, (10, 2.5)),
    "chosen-cut-range": Look("This range, cut off", RED, RED, 0.06, 2, (2, 3)),
    "move": Look("Can move here", "#0a7f8c", "#2fd5ff", 0.16, 1.5, (8, 3)),
}


def paint_zones(painter: QPainter, scene: Scene, view: View) -> None:
    # In steps, so that one merged shape serves for a good stretch of zooming.
    tolerance = 2.0 ** math.floor(math.log2(0.9 / view.scale))
    for style, look in ZONE_LOOKS.items():
        if shapes := [_Same(zone.shape) for zone in scene.zones if zone.style == style]:
            merged = _union(frozenset(shapes), tolerance)
            edge = _limit(_Same(merged), scene.tabletop, tolerance) if look.rim else merged
            paint_zone(painter, merged, edge, view, look)


def paint_zone(painter: QPainter, shape: BaseGeometry, edge: BaseGeometry, view: View, look: Look) -> None:
    parts = [shape] if edge is shape else [shape, edge]
    paths = paths_of(list(shapely.clip_by_rect(parts, *view.bounds(8))), view)
    path, outline = paths[0], paths[-1]
    painter.fillPath(path, tint(look.wash, look.opacity))
    if look.rim:
        painter.strokePath(outline, bevelled(pen(tint(look.wash, 0.45), look.rim)))
    if look.hatch:
        paint_hatching(painter, shape, path, view, tint(look.colour, 0.4), look.hatch)
    # In grey the wash all but vanishes, so on paper the edge is heavier.
    width = look.edge + (0 if is_raster(painter) else 0.5)
    painter.strokePath(outline, bevelled(pen(tint(look.colour, 0.75), width, look.dashes)))


def paint_hatching(
    painter: QPainter, shape: BaseGeometry, path: QPainterPath, view: View, ink: QColor, slope: int
) -> None:
    """`path` is the shape in pixels."""
    if is_raster(painter):
        pattern = Qt.BrushStyle.BDiagPattern if slope > 0 else Qt.BrushStyle.FDiagPattern
        painter.setBrushOrigin(view.to_screen((0, 0)))
        painter.fillPath(path, QBrush(ink, pattern))
    else:
        # On paper a patterned brush turns into a bitmap, and in SVG Qt never lifts a clip.
        [hatching] = paths_of([shapely.intersection(_hatching(view, slope), shape)], view)
        painter.strokePath(hatching, pen(ink, 0.7))


def _hatching(view: View, slope: int) -> MultiLineString:
    west, south, east, north = view.bounds()
    rise = north - south
    starts = np.arange(west - rise, east + rise, _HATCH_PIXELS / view.scale)
    return MultiLineString([[(x, south), (x + slope * rise, north)] for x in starts])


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


@lru_cache(maxsize=8)
def _limit(same: _Same, tabletop: Tabletop, tolerance: float) -> BaseGeometry:
    return open_limit(same.shape, tabletop, tolerance)


@lru_cache(maxsize=1024)
def _union(shapes: frozenset[_Same], tolerance: float) -> BaseGeometry:
    """West half and east half apart: a move changes only a few neighbours, and the rest is then kept."""
    if len(shapes) <= _FEW:
        parts = [_plain(same, tolerance) for same in shapes]
        return parts[0] if len(parts) == 1 else shapely.union_all(parts)
    row = sorted(shapes, key=lambda same: sum(same.shape.bounds[::2]))
    west, east = frozenset(row[: len(row) // 2]), frozenset(row[len(row) // 2 :])
    return _union(west, tolerance).union(_union(east, tolerance))
