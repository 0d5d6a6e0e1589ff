"""Moving, adding and removing the points of a border. The areas on both sides of it follow."""

import math
from collections.abc import Callable, Container, Mapping

import shapely
from shapely import MultiPoint, Polygon

from nappy.areas.area_map import AreaMap
from nappy.errors import NappyError
from nappy.mapedit.areas.outlines import Shape, is_inset, joined, less, near, precision, reshaped
from nappy.mapedit.common import Snap, nearest_point, points_of, to_edge
from nappy.plane import Point


def rings(shape: Shape) -> list[list[Point]]:
    return [points_of(ring) for ring in shapely.get_rings(shapely.get_parts(shape))]


def snapped(area_map: AreaMap, at: Point, within: float, skip: Container[str] = ()) -> Snap:
    """To a corner, a border or the map's edge, if one is near."""
    spot = shapely.Point(at)
    areas = [area for area in near(area_map, spot, within) if area.name not in skip]
    for targets, what in (
        ([shapely.extract_unique_points(area.shape) for area in areas], "a corner"),
        ([area.shape.boundary for area in areas], "a border"),
    ):
        found = min((nearest_point(t, at) for t in targets), key=lambda p: math.dist(p, at), default=None)
        if found and math.dist(found, at) <= within:
            return Snap(found, what)
    return to_edge(area_map, at, within)


def sharing(area_map: AreaMap, name: str, at: Point) -> dict[str, Shape]:
    """The areas whose border goes through a point of this one's, each with every point of the others.

    One area's corner may lie part of the way along another's side, which must bend there too.
    """
    spot, touch, own = shapely.Point(at), 2 * precision(area_map), area_map[name]
    beside = [] if is_inset(own) else near(area_map, spot, touch)
    areas = [
        own,
        *(a for a in beside if a.shape.boundary.dwithin(spot, touch) and not (a.cell or is_inset(a))),
    ]
    shapes = {area.name: shapely.snap(area.shape, spot, touch) for area in areas}
    corners = MultiPoint([corner for shape in shapes.values() for corner in points_of(shape)])
    return {other: shapely.snap(shape, corners, touch) for other, shape in shapes.items()}


def pulled(area_map: AreaMap, shapes: Mapping[str, Shape], at: Point, to: Point) -> dict[str, Shape]:
    """They may now cross themselves."""
    touch = 3 * precision(area_map)
    return _edited(shapes, lambda ring: [to if math.dist(p, at) <= touch else p for p in ring])


def corner_moved(area_map: AreaMap, name: str, at: Point, to: Point) -> AreaMap:
    """If there is no corner there yet, the border gets one."""
    return _settled(area_map, pulled(area_map, sharing(area_map, name, at), at, to))


def corner_removed(area_map: AreaMap, name: str, at: Point) -> AreaMap:
    shapes, touch = sharing(area_map, name, at), 3 * precision(area_map)
    if len(shapes) > 2:
        raise NappyError("three areas meet at that point, so it cannot be removed")

    def without(ring: list[Point]) -> list[Point]:
        if len(left := [corner for corner in ring[:-1] if math.dist(corner, at) > touch]) < 3:
            raise NappyError("an outline needs at least three points")
        return left

    return _settled(area_map, _edited(shapes, without))


def _edited(shapes: Mapping[str, Shape], edit: Callable[[list[Point]], list[Point]]) -> dict[str, Shape]:
    def patch(old: Polygon) -> Polygon:
        outside, *holes = map(edit, rings(old))
        return Polygon(outside, holes)

    return {name: joined(map(patch, shapely.get_parts(shape))) for name, shape in shapes.items()}


def _settled(area_map: AreaMap, shapes: dict[str, Shape]) -> AreaMap:
    """A border that was pushed into some other area stops at that area's own."""
    for name, shape in shapes.items():
        if not shape.is_valid:
            raise NappyError(f"the border of {name} would cross itself")
        old = area_map[name].shape
        hit = [
            area.shape
            for area in near(area_map, shape)
            if area.name not in shapes
            and not (is_inset(area) or is_inset(area_map[name]))
            and area.shape.intersection(old).area
            <= old.length * precision(area_map)
            < (area.shape & shape).area
        ]
        shapes[name] = less(area_map, shape, hit) if hit else shape
    return reshaped(area_map, shapes)
