"""The manual in a window of its own: the pages under docs/, with their contents beside them."""

import re
from pathlib import Path

from PySide6.QtCore import QSignalBlocker, Qt, QUrl
from PySide6.QtGui import (
    QBrush,
    QDesktopServices,
    QImage,
    QKeySequence,
    QShortcut,
    QTextBlock,
    QTextCursor,
    QTextDocument,
    QTextFrameFormat,
    QTextTable,
    QTextTableCell,
)
from PySide6.QtWidgets import QLineEdit, QListWidget, QTextBrowser, QWidget

from nappy.draw.common.fonts import sans
from nappy.shipped import DOCS
from nappy.ui.widgets.basics import column, row, size_to_fit
from nappy.ui.widgets.keys import native_keys

CONTENTS = "README.md"
_PICTURE_WIDTH = 780
_BESIDE_A_PICTURE = 60
"""The margins and the scroll bar."""


class _Page(QTextBrowser):
    def loadResource(self, type: int, name: QUrl | str) -> object:
        """Qt would show a screenshot at its full size, or shrink it without smoothing."""
        if type != QTextDocument.ResourceType.ImageResource:
            return super().loadResource(type, name)
        image, density = QImage(str(DOCS / QUrl(name).path())), self.devicePixelRatioF()
        width = round(min(image.width(), _PICTURE_WIDTH, self.width() - _BESIDE_A_PICTURE) * density)
        image = image.scaledToWidth(width, Qt.TransformationMode.SmoothTransformation)
        image.setDevicePixelRatio(density)
        return image

    def set_out(self, markdown: str) -> None:
        self.setMarkdown(markdown)
        for block in self._blocks():
            cursor, spacing = QTextCursor(block), block.blockFormat()
            if table := cursor.currentTable():
                _rule(table, table.cellAt(cursor), self.palette().mid())
            elif not spacing.nonBreakableLines():
                spacing.setTopMargin(16 if spacing.headingLevel() else 0)
                spacing.setBottomMargin(3 if block.textList() else 9)
                cursor.setBlockFormat(spacing)

    def _blocks(self) -> list[QTextBlock]:
        return list(map(self.document().findBlockByNumber, range(self.document().blockCount())))

    def scroll_to(self, anchor: str) -> None:
        for block in self._blocks():
            if block.blockFormat().headingLevel() and anchor == anchor_of(block.text()):
                top = self.document().documentLayout().blockBoundingRect(block).top()
                self.verticalScrollBar().setValue(round(top))


def _rule(table: QTextTable, cell: QTextTableCell, ink: QBrush) -> None:
    """A line under each row, and no other."""
    frame, style = table.format(), cell.format().toTableCellFormat()
    frame.setBorder(0)
    frame.setBottomMargin(10)
    table.setFormat(frame)
    style.setBottomBorder(1)
    style.setBottomBorderStyle(QTextFrameFormat.BorderStyle.BorderStyle_Solid)
    style.setBottomBorderBrush(ink)
    cell.setFormat(style)


def anchor_of(heading: str) -> str:
    return re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")


class Manual(QWidget):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, Qt.WindowType.Window)
        self.setWindowTitle("Manual – Nappy")
        listed = re.findall(r"\[(.+?)\]\(([\w-]+\.md)\)", _text(DOCS / CONTENTS))
        self._titles = {DOCS / CONTENTS: "Contents"} | {DOCS / name: title for title, name in listed}
        self.path = DOCS / CONTENTS
        self.search = QLineEdit(placeholderText="Search the manual", clearButtonEnabled=True)
        self.pages, self.page = QListWidget(), _Page(openLinks=False)
        self.pages.addItems(list(self._titles.values()))
        self.pages.setAccessibleName("Pages")
        self.page.setFont(sans(15))
        self.page.document().setDocumentMargin(18)
        for widget in (self.search, self.pages):
            widget.setFixedWidth(220)
        self.setLayout(row(column(self.search, self.pages), self.page, margin=6))
        size_to_fit(self, 1090, 680)
        self.pages.currentRowChanged.connect(lambda index: self._turn_to(list(self._titles)[index]))
        self.page.anchorClicked.connect(self._follow)
        self.search.textChanged.connect(self._narrow)
        self.search.returnPressed.connect(self._find_next)
        QShortcut(QKeySequence.StandardKey.Find, self).activated.connect(self.search.setFocus)
        QShortcut("Esc", self).activated.connect(self.close)

    def open_at(self, page: str) -> None:
        self.show()
        self._turn_to(DOCS / page)
        self.raise_()
        self.activateWindow()
        self.page.setFocus()

    def _turn_to(self, path: Path) -> None:
        self.path = path
        self.page.set_out(_text(path))
        with QSignalBlocker(self.pages):
            self.pages.setCurrentRow(list(self._titles).index(path) if path in self._titles else -1)
        self.page.find(self.search.text().strip())

    def _follow(self, link: QUrl) -> None:
        if link.scheme():
            QDesktopServices.openUrl(link)
            return
        if link.path():
            self._turn_to((self.path.parent / link.path()).resolve())
        self.page.scroll_to(link.fragment())

    def _narrow(self) -> None:
        wanted = self.search.text().strip().casefold()
        for index, path in enumerate(self._titles):
            self.pages.setRowHidden(index, wanted not in " ".join(_text(path).casefold().split()))

    def _find_next(self) -> None:
        """On this page, and then on the next that has the words."""
        if not self.page.find(self.search.text().strip()):
            found = [index for index in range(self.pages.count()) if not self.pages.isRowHidden(index)]
            later = [index for index in found if index > self.pages.currentRow()]
            for index in (later or found)[:1]:
                self._turn_to(list(self._titles)[index])


def _text(path: Path) -> str:
    return native_keys(path.read_text("utf-8"))
