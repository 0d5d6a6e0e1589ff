"""The print window: choose whom it is for, see the pages, then print them or save a file."""

from collections.abc import Mapping
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtWidgets import QWidget

from nappy.engine.game import Game
from nappy.engine.position import Reader
from nappy.report.export import ENDINGS, export
from nappy.ui.dialogs.preview import PrintPreview
from nappy.ui.widgets.basics import ask_where, label, row
from nappy.ui.widgets.controls import Choice


class PrintWindow(PrintPreview):
    def __init__(
        self, parent: QWidget, game: Game[Any], path: Path, readers: Mapping[str, Reader], kind: str
    ) -> None:
        super().__init__(parent, f"{game.title}, {game.turn_name}", "Save as…", self._choose_file)
        self.setWindowTitle("Print")
        self._game, self._path, self._readers = game, path, readers
        self.kind = Choice("What", list(game.rules.prints), kind)
        self.reader = Choice("For whom", list(readers))
        for box in (self.kind, self.reader):
            box.currentIndexChanged.connect(self._follow_choices)
        self.choices.addLayout(row(self.kind, label("for", wrap=False), self.reader))
        self._follow_choices()

    def save_as(self, path: Path) -> None:
        game, reader, kind, paper = self._game, self._reader(), self.kind.currentText(), self.chosen_paper()
        self.write(path, lambda: export(game, path, reader, kind=kind, paper=paper))

    def _reader(self) -> Reader:
        return self._readers[self.reader.currentText()]

    def _follow_choices(self) -> None:
        self.show_summary(partial(self._game.summary, self.kind.currentText(), self._reader()))

    def _choose_file(self) -> None:
        name = f"{self._path.stem}, {self._game.turn_name}, {self.kind.currentText().lower()}.pdf"
        if path := ask_where(self, "Save as", self._path.with_name(name), ENDINGS):
            self.save_as(path)
