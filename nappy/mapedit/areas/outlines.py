"""The geometry that the edits of shape share."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import replace

import shapely
from shapely import MultiPolygon, Polygon
from shapely.geometry.base import BaseGeometry

from nappy.areas.area_map import CITY, PORT, Area, AreaMap
from nappy.errors import NappyError
from nappy.mapedit.areas.links import redrawn
from nappy.mapedit.common import patches_of

Shape = Polygon | MultiPolygon


def precision(area_map: AreaMap) -> float:
    """Cuts are rounded to this, which is finer than any hand and leaves no hairline gaps."""
    return 10.0 ** math.floor(math.log10(max(area_map.width, area_map.height)) - 5)


def joined(parts: Iterable[Polygon]) -> Shape:
    whole = MultiPolygon(list(parts))
    return whole.geoms[0] if len(whole.geoms) == 1 else whole


def union(area_map: AreaMap, shapes: Iterable[BaseGeometry]) -> Shape:
    return _solid(area_map, shapely.union_all(list(shapes), grid_size=precision(area_map)))


def less(area_map: AreaMap, shape: BaseGeometry, others: Iterable[BaseGeometry]) -> Shape:
    return _solid(area_map, shapely.difference(shape, union(area_map, others), grid_size=precision(area_map)))


def _solid(area_map: AreaMap, shape: BaseGeometry) -> Shape:
    """Without the hairlines, and the hairline holes, that rounding leaves."""

    def is_broad(patch: Polygon) -> bool:
        return patch.area > patch.length * precision(area_map)

    return joined(
        Polygon(patch.exterior, [hole for hole in patch.interiors if is_broad(Polygon(hole))])
        for patch in patches_of(shape)
        if is_broad(patch)
    )


def near(area_map: AreaMap, shape: BaseGeometry, within: float = 0) -> list[Area]:
    return [area_map.areas[index] for index in sorted(area_map.tree.query(shape, "dwithin", distance=within))]


def is_inset(area: Area) -> bool:
    """A port or a city lies on top of the areas round it, and takes no ground from them."""
    return area.terrain in (PORT, CITY) and not area.cell


def reshaped(area_map: AreaMap, shapes: Mapping[str, Shape]) -> AreaMap:
    for name, shape in shapes.items():
        if shape.is_empty:
            raise NappyError(f"that would leave nothing of {name}; merge it or delete it instead")
    areas = (shaped(area, shapes[area.name]) if area.name in shapes else area for area in area_map.areas)
    return redrawn(area_map, areas, {name: [name] for name in shapes})


def shaped(area: Area, shape: Shape) -> Area:
    """If its pieces stood on ground that it has lost, they go back to its middle."""
    lost = (
        area.at and shapely.intersects_xy(area.shape, *area.at) and not shapely.intersects_xy(shape, *area.at)
    )
    return replace(area, shape=shape, at=None if lost else area.at)
