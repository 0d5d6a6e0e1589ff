"""The boxes of both editors. Each reports what the user does to it, but not what it is set to."""

from collections.abc import Callable, Iterable

from PySide6.QtWidgets import QComboBox, QFormLayout, QLineEdit, QWidget

from nappy.engine.words import capitalised
from nappy.errors import NappyError
from nappy.mapedit.common import kind_words
from nappy.ui.widgets.controls import Choice

_LONGEST_NAME = 120


def sentence(error: NappyError) -> str:
    return f"{capitalised(str(error))}."


def form(*rows: tuple[str, QWidget]) -> QFormLayout:
    made = QFormLayout()
    made.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
    for words, field in rows:
        made.addRow(words, field)
    return made


class WordChoice(Choice):
    """One of the words that a map's file uses, shown as a player would write it."""

    def __init__(self, name: str, words: Iterable[str], picked: Callable[[str], object] = str) -> None:
        super().__init__(name)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(10)
        self.offer_words(words)
        self.activated.connect(lambda: picked(self.word))

    @property
    def word(self) -> str:
        return str(self.currentData())

    def offer_words(self, words: Iterable[str]) -> None:
        self.offer({word: capitalised(kind_words(word)) for word in words})

    def set_to(self, word: str) -> None:
        self.setCurrentIndex(max(self.findData(word), 0))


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
