"""The rows of the table's panel that say which edge each side draws supply from."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from nappy.errors import NappyError
from nappy.mapedit.table.joins import with_edge
from nappy.table.tabletop import COMPASS
from nappy.ui.editor.common.fields import WordChoice, form
from nappy.ui.editor.table.document import TableDocument
from nappy.ui.editor.table.join_fields import SideBox
from nappy.ui.editor.table.supply_sides import SupplySides
from nappy.ui.widgets.basics import Form, label

_NO_EDGE = "no-edge"


class EdgeDialog(Form):
    def __init__(
        self, parent: QWidget, document: TableDocument, sides: SupplySides, give: Callable[[str, str], object]
    ) -> None:
        super().__init__(parent, "A supply edge for a side")
        self._give = give
        self.side, self.compass = SideBox(document, sides.names), WordChoice("Edge", COMPASS)
        self.lay_out(form(("Side", self.side), ("Draws supply from", self.compass)), ok="Add it")
        self.side.setFocus()

    def apply(self) -> None:
        if not self.side.side:
            raise NappyError("Type the side's name, as the roster has it.")
        self._give(self.side.side, self.compass.word)


class EdgeRows(QWidget):
    def __init__(self, document: TableDocument, sides: SupplySides) -> None:
        super().__init__()
        self._document, self._sides, self._form = document, sides, form()
        self.boxes: dict[str, WordChoice] = {}
        self._form.setContentsMargins(0, 0, 0, 0)
        self.setLayout(self._form)

    def ask(self) -> None:
        EdgeDialog(self.window(), self._document, self._sides, self.give).show()

    def give(self, side: str, compass: str) -> None:
        if compass != self._sides.edges().get(side, _NO_EDGE):
            way = "" if compass == _NO_EDGE else compass
            self._document.change("change a supply edge", lambda table: with_edge(table, side, way))

    def refresh(self) -> None:
        edges, names = self._sides.edges(), self._sides.names()
        for side in [side for side in self.boxes if side not in names]:
            # Later, since it may be this very box whose signal is being handled.
            taken = self._form.takeRow(self.boxes.pop(side))
            for item in (taken.labelItem, taken.fieldItem):
                if widget := item.widget():
                    widget.hide()
                    widget.deleteLater()
        for side in names:
            if side not in self.boxes:
                self.boxes[side] = WordChoice(f"{side} supply edge", (), partial(self.give, side))
                self._form.addRow(label(f"{side} supply", wrap=False), self.boxes[side])
            by_the_rules = side in edges and side not in self._document.map.edges
            self.boxes[side].offer_words(COMPASS if by_the_rules else (*COMPASS, _NO_EDGE))
            self.boxes[side].set_to(edges.get(side, _NO_EDGE))
