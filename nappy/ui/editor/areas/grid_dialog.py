"""Fits a hex map's grid to a scan, from three hexes and their labels."""

import math
from dataclasses import replace

import numpy as np
from PySide6.QtCore import QSignalBlocker
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QCheckBox, QComboBox, QLineEdit, QWidget

from nappy.areas.area_map import AreaMap
from nappy.draw.common.pyramid import Pyramid
from nappy.draw.common.view import View
from nappy.engine.words import counted, listed
from nappy.formats.maps.pictures import KINDS
from nappy.mapedit.areas.fitting import Reading, readings
from nappy.mapedit.areas.grids import is_painted, left_out, refitted
from nappy.mapedit.areas.printed import printed
from nappy.plane import Point, Underlay
from nappy.ui.dialogs.photo import PhotoDialog
from nappy.ui.editor.areas.document import AreaDocument
from nappy.ui.editor.areas.grid_sketch import paint_grid
from nappy.ui.editor.fields import form

_PIXELS_A_HEX = 24
"""Enough to see the printed grid by."""


class GridDialog(PhotoDialog):
    def __init__(self, parent: QWidget, bench: AreaDocument) -> None:
        super().__init__(parent, "Fit the grid to a scan", "Use this grid")
        self._bench = bench
        self._asked: object = None
        self._readings: list[Reading] = []
        self._sure = False
        self._pins: list[Point] = []
        self.labels = [QLineEdit(maxLength=12) for _ in range(3)]
        self.choice = QComboBox()
        self.choice.setAccessibleName("Which grid")
        self.cover = QCheckBox("Fill the whole scan with hexes")
        self.cover.setChecked(not any(map(is_painted, bench.map.areas)))
        self.lay_out(
            form(*((f"Label of hex {number}", box) for number, box in enumerate(self.labels, 1))),
            self.cover,
            below=[self.choice],
        )
        self.photo.wanted, self.photo.overlay = 3, self._paint_grid
        self.photo.changed.connect(self._ask_label)
        for box in self.labels:
            box.textChanged.connect(self.review)
        self.choice.currentIndexChanged.connect(self.review)
        self.cover.toggled.connect(self.review)
        self.review()
        if picture := bench.map.underlay:
            self.show_picture("the map's picture", lambda: picture.data)

    @property
    def reading(self) -> Reading | None:
        return self._readings[self.choice.currentIndex()] if self._readings else None

    def assess(self, photo: Pyramid | None) -> bool:
        pins, labels = self.photo.pins, [box.text().strip() for box in self.labels]
        self.photo.name_pins([f"{n}: {label}" if label else str(n) for n, label in enumerate(labels, 1)])
        if (asked := (photo, tuple(pins), labels)) != self._asked:
            self._asked = None
            self._offer([])
            if photo and len(pins) == 3 and all(labels):
                self._read(photo, labels)
            self._asked = asked
        if photo is None:
            self.advise(f"Choose a scan of the map: {KINDS}.")
        elif len(pins) < 3:
            self.advise(
                "Click the very middle of three hexes, towards three corners of the map, and type the label"
                f" of each: {counted(3 - len(pins), 'click')} to go."
            )
        elif reading := self.reading:
            self._describe(reading)
        else:
            self.advise("Type the label of each hex, just as the map has it.")
        return self.reading is not None

    def take(self, photo: Pyramid) -> None:
        if reading := self.reading:
            area_map, picture, cover = self._bench.map, self._picture(photo), self.cover.isChecked()

            def lay(fitted: AreaMap) -> None:
                if self._bench.map is not area_map:
                    self.take(photo)
                elif self._bench.change("fit the grid", lambda _: fitted, select=()):
                    self.accept()

            self.progress.run(
                "Laying the hexes…", lambda _: refitted(area_map, reading.grid, picture, cover), lay
            )

    def _picture(self, photo: Pyramid) -> Underlay:
        return Underlay(self.data, (0, 0, *photo.whole.size))

    def _read(self, photo: Pyramid, labels: list[str]) -> None:
        height, grid = photo.whole.height, self._bench.map.grid
        points = [(x, height - y) for x, y in self.photo.pins]
        found = readings(points, labels, grid.numbering if grid else None)
        seen = None
        if len(found) > 1:
            level, shrink = photo.level(math.hypot(*found[0].grid.along) / _PIXELS_A_HEX)
            seen = printed(found, np.asarray(level.getchannel("G")), shrink, height)
        self._sure = len(found) == 1 or seen is not None
        self._offer(sorted(found, key=lambda reading: reading is not seen))

    def _offer(self, found: list[Reading]) -> None:
        self._readings = found
        with QSignalBlocker(self.choice):
            self.choice.clear()
            self.choice.addItems([f"{n}. {reading.words}" for n, reading in enumerate(found, 1)])
        self.choice.setVisible(len(found) > 1)

    def _describe(self, reading: Reading) -> None:
        grid = reading.grid
        words = [
            f"{reading.words}. The hexes are {math.hypot(*grid.along):.1f} pixels apart,"
            f" and {reading.tilt:.1f}° off square."
        ]
        if not self._sure:
            words.append(
                f"These labels fit {len(self._readings)} grids. Zoom in, and choose below the one that"
                " matches the print everywhere. Hexes from both an odd and an even line usually settle it."
            )
        if lost := [area.title for area in left_out(self._bench.map, grid)]:
            words.append(
                f"This grid has no {listed(lost, 'or', most=3)}: what is painted there will be lost."
            )
        self.advise(" ".join(words), "good" if self._sure and not lost else "wary")

    def _ask_label(self) -> None:
        """A pin that is taken out takes its label with it."""
        before, self._pins = self._pins, list(self.photo.pins)
        if len(self._pins) > len(before):
            self.labels[len(before)].setFocus()
            self.labels[len(before)].selectAll()
        elif len(self._pins) < len(before):
            kept = [box.text() for box, pin in zip(self.labels, before, strict=False) if pin in self._pins]
            for box in self.labels:
                box.setText(kept.pop(0) if kept else "")

    def _paint_grid(self, painter: QPainter, view: View) -> None:
        if (reading := self.reading) and (photo := self.photo.photo):
            # The dialog's picture hangs below the x axis, and the map's stands on it.
            raised = replace(view, top=view.top + photo.whole.height)
            paint_grid(painter, reading.grid, raised, self._picture(photo).bounds)
