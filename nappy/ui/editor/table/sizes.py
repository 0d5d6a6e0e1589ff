"""Asking for the size of a table: a new one, or the one being edited."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QDialog, QLineEdit, QPushButton, QWidget

from nappy.engine.words import CM
from nappy.errors import NappyError
from nappy.formats.maps.tables import MOST_SQUARE_INCHES
from nappy.ui.editor.common.fields import form, sentence
from nappy.ui.widgets.basics import Form, button, column, label, row, say
from nappy.ui.widgets.lengths import LengthBox, UnitBox

Size = tuple[float, float]
_SQUARE_FOOT = 144


def check_size(size: Size) -> None:
    width, height = size
    if min(size) < 1:
        raise NappyError("a table must be at least an inch each way")
    if width * height > MOST_SQUARE_INCHES:
        raise NappyError(
            f"that is {width * height:,.0f} square inches, past the limit of {MOST_SQUARE_INCHES:,}"
            f" (about {round(MOST_SQUARE_INCHES / _SQUARE_FOOT, -2):,.0f} square feet)"
        )


class _SizeDialog(Form):
    def __init__(self, parent: QWidget, heading: str, size: Size, metric: bool) -> None:
        super().__init__(parent, heading)
        self.setMinimumWidth(380)
        self.unit = UnitBox("centimetres" if metric else "inches" if any(s % 6 for s in size) else "feet")
        self.across, self.deep = (LengthBox(inches, self.unit) for inches in size)
        self.fields = form(
            ("Measure in", self.unit), ("West to east", self.across), ("South to north", self.deep)
        )

    def add_buttons(self, *buttons: QPushButton) -> None:
        buttons[-1].setDefault(True)
        foot = row(button("Cancel", self.reject), None, *buttons)
        self.setLayout(column(self.fields, self.trouble, foot, margin=12))

    def take_size(self) -> Size | None:
        """If it will do, the dialog closes."""
        size = round(self.across.inches(), 3), round(self.deep.inches(), 3)
        try:
            check_size(size)
        except NappyError as error:
            say(self.trouble, sentence(error))
            self.adjustSize()
            return None
        self.done(QDialog.DialogCode.Accepted)
        return size


class NewTableDialog(_SizeDialog):
    chosen = Signal(str, object, bool, bool)
    """The name, the size, whether in centimetres, and whether to start from a photo."""

    def __init__(self, parent: QWidget, metric: bool) -> None:
        super().__init__(parent, "Draw your own table", (180 / CM, 120 / CM) if metric else (72, 48), metric)
        self.name = QLineEdit("My table", maxLength=120)
        self.name.selectAll()
        self.fields.insertRow(0, "Name", self.name)
        self.add_buttons(
            button("From a photo…", lambda: self._choose(photo=True), "Trace a photo or a scan of the table"),
            button("Start drawing", lambda: self._choose(photo=False)),
        )
        self.name.setFocus()

    def _choose(self, photo: bool) -> None:
        if size := self.take_size():
            self.chosen.emit(self.name.text().strip(), size, self.unit.sign() == "cm", photo)


class ResizeDialog(_SizeDialog):
    chosen = Signal(object, bool)
    """The size, and whether to stretch the map to it."""

    def __init__(self, parent: QWidget, size: Size, metric: bool) -> None:
        super().__init__(parent, "Resize the table", size, metric)
        self.stretch = QCheckBox("Stretch the map to the new size")
        self.fields.addRow(self.stretch)
        self.fields.addRow(label("Otherwise the table grows or shrinks at its north and east edges."))
        self.add_buttons(button("Resize", self._choose))

    def _choose(self) -> None:
        if size := self.take_size():
            self.chosen.emit(size, self.stretch.isChecked())
