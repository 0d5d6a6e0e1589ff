"""Takes out of a route the slight kinks that it has from crossing the grid at spots."""

from itertools import pairwise

import numpy as np
import shapely

from nappy.table.arrays import Floats, Mask, Positions, cheapest, positions
from nappy.table.prices import PONTOON, ROAD
from nappy.table.route import Leg, Route, Stride, walk
from nappy.table.search.ground import Ground

_KINKS = (0.2, 0.02, 0.004)


def straightened(ground: Ground, route: Route) -> Route:
    for kink in _KINKS:
        route = _without_kinks(ground, route, kink)
    return route


def _without_kinks(ground: Ground, route: Route, kink: float) -> Route:
    runs = [(leg, run) for leg in route.legs for run in _runs(leg, kink)]
    if all(len(run) == 2 for _, run in runs):
        return route
    tails, heads = np.array([(run[0], run[-1]) for _, run in runs]).T
    prices = np.array([leg.cost / leg.inches for leg, _ in runs]).round(9)
    clear = _is_clear(ground, tails, heads, prices)
    strides = [
        Stride(to, leg.ground, price)
        for (leg, run), price, is_clear in zip(runs, prices.tolist(), clear, strict=True)
        for to in run[-1 if is_clear else 1 :].tolist()
    ]
    return walk(complex(*route.path[0]), strides)


def _runs(leg: Leg, kink: float) -> list[Positions]:
    """The leg, cut where it turns by more than a kink."""
    at, turns = positions(leg.points), list(range(len(leg.points)))
    if leg.ground not in (ROAD, PONTOON) and len(at) > 2:
        kept = set(shapely.LineString(leg.points).simplify(kink, preserve_topology=False).coords)
        turns = [turn for turn in turns if leg.points[turn] in kept]
    return [at[first : last + 1] for first, last in pairwise(turns)]


def _is_clear(ground: Ground, tails: Positions, heads: Positions, prices: Floats) -> Mask:
    """Whether each line stays on ground of its price, and out of the enemy's circles."""
    line, share = ground.crossings(tails, heads)
    every = np.arange(len(tails))
    line, share = np.concatenate([line, every, every]), np.concatenate([share, 0 * every, 0 * every + 1])
    order = np.lexsort((share, line))
    line, cuts = line[order], (tails[line] + (heads - tails)[line] * share)[order]
    real = np.flatnonzero((line[1:] == line[:-1]) & (np.abs(np.diff(cuts)) > 1e-6))
    stretch, patch = ground.under((cuts[real] + cuts[real + 1]) / 2)
    best = cheapest(stretch, ground.price[patch])
    line, patch = line[real[stretch[best]]], patch[best]
    changes = np.abs(ground.price[patch] - prices[line]) > 1e-6
    return ~np.isin(every, line[changes | ground.circles.bar(tails[line], heads[line], patch)])
