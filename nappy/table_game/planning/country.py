"""Prices for many short, straight strides at once. None is ever below what the real measure would ask."""

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from nappy.table.arrays import Floats, Mask
from nappy.table.search.pathfinder import Pathfinder
from nappy.table_game.position import TablePosition

_CLEARANCE = 0.02


def pathfinder_at(position: TablePosition, side: str, price: float) -> Pathfinder:
    """The ground as it is for supply from a depot that pays this price for open ground."""
    prices = position.options.prices.across_country(price)
    return position.board.survey.pathfinder(prices, position.supply.obstacles(side))


def segments(ends: Floats) -> np.ndarray:
    return np.asarray(shapely.linestrings(ends.reshape(-1, 2, 2)))


def near_enemy(pathfinder: Pathfinder, shapes: np.ndarray, inside: bool = False) -> Mask:
    """Which of them come up to an enemy's circle, or with `inside` really enter it."""
    near = np.zeros(len(shapes), dtype=bool)
    if enemies := pathfinder.obstacles.enemies:
        reach = pathfinder.obstacles.radius + (-1e-6 if inside else _CLEARANCE)
        near[shapely.STRtree(shapely.points(enemies)).query(shapes, "dwithin", reach)[0]] = True
    return near


def by_road(position: TablePosition, pathfinder: Pathfinder, strides: np.ndarray) -> Floats:
    """The price of strides that lie along a road."""
    barred = near_enemy(pathfinder, strides)
    for id in pathfinder.obstacles.broken:
        barred |= shapely.dwithin(position.bridges[id].line, strides, _CLEARANCE)
    return np.where(barred, np.inf, shapely.length(strides))


def across_country(pathfinder: Pathfinder, strides: np.ndarray) -> Floats:
    """The price of strides that take no help from a road, a ford or a pontoon."""
    table, prices = pathfinder.tabletop, pathfinder.prices
    rough: list[tuple[BaseGeometry, float]] = [(river.strip, prices.of(river.kind)) for river in table.rivers]
    rough += [
        (patch.shape, prices.of(patch.kind, patch.cost))
        for patch in table.terrain
        if patch.kind != "ford" or patch.cost is not None
    ]
    if table.floor.has_aisles:
        # Shrunk, so that a stride may end on a table's rim.
        rough.append((table.outline.difference(table.floor.shape).buffer(-1e-6, join_style="mitre"), np.inf))
    lengths = shapely.length(strides)
    costs: Floats = np.where(near_enemy(pathfinder, strides), np.inf, lengths * prices.open)
    tree = shapely.STRtree(strides)
    for shape, price in rough:
        met = tree.query(shape, "intersects")
        if price == np.inf:
            costs[met] = np.inf
        elif price > prices.open:
            inside = lengths[met]
            partly = np.isin(met, tree.query(shape.boundary, "intersects"))
            inside[partly] = shapely.length(shapely.intersection(strides[met[partly]], shape))
            costs[met] += inside * (price - prices.open)
    return costs
