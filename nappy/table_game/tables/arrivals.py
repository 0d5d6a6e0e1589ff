"""Each table's list of arrivals: who, by which road, and when."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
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
    groups: dict[object, TableArrival] = {}
    for piece in position.state.pieces if among is None else among:
        if position.is_own(piece) and (coming := _coming(position, piece)):
            status, road, origin, at = coming
            table, turn = table_of(position, at), piece.arrives
            # A corps of reinforcements is one arrival, though each piece has its own spot.
            way = "" if status == "reinforcement" and piece.formation else road
            key = table, turn, status, way, origin, piece.side, piece.formation
            first = TableArrival(table, turn, status, road, origin, at, "", (), turn < position.turn_at(at))
            group = groups.get(key, first)
            groups[key] = replace(group, pieces=(*group.pieces, piece))
    order = {section.name: place for place, section in enumerate(position.board.tabletop.sections)}
    found = (replace(group, who=_who(position, group.pieces)) for group in groups.values())
    return sorted(found, key=lambda arrival: (order.get(arrival.table, 0), arrival.turn))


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
    return position.whereabouts(at).removeprefix(f"{table_of(position, at)}: ")


def _who(position: TablePosition, pieces: Sequence[TablePiece]) -> str:
    first = pieces[0]
    if not first.formation or len(pieces) == 1:
        return listed([piece.name for piece in pieces], most=3)
    own = (p for p in position.state.pieces if (p.side, p.formation) == (first.side, first.formation))
    corps = [piece for piece in own if piece.where != "lost"]
    return first.formation if len(pieces) >= len(corps) else f"{len(pieces)} of {first.formation}"
