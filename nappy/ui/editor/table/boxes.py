"""The table editor's boxes: for a number, a length, and a kind of terrain, which may be a new one."""

from collections.abc import Callable

from PySide6.QtCore import QSignalBlocker, QSize, Signal
from PySide6.QtGui import QIcon, QPainter
from PySide6.QtWidgets import QLineEdit, QWidget

from nappy.draw.common.terrain import WATER_KINDS, terrain_look
from nappy.engine.words import CM
from nappy.errors import NappyError
from nappy.mapedit.table.terrain import TerrainKind, own_kind, own_kinds, repriced
from nappy.table.tabletop import TERRAIN_KINDS
from nappy.ui.editor.common.fields import WordChoice, form, sentence
from nappy.ui.editor.common.icons import tile_icon
from nappy.ui.editor.table.document import TableDocument
from nappy.ui.editor.table.sketch import colours
from nappy.ui.widgets.basics import Form, button, label, row
from nappy.ui.widgets.lengths import DecimalBox

PRICES = "An inch of road costs 1. Usually open ground costs 2, woods and hills 4, and marsh 6."
MOST_PRICE = 999


class NumberBox(DecimalBox):
    def __init__(
        self, name: str, least: float, most: float, typed: Callable[[float], object] = float
    ) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setRange(least, most)
        self.setKeyboardTracking(False)
        self.valueChanged.connect(typed)
        self.lineEdit().cursorPositionChanged.connect(self._ready_to_type)

    def set_to(self, value: float) -> None:
        if value != self.value():
            with QSignalBlocker(self):
                self.setValue(value)

    def _ready_to_type(self) -> None:
        """Words that stand for a figure are typed over, wherever the click fell in them."""
        if self.hasFocus() and self.text() == self.specialValueText():
            self.selectAll()


class InchesBox(NumberBox):
    """A length, shown in the editor's unit."""

    def __init__(
        self,
        name: str,
        document: TableDocument,
        inches: float,
        typed: Callable[[float], object] = float,
        scale: tuple[float, float, float] = (0.05, 99, 0.25),
    ) -> None:
        """`scale` is the least, the most and the step."""
        super().__init__(name, *scale[:2], self._take)
        self.inches, self._document, self._typed = inches, document, typed
        self.setSingleStep(scale[2])
        document.changed.connect(self._show)
        self._show()

    def set_to(self, value: float) -> None:
        self.inches = min(max(value, self.minimum()), self.maximum())
        self._show()

    def _show(self) -> None:
        metric = self._document.metric
        if self.suffix() != (suffix := " cm" if metric else " in"):
            self.setSuffix(suffix)
        super().set_to(self.inches * CM if metric else self.inches)

    def _take(self, value: float) -> None:
        self.inches = value / CM if self._document.metric else value
        self._typed(self.inches)


class KindDialog(Form):
    made = Signal(object)

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, "A new kind of terrain")
        self.name = QLineEdit(placeholderText="Deep snow", maxLength=40)
        self.price = NumberBox("Cost", 0.01, MOST_PRICE)
        self.price.set_to(3)
        self.lay_out(form(("Name", self.name), ("Cost of an inch", self.price)), label(PRICES), ok="Add it")
        self.setMinimumWidth(340)

    def apply(self) -> None:
        self.price.interpretText()
        try:
            self.made.emit(own_kind(self.name.text(), self.price.value()))
        except NappyError as error:
            raise NappyError(sentence(error)) from error


class KindBox(QWidget):
    """The kind that the outline and the brush lay down."""

    def __init__(self, document: TableDocument) -> None:
        super().__init__()
        self._document = document
        self._costs: dict[str, float | None] = {}
        self.choice = WordChoice("Kind of terrain", ())
        self.choice.setIconSize(QSize(22, 18))
        self.setLayout(row(self.choice, button("New kind…", self.invent)))
        document.changed.connect(self._refresh)
        self._refresh()

    @property
    def kind(self) -> TerrainKind:
        return self.priced(self.choice.word)

    @property
    def words(self) -> list[str]:
        return [*TERRAIN_KINDS, *self._costs]

    def priced(self, word: str) -> TerrainKind:
        return TerrainKind(word, self._costs.get(word))

    def invent(self) -> None:
        dialog = KindDialog(self.window())
        dialog.made.connect(self._adopt)
        dialog.show()

    def _adopt(self, kind: TerrainKind) -> None:
        if own_kinds(self._document.map).get(kind.word, kind.cost) != kind.cost:
            self._document.change("change a cost", lambda table: repriced(table, kind))
        self._costs[kind.word] = kind.cost
        self._refresh()
        self.choice.set_to(kind.word)

    def _refresh(self) -> None:
        self._costs |= own_kinds(self._document.map)
        if len(words := self.words) != self.choice.count():
            self.choice.offer_words(words)
            for number, word in enumerate(words):
                self.choice.setItemIcon(number, swatch(word))


def swatch(kind: str) -> QIcon:
    def paint(painter: QPainter) -> None:
        if kind not in WATER_KINDS:
            painter.scale(2, 2)
            terrain_look(kind).paint(painter)

    return tile_icon(colours(kind)[0], paint)
