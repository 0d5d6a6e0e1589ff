"""Each table's list of arrivals: who, by which road, and when."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from nappy.engine.words import listed
from nappy.plane import Point
from nappy.table.exits import exits_of
from nappy.table_game.orders.transit import entry_of, road_in, way_out_of
from nappy.table_game.pace import table_of
from nappy.table_game.pieces import TablePiece
from nappy.table_game.position import TablePosition
from nappy.table_game.tables.upkeep import is_held

ArrivalStatus = Literal["arrived", "transit", "held", "reinforcement"]
_AT_THE_EXIT = 3.0


@dataclass(frozen=True)
class TableArrival:
    table: str
    turn: int
    """As that table counts."""
    status: ArrivalStatus
    road: str
    origin: str
    """The table that they left; empty for reinforcements."""
    at: Point
    who: str
    pieces: tuple[TablePiece, ...]
    overdue: bool

    @property
    def side(self) -> str:
        return self.pieces[0].side

    @property
    def when(self) -> str:
        if self.status in ("arrived", "held"):
            return "just arrived" if self.status == "arrived" else "held"
        return f"due since turn {self.turn}" if self.overdue else f"turn {self.turn}"


def arrivals(position: TablePosition, among: Iterable[TablePiece] | None = None) -> list[TableArrival]:
    """Those to come and those that came this turn, table by table and soonest first.

    In a view they are the viewer's own alone.
    """
    groups: dict[tuple[str, int, ArrivalStatus, str, str, str, str], list[TablePiece]] = {}
    spots = {}
    for piece in position.state.pieces if among is None else among:
        if position.is_own(piece) and (coming := _coming(position, piece)):
            status, road, origin, at = coming
            key = table_of(position, at), piece.arrives, status, road, origin, piece.side, piece.formation
            groups.setdefault(key, []).append(piece)
            spots[key] = at
    order = {section.name: place for place, section in enumerate(position.board.tabletop.sections)}
    return [
        TableArrival(
            *key[:5],
            spots[key],
            _who(position, pieces),
            tuple(pieces),
            overdue=key[1] < position.turn_at(spots[key]),
        )
        for key, pieces in sorted(groups.items(), key=lambda group: (order.get(group[0][0], 0), group[0][1]))
    ]


def _coming(position: TablePosition, piece: TablePiece) -> tuple[ArrivalStatus, str, str, Point] | None:
    if piece.where == "waiting" and not piece.in_tray:
        at = entry_of(position, piece)
        return "reinforcement", _way_in(position, at), "", at
    if not (piece.in_transit or (piece.on_table and piece.passage)):
        return None
    status: ArrivalStatus = "arrived" if piece.on_table else "held" if is_held(piece) else "transit"
    if way := way_out_of(position, piece):
        return status, road_in(position, way), way.table, piece.at if piece.in_transit else way.far
    return status, _way_in(position, piece.at), "", piece.at


def _way_in(position: TablePosition, at: Point) -> str:
    tabletop = position.board.tabletop
    for way in exits_of(tabletop):
        if tabletop.inches_between(way.at, at) <= _AT_THE_EXIT:
            return way.link.name or f"the road from {way.leads_to}"
    return position.whereabouts(at)


def _who(position: TablePosition, pieces: list[TablePiece]) -> str:
    first = pieces[0]
    if not first.formation or len(pieces) == 1:
        return listed([piece.name for piece in pieces], most=3)
    corps = [p for p in position.formations(first.side)[first.formation] if p.where != "lost"]
    return first.formation if len(pieces) >= len(corps) else f"{len(pieces)} of {first.formation}"
