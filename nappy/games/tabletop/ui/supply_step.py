"""The guide's step in which each side is given its edge and its sources."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Annotated

from msgspec import Struct
from PySide6.QtWidgets import QGridLayout, QWidget

from nappy.engine.board import TableBoard
from nappy.engine.options import About, read_rows
from nappy.engine.spots import find_spot
from nappy.engine.words import choose, listed
from nappy.errors import NappyError, naming
from nappy.table.tabletop import COMPASS, SupplySource, Tabletop
from nappy.ui.dialogs.option_fields import Names, RowsField
from nappy.ui.widgets.basics import column, empty, label, row, say
from nappy.ui.widgets.controls import Choice

_NO_EDGE = "no edge"
_ACROSS = 3


class SourceRow(Struct, frozen=True):
    side: Annotated[str, About("", "Side", among="sides")]
    at: Annotated[str, About("", "At", "a place, or x, y", among="places")]
    range: Annotated[float, About("", "Range", "road inches", least=0.01, most=1_000_000)] = 36.0
    name: Annotated[str, About("", "Called", "empty: as its place")] = ""


class SupplyStep(QWidget):
    def __init__(self, names: Names, figures: QWidget) -> None:
        super().__init__()
        self._sides: Callable[[], Sequence[str]] = lambda: names("sides")
        self._table = Tabletop(1, 1)
        self._chosen: dict[str, str] = {}
        self._grid, self._strangers = QGridLayout(), label()
        self.edges: dict[str, Choice] = {}
        self.sources = RowsField(SourceRow, (), False, "a source", names)
        self._as_on_map = self.sources.read()
        edges = (label("Edges", bold=True), row(self._grid, None), self._strangers)
        self.setLayout(layout := column(*edges, label("Sources", bold=True), self.sources, figures))
        layout.setStretchFactor(self.sources, 1)

    def take_map(self, table: Tabletop) -> None:
        """What has been chosen here stands, unless the map now says something new."""
        if dict(table.edges) != dict(self._table.edges):
            self._chosen.clear()
        if table.sources != self._table.sources:
            self.sources.show_rows(
                [SourceRow(s.side, _spot(s, table), s.range, s.name) for s in table.sources]
            )
            self._as_on_map = self.sources.read()
        self._table = table

    def _edge(self, side: str) -> str:
        return self._chosen.get(side, self._table.edges.get(side, _NO_EDGE))

    def refresh(self) -> None:
        empty(self._grid)
        self.edges = {side: self._edge_box(side) for side in self._sides()}
        for number, (side, box) in enumerate(self.edges.items()):
            line, place = divmod(number, _ACROSS)
            self._grid.addWidget(label(side, wrap=False), line, 2 * place)
            self._grid.addWidget(box, line, 2 * place + 1)
        known = {side.casefold() for side in self.edges}
        others = listed([side for side in self._table.edges if side.casefold() not in known])
        say(self._strangers, others and f"The map also has an edge for {others}, which this game leaves out.")

    def _edge_box(self, side: str) -> Choice:
        box = Choice(f"{side} supply edge", (_NO_EDGE, *COMPASS), self._edge(side))
        box.currentTextChanged.connect(lambda edge: self._chosen.update({side: edge}))
        return box

    def supplied(self, board: TableBoard, sides: Sequence[str]) -> Tabletop:
        """The map with these edges and sources."""
        table, sources = board.tabletop, []
        with naming("Sources"):
            for number, one in enumerate(read_rows(SourceRow, self.sources.read()), 1):
                with naming(f"row {number}"):
                    if not one.at:
                        raise NappyError("say where the source is")
                    side, at = choose(one.side, sides, "side"), find_spot(one.at, board)
                sources.append(SupplySource(one.name or one.at, side, at, one.range))
        edges = {side: self._edge(side) for side in sides if self._edge(side) != _NO_EDGE}
        untouched = self.sources.read() == self._as_on_map and all(
            old.is_of(new.side) for old, new in zip(table.sources, sources, strict=True)
        )
        return replace(table, edges=edges, sources=table.sources if untouched else tuple(sources))


def _spot(source: SupplySource, table: Tabletop) -> str:
    there = (p.name for p in table.places if p.at == source.at and table.place(p.name) == p)
    return next(there, "") or f"{source.at[0]:.10g}, {source.at[1]:.10g}"
