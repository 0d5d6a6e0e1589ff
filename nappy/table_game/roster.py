"""The armies as rows of a spreadsheet, in and out."""

from collections.abc import Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from nappy.engine.numbering import check_room
from nappy.engine.pieces import RosterRow
from nappy.engine.position import Reader
from nappy.engine.spots import find_spot
from nappy.errors import NappyError
from nappy.table_game.depots import describe_load
from nappy.table_game.explain import margin, word
from nappy.table_game.pieces import Piece
from nappy.table_game.position import TablePosition
from nappy.table_game.roster_row import MARKS, is_note, read_piece
from nappy.table_game.supply import supplier_name

NOWHERE = (0.0, 0.0)
"""The position of a piece that has been given none."""


@dataclass
class Recruit:
    """A row as it was understood. With any fault, its piece is only as much as could be made out."""

    row: RosterRow
    piece: Piece
    faults: list[str]


def recruit(position: TablePosition, roster: Sequence[RosterRow], must_fit: bool = True) -> list[Recruit]:
    """Each row as it would join the game. Unless it must fit, a piece that cannot stand waits in the tray."""
    state = position.state
    check_room(position, len(roster))
    recruits = [
        Recruit(row, *read_piece(id, row.cells, position)) for id, row in enumerate(roster, -len(roster))
    ]
    # Pontoons come first: a unit may stand on one that a later row lays.
    pontoons = {one.piece.id: one for one in recruits if _is_pontoon(position, one.piece)}
    for one in pontoons.values():
        one.piece = replace(one.piece, emplaced=True)
    laid = (one.piece for one in pontoons.values() if not one.faults)
    bridged = position.changed(pieces=(*state.pieces, *laid))
    for one in recruits:
        if one.piece.id not in pontoons:
            _stand(bridged, one, must_fit)
    return recruits


def _stand(position: TablePosition, one: Recruit, must_fit: bool) -> None:
    piece, one.piece = one.piece, replace(one.piece, emplaced=False)
    # A position that could not be read is left at the corner, and already has its fault.
    if not piece.on_table or (one.faults and piece.at == NOWHERE):
        return
    try:
        position.check_footing(find_spot(piece.at, position.board))
        if piece.emplaced:
            raise NappyError("only a bridging train in a river can be emplaced")
    except NappyError as error:
        if must_fit:
            one.faults.append(str(error))
        else:
            one.piece = replace(one.piece, where="waiting")


def _is_pontoon(position: TablePosition, piece: Piece) -> bool:
    return (
        piece.on_table
        and piece.kind == "bridging-train"
        and position.board.tabletop.holds(piece.at)
        and position.is_afloat(piece.at)
    )


def sound(recruits: Sequence[Recruit]) -> tuple[Piece, ...]:
    """All their pieces, unless any has a fault."""
    if faulty := [one for one in recruits if one.faults]:
        first = faulty[0]
        place = f"row {first.row.number}" + (f" ({first.piece.name})" if first.piece.name else "")
        more = f" ({len(faulty):,} rows have faults)" if len(faulty) > 1 else ""
        raise NappyError(f"{place}: {first.faults[0]}{more}")
    return tuple(one.piece for one in recruits)


def command(position: TablePosition, reader: Reader) -> list[Piece]:
    """The pieces that a reader answers for."""
    return [piece for piece in position.pieces_of(reader) if position.viewer in (None, piece.side)]


def rows(position: TablePosition, reader: Reader) -> list[dict[str, str | float]]:
    """A roster that can start another game, with each piece's verdict beside it."""
    pieces = command(position, reader)
    extra = dict.fromkeys(column for piece in pieces for column in piece.notes if is_note(position, column))
    return [
        _row(position, piece) | {column: piece.notes.get(column, "") for column in extra} for piece in pieces
    ]


def status_of(piece: Piece) -> str:
    words = [] if piece.on_table else [str(piece.where)]
    return " ".join(words + [mark for mark in MARKS if getattr(piece, mark)])


def _row(position: TablePosition, piece: Piece) -> dict[str, str | float]:
    verdict = position.supply.listed_verdict(piece)
    placed = piece.on_table or piece.at != NOWHERE
    return {
        "name": piece.name,
        "side": piece.side,
        "kind": piece.kind,
        "x": round(piece.at[0], 4) if placed else "",
        "y": round(piece.at[1], 4) if placed else "",
        "formation": piece.formation,
        "commander": piece.commander,
        "quality": piece.quality,
        "morale": piece.morale,
        "load": describe_load(piece.load),
        "status": status_of(piece),
        "arrives": piece.arrives if piece.where == "waiting" else "",
        "verdict": word(piece, verdict),
        "supplier": supplier_name(position, piece.side, verdict.supplier),
        "margin": margin(position, verdict),
    }
