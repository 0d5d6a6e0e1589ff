"""Boxes and buttons whose contents follow the game, and which keep the user's place as they do."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import Any

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QComboBox, QGridLayout, QSizePolicy, QWidget

from nappy.ui.widgets.basics import button, empty

Acts = Mapping[str, Callable[[], object]]
Choices = Iterable[str] | Mapping[Any, str]
"""Words alone, or each under the key that is its `currentData`."""


class Choice(QComboBox):
    def __init__(self, name: str, choices: Choices = (), chosen: str = "", editable: bool = False) -> None:
        # A long name must not push a panel wider.
        super().__init__(editable=editable, minimumContentsLength=6, maxVisibleItems=20)
        self.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
        self.setAccessibleName(name)
        self._offered: list[tuple[Any, str]] = []
        self.offer(choices)
        if chosen:
            self.setCurrentText(chosen)

    def offer(self, choices: Choices, or_next: bool = False) -> None:
        """What was chosen stays so. If it has gone, the first is chosen; with `or_next`, the one after it."""
        offered = list(choices.items()) if isinstance(choices, Mapping) else [(c, c) for c in choices]
        if offered == self._offered:
            return
        kept = self.currentText() if self.isEditable() else self.currentData()
        instead = min(max(self.currentIndex(), 0), len(offered) - 1) if or_next else 0
        self._offered = offered
        with QSignalBlocker(self):
            self.clear()
            for key, words in offered:
                self.addItem(words, key)
            self.setCurrentIndex(next((n for n, (key, _) in enumerate(offered) if key == kept), instead))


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
