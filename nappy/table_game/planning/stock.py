"""Depots as the planner counts them, and what a side has in hand."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from heapq import heappop, heappush
from typing import NamedTuple

from nappy.table_game.options import TableOptions
from nappy.table_game.pieces import Load, TablePiece
from nappy.table_game.position import TablePosition

_BATCH = 3
"""How many sizes are weighed against one another. The work multiplies with each."""
_UNLIMITED = 1e9


class Size(NamedTuple):
    """Kinds of one size, such as the barrel and the cauldron, will do for each other."""

    range: float
    price: float
    """The road inches of its range that an inch of open ground uses up."""
    bulk: int = 0

    @property
    def country(self) -> float:
        return round(self.range / self.price, 6)

    def covers(self, other: "Size") -> bool:
        return self.range >= other.range and self.country >= other.country


def size_of(options: TableOptions, name: str) -> Size:
    kind = options.depot_kinds[name]
    return Size(kind.range, kind.range / kind.country, kind.bulk)


def edge_size(position: TablePosition, side: str) -> Size:
    """The side's edge and sources as one supplier, with the longest of their ranges."""
    longest = max((reach for _, reach in position.supply.home_ranges(side)), default=0)
    return Size(min(longest, _UNLIMITED), position.options.open_ground)


class Stock(tuple[Size, ...]):
    """Some depots, the longest in range first."""

    def __new__(cls, sizes: Iterable[Size] = ()) -> "Stock":
        return super().__new__(cls, sorted(sizes, reverse=True))

    @classmethod
    def of(cls, options: TableOptions, kinds: Iterable[str]) -> "Stock":
        return cls(size for kind in kinds if (size := size_of(options, kind)).bulk)

    @property
    def sizes(self) -> list[Size]:
        return list(dict.fromkeys(self))

    @property
    def bulk(self) -> int:
        return sum(size.bulk for size in self)

    def less(self, other: Iterable[Size]) -> "Stock":
        left = list(self)
        for size in other:
            if size in left:
                left.remove(size)
        return Stock(left)

    def parts(self) -> Iterator["Stock"]:
        """All that could be taken out of it: the smallest load first, and then the fewest depots."""
        held, waiting = Counter(self), [(0, 0, Stock())]
        while waiting:
            yield (part := heappop(waiting)[2])
            for size in held:
                if part.count(size) < held[size] and (not part or size <= part[-1]):
                    heappush(waiting, (part.bulk + size.bulk, len(part) + 1, Stock((*part, size))))

    def batches(self) -> list["Stock"]:
        """A few sizes at a time: most range for the bulk first, and last any that another beats outright."""
        sizes = self.sizes

        def merit(size: Size) -> tuple[bool, float]:
            beaten = any(other != size and other.covers(size) and other.bulk <= size.bulk for other in sizes)
            return beaten, -size.range / size.bulk

        ranked = sorted(sizes, key=merit)
        batches = (ranked[first : first + _BATCH] for first in range(0, len(ranked) or 1, _BATCH))
        return [Stock(size for size in self if size in batch) for batch in batches]


@lru_cache(maxsize=1024)
def splits(stock: Stock) -> list[tuple[Stock, Stock]]:
    """Every way of sharing it between two."""
    return [(part, stock.less(part)) for part in stock.parts()]


def strongest(sizes: Sequence[Size]) -> Stock:
    """One of the longest by road and, if that is another, one of the longest across country."""
    return Stock({max(sizes), max(sizes, key=lambda size: (size.country, size))})


def lightest(sizes: Sequence[Size]) -> Size:
    return min(sizes, key=lambda size: (size.bulk, -size.range))


def portable(options: TableOptions) -> list[str]:
    """The kinds that someone has room for."""
    return [k.name for k in options.depots if 0 < k.bulk <= max(options.train_load, options.infantry_load)]


def carriers_of(position: TablePosition, side: str) -> list[TablePiece]:
    """On a table, or between two."""
    return [
        p for p in position.state.pieces if p.side == side and p.is_carrier and (p.on_table or p.in_transit)
    ]


def supply_trains(position: TablePosition, side: str) -> list[TablePiece]:
    return [piece for piece in carriers_of(position, side) if piece.is_train]


def carried(position: TablePosition, side: str) -> Load:
    return tuple(kind for piece in carriers_of(position, side) for kind in piece.load)


def at_edge(position: TablePosition, side: str) -> Load:
    """What is left in stock, as far as a train could fetch it."""
    options = position.options
    return tuple(k for k in position.stock(side).elements() if 0 < options.bulk((k,)) <= options.train_load)


def in_hand(position: TablePosition, side: str) -> Load:
    return carried(position, side) + at_edge(position, side)
