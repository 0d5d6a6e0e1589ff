"""Where the land of an area map meets the sea, as against other land or the edge of play."""

import numpy as np
import shapely

from nappy.draw.areas.outlines import Outlines


def shores(outlines: Outlines, is_sea: np.ndarray, gap: float) -> Outlines:
    """Each stretch of an outline that is in a sea or within `gap` of one."""
    seas = outlines.shapes[is_sea]
    tides = shapely.buffer(shapely.simplify(seas, gap, preserve_topology=False), 2 * gap, quad_segs=1)
    near = np.unique(outlines.tree.query(tides)[1])
    land = outlines.shapes[near[~is_sea[near] & ~outlines.is_hex[near]]]
    points, ring = shapely.get_coordinates(shapely.get_rings(shapely.get_parts(land)), return_index=True)
    eastwards = points[:, 0].argsort()
    x, y = points[eastwards].T
    wet = np.zeros(len(points), dtype=bool)
    shapely.prepare(tides)
    for tide, (west, south, east, north) in zip(tides, shapely.bounds(tides), strict=True):
        start, end = x.searchsorted([west, east])
        boxed = start + np.flatnonzero((y[start:end] >= south) & (y[start:end] <= north))
        wet[eastwards[boxed]] |= shapely.contains_xy(tide, x[boxed], y[boxed])
    joined = np.append(False, wet[1:] & wet[:-1] & (ring[1:] == ring[:-1]))[: len(points)]
    kept = joined | np.roll(joined, -1)
    lines = shapely.linestrings(points[kept], indices=(~joined[kept]).cumsum() - 1) if kept.any() else []
    return Outlines(np.asarray(lines).tolist(), np.zeros(len(lines), dtype=bool))
