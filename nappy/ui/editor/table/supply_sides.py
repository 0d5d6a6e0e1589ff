"""The sides that the table being edited supplies, or could."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from nappy.engine.rules import Rules
from nappy.mapedit.table.joins import sides_named
from nappy.table.tabletop import EdgesBySide, Tabletop
from nappy.ui.editor.table.document import TableDocument

RulesFor = Callable[[Tabletop], Rules[Any]]
"""Gives the game that is, or would be, played on a table."""


class SupplySides:
    def __init__(self, document: TableDocument, rules_for: RulesFor, playing: Sequence[str] = ()) -> None:
        """`playing` are the sides of the game whose map is being corrected."""
        self._document, self._rules_for, self._playing = document, rules_for, playing

    def edges(self) -> Mapping[str, str]:
        """The map's own, and any that the rules give where it is silent."""
        table = self._document.map
        return EdgesBySide({**table.edges, **self._rules_for(table).supply_edges(table)})

    def names(self) -> list[str]:
        names: dict[str, str] = {}
        for side in (*self._playing, *self.edges(), *sides_named(self._document.map)):
            names.setdefault(side.casefold(), side)
        return list(names.values())
