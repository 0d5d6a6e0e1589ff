"""Pieces from the rows of a roster, and back."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from nappy.area_game.position import AnyPosition
from nappy.area_game.state import AreaPiece
from nappy.engine.options import options_of, spelled, with_changes, yes_or_no
from nappy.engine.pieces import RosterRow, piece_called
from nappy.engine.transaction import Transaction
from nappy.engine.words import choose, keyword
from nappy.errors import NappyError, naming

_WORKED_OUT = "in supply"


def is_note(position: AnyPosition, column: str) -> bool:
    return keyword(column) not in (*position.roster_columns, keyword(_WORKED_OUT))


def read_row(position: AnyPosition, row: RosterRow) -> AreaPiece:
    """It has no id yet."""
    cells = {column: text for column, text in row.cells.items() if text}
    details = {
        column: text for column, text in cells.items() if keyword(column) in options_of(position.piece_type)
    }
    piece: AreaPiece = position.piece_type(
        id=0,
        name=cells.get("name", ""),
        side=position.side_called(cells.get("side", "")),
        kind=position.kind_called(cells.get("kind", "")),
        box=position.boxes[0],
        commander=cells.get("commander", ""),
        notes={c: text for c, text in cells.items() if is_note(position, c)},
    )
    where, boxes = cells.get("area", ""), map(keyword, position.boxes)
    if where and (position.area_map.called(where) or keyword(where) not in boxes):
        piece = replace(piece, area=position.board.area(where).name)
    elif box := where or cells.get("box"):
        piece = replace(piece, box=choose(box, position.boxes, "box"))
    with naming("hidden"):
        piece = replace(piece, hidden=yes_or_no(cells.get("hidden", "no")))
    return with_changes(piece, details, "column")


def recruit(tx: Transaction[Any, Any], rows: Sequence[RosterRow]) -> list[Any]:
    recruits = []
    for row in rows:
        with naming(f"row {row.number}"):
            recruits.append(read_row(tx.position, row))
    hiding = {
        (p.area, p.name.casefold()) for p in (*tx.position.state.pieces, *recruits) if p.hidden and p.name
    }
    carriers = (
        (p.area, row.cells.get("aboard", "").casefold()) for p, row in zip(recruits, rows, strict=True)
    )
    pieces = tx.add_pieces(recruits, {index for index, carrier in enumerate(carriers) if carrier in hiding})
    for row, piece in zip(rows, pieces, strict=True):
        if name := row.cells.get("aboard"):
            with naming(f"row {row.number}: aboard"):
                beside = tx.position.in_area(piece.area)
                carrier = piece_called(name, {other.id: other for other in beside if other.id != piece.id})
                if carrier.aboard is not None or tx.position.cargo(piece):
                    raise NappyError("a piece cannot both carry and be carried")
                tx.update(piece, aboard=carrier.id)
    return pieces


def rows_of(position: AnyPosition, pieces: Sequence[AreaPiece]) -> list[dict[str, str | float]]:
    """They read back as they were written."""
    details = options_of(position.piece_type)
    notes = dict.fromkeys((heading for piece in pieces for heading in piece.notes), "")
    return [
        {
            "name": piece.name,
            "side": piece.side,
            "kind": piece.kind,
            "area": piece.area,
            "box": "" if piece.area else piece.box,
            "commander": piece.commander,
            "aboard": "" if piece.aboard is None else position.pieces[piece.aboard].name,
            "hidden": "yes" if piece.hidden else "",
            **{name: spelled(getattr(piece, detail.field)) for name, detail in details.items()},
            _WORKED_OUT: spelled(line.in_supply) if (line := position.supply(piece)) else "",
            **(notes | piece.notes),
        }
        for piece in pieces
    ]
