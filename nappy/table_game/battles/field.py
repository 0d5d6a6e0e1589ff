"""Who stands on each battle's field."""

from collections.abc import Iterable

from msgspec.structs import replace

from nappy.engine.commander import Commander
from nappy.plane import Point
from nappy.table.supply.verdict import TOLERANCE
from nappy.table_game.pieces import TablePiece
from nappy.table_game.position import TablePosition
from nappy.table_game.stored.battles import TableBattle


def on_field(position: TablePosition, centre: Point, at: Point) -> bool:
    return position.board.tabletop.inches_between(centre, at) <= position.options.battlefield + TOLERANCE


def forces(position: TablePosition, battle: TableBattle) -> list[TablePiece]:
    """Of an open battle. Where fields overlap, a piece is in the nearer battle."""
    inches, others = position.board.tabletop.inches_between, position.state.battles.open
    return [
        piece
        for piece in position.on_table()
        if not piece.is_depot
        and on_field(position, battle.at, piece.at)
        and min((*others, battle), key=lambda other: inches(other.at, piece.at)).at == battle.at
    ]


def camps(position: TablePosition, pieces: Iterable[TablePiece]) -> tuple[tuple[int, ...], ...]:
    """The ids of the troops among them, by alliance."""
    found: dict[str, list[int]] = {}
    for piece in pieces:
        if piece.is_troops:
            found.setdefault(position.friends(piece.side)[0], []).append(piece.id)
    return tuple(map(tuple, found.values()))


def with_camps(position: TablePosition, battle: TableBattle) -> TableBattle:
    return replace(battle, camps=camps(position, forces(position, battle)))


def can_open(position: TablePosition, at: Point) -> bool:
    if any(on_field(position, other.at, at) for other in position.state.battles.open):
        return False
    return len(with_camps(position, TableBattle(name="", at=at, turn=0)).camps) > 1


def seen_from(position: TablePosition, viewer: str | Commander | None) -> frozenset[int]:
    if isinstance(viewer, Commander):
        return position.seen_by_command([viewer])
    return frozenset(position.pieces) - position.unseen_by(viewer)
