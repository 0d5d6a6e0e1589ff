"""The sides that the table being edited supplies, or could."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from nappy.engine.rules import Rules
from nappy.mapedit.table.joins import sides_named
from nappy.table.tabletop import EdgesBySide
from nappy.ui.editor.table.document import TableDocument


class SupplySides:
    def __init__(self, document: TableDocument, rules: Rules[Any], playing: Sequence[str] = ()) -> None:
        """`playing` are the sides of the game whose map is being corrected."""
        self._document, self._rules, self._playing = document, rules, playing

    def usual(self) -> Mapping[str, str]:
        """The sides that have an edge whatever the map says. None, once it is a map for other sides."""
        table = self._document.map
        usual = EdgesBySide(self._rules.supply_edges(replace(table, edges={})))
        return usual if self._playing or all(side in usual for side in sides_named(table)) else {}

    def edges(self) -> Mapping[str, str]:
        table = self._document.map
        return EdgesBySide({**table.edges, **(self._rules.supply_edges(table) if self.usual() else {})})

    def names(self) -> list[str]:
        names: dict[str, str] = {}
        for side in (*self._playing, *self.usual(), *sides_named(self._document.map)):
            names.setdefault(side.casefold(), side)
        return list(names.values())
