"""Paints a scene frame after frame, redrawing only the parts that have changed."""

import math
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtGui import QImage, QPainter

from nappy.draw.labels import Labelling
from nappy.draw.lines import paint_lines
from nappy.draw.names import steady_names
from nappy.draw.palette import saved
from nappy.draw.scene import paint_pieces
from nappy.draw.stamps import blank_image
from nappy.draw.view import SCALE_BREADTH, View
from nappy.draw.zones import paint_zones
from nappy.game.scene import Line, Scene

_SHEETS = (
    ("range", "cut-range"),
    ("enemy",),
    ("planned-range",),
    ("chosen-range", "chosen-cut-range", "move"),
)
"""The styles of zone that tend to change together."""
_STEADY = ("edge", "chain")


class Acetate:
    """A clear sheet over the map, drawn on again only when what it shows is different."""

    def __init__(self) -> None:
        self._shows: object = None
        self._image = QImage()

    def lay(self, painter: QPainter, view: View, shows: object, draw: Callable[[QPainter], None]) -> None:
        ratio = painter.deviceTransform().m11()
        if (view, ratio, shows) != self._shows:
            self._shows = view, ratio, shows
            self._image = blank_image(math.ceil(view.width * ratio), math.ceil(view.height * ratio))
            self._image.setDevicePixelRatio(ratio)
            with QPainter(self._image) as own, saved(own):
                draw(own)
        painter.drawImage(0, 0, self._image)


class ScenePainter:
    def __init__(self) -> None:
        self._zones = {styles: Acetate() for styles in _SHEETS}
        self._lines, self._pieces = Acetate(), Acetate()
        self._last_lines: tuple[Line, ...] = ()

    def paint(self, painter: QPainter, scene: Scene, view: View) -> None:
        # Comparing two tuples passes quickly over items that are the very same, as most shapes are.
        for styles, sheet in self._zones.items():
            if zones := tuple(zone for zone in scene.zones if zone.style in styles):
                part = Scene(scene.tabletop, zones=zones)
                sheet.lay(painter, view, (scene.tabletop, zones), partial(paint_zones, scene=part, view=view))
        steady = tuple(line for line in scene.lines if line.style in _STEADY and line in self._last_lines)
        if steady:
            self._lines.lay(painter, view, steady, partial(paint_lines, lines=steady, view=view))
        with saved(painter):
            paint_lines(painter, [line for line in scene.lines if line not in steady], view)
        self._last_lines = scene.lines
        if scene.in_motion:
            markers = tuple(m for m in scene.markers if not m.in_hand)
            still = Scene(scene.tabletop, markers=markers, flags=scene.flags)
        else:
            still = replace(scene, zones=(), lines=())
        self._pieces.lay(painter, view, still, partial(_paint_pieces, scene=still, view=view))
        if scene.in_motion:
            in_hand = tuple(m for m in scene.markers if m.in_hand)
            _paint_pieces(painter, replace(scene, markers=in_hand, flags=()), view)


def _paint_pieces(painter: QPainter, scene: Scene, view: View) -> None:
    """Labels keep clear of the names that `paint_ground` sets, and of the edges that the scales cover."""
    paint_pieces(
        painter, scene, view, Labelling(scene, view, steady_names(scene.tabletop, view), inset=SCALE_BREADTH)
    )
