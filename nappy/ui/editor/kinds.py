"""Choosing a kind of terrain, and inventing one."""

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtWidgets import QDialog, QLineEdit, QWidget

from nappy.errors import NappyError
from nappy.mapedit.table.terrain import Kind, own_kind, own_kinds, repriced
from nappy.table.tabletop import TERRAIN_KINDS
from nappy.ui.editor.document import TableDocument
from nappy.ui.editor.fields import Choice, Figure, form, sentence
from nappy.ui.editor.icons import swatch
from nappy.ui.widgets.basics import button, column, label, row, say, toned

PRICES = "An inch of road costs 1. Usually open ground costs 2, woods and hills 4, and marsh 6."
MOST_PRICE = 999


class KindDialog(QDialog):
    made = Signal(object)

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle("A new kind of terrain")
        self.name = QLineEdit(placeholderText="Deep snow", maxLength=40)
        self.price = Figure("Price", 0.01, MOST_PRICE)
        self.price.set_to(3)
        self.trouble = label()
        toned(self.trouble, "bad")
        self.trouble.hide()
        add = button("Add it", self._make)
        add.setDefault(True)
        fields = form(("Name", self.name), ("Price of an inch", self.price))
        buttons = row(None, button("Cancel", self.reject), add)
        self.setLayout(column(fields, label(PRICES), self.trouble, buttons, margin=12))
        self.setMinimumWidth(340)

    def _make(self) -> None:
        self.price.interpretText()
        try:
            kind = own_kind(self.name.text(), self.price.value())
        except NappyError as error:
            say(self.trouble, sentence(error))
        else:
            self.made.emit(kind)
            self.accept()


class KindBox(QWidget):
    """The kind that the outline and the brush lay down."""

    def __init__(self, bench: TableDocument) -> None:
        super().__init__()
        self._bench = bench
        self._costs: dict[str, float | None] = {}
        self.choice = Choice("Kind of terrain", ())
        self.choice.setIconSize(QSize(22, 18))
        self.setLayout(row(self.choice, button("New kind…", self.invent)))
        bench.changed.connect(self._refresh)
        self._refresh()

    @property
    def kind(self) -> Kind:
        return self.priced(self.choice.word)

    @property
    def words(self) -> list[str]:
        return [*TERRAIN_KINDS, *self._costs]

    def priced(self, word: str) -> Kind:
        return Kind(word, self._costs.get(word))

    def invent(self) -> None:
        dialog = KindDialog(self.window())
        dialog.made.connect(self._adopt)
        dialog.show()

    def _adopt(self, kind: Kind) -> None:
        if own_kinds(self._bench.map).get(kind.word, kind.cost) != kind.cost:
            self._bench.change("change a price", lambda table: repriced(table, kind))
        self._costs[kind.word] = kind.cost
        self._refresh()
        self.choice.set_to(kind.word)

    def _refresh(self) -> None:
        self._costs |= own_kinds(self._bench.map)
        if len(words := self.words) != self.choice.count():
            chosen = self.choice.word
            self.choice.offer(words)
            self.choice.set_to(chosen)
            for number, word in enumerate(words):
                self.choice.setItemIcon(number, swatch(word))
