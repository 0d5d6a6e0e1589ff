"""The area editor's boxes. What is typed counts once it is finished, since half a name means nothing."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QEvent, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QComboBox, QCompleter, QLineEdit, QWidget

from nappy.areas.area_map import CITY, IMPASSABLE, LAND, PORT, SEA, Area, AreaMap
from nappy.mapedit.areas.edits import TRAITS, in_use
from nappy.ui.editor.areas.document import AreaDocument
from nappy.ui.editor.common.fields import WordChoice
from nappy.ui.widgets.basics import row

_TERRAIN = (LAND, SEA, PORT, CITY, "woods", "hills", "mountains", "marsh", "desert", "lake", IMPASSABLE)


def choices(area_map: AreaMap, trait: str) -> list[str]:
    usual = _TERRAIN if trait == "terrain" else area_map.owners if trait == "owner" else ()
    return list(dict.fromkeys((*usual, *in_use(area_map, trait))))


class TextBox(QLineEdit):
    def __init__(self, name: str, typed: Callable[[str], object] = str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self._typed, self._shown = typed, ""
        self.editingFinished.connect(self.finish)

    def set_to(self, text: str, placeholder: str = "") -> None:
        self._shown = text
        self.setPlaceholderText(placeholder)
        if text != self.text():
            self.setText(text)
            self.setCursorPosition(0)
        self.setModified(False)

    def finish(self) -> None:
        if self.text() != self._shown or self.isModified():
            self._shown = self.text()
            self.setModified(False)
            self._typed(self._shown)

    def event(self, event: QEvent) -> bool:
        # A new area's name box takes the focus, but until it is typed in, Undo is for the map.
        undo = isinstance(event, QKeyEvent) and event.matches(QKeySequence.StandardKey.Undo)
        if undo and event.type() == QEvent.Type.ShortcutOverride and not self.isModified():
            return False
        return super().event(event)


class WordBox(QComboBox):
    """A word from the list, or a new one."""

    def __init__(self, name: str, typed: Callable[[str], object] = str) -> None:
        super().__init__(insertPolicy=QComboBox.InsertPolicy.NoInsert, minimumContentsLength=10)
        self.setAccessibleName(name)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.box = TextBox(name, typed)
        self.setLineEdit(self.box)
        if completer := self.completer():
            # Completing in place would turn a new "Virgin" into "Virginia".
            completer.setCompletionMode(QCompleter.CompletionMode.PopupCompletion)
        self._offered: Sequence[str] = ()
        self.activated.connect(self.box.finish)

    @property
    def typed(self) -> str:
        return self.box.text()

    def set_to(self, word: str, offered: Sequence[str], placeholder: str = "none") -> None:
        if offered != self._offered:
            self._offered = offered
            self.clear()
            self.addItems(offered)
        self.setCurrentIndex(self.findText(word))
        self.box.set_to(word, placeholder)


class PaintBox(QWidget):
    """What the brush and the fill lay down."""

    changed = Signal()
    entered = Signal()

    def __init__(self, document: AreaDocument) -> None:
        super().__init__()
        self._document = document
        self._last = dict.fromkeys(TRAITS, "") | {"terrain": SEA}
        """The word in hand for each trait."""
        self.trait = WordChoice("What to paint", TRAITS, lambda _: self._change_trait())
        self.words = WordBox("The word to paint", self._take)
        self.words.setMinimumWidth(170)
        self.words.box.returnPressed.connect(self.entered)
        self.setLayout(row(self.trait, self.words))
        document.changed.connect(self._show)
        self._show()

    def pick_up(self, area: Area | None) -> None:
        if area:
            self._take(getattr(area, self.trait.word))
            self._show()

    def _take(self, word: str) -> None:
        self._last[self.trait.word] = word

    def _change_trait(self) -> None:
        self._show()
        self.changed.emit()

    def _show(self) -> None:
        trait = self.trait.word
        empty = LAND if trait == "terrain" else "none: type a name"
        self.words.set_to(self._last[trait], choices(self._document.map, trait), empty)
