"""Laying terrain down as outlines or with a brush, rubbing it out, and pricing kinds of one's own."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import shapely
from shapely import LineString, Polygon
from shapely.geometry.base import BaseGeometry

from nappy.engine.words import keyword
from nappy.errors import NappyError
from nappy.mapedit.common import kind_words, patches_of
from nappy.mapedit.table.edits import added
from nappy.plane import Point
from nappy.table.prices import AISLE, LINK, OPEN, PONTOON, ROAD
from nappy.table.tabletop import PLACE_KINDS, RIVER_WIDTHS, TERRAIN_KINDS, Tabletop, Terrain

_TAKEN = (*TERRAIN_KINDS, *PLACE_KINDS, *RIVER_WIDTHS, ROAD, OPEN, PONTOON, LINK, AISLE)


class TerrainKind(NamedTuple):
    word: str
    cost: float | None = None


def own_kind(name: str, cost: float) -> TerrainKind:
    if not (word := keyword(name).strip("-")):
        raise NappyError("give the kind a name, such as Deep snow")
    if word in _TAKEN:
        raise NappyError(f"Nappy already has {kind_words(word)}; give your own kind another name")
    if cost <= 0:
        raise NappyError("the cost must be above 0")
    return TerrainKind(word, cost)


def own_kinds(table: Tabletop) -> dict[str, float | None]:
    return {patch.kind: patch.cost for patch in table.terrain if patch.kind not in TERRAIN_KINDS}


def repriced(table: Tabletop, kind: TerrainKind) -> Tabletop:
    terrain = (
        replace(patch, cost=kind.cost) if patch.kind == kind.word else patch for patch in table.terrain
    )
    return replace(table, terrain=tuple(terrain))


def outlined(table: Tabletop, kind: TerrainKind, points: Sequence[Point]) -> Tabletop:
    patches = patches_of(Polygon(points)) if len(set(points)) > 2 else []
    if not patches:
        raise NappyError("an outline needs three points that are not in a line")
    return added(table, *(Terrain(kind.word, patch, cost=kind.cost) for patch in patches))


def stroke(track: Sequence[Point], width: float) -> BaseGeometry:
    """What a round brush covers along that track."""
    path = LineString(track).simplify(width / 40) if len(track) > 1 else shapely.Point(track[0])
    covered = path.buffer(width / 2, quad_segs=5).simplify(width / 150)
    return shapely.make_valid(shapely.transform(covered, lambda points: points.round(3)), method="structure")


def painted(table: Tabletop, kind: TerrainKind, shape: BaseGeometry) -> Tabletop:
    """Patches of that kind that the paint touches become one with it."""
    paint = shapely.union_all(patches_of(shape.intersection(table.outline)))
    if paint.is_empty:
        return table
    touched = [p for p in table.terrain if (p.kind, p.cost) == kind and p.shape.intersects(paint)]
    whole = shapely.union_all([paint, *(patch.shape for patch in touched)])
    name = next((patch.name for patch in touched if patch.name), "")
    rest = replace(table, terrain=tuple(patch for patch in table.terrain if patch not in touched))
    return added(rest, *(Terrain(kind.word, patch, name, kind.cost) for patch in patches_of(whole)))


def erased(table: Tabletop, shape: BaseGeometry) -> Tabletop:
    terrain: list[Terrain] = []
    if not any(patch.shape.intersects(shape) for patch in table.terrain):
        return table
    for patch in table.terrain:
        if patch.shape.intersects(shape):
            terrain += [replace(patch, shape=part) for part in patches_of(patch.shape.difference(shape))]
        else:
            terrain.append(patch)
    return replace(table, terrain=tuple(terrain))
