"""The editor's boxes. Each tells of what the user does to it, but not of what it is set to."""

from collections.abc import Callable, Iterable

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QComboBox, QFormLayout, QLineEdit, QWidget

from nappy.engine.words import CM, capitalised
from nappy.errors import NappyError
from nappy.mapedit.table.features import kind_words
from nappy.ui.editor.document import TableDocument
from nappy.ui.widgets.lengths import DecimalBox

_LONGEST_NAME = 120


def sentence(error: NappyError) -> str:
    return f"{capitalised(str(error))}."


def form(*rows: tuple[str, QWidget]) -> QFormLayout:
    made = QFormLayout()
    made.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
    for words, field in rows:
        made.addRow(words, field)
    return made


class Choice(QComboBox):
    def __init__(
        self, name: str, words: Iterable[str], picked: Callable[[str], object] | None = None
    ) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(10)
        self.offer(words)
        if picked:
            self.activated.connect(lambda: picked(self.word))

    @property
    def word(self) -> str:
        return str(self.currentData())

    def offer(self, words: Iterable[str]) -> None:
        self.clear()
        for word in words:
            self.addItem(capitalised(kind_words(word)), word)

    def set_to(self, word: str) -> None:
        self.setCurrentIndex(max(self.findData(word), 0))


class Figure(DecimalBox):
    def __init__(
        self, name: str, least: float, most: float, typed: Callable[[float], object] | None = None
    ) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setRange(least, most)
        self.setKeyboardTracking(False)
        if typed:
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


class Inches(Figure):
    """A small length, shown in the editor's unit."""

    def __init__(
        self, name: str, bench: TableDocument, inches: float, typed: Callable[[float], object] | None = None
    ) -> None:
        super().__init__(name, 0.05, 99, self._take)
        self.inches, self._bench, self._typed = inches, bench, typed
        self.setSingleStep(0.25)
        bench.changed.connect(self._show)
        self._show()

    def set_to(self, value: float) -> None:
        self.inches = min(max(value, self.minimum()), self.maximum())
        self._show()

    def _show(self) -> None:
        metric = self._bench.metric
        if self.suffix() != (suffix := " cm" if metric else " in"):
            self.setSuffix(suffix)
        super().set_to(self.inches * CM if metric else self.inches)

    def _take(self, value: float) -> None:
        self.inches = value / CM if self._bench.metric else value
        if self._typed:
            self._typed(self.inches)


class NameBox(QLineEdit):
    def __init__(self, name: str, typed: Callable[[str], object]) -> None:
        super().__init__(maxLength=_LONGEST_NAME)
        self.setAccessibleName(name)
        self.textEdited.connect(lambda text: typed(text.strip()))

    def set_to(self, name: str) -> None:
        """A space just typed at the end is left there."""
        if name != self.text().strip():
            self.setText(name)
            self.setCursorPosition(0)
