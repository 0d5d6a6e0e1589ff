"""The part of a range's outline that is worth drawing boldly."""

from typing import cast

import numpy as np
import shapely
from shapely import MultiLineString, STRtree
from shapely.geometry.base import BaseGeometry

from nappy.draw.table.terrain import WATER_KINDS
from nappy.table.arrays import count_up
from nappy.table.tabletop import Tabletop

_ASHORE = 0.3
"""Inches from the water within which an outline is only following the bank."""


def open_limit(shape: BaseGeometry, tabletop: Tabletop, slack: float) -> MultiLineString:
    """The outline, less what follows the table's edge or a bank. Those are limits that anyone can see."""
    rings = shapely.segmentize(shapely.get_rings(shapely.get_parts(shape)), max(1, 8 * slack))
    points, ring = shapely.get_coordinates(rings, return_index=True)
    middles = (points[:-1] + points[1:]) / 2
    inland = (middles > slack) & (middles < (tabletop.width - slack, tabletop.height - slack))
    kept = (ring[:-1] == ring[1:]) & inland.all(axis=1)
    waters: list[tuple[BaseGeometry, float]] = [
        (river.line, river.width / 2) for river in tabletop.rivers if river.kind == "major-river"
    ]
    waters += [(patch.shape, 0) for patch in tabletop.terrain if patch.kind in WATER_KINDS]
    if waters:
        shapes, reaches = zip(*waters, strict=True)
        tree = STRtree(np.asarray(shapely.points(middles)))
        kept[tree.query(shapes, "dwithin", np.add(reaches, _ASHORE + slack))[1]] = False
    starts, ends = np.flatnonzero(np.diff(kept, prepend=False, append=False)).reshape(-1, 2).T
    if not len(starts):
        return MultiLineString()
    run, point = count_up(starts, ends + 1 - starts)
    lines = np.asarray(shapely.linestrings(points[point], indices=run))
    return cast(MultiLineString, shapely.multilinestrings(lines))
