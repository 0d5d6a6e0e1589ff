"""What a side has in hand, and where it goes for more."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
import shapely

from nappy.rules.russia_1812.orders.draft import ARMS_LENGTH
from nappy.rules.russia_1812.pieces import DEPOTS, Load, Piece
from nappy.rules.russia_1812.position import Situation
from nappy.table.tabletop import Point

BARREL, URN = SIZES = ("barrel", "urn")


def size_of(kind: str) -> str:
    """A cauldron has a barrel's range and bulk, so either will do for the other."""
    return URN if kind == URN else BARREL


def bulk_of(kind: str) -> int:
    return DEPOTS[kind].bulk or 0


class Stock(NamedTuple):
    barrels: int = 0
    urns: int = 0

    @classmethod
    def of(cls, kinds: Iterable[str]) -> "Stock":
        sizes = Counter(size_of(kind) for kind in kinds if bulk_of(kind))
        return cls(sizes[BARREL], sizes[URN])

    @property
    def bulk(self) -> int:
        return self.barrels * bulk_of(BARREL) + self.urns * bulk_of(URN)

    @property
    def load(self) -> Load:
        return (BARREL,) * self.barrels + (URN,) * self.urns

    def has(self, size: str) -> bool:
        return bool(self.urns if size == URN else self.barrels)

    def less(self, other: "Stock") -> "Stock":
        return Stock(max(0, self.barrels - other.barrels), max(0, self.urns - other.urns))

    def less_one(self, size: str) -> "Stock":
        return Stock(self.barrels, self.urns - 1) if size == URN else Stock(self.barrels - 1, self.urns)

    def parts(self) -> list["Stock"]:
        """All that could be taken out of it."""
        return [Stock(barrels, urns) for barrels in range(self.barrels + 1) for urns in range(self.urns + 1)]


def supply_trains(situation: Situation, side: str) -> list[Piece]:
    return [piece for piece in situation.on_table(side) if piece.kind == "supply-train"]


def carried(situation: Situation, side: str) -> Counter[str]:
    return Counter(kind for piece in situation.on_table(side) if piece.capacity for kind in piece.load)


def in_hand(situation: Situation, side: str) -> Counter[str]:
    return carried(situation, side) + situation.stock(side)


def gates(situation: Situation, side: str) -> list[Point]:
    """Spots at which a train can reload: along its edge, and as far in from it as the rule allows."""
    edge = situation.edge(side)
    (x, south), north = edge.start, edge.end[1]
    spots: list[Point] = []
    for level in (abs(x - ARMS_LENGTH), x):
        line = shapely.LineString([(level, south), (level, north)])
        crossed = shapely.intersection([road.line for road in situation.board.tabletop.roads], line)
        spots += [(level, y) for y in shapely.get_coordinates(crossed)[:, 1].tolist()]
        spots += [(level, y) for y in np.linspace(south, north, int(north - south) // 2 + 2).tolist()]
    return spots
