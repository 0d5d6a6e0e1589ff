"""Asking for the size of a table: a new one, or the one being edited."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QDialog, QLineEdit, QPushButton, QWidget

from nappy.engine.words import CM
from nappy.errors import NappyError
from nappy.formats.maps.tables import MOST_SQUARE_INCHES
from nappy.table.tabletop import Section
from nappy.ui.editor.common.fields import form, sentence
from nappy.ui.widgets.basics import Form, button, column, label, number_box, row, say
from nappy.ui.widgets.controls import Choice
from nappy.ui.widgets.lengths import LengthBox, UnitBox

Size = tuple[float, float]
_SQUARE_FOOT = 144
_USUAL_AISLE = 12
_MOST_ADDED = 20


def check_size(size: Size, all_ground: bool = True) -> None:
    width, height = size
    if min(size) < 1:
        raise NappyError("a table must be at least an inch each way")
    if all_ground and width * height > MOST_SQUARE_INCHES:
        raise NappyError(
            f"that is {width * height:,.0f} square inches, past the limit of {MOST_SQUARE_INCHES:,}"
            f" (about {round(MOST_SQUARE_INCHES / _SQUARE_FOOT, -2):,.0f} square feet)"
        )


class _SizeDialog(Form):
    all_ground = True
    """False if the size takes in aisles, which do not count towards the limit."""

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
            check_size(size, self.all_ground)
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


class AddTableDialog(_SizeDialog):
    chosen = Signal(object, float, bool, int)
    """The size, the aisle, whether they go northwards and not eastwards, and how many."""

    def __init__(self, parent: QWidget, beside: Section, metric: bool) -> None:
        west, south, east, north = beside.bounds
        super().__init__(parent, "Add a table", (east - west, north - south), metric)
        self.aisle = LengthBox(30 / CM if metric else _USUAL_AISLE, self.unit)
        self.where = Choice("Where", [f"To the right of {beside.name}", f"Above {beside.name}"])
        self.count = number_box("How many", 1, _MOST_ADDED, 1)
        for words, box in (("Where", self.where), ("Aisle", self.aisle), ("How many", self.count)):
            self.fields.addRow(words, box)
        self.add_buttons(button("Add", self._choose))

    def _choose(self) -> None:
        if size := self.take_size():
            aisle = round(self.aisle.inches(), 3)
            self.chosen.emit(size, aisle, self.where.currentIndex() == 1, self.count.value())
