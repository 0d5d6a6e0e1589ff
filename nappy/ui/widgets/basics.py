"""Small widgets that the panels share. Whatever they are given to show stays plain text."""

import html
from collections.abc import Callable, Iterable, Mapping
from functools import cache
from pathlib import Path
from typing import TypeVar

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QIcon, QPixmap, QRegularExpressionValidator
from PySide6.QtWidgets import (
    QBoxLayout,
    QDialog,
    QDialogButtonBox,
    QFileDialog,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QLineEdit,
    QPushButton,
    QScrollArea,
    QSpinBox,
    QVBoxLayout,
    QWidget,
)

from nappy.draw.common.fonts import sans, serif
from nappy.draw.table.symbols import symbol_image
from nappy.errors import NappyError
from nappy.ui.widgets.unconfirmed import needs_confirming
from nappy.ui.widgets.worker import QtWorker

_Box = TypeVar("_Box", bound=QBoxLayout)
_ICON_PIXELS = 48
TEXT_SIZE = 13
_FRAME = QSize(8, 36)
"""What a desktop adds around a window."""
_TONES = {
    "good": ("#dcefd9", "#14492a"),
    "bad": ("#fadbd7", "#8c1a13"),
    "wary": ("#fdf0c8", "#5e4300"),
    "plain": ("#e8e4d8", "#33291c"),
}


def label(text: str = "", size: int = TEXT_SIZE, bold: bool = False, wrap: bool = True) -> QLabel:
    made = QLabel()
    made.setTextFormat(Qt.TextFormat.PlainText)
    made.setText(text)
    made.setFont(sans(size, bold))
    made.setWordWrap(wrap)
    if wrap:
        # A long name must not push a panel wider.
        made.setMinimumWidth(1)
    return made


def title(text: str = "", size: int = 19, wrap: bool = True) -> QLabel:
    made = label(text, wrap=wrap)
    made.setFont(serif(size, bold=True))
    return made


def say(target: QLabel, text: str) -> None:
    """An empty label takes no room."""
    target.setText(text)
    target.setVisible(bool(text))


def toned(widget: QWidget, tone: str) -> None:
    """Both colours are fixed, so that it reads the same in a light and a dark desktop."""
    if widget.property("tone") != tone:
        ground, ink = _TONES[tone]
        widget.setProperty("tone", tone)
        widget.setStyleSheet(
            f"QLabel {{ background: {ground}; color: {ink}; border-radius: 5px; padding: 7px; }}"
        )


def literal(text: str) -> str:
    """For a menu or a button, where & would mark a shortcut."""
    return text.replace("&", "&&")


def tip(text: str) -> str:
    """For a tooltip, which Qt would read as HTML."""
    return f"<qt>{html.escape(text)}</qt>"


def button(text: str, pressed: Callable[[], object], hint: str = "") -> QPushButton:
    made = QPushButton(literal(text))
    made.setAutoDefault(False)
    made.setToolTip(tip(hint) if hint else "")
    made.clicked.connect(lambda: pressed())
    return made


def text_box(name: str, hint: str, entered: Callable[[], object] | None = None) -> QLineEdit:
    box = needs_confirming(QLineEdit(placeholderText=hint))
    box.setAccessibleName(name)
    if entered:
        box.returnPressed.connect(entered)
    return box


def number_box(name: str, least: int, most: int, value: int = 0) -> QSpinBox:
    box = QSpinBox(minimum=least, maximum=most)
    box.setValue(value)
    box.setAccessibleName(name)
    return box


@cache
def icon(symbol: str, side: int = 0, status: str = "", colours: tuple[str, ...] = ()) -> QIcon:
    return QIcon(QPixmap.fromImage(symbol_image(symbol, side, _ICON_PIXELS, status, colours)))


def draw_icons(symbols: Iterable[tuple[str, int]], colours: tuple[str, ...] = ()) -> None:
    """The slow part of `icon`, for each symbol and side, done beforehand in any thread."""
    for symbol, side in symbols:
        symbol_image(symbol, side, _ICON_PIXELS, "", colours)


def row(*parts: QWidget | QLayout | None, margin: int = 0) -> QHBoxLayout:
    """None takes up the slack."""
    return _filled(QHBoxLayout(), parts, margin)


def column(*parts: QWidget | QLayout | None, margin: int = 0) -> QVBoxLayout:
    return _filled(QVBoxLayout(), parts, margin)


def _filled(layout: _Box, parts: tuple[QWidget | QLayout | None, ...], margin: int) -> _Box:
    layout.setContentsMargins(margin, margin, margin, margin)
    layout.setSpacing(6)
    for part in parts:
        if part is None:
            layout.addStretch(1)
        elif isinstance(part, QWidget):
            layout.addWidget(part)
        else:
            layout.addLayout(part)
    return layout


def holding(layout: QLayout) -> QWidget:
    made = QWidget()
    made.setLayout(layout)
    return made


def scrolling(content: QWidget) -> QScrollArea:
    area = QScrollArea()
    area.setWidget(content)
    area.setWidgetResizable(True)
    area.setFrameShape(QFrame.Shape.NoFrame)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    return area


def empty(layout: QLayout) -> None:
    while item := layout.takeAt(0):
        if widget := item.widget():
            widget.hide()
            widget.deleteLater()
        elif inner := item.layout():
            empty(inner)


def size_to_fit(window: QWidget, width: int, height: int) -> None:
    """That size, or as much of it as the screen holds."""
    window.resize((window.screen().availableSize() - _FRAME).boundedTo(QSize(width, height)))


def ask_file(
    parent: QWidget, question: str, folder: Path, kinds: str, then: Callable[[Path], object]
) -> None:
    """A file to read. `then` is not called if the user cancels."""
    if name := QFileDialog.getOpenFileName(parent, question, str(folder), kinds)[0]:
        then(Path(name))


def ask_where(parent: QWidget, question: str, suggested: Path, kinds: Mapping[str, str]) -> Path | None:
    """A file to write, of one of these kinds, each an ending and its name."""
    filters = {f"{name} (*{ending})": ending for ending, name in kinds.items()}
    dialog = QFileDialog(parent.window(), question, str(suggested), ";;".join(filters))
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(suggested.suffix)
    dialog.filterSelected.connect(lambda chosen: dialog.setDefaultSuffix(filters[chosen]))
    chosen = Path(dialog.selectedFiles()[0]) if dialog.exec() else None
    dialog.deleteLater()
    return chosen


class Dialog(QDialog):
    """When it closes, its workers stop and it is deleted."""

    def __init__(self, parent: QWidget | None, name: str) -> None:
        super().__init__(parent)
        self.setWindowTitle(name)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)

    def done(self, result: int) -> None:
        for worker in self.findChildren(QtWorker):
            worker.close()
        super().done(result)


class Form(Dialog):
    """A dialog with OK and Cancel. If `apply` refuses, it stays open and says why."""

    def __init__(self, parent: QWidget, name: str) -> None:
        super().__init__(parent, name)
        self.trouble = label()
        toned(self.trouble, "bad")
        self.trouble.hide()

    def lay_out(self, *parts: QWidget | QLayout | None, ok: str = "OK") -> None:
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        accept = buttons.addButton(ok, QDialogButtonBox.ButtonRole.AcceptRole)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        self.setLayout(column(*parts, self.trouble, buttons, margin=10))
        accept.setDefault(True)

    def apply(self) -> None:
        raise NotImplementedError

    def accept(self) -> None:
        try:
            self.apply()
        except NappyError as error:
            say(self.trouble, str(error))
        else:
            super().accept()


class DieBox(QLineEdit):
    """A real die typed in, or left empty for Nappy to roll."""

    def __init__(self, sides: int = 10) -> None:
        super().__init__()
        self.setPlaceholderText("roll")
        self.setValidator(QRegularExpressionValidator("10|[0-9]" if sides == 10 else f"[1-{sides}]", self))
        self.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.setToolTip(f"Type what the real d{sides} shows, or leave it for Nappy to roll")
        self.setAccessibleName("Die")
        self.setFixedWidth(52)
        needs_confirming(self)

    def take(self) -> int | None:
        """The die, which is then cleared so that it is not used twice. Most d10s show ten as 0."""
        typed = self.text()
        self.setText("")
        return (int(typed) or 10) if typed else None
