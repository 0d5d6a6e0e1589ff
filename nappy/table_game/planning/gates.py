"""Where a train can reload."""

import math
from functools import lru_cache

import numpy as np
import shapely

from nappy.engine.board import TableBoard
from nappy.plane import Point
from nappy.table.supply.chain import Edge
from nappy.table_game.position import TablePosition
from nappy.table_game.transaction import ARMS_LENGTH

_INWARDS = {"west": (1, 0), "east": (-1, 0), "south": (0, 1), "north": (0, -1)}
_APART = 2.0


def gates(position: TablePosition, side: str) -> tuple[Point, ...]:
    """Spots along its edges, and as far in from it as the rule allows."""
    edges = zip(position.edge(side).stretches, position.home_edges(side), strict=True)
    return tuple(gate for edge, compass in edges for gate in _gates(position.board, edge, compass))


@lru_cache(maxsize=4)
def _gates(board: TableBoard, edge: Edge, compass: str) -> tuple[Point, ...]:
    roads, spots = [road.line for road in board.tabletop.roads], []
    for depth in (ARMS_LENGTH, 0):
        start, end = np.add([edge.start, edge.end], np.multiply(depth, _INWARDS[compass]))
        spots += shapely.get_coordinates(
            shapely.intersection(roads, shapely.LineString([start, end]))
        ).tolist()
        spots += np.linspace(start, end, int(math.dist(start, end) / _APART) + 2).tolist()
    return tuple((x, y) for x, y in spots)
