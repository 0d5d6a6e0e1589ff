"""Where the areas of a map meet others: its shores, and the borders between sides."""

import numpy as np
import shapely

from nappy.draw.areas.outlines import Outlines


def stretches(outlines: Outlines, of: np.ndarray, beside: np.ndarray, gap: float) -> Outlines:
    """Each stretch of the outlines `of` some areas that is within `gap` of those `beside` them."""
    plain = shapely.simplify(outlines.shapes[beside], gap, preserve_topology=False)
    margins = shapely.buffer(plain, 2 * gap, quad_segs=1)
    near = np.unique(outlines.tree.query(margins)[1])
    # Or a long side with only its ends near would count.
    shapes = shapely.segmentize(outlines.shapes[near[of[near]]], 4 * gap)
    points, ring = shapely.get_coordinates(shapely.get_rings(shapely.get_parts(shapes)), return_index=True)
    eastwards = points[:, 0].argsort()
    x, y = points[eastwards].T
    close = np.zeros(len(points), dtype=bool)
    shapely.prepare(margins)
    for margin, (west, south, east, north) in zip(margins, shapely.bounds(margins), strict=True):
        start, end = x.searchsorted([west, east])
        boxed = start + np.flatnonzero((y[start:end] >= south) & (y[start:end] <= north))
        close[eastwards[boxed]] |= shapely.contains_xy(margin, x[boxed], y[boxed])
    joined = np.append(False, close[1:] & close[:-1] & (ring[1:] == ring[:-1]))[: len(points)]
    kept = joined | np.roll(joined, -1)
    lines = shapely.linestrings(points[kept], indices=(~joined[kept]).cumsum() - 1) if kept.any() else []
    return Outlines(np.asarray(lines).tolist(), np.zeros(len(lines), dtype=bool))
