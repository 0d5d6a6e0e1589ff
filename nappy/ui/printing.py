"""The print window: choose whom it is for, see the pages, then print them or save a file."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QImage, QPixmap
from PySide6.QtPrintSupport import QPrintDialog, QPrinter
from PySide6.QtWidgets import QComboBox, QDialog, QLabel, QWidget

from nappy.game.game import Game
from nappy.game.rules import Reader
from nappy.game.summary import Summary
from nappy.report.export import ENDINGS, Paper, export
from nappy.report.files import local_paper, page_layout
from nappy.report.pages import Pages, print_summary
from nappy.ui.lanes import Lane
from nappy.ui.notices import Notices
from nappy.ui.widgets import ask_where, button, column, label, row, scrolling

_PAGE_WIDTH = 790


class PrintWindow(QDialog):
    def __init__(
        self, parent: QWidget, game: Game[Any], path: Path, readers: Mapping[str, Reader], kind: str
    ) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle("Print")
        self._game, self._path, self._readers = game, path, readers
        self.pages: Pages | None = None
        self.number = 1
        self.kind, self.reader, self.paper = QComboBox(), QComboBox(), QComboBox()
        self.kind.addItems(list(game.rules.prints))
        self.kind.setCurrentText(kind)
        self.reader.addItems(list(readers))
        self.paper.addItems(["A4", "Letter"])
        self.paper.setCurrentText(local_paper())
        for box, name in ((self.kind, "What"), (self.reader, "For whom"), (self.paper, "Paper")):
            box.setAccessibleName(name)
            box.currentIndexChanged.connect(self._lay_out)
        self.sheet = QLabel(alignment=Qt.AlignmentFlag.AlignHCenter | Qt.AlignmentFlag.AlignTop)
        self.sheet.setStyleSheet("background: #77736a; padding: 10px;")
        self._view, self.folio = scrolling(self.sheet), label(wrap=False)
        self.previous, self.next = (
            button("Previous", lambda: self._turn(-1)),
            button("Next", lambda: self._turn(1)),
        )
        self.print, self.save = button("Print…", self._choose_printer), button("Save as…", self._choose_file)
        self.print.setDefault(True)
        choices = row(
            self.kind, label("for", wrap=False), self.reader, self.paper, None, self.save, self.print
        )
        self.setLayout(
            column(choices, self._view, row(None, self.previous, self.folio, self.next, None), margin=8)
        )
        self.resize(_PAGE_WIDTH + 60, min(900, self.screen().availableSize().height() - 60))
        self.notices = Notices(self)
        self.lane = Lane(self, self.notices.complain)
        self._lay_out()

    def print_on(self, printer: QPrinter) -> None:
        summarise = self._summariser()
        self.notices.work(
            "Printing…",
            lambda: print_summary(summarise(), printer),
            lambda _: self.notices.tell("Sent to the printer."),
        )

    def save_as(self, path: Path) -> None:
        game, reader, kind, paper = self._game, self._reader(), self.kind.currentText(), self._paper()
        self.notices.work(
            f"Writing {path.name}…",
            lambda: export(game, path, reader, kind=kind, paper=paper),
            lambda _: self.notices.tell(f"Saved as {path}."),
        )

    def _reader(self) -> Reader:
        return self._readers[self.reader.currentText()]

    def _paper(self) -> Paper:
        return "Letter" if self.paper.currentText() == "Letter" else "A4"

    def _summariser(self) -> Callable[[], Summary]:
        game, reader, summarise = self._game, self._reader(), self._game.rules.prints[self.kind.currentText()]
        return lambda: summarise(game, reader)

    def _lay_out(self) -> None:
        summarise, layout = self._summariser(), page_layout(self._paper())
        self.pages = None
        self.lane.forget()
        self._show_folio()
        self.notices.work("Measuring every line…", lambda: Pages(summarise(), layout), self._take_pages)

    def _take_pages(self, pages: Pages) -> None:
        self.pages, self.number = pages, 1
        self._turn(0)

    def _turn(self, by: int) -> None:
        if pages := self.pages:
            self.number = number = min(max(self.number + by, 1), len(pages))
            width = round(_PAGE_WIDTH * self.devicePixelRatioF())
            self.lane.run_latest(lambda: pages.image(number, width), self._take_image)
            self._show_folio()

    def _take_image(self, image: QImage) -> None:
        image.setDevicePixelRatio(self.devicePixelRatioF())
        self.sheet.setPixmap(QPixmap.fromImage(image))
        self._view.verticalScrollBar().setValue(0)

    def _show_folio(self) -> None:
        count = len(self.pages or ())
        self.folio.setText(f"Page {self.number} of {count}" if count else "")
        self.previous.setEnabled(count > 0 and self.number > 1)
        self.next.setEnabled(self.number < count)

    def _choose_printer(self) -> None:
        printer = QPrinter(QPrinter.PrinterMode.HighResolution)
        printer.setPageSize(page_layout(self._paper()).pageSize())
        printer.setDocName(f"{self._game.title}, turn {self._game.turn}")
        if QPrintDialog(printer, self).exec():
            self.print_on(printer)

    def _choose_file(self) -> None:
        name = f"{self._path.stem}, turn {self._game.turn}, {self.kind.currentText().lower()}.pdf"
        if path := ask_where(self, "Save as", self._path.with_name(name), ENDINGS):
            self.save_as(path)

    def done(self, result: int) -> None:
        self.lane.close()
        self.notices.lane.close()
        super().done(result)
