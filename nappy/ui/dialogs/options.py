"""A game's options and house rules, laid out from what its rules say about each."""

from collections.abc import Callable, Sequence
from typing import Any

import msgspec
from PySide6.QtWidgets import (
    QCheckBox,
    QDoubleSpinBox,
    QFormLayout,
    QHeaderView,
    QLineEdit,
    QTableWidget,
    QTabWidget,
    QWidget,
)

from nappy.engine.options import Option, options_of, spelled
from nappy.engine.words import CM
from nappy.ui.widgets.basics import Form, button, column, holding, label, row
from nappy.ui.widgets.controls import Choice

Changes = dict[str, Any]
Field = tuple[QWidget, Callable[[], object]]
"""A widget, and how to read it."""


def _unit(option: Option, metric: bool) -> str:
    return option.about.unit.replace("inches", "cm") if metric else option.about.unit


def field_for(option: Option, value: object, metric: bool) -> Field:
    if option.row and isinstance(value, tuple):
        table = RowsField(option.row, value, metric, option.about.unit)
        return table, table.read
    if option.kind is bool and option.instead:
        answer = Choice(option.about.label, (option.instead, "yes", "no"), spelled(value))
        return answer, answer.currentText
    if option.kind is bool:
        tick = QCheckBox(option.about.label)
        tick.setChecked(bool(value))
        return tick, tick.isChecked
    if option.choices:
        choice = Choice(option.about.label, option.choices, str(value))
        return choice, choice.currentText
    if option.kind in (str, tuple):
        line = QLineEdit(spelled(value))
        return line, line.text
    box = QDoubleSpinBox()
    box.setDecimals(0 if option.kind is int else 2)
    scale = CM if metric and option.is_length else 1
    box.setRange(option.about.least * scale, option.about.most * scale)
    box.setValue(value * scale if isinstance(value, int | float) else 0)
    return box, lambda: round(box.value() / scale, 4)


class RowsField(QWidget):
    """An option that is a small table, such as the kinds of depot."""

    def __init__(
        self, struct: type[msgspec.Struct], rows: Sequence[msgspec.Struct], metric: bool, noun: str
    ) -> None:
        super().__init__()
        self._metric = metric
        self._columns = list(options_of(struct).values())
        self._readers: list[dict[str, Callable[[], object]]] = []
        self._untouched: dict[str, object] = {}
        """A row that was added and never filled in."""
        self.table = table = QTableWidget(0, len(self._columns) + 1)
        table.setHorizontalHeaderLabels(
            [*(f"{c.about.label}\n{_unit(c, metric)}".strip() for c in self._columns), ""]
        )
        table.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        for index, option in enumerate(self._columns):
            if not index or option.kind is tuple:
                table.horizontalHeader().setSectionResizeMode(index, QHeaderView.ResizeMode.Stretch)
        table.verticalHeader().hide()
        table.setTabKeyNavigation(False)
        table.setMinimumHeight(220)
        self._blank = msgspec.structs.asdict(rows[-1]) if rows else {}
        self._blank.pop(self._columns[0].field, None)
        for each in rows:
            self._add(msgspec.structs.asdict(each))
        self.setLayout(column(table, row(button(f"Add {noun or 'a row'}", self._add_blank), None)))

    def _add_blank(self) -> None:
        self._add(self._blank)
        self._untouched = {name: read() for name, read in self._readers[-1].items()}
        if first := self.table.cellWidget(self.table.rowCount() - 1, 0):
            first.setFocus()

    def _add(self, values: dict[str, object]) -> None:
        number, readers = self.table.rowCount(), {}
        self.table.insertRow(number)
        for index, option in enumerate(self._columns):
            widget, readers[option.name] = field_for(option, values.get(option.field, ""), self._metric)
            widget.setAccessibleName(option.about.label)
            self.table.setCellWidget(number, index, widget)
        self._readers.append(readers)
        self.table.setCellWidget(number, len(self._columns), button("Remove", lambda: self._remove(readers)))
        self.table.resizeColumnToContents(len(self._columns))
        self.table.scrollToBottom()

    def _remove(self, readers: dict[str, Callable[[], object]]) -> None:
        self.table.removeRow(self._readers.index(readers))
        self._readers.remove(readers)

    def read(self) -> list[dict[str, object]]:
        rows = [{name: read() for name, read in readers.items()} for readers in self._readers]
        return [row for row in rows if row != self._untouched]


class OptionsDialog(Form):
    def __init__(
        self, parent: QWidget, options: msgspec.Struct, apply: Callable[[Changes], object], metric: bool
    ) -> None:
        """`apply` raises NappyError to refuse the changes, and the dialog then stays open."""
        super().__init__(parent, "Options and house rules")
        self._apply, self._metric = apply, metric
        self._readers: dict[str, Callable[[], object]] = {}
        self.fields: dict[str, QWidget] = {}
        self.tabs, forms = QTabWidget(), dict[str, QFormLayout]()
        for option in options_of(type(options)).values():
            section = option.about.section
            if section not in forms:
                forms[section] = QFormLayout()
                self.tabs.addTab(holding(forms[section]), section)
            self._add(forms[section], option, getattr(options, option.field))
        self._first = {name: read() for name, read in self._readers.items()}
        footnote = label(
            "† A figure of the base game, not of the article: check it against your rulebook.", 12
        )
        footnote.setVisible(any(option.about.setting for option in options_of(type(options)).values()))
        self.lay_out(self.tabs, footnote)
        self.resize(720, 0)

    def _add(self, form: QFormLayout, option: Option, value: object) -> None:
        words = option.about.label + (" †" if option.about.setting else "")
        widget, read = field_for(option, value, self._metric)
        widget.setAccessibleName(option.about.label)
        self.fields[option.name], self._readers[option.name] = widget, read
        if option.row:
            form.addRow(label(words, bold=True))
        if isinstance(widget, QCheckBox) or option.row:
            form.addRow(widget)
        elif isinstance(widget, QDoubleSpinBox):
            widget.setFixedWidth(100)
            parts: list[QWidget] = [widget, label(_unit(option, self._metric), wrap=False)]
            if word := option.instead:
                parts.append(tick := QCheckBox(word))
                tick.toggled.connect(widget.setDisabled)
                tick.setChecked(value == word)
                self._readers[option.name] = lambda: word if tick.isChecked() else read()
            form.addRow(words, holding(row(*parts, None)))
        else:
            form.addRow(words, widget)

    def apply(self) -> None:
        changes = {
            name: value for name, read in self._readers.items() if (value := read()) != self._first[name]
        }
        if changes:
            self._apply(changes)
