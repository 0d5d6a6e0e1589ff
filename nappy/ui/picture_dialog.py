"""Fits a scan or a photo to the table, to lie under the map."""

from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QPixmap
from PySide6.QtWidgets import QComboBox, QDialog, QFileDialog, QFormLayout, QLabel, QRadioButton, QWidget

from nappy.draw.photo import ENDINGS, read_photo
from nappy.draw.pyramid import Pyramid, qt_image
from nappy.draw.squaring import Fit, Size, squared, thumbnail, turned
from nappy.errors import NappyError, naming
from nappy.formats.files import read_file
from nappy.game.words import counted
from nappy.plane import Underlay
from nappy.ui.lengths import LengthBox, UnitBox
from nappy.ui.photo_view import PhotoView
from nappy.ui.progress import Progress, Report
from nappy.ui.widgets import button, column, holding, label, row, toned

_PANEL_WIDTH = 300
_PREVIEW_HEIGHT = 170
_EDGES = ("the top edge", "the right edge", "the bottom edge", "the left edge")
_HANDS = "The wheel zooms and a drag pans. Drag a point to move it; arrow keys nudge it."


def _opened(path: Path, report: Report) -> Pyramid:
    data = read_file(path)
    with naming(path.name):
        photo = read_photo(data)
    report(0.8)
    return Pyramid(photo)


class PictureDialog(QDialog):
    fitted = Signal(object, object)
    """The Underlay, and the table's width and height in inches."""

    def __init__(self, parent: QWidget | None, size: Size, path: Path | None = None) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle("Picture under the map")
        self._folder = path.parent if path else Path.home()
        self._fit: Fit | None = None
        self.photo, self.progress = PhotoView(), Progress()
        self.by_corners = QRadioButton("Four corners: a photo at any angle")
        self.by_corners.setChecked(True)
        self.by_scale = QRadioButton("Two points: a flat scan")
        self.unit = UnitBox("inches" if any(side % 6 for side in size) else "feet")
        self.across, self.deep, self.apart = (LengthBox(inches, self.unit) for inches in (*size, 12))
        self.north = QComboBox()
        self.north.addItems(_EDGES)
        self.advice = label()
        self.preview = QLabel(alignment=Qt.AlignmentFlag.AlignCenter)
        self.preview.setAccessibleName("The picture as it will lie on the table")
        self.use = button("Use this picture", self._square)
        self._form = QFormLayout()
        self._lay_out()
        self.by_corners.toggled.connect(lambda corners: self.photo.start_again(4 if corners else 2))
        self.progress.failed.connect(lambda error: self._advise(str(error), "bad"))
        lengths = (box.textChanged for box in (self.across, self.deep, self.apart))
        choices = (box.currentIndexChanged for box in (self.unit, self.north))
        for signal in (self.photo.changed, self.progress.changed, *lengths, *choices):
            signal.connect(self._review)
        self._review()
        if path:
            self.load(path)

    def _lay_out(self) -> None:
        self._form.addRow("Measure in", self.unit)
        self._form.addRow("West to east", self.across)
        self._form.addRow("South to north", self.deep)
        self._form.addRow("Between the points", self.apart)
        self._form.addRow("North is", self.north)
        panel = holding(
            column(
                button("Choose a picture…", self._choose_file),
                self.by_corners,
                self.by_scale,
                self._form,
                self.advice,
                self.preview,
                None,
                self.progress,
                row(button("Close", self.reject), self.use),
            )
        )
        panel.setFixedWidth(_PANEL_WIDTH)
        hands = row(
            button("Zoom in", lambda: self.photo.zoom(1.6)),
            button("Zoom out", lambda: self.photo.zoom(1 / 1.6)),
            button("Fit", self.photo.fit),
            button("Start again", lambda: self.photo.start_again(self.photo.wanted)),
            label(_HANDS, size=12),
        )
        hands.setStretch(hands.count() - 1, 1)
        picture = column(self.photo, hands)
        picture.setStretch(0, 1)
        self.setLayout(row(picture, panel, margin=8))
        room = self.screen().availableSize()
        self.resize(min(1240, room.width() - 40), min(820, room.height() - 70))

    def load(self, path: Path) -> None:
        self._folder = path.parent
        self.progress.run(
            f"Opening {path.name}…", lambda report: _opened(path, report), self.photo.show_photo
        )

    def _choose_file(self) -> None:
        patterns = " ".join(f"*{ending} *{ending.upper()}" for ending in ENDINGS)
        kinds = f"JPEG, PNG or WebP ({patterns});;All files (*)"
        name, _ = QFileDialog.getOpenFileName(self, "Choose a picture", str(self._folder), kinds)
        if name:
            self.load(Path(name))

    def _review(self) -> None:
        """Brings the advice, the preview and the buttons into line with the pins and the figures."""
        corners, photo = self.by_corners.isChecked(), self.photo.photo
        for box, wanted in ((self.across, corners), (self.deep, corners), (self.apart, not corners)):
            self._form.setRowVisible(box, wanted)
        self._fit = None
        self.preview.clear()
        self.photo.name_edges([], sound=True)
        if photo is None:
            self._advise("Choose a photo or a scan of the table: JPEG, PNG or WebP.")
        elif (missing := self.photo.wanted - len(self.photo.pins)) > 0:
            what = "the table's four corners, in any order" if corners else "two points a known way apart"
            self._advise(f"Click {what}: {counted(missing, 'click')} to go.")
        else:
            try:
                self._show_fit(photo, self._fitting(photo))
            except NappyError as error:
                self._advise(f"{str(error)[:1].upper()}{str(error)[1:]}.", "bad")
                self.photo.name_edges([], sound=False)
        idle = not self.progress.lane.busy
        self.use.setEnabled(idle and self._fit is not None)
        self.photo.setEnabled(idle)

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
        self._advise(
            f"The table will be {across} by {deep} and look like this, with north at the top.", "good"
        )
        density = self.devicePixelRatioF()
        image = qt_image(thumbnail(photo, fit, (_PANEL_WIDTH * density, _PREVIEW_HEIGHT * density)))
        image.setDevicePixelRatio(density)
        self.preview.setPixmap(QPixmap.fromImage(image))

    def _advise(self, text: str, tone: str = "plain") -> None:
        self.advice.setText(text)
        toned(self.advice, tone)

    def _square(self) -> None:
        if (fit := self._fit) and (photo := self.photo.photo):
            self.progress.run(
                "Squaring the picture…", lambda report: squared(photo.whole, fit, report), self._hand_over
            )

    def _hand_over(self, underlay: Underlay) -> None:
        self.fitted.emit(underlay, underlay.bounds[2:])
        self.accept()

    def done(self, result: int) -> None:
        self.progress.cancel()
        self.progress.lane.close()
        # A big scan is hundreds of megabytes, which should not wait for the garbage collector.
        self.photo.photo = None
        super().done(result)
