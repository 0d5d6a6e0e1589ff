"""The columns of a roster on an area map."""

from collections.abc import Mapping, Sequence
from typing import Any

from msgspec.structs import replace

from nappy.area_game.position import AnyPosition
from nappy.area_game.state import AreaPiece
from nappy.engine.options import options_of, spelled, with_changes, yes_or_no
from nappy.engine.pieces import RosterRow
from nappy.engine.roster import Cells, PieceDescription, ReadRow, Roster
from nappy.engine.words import choose, keyword
from nappy.errors import NappyError, naming


class AreaRoster(Roster[AnyPosition, Any]):
    worked_out = ("in supply",)
    place_columns = ("area",)

    def __init__(self, position: AnyPosition) -> None:
        super().__init__(position)
        self.details = options_of(position.piece_type)
        self.columns = ("name", "side", "kind", "area", "box", "commander", "aboard", "hidden", *self.details)

    def read_rows(self, rows: Sequence[RosterRow], must_fit: bool) -> list[ReadRow[Any]]:
        found = []
        for row in rows:
            cells = {column: text for column, text in row.cells.items() if text}
            if not must_fit and not self.position.area_map.called(cells.get("area", "")):
                cells.pop("area", None)
            piece = self.position.piece_type(
                id=0,
                name=cells.get("name", ""),
                side="",
                kind="",
                box=self.position.boxes[0],
                commander=cells.get("commander", ""),
                notes=self.notes(cells),
            )
            try:
                found.append(ReadRow(row, self._filled_in(piece, cells), []))
            except NappyError as error:
                found.append(ReadRow(row, piece, [str(error)]))
        return found

    def _filled_in(self, piece: AreaPiece, cells: Mapping[str, str]) -> AreaPiece:
        position, where = self.position, cells.get("area", "")
        side, kind = position.side_called(cells.get("side", "")), position.kind_called(cells.get("kind", ""))
        if where and (position.area_map.called(where) or keyword(where) not in map(keyword, position.boxes)):
            piece = replace(piece, area=position.board.area(where).name)
        elif box := where or cells.get("box"):
            piece = replace(piece, box=choose(box, position.boxes, "box"))
        with naming("hidden"):
            piece = replace(piece, side=side, kind=kind, hidden=yes_or_no(cells.get("hidden", "no")))
        details = {column: text for column, text in cells.items() if keyword(column) in self.details}
        return with_changes(piece, details, "column")

    def cells(self, piece: AreaPiece) -> Cells:
        return {
            "name": piece.name,
            "side": piece.side,
            "kind": piece.kind,
            "area": piece.area,
            "box": "" if piece.area else piece.box,
            "commander": piece.commander,
            "aboard": "" if piece.aboard is None else self.position.pieces[piece.aboard].name,
            "hidden": "yes" if piece.hidden else "",
            **{name: self._detail(piece, detail.field) for name, detail in self.details.items()},
            "in supply": spelled(line.in_supply) if (line := self.position.supply(piece)) else "",
        }

    def _detail(self, piece: AreaPiece, field: str) -> str:
        return spelled(getattr(piece, field)) if self.position.knows(piece, field) else ""

    def account(self, piece: AreaPiece) -> PieceDescription:
        position = self.position
        waits = not piece.area and piece.box == position.boxes[0]
        return PieceDescription(position.whereabouts(piece), piece.commander, position.describe(piece), waits)
