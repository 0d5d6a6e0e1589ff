"""Reshaping a feature point by point. Roads that share a point are joined there, and move together."""

import math
from collections.abc import Iterable
from dataclasses import replace
from itertools import pairwise

import numpy as np
import shapely
from shapely import LineString, Polygon

from nappy.errors import NappyError
from nappy.mapedit.common import points_of
from nappy.mapedit.table.edits import changed
from nappy.mapedit.table.features import Feature, Ref, noun, reshaped, shape_of, transformed
from nappy.plane import Point
from nappy.table.tabletop import Place, River, Road, Section, Tabletop

_ON_THE_LINE = 1e-6


def point_lists(feature: Feature) -> list[list[Point]]:
    """The points of its line, or of each of its rings, which end where they began."""
    shape = shape_of(feature)
    lines = shapely.get_rings(shape) if isinstance(shape, Polygon) else [shape]
    return [points_of(line) for line in lines]


def point_moved(feature: Feature, old: Point, new: Point) -> Feature:
    if isinstance(feature, Section):
        west, south, east, north = feature.bounds
        opposite = east if old[0] == west else west, north if old[1] == south else south
        return reshaped(feature, LineString([opposite, new]))
    return transformed(feature, lambda points: np.where((points == old).all(axis=1)[:, None], new, points))


def point_added(feature: Feature, at: Point) -> Feature:
    """It goes into whichever stretch is nearest."""
    lines = point_lists(feature)
    if any(at in line for line in lines):
        return feature
    spot = shapely.Point(at)
    gaps = [shapely.distance(shapely.linestrings(list(pairwise(line))), spot) for line in lines]
    nearest = int(np.argmin([gap.min() for gap in gaps]))
    lines[nearest].insert(int(gaps[nearest].argmin()) + 1, at)
    return _from_point_lists(feature, lines)


def point_removed(feature: Feature, at: Point) -> Feature:
    """A hole that is left with two points closes up."""
    outer, *holes = ([point for point in line if point != at] for line in point_lists(feature))
    least = 3 if isinstance(shape_of(feature), Polygon) else 2
    if len(set(outer)) < least:
        raise NappyError(f"the {noun(feature)} needs at least {least} points; delete it instead")
    return _from_point_lists(feature, [outer, *(hole for hole in holes if len(set(hole)) > 2)])


def _from_point_lists(feature: Feature, lines: list[list[Point]]) -> Feature:
    filled = isinstance(shape_of(feature), Polygon)
    return reshaped(feature, Polygon(lines[0], lines[1:]) if filled else LineString(lines[0]))


def joined_at(table: Tabletop, ref: Ref, at: Point) -> list[Ref]:
    """That feature, and those that share this point of it: rivers, or else roads and what stands on them."""
    feature = ref.on(table)
    if isinstance(feature, River):
        return _through(table, "rivers", at)
    if isinstance(feature, Road | Place):
        places = (Ref("places", number) for number, place in enumerate(table.places) if place.at == at)
        return [
            *_through(table, "roads", at),
            *([ref] if isinstance(feature, Place) else places),
            *(Ref("links", number) for number, link in enumerate(table.links) if at in link.ends),
            *(Ref("sources", number) for number, source in enumerate(table.sources) if source.at == at),
        ]
    return [ref]


def _through(table: Tabletop, layer: str, at: Point) -> list[Ref]:
    lines = np.array([feature.line for feature in getattr(table, layer)], dtype=object)
    points, owners = shapely.get_coordinates(lines, return_index=True)
    return [Ref(layer, number) for number in np.unique(owners[(points == at).all(axis=1)]).tolist()]


def with_junctions(table: Tabletop, layer: str, points: Iterable[Point]) -> Tabletop:
    """Give each road or river that passes through one of these points a point of its own there."""
    spots = list(points)
    tree = shapely.STRtree([feature.line for feature in getattr(table, layer)])
    changes: dict[Ref, Feature] = {}
    for spot, number in tree.query(shapely.points(np.reshape(spots, (-1, 2))), "dwithin", _ON_THE_LINE).T:
        ref = Ref(layer, int(number))
        changes[ref] = point_added(changes.get(ref, ref.on(table)), spots[spot])
    return changed(table, changes)


def extended(table: Tabletop, ref: Ref, end: Point, to: Point) -> Tabletop:
    """A road or a river carried on from one of its ends, and joined to whatever is there."""
    feature = ref.on(table)
    assert isinstance(feature, Road | River)
    points = points_of(feature.line)
    points = [to, *points] if math.dist(points[0], end) < math.dist(points[-1], end) else [*points, to]
    return with_junctions(changed(table, {ref: replace(feature, line=LineString(points))}), ref.layer, [to])
