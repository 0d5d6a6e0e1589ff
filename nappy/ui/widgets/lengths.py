"""Boxes for lengths in feet, inches or centimetres."""

from typing import Any

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QComboBox, QDoubleSpinBox

from nappy.engine.words import CM

_UNITS = {"feet": (12.0, "ft"), "inches": (1.0, "in"), "centimetres": (1 / CM, "cm")}


class UnitBox(QComboBox):
    def __init__(self, unit: str) -> None:
        super().__init__()
        self.addItems(list(_UNITS))
        self.setCurrentText(unit)

    def inches(self) -> float:
        return _UNITS[self.currentText()][0]

    def sign(self) -> str:
        return _UNITS[self.currentText()][1]

    def worded(self, inches: float) -> str:
        return f"{round(inches / self.inches(), 2):g} {self.sign()}"


class DecimalBox(QDoubleSpinBox):
    def textFromValue(self, value: float) -> str:
        return f"{value:.7g}"

    def valueFromText(self, text: str) -> float:
        return super().valueFromText(self._local(text))

    def validate(self, text: str, position: int) -> Any:
        return super().validate(self._local(text), position)

    def _local(self, text: str) -> str:
        """A point and a comma both mark the decimals."""
        point = self.locale().decimalPoint()
        return text.replace(",", point).replace(".", point)


class LengthBox(DecimalBox):
    """When the unit changes, the length it was given is converted, but a figure that was typed stays."""

    def __init__(self, inches: float, unit: UnitBox) -> None:
        super().__init__()
        self._unit = unit
        self._given: float | None = inches
        self.setRange(0, 99_999)
        self._show_unit()
        unit.currentIndexChanged.connect(self._show_unit)
        self.valueChanged.connect(self._forget_given)
        self.lineEdit().textEdited.connect(self._forget_given)

    def inches(self) -> float:
        return self.value() * self._unit.inches() if self._given is None else self._given

    def _forget_given(self) -> None:
        self._given = None

    def _show_unit(self) -> None:
        with QSignalBlocker(self):
            self.setSuffix(f" {self._unit.sign()}")
            if self._given is not None:
                self.setValue(self._given / self._unit.inches())
