"""Straight lines pro-rated, as with a tape measure laid on the table."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from nappy.plane import Point
from nappy.table.arrays import Ints, Positions, cheapest, nearest_on, positions
from nappy.table.mesh.patches import HAIR
from nappy.table.route import Route, walk
from nappy.table.search.ground import Ground


def tape(ground: Ground, points: Sequence[Point]) -> Route | None:
    at = positions(points)
    strides = []
    for tail, head in pairwise(at.tolist()):
        if abs(head - tail) > HAIR:
            cuts = _cuts(ground, tail, head)
            patches = _patches(ground, cuts)
            if (patches < 0).any():
                return None
            strides += ground.strides(cuts[1:], patches)
    return walk(complex(at[0]), strides)


def _cuts(ground: Ground, tail: complex, head: complex) -> Positions:
    """The points at which the ground under a line may change."""
    tails, heads = np.array([tail]), np.array([head])
    # A road that the line lies along is never crossed, but it may end or turn away.
    lines = np.append(ground.mesh.roads, np.arange(len(ground.mesh.tails), len(ground.tails)))
    bends = np.append(ground.tails[lines], ground.heads[lines])
    feet = nearest_on(tails, heads, bends)
    passed = np.abs(feet[np.abs(feet - bends) <= ground.mesh.on_road] - tail) / abs(head - tail)
    shares = np.sort(np.concatenate([[0], ground.crossings(tails, heads)[1], passed]))
    least = 4 * HAIR / abs(head - tail)
    shares = shares[(np.diff(shares, prepend=0) > least) & (shares < 1 - least)]
    return np.concatenate([tails, tail + (head - tail) * shares, heads])


def _patches(ground: Ground, cuts: Positions) -> Ints:
    """The patch between each cut and the next, or -1 where it cannot be entered."""
    middles = (cuts[:-1] + cuts[1:]) / 2
    stretch, patch = ground.under(middles)
    near, line = ground.under(np.append(middles, cuts), ground.mesh.on_road)
    usable = ground.is_line[line] & ground.passable[line]
    near, line = near[usable], line[usable]
    on_line = np.isin(np.arange(len(middles), len(middles) + len(cuts)), near)
    along = np.isin(near, np.flatnonzero(on_line[:-1] & on_line[1:]))
    usable = ground.passable[patch] & ~ground.is_line[patch]
    # A road overrides what it runs through, even where that is cheaper.
    usable &= ~np.isin(stretch, near[along])
    stretch, patch = np.append(stretch[usable], near[along]), np.append(patch[usable], line[along])
    best = cheapest(stretch, ground.price[patch])
    patches = np.full(len(middles), -1)
    patches[stretch[best]] = patch[best]
    return patches
