"""Paints a scene frame after frame, redrawing only the parts that have changed."""

import math
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtGui import QImage, QPainter

from nappy.draw.common.palette import saved
from nappy.draw.common.stamps import blank_image
from nappy.draw.common.view import SCALE_BREADTH, View
from nappy.draw.table.labels import Labelling
from nappy.draw.table.lines import paint_lines
from nappy.draw.table.names import steady_names
from nappy.draw.table.scene import paint_pieces
from nappy.draw.table.zones import paint_zones
from nappy.engine.scene import Line, Scene, Zone

_UNDER = ("range", "cut-range", "enemy", "planned-range")
"""These styles of zone seldom change together. The others are those of the piece in hand."""
_STEADY = ("edge", "chain")


class CachedLayer:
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
        self._zones = {style: CachedLayer() for style in _UNDER}
        self._under, self._own, self._lines, self._pieces = (CachedLayer() for _ in range(4))
        self._last_own: list[Zone] = []
        self._last_lines: set[Line] = set()

    def paint(self, painter: QPainter, scene: Scene, view: View) -> None:
        self._paint_zones(painter, scene, view)
        self._paint_lines(painter, scene, view)
        if scene.in_motion:
            markers = tuple([m for m in scene.markers if not m.in_hand])
            still = Scene(scene.tabletop, markers=markers, flags=scene.flags)
        else:
            still = replace(scene, zones=(), lines=())
        self._pieces.lay(painter, view, still, partial(_paint_pieces, scene=still, view=view))
        if scene.in_motion:
            in_hand = tuple([m for m in scene.markers if m.in_hand])
            _paint_pieces(painter, replace(scene, markers=in_hand, flags=()), view)

    def _paint_zones(self, painter: QPainter, scene: Scene, view: View) -> None:
        # Comparing two lists passes quickly over items that are the very same, as most shapes are.
        under: dict[str, list[Zone]] = {style: [] for style in _UNDER}
        own: list[Zone] = []
        for zone in scene.zones:
            under.get(zone.style, own).append(zone)

        def draw(zones: list[Zone], onto: QPainter) -> None:
            paint_zones(onto, Scene(scene.tabletop, zones=tuple(zones)), view)

        def lay_under(onto: QPainter) -> None:
            for style, zones in under.items():
                if zones:
                    self._zones[style].lay(onto, view, (scene.tabletop, zones), partial(draw, zones))

        if any(under.values()):
            self._under.lay(painter, view, (scene.tabletop, under), lay_under)
        if scene.in_motion and own != self._last_own:
            with saved(painter):
                draw(own, painter)
        elif own:
            self._own.lay(painter, view, own, partial(draw, own))
        self._last_own = own

    def _paint_lines(self, painter: QPainter, scene: Scene, view: View) -> None:
        steady: list[Line] = []
        fresh: list[Line] = []
        for line in scene.lines:
            (steady if line.style in _STEADY and line in self._last_lines else fresh).append(line)
        if steady:
            self._lines.lay(painter, view, steady, partial(paint_lines, lines=steady, view=view))
        with saved(painter):
            paint_lines(painter, fresh, view)
        self._last_lines = set(scene.lines)


def _paint_pieces(painter: QPainter, scene: Scene, view: View) -> None:
    """Labels keep clear of the names that `paint_ground` sets, and of the edges that the scales cover."""
    paint_pieces(
        painter, scene, view, Labelling(scene, view, steady_names(scene.tabletop, view), inset=SCALE_BREADTH)
    )
