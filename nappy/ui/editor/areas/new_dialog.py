"""Asking what new map to draw: of areas, or of hexes numbered in some board game's way."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QDialog,
    QGridLayout,
    QLineEdit,
    QRadioButton,
    QWidget,
)

from nappy.areas.area_map import AreaMap
from nappy.draw.common.lettering import Style, shortened, write
from nappy.draw.common.palette import FADED_INK, INK, PAPER, pen, saved
from nappy.draw.common.paths import paths_of
from nappy.draw.common.view import View
from nappy.errors import NappyError
from nappy.mapedit.areas.plans import Axis, HexPlan
from nappy.ui.editor.common.fields import form, sentence
from nappy.ui.widgets.basics import button, column, holding, label, number_box, row, toned
from nappy.ui.widgets.controls import Choice

_SHEETS = {"Wide": (1600, 1000), "Square": (1300, 1300), "Tall": (1000, 1600)}
_MOST_EACH_WAY = 4000
_SAMPLE = 300, 240


class _AxisBoxes:
    def __init__(self, name: str, count: int, backwards: str) -> None:
        self.count = number_box(f"Number of {name}", 1, _MOST_EACH_WAY, count)
        self.style = Choice(
            f"Labels of the {name}", {"01": "01, 02, 03", "1": "1, 2, 3", "A": "A … Z, AA, BB"}
        )
        self.lowest = number_box(f"Lowest number of the {name}", 0, 999, 1)
        self.descending = QCheckBox(backwards)
        self.boxes = self.count, self.style, self.lowest, self.descending

    def axis(self) -> Axis:
        style = self.style.currentData()
        return Axis(self.count.value(), style, self.lowest.value(), self.descending.isChecked())


class _GridSample(QWidget):
    """The top left corner of the map to be."""

    def __init__(self) -> None:
        super().__init__()
        self.plan = HexPlan()
        self.setFixedSize(*_SAMPLE)

    def paintEvent(self, event: QPaintEvent) -> None:
        plan, grid = self.plan, self.plan.grid()
        view = View(0.9, -8, plan.size()[1] + 8, *_SAMPLE)
        columns, rows = range(min(plan.columns.count, 7)), range(min(plan.rows.count, 6))
        cells, style = [plan.cell(c, r) for c in columns for r in rows], Style(12, INK)
        with QPainter(self) as painter, saved(painter):
            painter.fillRect(self.rect(), QColor(PAPER))
            for cell, path in zip(cells, paths_of([grid.outline(c) for c in cells], view), strict=True):
                painter.strokePath(path, pen(FADED_INK, 1))
                text = shortened(grid.numbering.label(cell), style, 52)
                write(painter, text, style, *view.pixel(grid.centre(cell)), 0.5)


class NewMapDialog(QDialog):
    chosen = Signal(object, bool)
    """What makes the map, and whether to go on to its picture."""

    def __init__(self, parent: QWidget, hexes: bool) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle("Draw an area map or a hex map")
        self.name = QLineEdit("My map", maxLength=120)
        self.of_areas, self.of_hexes = QRadioButton("Areas"), QRadioButton("Hexes")
        self.sheet = Choice("Shape of the map", list(_SHEETS))
        self.columns, self.rows = (
            _AxisBoxes("columns", 30, "From the right"),
            _AxisBoxes("rows", 20, "From the bottom"),
        )
        self.pointed = Choice("Hexes", {False: "Flat at the top", True: "Pointed at the top"})
        self.order = Choice("Order", {False: "Column, then row", True: "Row, then column"})
        self.separator = Choice("Between", {"": "Nothing", ".": "A full stop", "-": "A dash", ",": "A comma"})
        self.set_in = Choice(
            "Staggered", {False: "The second line is set in", True: "The first line is set in"}
        )
        self.slant = Choice("Numbers run", {0: "In a zigzag", 1: "Obliquely", -1: "Obliquely, the other way"})
        self._menus = self.pointed, self.order, self.separator, self.set_in, self.slant
        self.sample, self.corners = _GridSample(), label()
        self._picture = button("", lambda: self._choose(picture=True))
        self._start = button("Start drawing", lambda: self._choose(picture=False))
        self._lay_out()
        (self.of_hexes if hexes else self.of_areas).setChecked(True)
        self.of_hexes.toggled.connect(self._review)
        for menu in self.findChildren(QComboBox):
            menu.currentIndexChanged.connect(self._review)
        for axis in (self.columns, self.rows):
            for signal in (axis.count.valueChanged, axis.lowest.valueChanged, axis.descending.toggled):
                signal.connect(self._review)
        self._review()
        self.name.selectAll()
        self.name.setFocus()

    def _lay_out(self) -> None:
        axes = QGridLayout()
        for line, words in enumerate(("How many", "Labels", "Lowest", "Counted"), 1):
            axes.addWidget(label(words, wrap=False), line, 0)
        for place, (words, axis) in enumerate((("Columns", self.columns), ("Rows", self.rows)), 1):
            for line, box in enumerate((label(words, bold=True, wrap=False), *axis.boxes)):
                axes.addWidget(box, line, place)
        figures = column(axes, form(*((menu.accessibleName(), menu) for menu in self._menus)))
        self._for_hexes = holding(row(figures, column(self.sample, self.corners, None)))
        self._for_areas = holding(form(("Shape", self.sheet)))
        self._start.setDefault(True)
        layout = column(
            form(("Name", self.name), ("Made of", holding(row(self.of_areas, self.of_hexes, None)))),
            self._for_areas,
            self._for_hexes,
            row(button("Cancel", self.reject), None, self._picture, self._start),
            margin=12,
        )
        layout.setSizeConstraint(layout.SizeConstraint.SetFixedSize)
        self.setLayout(layout)

    def plan(self) -> HexPlan:
        return HexPlan(self.columns.axis(), self.rows.axis(), *(menu.currentData() for menu in self._menus))

    def _review(self) -> None:
        hexes, plan = self.of_hexes.isChecked(), self.plan()
        self._for_hexes.setVisible(hexes)
        self._for_areas.setVisible(not hexes)
        self._picture.setText("Fit to a scan…" if hexes else "Over a picture…")
        for axis in (self.columns, self.rows):
            axis.lowest.setEnabled(axis.axis().style != "A")
        self.sample.plan = plan
        self.sample.update()
        try:
            plan.check()
        except NappyError as error:
            words, sound = sentence(error), False
        else:
            first, *others, last = (f"{text:.16}" for text in plan.corners())
            words, sound = f"The corners are {first}, {', '.join(others)} and {last}.", True
        self.corners.setText(words)
        toned(self.corners, "plain" if sound else "bad")
        for way_on in (self._start, self._picture):
            way_on.setEnabled(sound or not hexes)

    def _choose(self, picture: bool) -> None:
        name, plan, size = " ".join(self.name.text().split()), self.plan(), _SHEETS[self.sheet.currentData()]
        hexes = self.of_hexes.isChecked()
        self.accept()
        self.chosen.emit(lambda: plan.area_map(name) if hexes else AreaMap(*size, name=name), picture)
