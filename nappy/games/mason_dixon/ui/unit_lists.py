"""Ways of choosing among units, which keep the choice while the game changes under them."""

from collections.abc import Mapping, Sequence

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QWidget

from nappy.engine.words import capitalised
from nappy.games.mason_dixon.rules.state import MasonDixonPiece
from nappy.ui.widgets.basics import column, empty, label, literal, row
from nappy.ui.widgets.controls import Choice


def unit_label(unit: MasonDixonPiece) -> str:
    return capitalised(_with_values(unit))


def _with_values(unit: MasonDixonPiece) -> str:
    return unit.name.removeprefix(f"{unit.side} ") + f" {unit.values}" * (unit.values not in unit.name)


class UnitCheckList(QWidget):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.boxes: dict[int, QCheckBox] = {}
        self._offered: Mapping[int, str] = {}
        self._column = column()
        self.setLayout(self._column)

    @property
    def ticked(self) -> list[int]:
        return [id for id, box in self.boxes.items() if box.isChecked()]

    def offer(self, choices: Mapping[int, str]) -> None:
        if choices != self._offered:
            kept, self._offered = self.ticked, choices
            empty(self._column)
            self.boxes = {id: QCheckBox(literal(words)) for id, words in choices.items()}
            for id, box in self.boxes.items():
                box.setChecked(id in kept)
                box.setMinimumWidth(1)
                box.toggled.connect(self.changed)
                self._column.addWidget(box)

    def clear(self) -> None:
        for box in self.boxes.values():
            box.setChecked(False)


class UnitOutcomes(QWidget):
    """What became of each of some units. The first fate is the usual one."""

    changed = Signal()

    def __init__(self, *outcomes: str) -> None:
        super().__init__()
        self._outcomes = outcomes
        self.choices: dict[int, Choice] = {}
        self._column = column()
        self.setLayout(self._column)

    def offer(self, units: Sequence[MasonDixonPiece]) -> None:
        if list(self.choices) != [unit.id for unit in units]:
            empty(self._column)
            self.choices = {unit.id: Choice(unit.name, self._outcomes) for unit in units}
            for unit, choice in zip(units, self.choices.values(), strict=True):
                choice.currentIndexChanged.connect(self.changed)
                line = row(label(f"{unit.side} {_with_values(unit)}"), choice)
                line.setStretch(0, 1)
                self._column.addLayout(line)

    def those(self, outcome: str) -> tuple[int, ...]:
        return tuple(id for id, choice in self.choices.items() if choice.currentText() == outcome)
