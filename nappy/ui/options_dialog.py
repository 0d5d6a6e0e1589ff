"""A game's options, laid out from what its rules say about each."""

from collections.abc import Callable

import msgspec
from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QCheckBox,
    QDialog,
    QDialogButtonBox,
    QDoubleSpinBox,
    QFormLayout,
    QLineEdit,
    QTabWidget,
    QWidget,
)

from nappy.errors import NappyError
from nappy.game.options import Option, options_of, spelled, with_changes
from nappy.ui.widgets import column, holding, label, row, say, toned

Value = bool | float | str | tuple[str, ...]


class OptionsDialog(QDialog):
    def __init__(
        self, parent: QWidget, options: msgspec.Struct, apply: Callable[[dict[str, Value]], object]
    ) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle("Options")
        self._options, self._apply = options, apply
        self._readers: dict[str, Callable[[], Value]] = {}
        self.fields: dict[str, QWidget] = {}
        self.tabs, forms = QTabWidget(), dict[str, QFormLayout]()
        for option in options_of(type(options)).values():
            section = option.about.section
            if section not in forms:
                forms[section] = QFormLayout()
                self.tabs.addTab(holding(forms[section]), section)
            self._add(forms[section], option, getattr(options, option.field))
        self._first = {name: read() for name, read in self._readers.items()}
        self.trouble = label()
        toned(self.trouble, "bad")
        self.trouble.hide()
        buttons = QDialogButtonBox(
            QDialogButtonBox.StandardButton.Ok | QDialogButtonBox.StandardButton.Cancel
        )
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        footnote = label(
            "† The campaign's article does not give this figure: check it against your rulebook.", 12
        )
        self.setLayout(column(self.tabs, footnote, self.trouble, buttons, margin=10))
        self.resize(580, 0)

    def _add(self, form: QFormLayout, option: Option, value: object) -> None:
        words = option.about.label + (" †" if option.about.setting else "")
        if option.kind is bool:
            self.fields[option.name] = tick = QCheckBox(words)
            tick.setChecked(bool(value))
            self._readers[option.name] = tick.isChecked
            form.addRow(tick)
        elif option.kind in (str, tuple):
            self.fields[option.name] = line = QLineEdit(spelled(value))
            self._readers[option.name] = line.text
            form.addRow(words, line)
        else:
            form.addRow(words, self._number(option, value))

    def _number(self, option: Option, value: object) -> QWidget:
        self.fields[option.name] = box = QDoubleSpinBox()
        box.setAccessibleName(option.about.label)
        box.setDecimals(0 if option.kind is int else 2)
        box.setRange(option.about.least, option.about.most)
        box.setValue(value if isinstance(value, int | float) else 0)
        box.setFixedWidth(100)
        parts: list[QWidget] = [box, label(option.about.unit, wrap=False)]
        self._readers[option.name] = box.value
        if word := option.instead:
            tick = QCheckBox(word)
            tick.toggled.connect(box.setDisabled)
            tick.setChecked(value == word)
            self._readers[option.name] = lambda: word if tick.isChecked() else box.value()
            parts.append(tick)
        return holding(row(*parts, None))

    def accept(self) -> None:
        changes = {
            name: value for name, read in self._readers.items() if (value := read()) != self._first[name]
        }
        try:
            with_changes(self._options, changes)
        except NappyError as error:
            say(self.trouble, str(error))
            return
        if changes:
            self._apply(changes)
        super().accept()
