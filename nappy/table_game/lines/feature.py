from collections.abc import Iterator, Sequence
from typing import Any

from nappy.engine.summary import Block, Column, Heading, Listing, Row
from nappy.table_game.feature import Feature
from nappy.table_game.lines.show import in_brief
from nappy.table_game.lines.tracing import lines_of
from nappy.table_game.pieces import TablePiece
from nappy.table_game.position import TablePosition


class LinesFeature(Feature):
    def standing(self, position: TablePosition) -> dict[str, Any]:
        lines = [
            {
                "formation": formation,
                "side": side,
                "places": roads.best.places if roads.best else None,
                "cut_by": None if roads.cut is None else len(roads.cut),
            }
            for side, formation, roads in lines_of(position)
        ]
        return {"lines": lines}

    def summary(self, position: TablePosition, pieces: Sequence[TablePiece]) -> Iterator[Block]:
        lines = lines_of(position, pieces)
        several = len({line.side for line in lines}) > 1
        rows = tuple(
            Row(
                (f"{line.formation} ({line.side})" if several else line.formation, in_brief(position, line)),
                strong=line.roads.best is None,
            )
            for line in lines
        )
        if rows:
            yield Heading("Lines of communication")
            yield Listing((Column("Corps"), Column("Road home")), rows)
