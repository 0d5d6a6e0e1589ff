"""The whole campaign at a glance: the tables in rows, what joins them, and whose forces are where."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from nappy.table.exits import exits_of
from nappy.table.tabletop import Section
from nappy.table_game.pace import clocks, table_of
from nappy.table_game.position import TablePosition
from nappy.table_game.tables.arrivals import TableArrival

_MOST_ACROSS = 4


@dataclass(frozen=True)
class TableBox:
    name: str
    column: int
    row: int
    """From the top."""
    turn: int
    units: tuple[tuple[int, int], ...]
    """Each side that is there, by its number, and how many pieces it has besides depots."""


@dataclass(frozen=True)
class ForceOnLink:
    origin: str
    table: str
    side: int
    units: int


@dataclass(frozen=True)
class TablesOverview:
    boxes: tuple[TableBox, ...] = ()
    joins: tuple[tuple[str, str], ...] = ()
    """Each pair of tables that has a link, once."""
    forces: tuple[ForceOnLink, ...] = ()
    colours: tuple[str, ...] = ()


def overview(position: TablePosition, coming: Sequence[TableArrival]) -> TablesOverview:
    tabletop, sides, turns = position.board.tabletop, position.sides, clocks(position)
    units = Counter((table_of(position, p.at), p.side) for p in position.on_table() if not p.is_depot)
    boxes = (
        TableBox(
            name,
            *cell,
            turns[name].turn,
            tuple((number, units[name, side]) for number, side in enumerate(sides) if units[name, side]),
        )
        for name, cell in _cells(tabletop.sections).items()
    )
    joins = {(way.table, way.leads_to) for way in exits_of(tabletop) if way.leads_to in turns}
    away = Counter[tuple[str, str, int]]()
    for arrival in coming:
        if arrival.status in ("transit", "held") and arrival.origin:
            away[arrival.origin, arrival.table, sides.index(arrival.side)] += len(arrival.pieces)
    return TablesOverview(
        tuple(boxes),
        tuple(sorted(join for join in joins if join[0] < join[1])),
        tuple(ForceOnLink(*key, number) for key, number in away.items()),
        position.colours,
    )


def _cells(sections: Sequence[Section]) -> dict[str, tuple[int, int]]:
    """As they lie on the map, if that fits; otherwise in the order in which one reads the map."""
    columns = _ranks({section.name: (section.bounds[0], section.bounds[2]) for section in sections})
    rows = _ranks({section.name: (-section.bounds[3], -section.bounds[1]) for section in sections})
    cells = {name: (columns[name], rows[name]) for name in sorted(rows, key=lambda n: (rows[n], columns[n]))}
    if len(set(cells.values())) == len(cells) and max(columns.values(), default=0) <= _MOST_ACROSS:
        return cells
    return {name: (place % _MOST_ACROSS, place // _MOST_ACROSS) for place, name in enumerate(cells)}


def _ranks(spans: dict[str, tuple[float, float]]) -> dict[str, int]:
    """A span shares the rank of the first that holds its middle."""
    ranks, rank, end = {}, -1, float("-inf")
    for name, (low, high) in sorted(spans.items(), key=lambda span: sum(span[1])):
        if (low + high) / 2 > end:
            rank, end = rank + 1, high
        ranks[name] = rank
    return ranks


def idle_tables(position: TablePosition) -> dict[str, int]:
    """Those with no units there or coming, and by how many turns each trails the slowest that has some."""
    turns = {name: clock.turn for name, clock in clocks(position).items()}
    active = (p for p in position.state.pieces if (p.on_table and not p.is_depot) or p.in_transit)
    busy = {table_of(position, piece.at) for piece in active}
    level = min((turns[name] for name in busy), default=0)
    return {name: level - turn for name, turn in turns.items() if turn < level}
