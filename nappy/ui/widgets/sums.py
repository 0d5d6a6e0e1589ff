"""A small table of costs: each item, its quantity and its price, with a total."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QLabel, QWidget

from nappy.draw.common.fonts import sans
from nappy.ui.widgets.basics import label


class Sums(QWidget):
    def __init__(self, size: int = 14) -> None:
        super().__init__()
        self._size = size
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(6, 0, 6, 0)
        self._grid.setVerticalSpacing(1)
        self._grid.setHorizontalSpacing(14)
        self._grid.setColumnStretch(0, 1)
        self._cells: list[list[QLabel]] = []
        self.rows: list[tuple[str, str, str]] = []

    def show_rows(self, rows: Sequence[tuple[str, str, str]], total: tuple[str, str] | None = None) -> None:
        # The labels are kept and reworded, because this runs on every frame of a drag.
        self.rows = [*rows, (total[0], "", total[1])] if total else list(rows)
        while len(self._cells) < len(self.rows):
            self._cells.append([self._cell(len(self._cells), column) for column in range(3)])
        for number, cells in enumerate(self._cells):
            bold = total is not None and number == len(self.rows) - 1
            for column, cell in enumerate(cells):
                cell.setText(self.rows[number][column] if number < len(self.rows) else "")
                cell.setVisible(number < len(self.rows))
                if cell.font().bold() != bold:
                    cell.setFont(sans(self._size, bold))
        self.setVisible(bool(self.rows))

    def _cell(self, row: int, column: int) -> QLabel:
        cell = label(size=self._size, wrap=not column)
        if column:
            cell.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self._grid.addWidget(cell, row, column)
        return cell
