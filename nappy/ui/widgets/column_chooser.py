"""A strip in which the user says which column of a sheet is which."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QCheckBox, QComboBox, QSizePolicy, QWidget

from nappy.formats.sheets.headings import Layout, SheetColumn, unheaded
from nappy.ui.widgets.basics import column, empty, holding, label, row, scrolling

_NONE = "(a note)"


class ColumnChooser(QWidget):
    changed = Signal()

    def __init__(self, usual: Layout) -> None:
        super().__init__()
        self._usual = self.chosen = usual
        self._columns: Sequence[SheetColumn] = ()
        self.boxes: list[QComboBox] = []
        self.unheaded = QCheckBox("There are no headings: the first row is a piece")
        self.unheaded.clicked.connect(self._set_unheaded)
        self._strip = row()
        area = scrolling(holding(row(self._strip, None)))
        area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAsNeeded)
        area.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        area.setFixedHeight(self.fontMetrics().height() * 9 // 2)
        question = label("Which column is which?", bold=True, wrap=False)
        self.setLayout(column(row(question, None, self.unheaded), area))
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)

    def reset(self) -> None:
        self.chosen = self._usual
        self.unheaded.setChecked(False)
        self.offer(())

    def offer(self, columns: Sequence[SheetColumn]) -> None:
        # The boxes stay while the headings do, so that the keyboard keeps its place.
        if [one.heading for one in columns] != [one.heading for one in self._columns]:
            empty(self._strip)
            self.boxes = [self._add(place, one.heading) for place, one in enumerate(columns)]
        self._columns = columns
        for box, one in zip(self.boxes, columns, strict=True):
            box.setCurrentText(one.name if one.known else _NONE)
        self.setVisible(bool(columns) or self.unheaded.isChecked())

    def _add(self, place: int, heading: str) -> QComboBox:
        box, words = QComboBox(), heading[:24] or unheaded(place)
        box.addItems([_NONE, *self._usual.known])
        box.setAccessibleName(words)
        box.textActivated.connect(partial(self._choose, (place, heading)))
        self._strip.addLayout(column(label(words, wrap=False), box, None))
        return box

    def _choose(self, key: tuple[int, str], name: str) -> None:
        others = {other: was for other, was in self.chosen.chosen.items() if was != name}
        self.chosen = replace(self.chosen, chosen=others | {key: "" if name == _NONE else name})
        self.changed.emit()

    def _set_unheaded(self, unheaded: bool) -> None:
        self.chosen = replace(self._usual, headed=not unheaded)
        self.changed.emit()
