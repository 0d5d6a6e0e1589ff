"""Lays a scan or a photo under an area map."""

import math
from dataclasses import replace

from PySide6.QtWidgets import QWidget

from nappy.areas.area_map import AreaMap
from nappy.draw.common.pyramid import Pyramid
from nappy.draw.common.squaring import Fit, Size, squared
from nappy.engine.words import counted
from nappy.formats.maps.pictures import KINDS
from nappy.plane import Underlay
from nappy.ui.dialogs.photo import PhotoDialog
from nappy.ui.editor.areas.document import AreaDocument

_NOMINAL = 100
"""Squaring wants a table's size in inches, of which only the proportions matter here."""


class BackdropDialog(PhotoDialog):
    def __init__(self, parent: QWidget, document: AreaDocument) -> None:
        super().__init__(parent, "Picture under the map", "Use this picture")
        self._document = document
        self.lay_out()
        self.review()

    def assess(self, photo: Pyramid | None) -> bool:
        pins = self.photo.pins
        if photo is None:
            self.advise(f"Choose a scan or a photo of the map: {KINDS}.")
        elif not pins:
            self.advise(
                "The whole picture will lie under the map. To use only a part, or to straighten a photo,"
                " click the map's four corners in it.",
                "good",
            )
        elif len(pins) < 4:
            self.advise(f"Click the map's four corners: {counted(4 - len(pins), 'click')} to go.")
        else:
            self._fit()
            self.photo.name_edges(["North"], sound=True)
            self.advise("What is within the four corners will fill the map.", "good")
        return photo is not None and len(pins) in (0, 4)

    def take(self, photo: Pyramid) -> None:
        if self.photo.pins:
            fit, size = self._fit(), self._size()
            self.progress.run(
                "Squaring the picture…",
                lambda report: squared(photo.whole, fit, report),
                lambda picture: self._lay(picture.data, size),
            )
        else:
            self._lay(self.data, photo.whole.size)

    def _size(self) -> Size:
        area_map, (north_west, north_east, south_east, south_west) = self._document.map, self.photo.pins
        if area_map.areas:
            return area_map.width, area_map.height
        across = math.dist(north_west, north_east) + math.dist(south_west, south_east)
        down = math.dist(north_west, south_west) + math.dist(north_east, south_east)
        return max(round(across / 2), 1), max(round(down / 2), 1)

    def _fit(self) -> Fit:
        width, height = self._size()
        share = _NOMINAL / max(width, height)
        return Fit(tuple(self.photo.pins), (max(width * share, 1), max(height * share, 1)))

    def _lay(self, data: bytes, size: Size) -> None:
        def edit(area_map: AreaMap) -> AreaMap:
            """An empty map takes the picture's size. Any other has it fitted in, unstretched."""
            if not area_map.areas:
                area_map = replace(area_map, width=size[0], height=size[1])
            share = min(area_map.width / size[0], area_map.height / size[1])
            left, bottom = (area_map.width - size[0] * share) / 2, (area_map.height - size[1] * share) / 2
            return replace(
                area_map,
                underlay=Underlay(data, (left, bottom, area_map.width - left, area_map.height - bottom)),
            )

        self._document.change("lay a picture", edit)
        self.accept()
