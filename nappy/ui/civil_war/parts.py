"""What this game's panels are made of."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QSignalBlocker
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QComboBox, QGridLayout, QSizePolicy, QSpinBox, QWidget

from nappy.game.order import Order
from nappy.rules.civil_war.position import War
from nappy.ui.widgets import button, empty

if TYPE_CHECKING:
    from nappy.ui.civil_war.screen import CivilWarScreen

Acts = Mapping[str, Callable[[], object]]


class Panel(QWidget):
    """It follows the game only while it can be seen."""

    def __init__(self, screen: "CivilWarScreen") -> None:
        super().__init__()
        self.game_screen, self.desk, self.selection = screen, screen.desk, screen.selection
        screen.selection.changed.connect(self._follow)

    def refresh(self, war: War) -> None:
        raise NotImplementedError

    def giving(self, order: Order) -> Callable[[], None]:
        return partial(self.desk.give, order)

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh(self.game_screen.position)

    def _follow(self) -> None:
        if self.isVisible():
            self.refresh(self.game_screen.position)


class Buttons(QWidget):
    """They are made again only when their words change, so that the keyboard keeps its place."""

    def __init__(self, across: int = 1) -> None:
        super().__init__()
        self._across, self._grid = across, QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setSpacing(4)
        self._acts: Acts = {}

    def offer(self, acts: Acts) -> None:
        same, self._acts = list(acts) == list(self._acts), acts
        if not same:
            empty(self._grid)
            for index, words in enumerate(acts):
                made = button(words, partial(self._act, words), words)
                made.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
                self._grid.addWidget(made, *divmod(index, self._across))
        self.setVisible(bool(acts))

    def _act(self, words: str) -> None:
        self._acts[words]()


def menu_box(name: str, choices: Iterable[str] = (), editable: bool = False) -> QComboBox:
    box = QComboBox(editable=editable, minimumContentsLength=6)
    box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    box.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
    box.setAccessibleName(name)
    box.addItems(list(choices))
    return box


def refill(box: QComboBox, choices: Iterable[str]) -> None:
    if (items := list(choices)) != [box.itemText(index) for index in range(box.count())]:
        with QSignalBlocker(box):
            chosen = box.currentText()
            box.clear()
            box.addItems(items)
            box.setCurrentIndex(max(box.findText(chosen), 0))


def number_box(name: str, least: int, most: int) -> QSpinBox:
    box = QSpinBox(minimum=least, maximum=most)
    box.setAccessibleName(name)
    return box
