"""Drawing, growing, splitting and merging areas. `slack` is how far out a hand may be, in the map's units."""

import math
from collections.abc import Sequence
from dataclasses import replace

import shapely
import shapely.ops
from shapely import LineString, Polygon

from nappy.areas.area_map import CITY, LAND, PORT, SEA, Area, AreaMap
from nappy.errors import NappyError
from nappy.mapedit.areas.edits import free_names
from nappy.mapedit.areas.links import redrawn
from nappy.mapedit.areas.outlines import (
    Shape,
    is_inset,
    joined,
    less,
    near,
    precision,
    reshaped,
    shaped,
    union,
)
from nappy.mapedit.common import patches_of
from nappy.plane import Point

_STEMS = {SEA: "Sea", PORT: "Port", CITY: "City"}
_INSIDE = 0.98
"""A shape with this share in another lies inside it."""


def drawn(area_map: AreaMap, points: Sequence[Point], terrain: str = LAND, slack: float = 0) -> AreaMap:
    """A new area, the last of the map's.

    It gets the free ground in the outline. If there is next to none, it takes its ground from the sea, or
    else from the one area that it lies in.
    """
    outline = _enclosed(area_map, points)
    if terrain in (PORT, CITY):
        return _added(area_map, outline, terrain)
    around = [area for area in near(area_map, outline, slack) if not is_inset(area)]
    seas = [area for area in around if area.is_sea and not area.cell and terrain != SEA]
    hosts = [area for area in around if not area.cell and _lies_in(outline, area.shape)]
    for givers in ([], seas, hosts):
        kept = [area.shape for area in around if area not in givers]
        free = patches_of(less(area_map, _closed_up(area_map, outline, kept, slack), kept))
        if free and free[0].area > (outline.area / 50 if seas or hosts else slack**2):
            shape = joined(part for part in free if part.area > free[0].area / 20)
            rest = {a.name: less(area_map, a.shape, [shape]) for a in givers if a.shape.intersects(shape)}
            return _added(reshaped(area_map, rest), shape, terrain)
    raise NappyError("other areas already cover all of that; use Split or Grow to move their borders")


def dot_added(area_map: AreaMap, at: Point, radius: float, terrain: str) -> AreaMap:
    """With a small round area on top of whatever is there."""
    return _added(
        area_map, _enclosed(area_map, shapely.Point(at).buffer(radius, 5).exterior.coords[:]), terrain
    )


def grown(area_map: AreaMap, name: str, points: Sequence[Point], slack: float = 0) -> AreaMap:
    """The area takes all the ground in the outline, but for any small areas that lie wholly within it."""
    area, outline = _not_a_hex(area_map[name]), _enclosed(area_map, points)
    others = (
        [] if is_inset(area) else [a for a in near(area_map, outline) if a is not area and not is_inset(a)]
    )
    spared = [a for a in others if a.cell or _lies_in(a.shape, outline) or _lies_in(a.shape, area.shape)]
    gain = less(area_map, _closed_up(area_map, outline, [area.shape], slack), (a.shape for a in spared))
    losers = (a for a in others if a not in spared and not _lies_in(area.shape, a.shape))
    shapes = {a.name: less(area_map, a.shape, [gain]) for a in losers if a.shape.intersection(gain).area}
    return reshaped(area_map, shapes | {name: union(area_map, [area.shape, gain])})


def split(area_map: AreaMap, points: Sequence[Point], slack: float = 0) -> AreaMap:
    """Each area that the line crosses from side to side. The largest part keeps the name and the notes."""
    line = _overshooting(points, slack + 2 * precision(area_map))
    parts = {a.name: _parts(area_map, a.shape, line, slack) for a in near(area_map, line) if not a.cell}
    parts = {name: shapes for name, shapes in parts.items() if len(shapes) > 1}
    # A port is split only by a line that splits nothing else.
    parts = {name: shapes for name, shapes in parts.items() if not is_inset(area_map[name])} or parts
    if not parts:
        raise NappyError("nothing was split: draw the line right across an area, from border to border")
    areas, successors = {**area_map.by_name}, {name: [name] for name in parts}
    for name, (largest, *rest) in parts.items():
        areas[name] = shaped(area_map[name], largest)
        for shape, new in zip(rest, free_names(area_map, name, 2), strict=False):
            areas[new] = replace(area_map[name], name=new, shape=shape, place="", at=None, notes={})
            successors[name].append(new)
    return redrawn(area_map, areas.values(), successors)


def merged(area_map: AreaMap, names: Sequence[str]) -> AreaMap:
    """The first takes in the rest, and any notes of theirs that it lacks."""
    if len(names) < 2:
        raise NappyError("select two or more areas to merge")
    first, *rest = areas = [_not_a_hex(area_map[name]) for name in names]
    notes = {key: note for area in reversed(areas) for key, note in area.notes.items()}
    whole = replace(first, shape=union(area_map, (area.shape for area in areas)), notes=notes)
    gone = {area.name for area in rest}
    kept = (whole if area is first else area for area in area_map.areas if area.name not in gone)
    return redrawn(area_map, kept, {name: [first.name] for name in names})


def _not_a_hex(area: Area) -> Area:
    if area.cell:
        raise NappyError(f"{area.name} is a hex, and the grid gives it its shape")
    return area


def _lies_in(shape: Shape, other: Shape) -> bool:
    return shape.intersection(other).area >= _INSIDE * shape.area


def _enclosed(area_map: AreaMap, points: Sequence[tuple[float, ...]]) -> Shape:
    sheet = shapely.box(0, 0, area_map.width, area_map.height)
    patches = patches_of(Polygon(points)) if len(set(points)) > 2 else []
    if (shape := union(area_map, (part for p in patches for part in patches_of(p & sheet)))).is_empty:
        raise NappyError("that outline encloses nothing on the map")
    return shape


def _closed_up(area_map: AreaMap, shape: Shape, others: Sequence[Shape], slack: float) -> Shape:
    """With the narrow gaps between it and the others filled in."""
    if not (slack and others):
        return shape
    beside = shapely.union_all(others) & shape.buffer(4 * slack)
    both = shape | beside
    closed = both.buffer(slack / 2, join_style="mitre").buffer(-slack / 2, join_style="mitre")
    touch = 2 * precision(area_map)
    gaps = patches_of(less(area_map, closed, [both]))
    between = [gap for gap in gaps if gap.dwithin(shape, touch) and gap.dwithin(beside, touch)]
    return union(area_map, [shape, *(gap.buffer(touch, join_style="mitre") for gap in between)])


def _added(area_map: AreaMap, shape: Shape, terrain: str) -> AreaMap:
    area = Area(next(free_names(area_map, _STEMS.get(terrain, "Area"))), shape, terrain=terrain)
    under = [other for other in near(area_map, shape) if not other.is_sea] if is_inset(area) else []
    if host := max(under, key=lambda other: other.shape.intersection(shape).area, default=None):
        area = replace(area, owner=host.owner, state=host.state, front=host.front)
    return redrawn(area_map, (*area_map.areas, area), {})


def _overshooting(points: Sequence[Point], by: float) -> LineString:
    def beyond(inner: Point, end: Point) -> Point:
        share = by / math.dist(inner, end)
        return end[0] + (end[0] - inner[0]) * share, end[1] + (end[1] - inner[1]) * share

    if len(line := list(dict.fromkeys(points))) < 2:
        raise NappyError("a line needs two points")
    return LineString([beyond(line[1], line[0]), *points, beyond(line[-2], line[-1])])


def _parts(area_map: AreaMap, shape: Shape, line: LineString, slack: float) -> list[Shape]:
    """The largest first. Islands, and crumbs that the line only clipped, go with the nearest part."""
    parts, loose = list[Polygon](), list[Polygon]()
    for patch in patches_of(shape):
        pieces = [piece for piece in shapely.ops.split(patch, line).geoms if isinstance(piece, Polygon)]
        large = [piece for piece in pieces if piece.area > min(4 * slack**2, patch.area / 10)]
        parts += large if len(large) > 1 else []
        loose += [piece for piece in pieces if len(large) < 2 or piece not in large]
    if not parts:
        return [shape]
    groups = {part: [part] for part in parts}
    for piece in loose:
        groups[min(parts, key=piece.distance)].append(piece)
    return sorted((union(area_map, group) for group in groups.values()), key=lambda part: -part.area)
