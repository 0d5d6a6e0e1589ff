"""Fits a scan or a photo to the table, to lie under the map."""

from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QPixmap
from PySide6.QtWidgets import QComboBox, QFormLayout, QLabel, QRadioButton, QWidget

from nappy.draw.common.pyramid import Pyramid, qt_image
from nappy.draw.common.squaring import Fit, Size, squared, thumbnail, turned
from nappy.engine.words import counted
from nappy.formats.maps.pictures import KINDS
from nappy.plane import Underlay
from nappy.ui.dialogs.photo import PANEL_WIDTH, PhotoDialog
from nappy.ui.widgets.lengths import LengthBox, UnitBox

_PREVIEW_HEIGHT = 170
_EDGES = ("the top edge", "the right edge", "the bottom edge", "the left edge")


class PictureDialog(PhotoDialog):
    fitted = Signal(object, object)
    """The Underlay, and the table's width and height in inches."""

    def __init__(self, parent: QWidget | None, size: Size, path: Path | None = None) -> None:
        super().__init__(parent, "Picture under the map", "Use this picture")
        self._fit: Fit | None = None
        self.by_corners = QRadioButton("Four corners: a photo at any angle")
        self.by_corners.setChecked(True)
        self.by_scale = QRadioButton("Two points: a flat scan")
        self.unit = UnitBox("inches" if any(side % 6 for side in size) else "feet")
        self.across, self.deep, self.apart = (LengthBox(inches, self.unit) for inches in (*size, 12))
        self.north = QComboBox()
        self.north.addItems(_EDGES)
        self.preview = QLabel(alignment=Qt.AlignmentFlag.AlignCenter)
        self.preview.setAccessibleName("The picture as it will lie on the table")
        self._form = QFormLayout()
        self._lay_out()
        self.by_corners.toggled.connect(lambda corners: self.photo.start_again(4 if corners else 2))
        lengths = (box.textChanged for box in (self.across, self.deep, self.apart))
        choices = (box.currentIndexChanged for box in (self.unit, self.north))
        for signal in (*lengths, *choices):
            signal.connect(self.review)
        self.review()
        if path:
            self.load(path)

    def _lay_out(self) -> None:
        self._form.addRow("Measure in", self.unit)
        self._form.addRow("West to east", self.across)
        self._form.addRow("South to north", self.deep)
        self._form.addRow("Between the points", self.apart)
        self._form.addRow("North is", self.north)
        self.lay_out(self.by_corners, self.by_scale, self._form, below=[self.preview])

    def assess(self, photo: Pyramid | None) -> bool:
        corners = self.by_corners.isChecked()
        for box, wanted in ((self.across, corners), (self.deep, corners), (self.apart, not corners)):
            self._form.setRowVisible(box, wanted)
        self._fit = None
        self.preview.clear()
        if photo is None:
            self.advise(f"Choose a photo or a scan of the table: {KINDS}.")
        elif (missing := self.photo.wanted - len(self.photo.pins)) > 0:
            what = "the table's four corners, in any order" if corners else "two points a known way apart"
            self.advise(f"Click {what}: {counted(missing, 'click')} to go.")
        else:
            self._show_fit(photo, self._fitting(photo))
        return self._fit is not None

    def _fitting(self, photo: Pyramid) -> Fit:
        pins, quarters = self.photo.pins, self.north.currentIndex()
        if self.by_corners.isChecked():
            return Fit(tuple(turned(pins, quarters)), (self.across.inches(), self.deep.inches()))
        return Fit.by_scale(photo.whole.size, pins, self.apart.inches(), quarters)

    def _show_fit(self, photo: Pyramid, fit: Fit) -> None:
        self._fit = fit
        across, deep = map(self.unit.worded, fit.size)
        if self.by_corners.isChecked():
            names = [f"North · {across}", f"East · {deep}", "South", "West"]
            names = [names[(edge - self.north.currentIndex()) % 4] for edge in range(4)]
        else:
            names = [self.unit.worded(self.apart.inches())]
        self.photo.name_edges(names, sound=True)
        self.advise(
            f"The table will be {across} by {deep} and look like this, with north at the top.", "good"
        )
        density = self.devicePixelRatioF()
        image = qt_image(thumbnail(photo, fit, (PANEL_WIDTH * density, _PREVIEW_HEIGHT * density)))
        image.setDevicePixelRatio(density)
        self.preview.setPixmap(QPixmap.fromImage(image))

    def take(self, photo: Pyramid) -> None:
        if fit := self._fit:
            self.progress.run(
                "Squaring the picture…", lambda report: squared(photo.whole, fit, report), self._hand_over
            )

    def _hand_over(self, underlay: Underlay) -> None:
        self.fitted.emit(underlay, underlay.bounds[2:])
        self.accept()
