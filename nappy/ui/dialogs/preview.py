"""A window that shows a summary's pages, and prints them or saves a file."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QImage, QPageLayout, QPixmap
from PySide6.QtPrintSupport import QPrintDialog, QPrinter
from PySide6.QtWidgets import QDialog, QLabel, QWidget

from nappy.engine.summary import Summary
from nappy.report.files import Paper, local_paper, page_layout
from nappy.report.pages import Pages, print_summary
from nappy.ui.widgets.basics import button, column, label, row, scrolling, size_to_fit
from nappy.ui.widgets.controls import Choice
from nappy.ui.widgets.notices import Notices
from nappy.ui.widgets.worker import QtWorker

_PAGE_WIDTH = 790


class PrintPreview(QDialog):
    """Whoever makes one calls `show_summary` whenever the user's choices change."""

    def __init__(
        self, parent: QWidget | None, name: str, saving: str, choose_file: Callable[[], None]
    ) -> None:
        """`name` is for the printer's queue, and `saving` for the button that calls `choose_file`."""
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._name = name
        self._summarise: Callable[[], Summary] = lambda: Summary(name, "", ())
        self.pages: Pages | None = None
        self.number = 1
        self.paper = Choice("Paper", ["A4", "Letter"], local_paper())
        self.paper.currentIndexChanged.connect(self._lay_out)
        self.sheet = QLabel(alignment=Qt.AlignmentFlag.AlignHCenter | Qt.AlignmentFlag.AlignTop)
        self.sheet.setStyleSheet("background: #77736a; padding: 10px;")
        self._view, self.page_label = scrolling(self.sheet), label(wrap=False)
        self.previous = button("Previous", lambda: self._turn(-1))
        self.next = button("Next", lambda: self._turn(1))
        self.print, self.save = button("Print…", self._choose_printer), button(saving, choose_file)
        self.print.setDefault(True)
        self.choices = row()
        top = row(self.choices, self.paper, None, self.save, self.print)
        self.setLayout(
            column(top, self._view, row(None, self.previous, self.page_label, self.next, None), margin=8)
        )
        size_to_fit(self, _PAGE_WIDTH + 60, 900)
        self.notices = Notices(self)
        self.worker = QtWorker(self, self.notices.complain)

    def show_summary(self, summarise: Callable[[], Summary]) -> None:
        """It is called on another thread, so it must not touch the window."""
        self._summarise = summarise
        self._lay_out()

    def print_on(self, printer: QPrinter) -> None:
        summarise = self._summarise
        self.notices.work(
            "Printing…",
            lambda: print_summary(summarise(), printer),
            lambda _: self.notices.tell("Sent to the printer."),
        )

    def write(self, path: Path, job: Callable[[], object]) -> None:
        self.notices.work(f"Writing {path.name}…", job, lambda _: self.notices.tell(f"Saved as {path}."))

    def chosen_paper(self) -> Paper:
        return "Letter" if self.paper.currentText() == "Letter" else "A4"

    def _lay_out(self) -> None:
        summarise, paper = self._summarise, self.chosen_paper()

        def lay_out() -> Pages:
            summary = summarise()
            return Pages(summary, page_layout(paper, summary.landscape))

        self.pages = None
        self.worker.forget()
        self._show_page_number()
        self.notices.work("Measuring every line…", lay_out, self._take_pages)

    def _take_pages(self, pages: Pages) -> None:
        self.pages, self.number = pages, 1
        self._turn(0)

    def _turn(self, by: int) -> None:
        if pages := self.pages:
            self.number = number = min(max(self.number + by, 1), len(pages))
            landscape = pages.layout.orientation() == QPageLayout.Orientation.Landscape
            width = round((self.width() - 60 if landscape else _PAGE_WIDTH) * self.devicePixelRatioF())
            self.worker.run_latest(lambda: pages.image(number, width), self._take_image)
            self._show_page_number()

    def _take_image(self, image: QImage) -> None:
        image.setDevicePixelRatio(self.devicePixelRatioF())
        self.sheet.setPixmap(QPixmap.fromImage(image))
        self._view.verticalScrollBar().setValue(0)

    def _show_page_number(self) -> None:
        count = len(self.pages or ())
        self.page_label.setText(f"Page {self.number} of {count}" if count else "")
        self.previous.setEnabled(count > 0 and self.number > 1)
        self.next.setEnabled(self.number < count)

    def _choose_printer(self) -> None:
        layout = self.pages.layout if self.pages else page_layout(self.chosen_paper())
        printer = QPrinter(QPrinter.PrinterMode.HighResolution)
        printer.setPageSize(layout.pageSize())
        printer.setPageOrientation(layout.orientation())
        printer.setDocName(self._name)
        if QPrintDialog(printer, self).exec():
            self.print_on(printer)

    def done(self, result: int) -> None:
        self.worker.close()
        self.notices.worker.close()
        super().done(result)
