"""Fits a hex map's grid to a scan, from three hexes and their labels."""

import math
from dataclasses import replace

import numpy as np
import shapely
from PySide6.QtCore import QSignalBlocker
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QCheckBox, QComboBox, QLineEdit, QWidget

from nappy.areas.area_map import AreaMap
from nappy.areas.hexes import HexGrid
from nappy.draw.common.lettering import Style, write
from nappy.draw.common.palette import pen
from nappy.draw.common.paths import in_pixels, segments
from nappy.draw.common.pyramid import Pyramid
from nappy.draw.common.view import View
from nappy.engine.words import counted, listed
from nappy.formats.maps.pictures import KINDS
from nappy.mapedit.areas.fitting import GridFit, grid_fits, printed_fit
from nappy.mapedit.areas.grids import is_painted, left_out, refitted
from nappy.plane import Bounds, Point, Underlay
from nappy.ui.dialogs.photo import PhotoDialog
from nappy.ui.editor.areas.document import AreaDocument
from nappy.ui.editor.common.fields import form
from nappy.ui.editor.common.painting import SELECTED

_FINEST = 6
_LABELLED = 40


def paint_grid(painter: QPainter, grid: HexGrid, view: View, within: Bounds) -> None:
    pitch = math.hypot(*grid.along) * view.scale
    seen = shapely.box(*view.bounds(pitch)) & shapely.box(*within)
    if pitch < _FINEST or seen.is_empty:
        return
    places = np.array([grid.place_of(at) for at in shapely.get_coordinates(seen).tolist()])
    (left, top), (right, bottom) = np.floor(places.min(axis=0)), np.ceil(places.max(axis=0))
    columns, rows = np.mgrid[int(left) : int(right) + 1, int(top) : int(bottom) + 1].reshape(2, -1)
    centres = grid.origin + np.outer(columns, grid.across) + np.outer(rows + columns % 2 / 2, grid.along)
    inside = shapely.contains_xy(seen, *centres.T)
    corners = shapely.get_coordinates(grid.outline((0, 0))) - grid.origin
    # Three sides of each make up the whole grid but for its edge. A hairline is many times the fastest.
    sides = centres[inside, None, None] + np.stack([corners[:3], corners[1:4]], axis=1)
    painter.strokePath(segments(sides.reshape(-1, 2, 2), view), pen(SELECTED, 1))
    if pitch >= _LABELLED:
        cells = zip(columns[inside].tolist(), rows[inside].tolist(), strict=True)
        for cell, (x, y) in zip(cells, in_pixels(centres[inside], view).tolist(), strict=True):
            write(painter, grid.numbering.label(cell), Style(11, SELECTED, bold=True), x, y + pitch / 4, 0.5)


_PIXELS_A_HEX = 24
"""Enough to see the printed grid by."""


class GridDialog(PhotoDialog):
    def __init__(self, parent: QWidget, document: AreaDocument) -> None:
        super().__init__(parent, "Fit the grid to a scan", "Use this grid")
        self._document = document
        self._asked: object = None
        self._fits: list[GridFit] = []
        self._sure = False
        self._pins: list[Point] = []
        self.labels = [QLineEdit(maxLength=12) for _ in range(3)]
        self.choice = QComboBox()
        self.choice.setAccessibleName("Which grid")
        self.cover = QCheckBox("Fill the whole scan with hexes")
        self.cover.setChecked(not any(map(is_painted, document.map.areas)))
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
        if picture := document.map.underlay:
            self.show_picture("the map's picture", lambda: picture.data)

    @property
    def fit(self) -> GridFit | None:
        return self._fits[self.choice.currentIndex()] if self._fits else None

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
        elif fit := self.fit:
            self._describe(fit)
        else:
            self.advise("Type the label of each hex, just as the map has it.")
        return self.fit is not None

    def take(self, photo: Pyramid) -> None:
        if fit := self.fit:
            area_map, picture, cover = self._document.map, self._picture(photo), self.cover.isChecked()

            def lay(fitted: AreaMap) -> None:
                if self._document.map is not area_map:
                    self.take(photo)
                elif self._document.change("fit the grid", lambda _: fitted, select=()):
                    self.accept()

            self.progress.run(
                "Laying the hexes…", lambda _: refitted(area_map, fit.grid, picture, cover), lay
            )

    def _picture(self, photo: Pyramid) -> Underlay:
        return Underlay(self.data, (0, 0, *photo.whole.size))

    def _read(self, photo: Pyramid, labels: list[str]) -> None:
        height, grid = photo.whole.height, self._document.map.grid
        points = [(x, height - y) for x, y in self.photo.pins]
        found = grid_fits(points, labels, grid.numbering if grid else None)
        seen = None
        if len(found) > 1:
            level, shrink = photo.level(math.hypot(*found[0].grid.along) / _PIXELS_A_HEX)
            seen = printed_fit(found, np.asarray(level.getchannel("G")), shrink, height)
        self._sure = len(found) == 1 or seen is not None
        self._offer(sorted(found, key=lambda fit: fit is not seen))

    def _offer(self, found: list[GridFit]) -> None:
        self._fits = found
        with QSignalBlocker(self.choice):
            self.choice.clear()
            self.choice.addItems([f"{n}. {fit.words}" for n, fit in enumerate(found, 1)])
        self.choice.setVisible(len(found) > 1)

    def _describe(self, fit: GridFit) -> None:
        grid = fit.grid
        words = [
            f"{fit.words}. The hexes are {math.hypot(*grid.along):.1f} pixels apart,"
            f" and {fit.tilt:.1f}° off square."
        ]
        if not self._sure:
            words.append(
                f"These labels fit {len(self._fits)} grids. Zoom in, and choose below the one that"
                " matches the print everywhere. Hexes from both an odd and an even line usually settle it."
            )
        if lost := [area.title for area in left_out(self._document.map, grid)]:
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
        if (fit := self.fit) and (photo := self.photo.photo):
            # The dialog's picture hangs below the x axis, and the map's stands on it.
            raised = replace(view, top=view.top + photo.whole.height)
            paint_grid(painter, fit.grid, raised, self._picture(photo).bounds)
