"""The set-up sheet's window: one page of map or several, to print or to save."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from nappy.engine.scene import Scene
from nappy.engine.summary import Summary
from nappy.formats.checksums import with_checksum
from nappy.formats.files import write_file
from nappy.report.files import pdf
from nappy.report.set_up import set_up_sheet
from nappy.ui.dialogs.preview import PrintPreview
from nappy.ui.widgets.basics import ask_where, size_to_fit
from nappy.ui.widgets.controls import Choice

_ONE_PAGE, _TILED = "The map on one page", "The map tiled over several pages"


class SetUpDialog(PrintPreview):
    def __init__(self, parent: QWidget | None, scene: Scene, title: str, folder: Path, metric: bool) -> None:
        super().__init__(parent, f"{title}, set-up sheet", "Save as PDF…", self._choose_file)
        self.setWindowTitle("Set-up sheet")
        self._scene, self._title, self._folder, self._metric = scene, title, folder, metric
        self.tiling = Choice("Pages of map", [_ONE_PAGE, _TILED])
        self.tiling.currentIndexChanged.connect(lambda: self.show_summary(self._sheet()))
        self.choices.addWidget(self.tiling)
        # The pages lie on their side.
        size_to_fit(self, 1140, self.height())
        self.show_summary(self._sheet())

    def save_as(self, path: Path) -> None:
        sheet, paper = self._sheet(), self.chosen_paper()
        self.write(path, lambda: write_file(path, with_checksum(pdf(sheet(), paper), ".pdf")))

    def _sheet(self) -> Callable[[], Summary]:
        tiled = self.tiling.currentText() == _TILED
        return partial(set_up_sheet, self._scene, self._title, self._metric, tiled)

    def _choose_file(self) -> None:
        if path := ask_where(self, "Save as PDF", self._folder / "Set-up sheet.pdf", {".pdf": "PDF"}):
            self.save_as(path)
