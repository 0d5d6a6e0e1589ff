"""What the checks of a map share: its roads and water made ready to search, and the words for a finding."""

from collections.abc import Callable
from dataclasses import dataclass

import shapely
from shapely import LineString
from shapely.geometry.base import BaseGeometry

from nappy.engine.board import Map
from nappy.engine.words import CM
from nappy.mapedit.table.features import Feature, name_of, noun, points_of
from nappy.plane import Point
from nappy.table.mesh.linework import ON_ROAD
from nappy.table.prices import DEEP_WATER
from nappy.table.tabletop import River, Tabletop, Terrain

_ON_THE_EDGE = 1e-6


@dataclass(frozen=True)
class Finding:
    at: Point
    words: str
    remedy: str = ""
    mend: Callable[[], Map] | None = None
    """Gives the map that was checked, with this put right."""


def called(feature: Feature) -> str:
    article = (
        "a patch of" if isinstance(feature, Terrain) and feature.kind not in ("lake", "sea", "ford") else "a"
    )
    return name_of(feature) or f"{article} {noun(feature)}"


def subject(feature: Feature) -> str:
    """To begin a sentence with. A name keeps the letter case that the user gave it."""
    return name_of(feature) or called(feature).capitalize()


def middle(shape: BaseGeometry) -> Point:
    point = shape.interpolate(0.5, normalized=True) if isinstance(shape, LineString) else shape.centroid
    return points_of(point)[0]


class Inspection:
    def __init__(self, table: Tabletop, metric: bool) -> None:
        self.table, self._metric = table, metric
        self.edge = table.outline.exterior
        self.roads = shapely.STRtree([road.line for road in table.roads])
        self.pools = [patch for patch in table.terrain if patch.kind in DEEP_WATER]
        self.waters: list[River | Terrain] = [*table.rivers, *self.pools]
        self.water = shapely.STRtree([w.strip if isinstance(w, River) else w.shape for w in self.waters])

    def is_inland(self, at: Point) -> bool:
        return self.table.holds(at) and not self.edge.dwithin(shapely.Point(at), _ON_THE_EDGE)

    def is_dry(self, one: Point, other: Point) -> bool:
        return not len(self.water.query(LineString([one, other]), "intersects"))

    def is_dead_end(self, road: int, end: Point) -> bool:
        touching = self.roads.query(shapely.Point(end), "dwithin", ON_ROAD)
        return self.is_inland(end) and len(touching) == 1 and not self.table.roads[road].line.is_closed

    def length(self, inches: float) -> str:
        """Finer than lengths in play, since a gap of a few hundredths breaks a road."""
        return f"{inches * CM:.2f} cm" if self._metric else f'{inches:.2f}"'
