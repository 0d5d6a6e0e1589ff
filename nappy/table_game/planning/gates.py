"""Where a train can reload."""

import math
from functools import lru_cache
from itertools import product

import numpy as np
import shapely

from nappy.plane import Point
from nappy.table.tabletop import Tabletop
from nappy.table_game.position import TablePosition
from nappy.table_game.transaction import ARMS_LENGTH

_INWARDS = {"west": (1, 0), "east": (-1, 0), "south": (0, 1), "north": (0, -1)}
_APART = 2.0


def gates(position: TablePosition, side: str) -> tuple[Point, ...]:
    """Spots along its edges, and as far in from them as the rule allows; and its sources."""
    edges = position.home_edges(side) if position.supply_edge(side) else ()
    along = (gate for compass in edges for gate in _gates(position.board.tabletop, compass))
    return (*along, *(source.at for source in position.home_sources(side)))


@lru_cache(maxsize=8)
def _gates(tabletop: Tabletop, compass: str) -> tuple[Point, ...]:
    roads, spots = [road.line for road in tabletop.roads], []
    for ends, depth in product(tabletop.floor.sides[compass], (ARMS_LENGTH, 0)):
        start, end = np.add(ends, np.multiply(depth, _INWARDS[compass]))
        spots += shapely.get_coordinates(
            shapely.intersection(roads, shapely.LineString([start, end]))
        ).tolist()
        spots += np.linspace(start, end, int(math.dist(start, end) / _APART) + 2).tolist()
    return tuple((x, y) for x, y in spots)
