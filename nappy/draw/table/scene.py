"""What a game shows over the ground: zones, flags, lines, pieces and notes."""

import math
from collections.abc import Container, Iterator, Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtGui import QPainter

from nappy.draw.common.lettering import MapLabel, paint_labels
from nappy.draw.common.palette import INK, pen, saved, tint
from nappy.draw.common.paths import polyline
from nappy.draw.common.sheet import clipped
from nappy.draw.common.stamps import CachedLayer, Stamp, paint_stamps
from nappy.draw.common.view import SCALE_BREADTH, View
from nappy.draw.table.labels import Labelling
from nappy.draw.table.names import steady_names
from nappy.draw.table.overlays import owner_look, paint_lines, paint_zones
from nappy.draw.table.sides import side_look
from nappy.draw.table.symbols import (
    NOTE_SIGNS,
    TROOPS,
    FlagSign,
    MoraleSign,
    NoteSign,
    PieceStamp,
    marker_radius,
)
from nappy.engine.scene import Line, Marker, Scene, Zone
from nappy.plane import Point

_LASTING_ZONES = ("range", "cut-range", "enemy", "planned-range")
"""These styles of zone seldom change together. The others are those of the piece in hand."""
_LASTING_LINES = ("edge", "chain", "link", "road", "next-road", "courier")
_UNDER_PIECES = {"source", "reported", "cut-point", "battle"}


def paint_scene(painter: QPainter, scene: Scene, view: View, names: Sequence[MapLabel]) -> None:
    """Its labels keep clear of the `names` that are on the ground."""
    with clipped(painter, view.rect()):
        paint_zones(painter, scene.zones, scene, view)
        paint_lines(painter, scene.lines, scene, view)
        _paint_pieces(painter, scene, view, Labelling(scene, view, names))


def _paint_pieces(painter: QPainter, scene: Scene, view: View, labelling: Labelling) -> None:
    radius = marker_radius(view)
    markers = sorted(labelling.markers, key=_stacking_order)
    with saved(painter):
        staff = radius * 1.6 + 7
        flags = ((FlagSign(side_look(f.side, scene.colours), staff), *view.pixel(f.at)) for f in scene.flags)
        paint_stamps(painter, flags)
        painter.strokePath(polyline(*labelling.leaders), pen(tint(INK, 0.8), 0.9))
        _paint_signs(painter, scene, view, _UNDER_PIECES)
        paint_stamps(painter, ((_piece(m, scene, radius), *view.pixel(m.at)) for m in markers))
        paint_stamps(painter, _morale_signs(markers, view, radius))
        _paint_signs(painter, scene, view, NOTE_SIGNS.keys() - _UNDER_PIECES)
        paint_labels(painter, labelling.labels)


def _morale_signs(
    markers: Sequence[Marker], view: View, radius: float
) -> Iterator[tuple[Stamp, float, float]]:
    """Over all the pieces, so that a neighbour hides none. Each is at the top left, or under the clock."""
    for marker in markers:
        if marker.morale:
            x, y = view.pixel(marker.at)
            sign = MoraleSign(marker.morale, 8 if radius < 11 else 11)
            yield sign, x - radius, y - (0 if marker.waiting else radius)


def _paint_signs(painter: QPainter, scene: Scene, view: View, styles: Container[str]) -> None:
    notes, small = (note for note in scene.notes if note.style in styles), marker_radius(view) < 8
    signs = ((NoteSign(n.style, owner_look(n.side, scene), small), *view.pixel(n.at)) for n in notes)
    paint_stamps(painter, signs)


def marker_at(markers: Sequence[Marker], view: View, at: Point) -> Marker | None:
    """The one that shows at that point; on bare ground, the nearest within a few pixels."""
    radius, from_top = marker_radius(view) / view.scale, sorted(markers, key=_stacking_order)[::-1]
    for marker in from_top:
        east, north = abs(marker.at[0] - at[0]), abs(marker.at[1] - at[1])
        is_square = side_look(marker.side).shape != "disc" and marker.symbol in (*TROOPS, "commander")
        if (max(east, north) if is_square else math.hypot(east, north)) <= radius:
            return marker
    near = (marker for marker in from_top if math.dist(marker.at, at) <= radius + 3 / view.scale)
    return min(near, key=lambda marker: math.dist(marker.at, at), default=None)


def _stacking_order(marker: Marker) -> tuple[bool, bool, bool]:
    """In a crowd, what most needs to be seen lies on top."""
    return marker.selected, marker.symbol not in (*TROOPS, "commander"), bool(marker.status)


def _piece(m: Marker, scene: Scene, radius: float) -> PieceStamp:
    side = side_look(m.side, scene.colours)
    return PieceStamp(
        m.symbol,
        side,
        radius,
        m.status,
        m.badge,
        m.ghost,
        m.selected,
        m.waiting,
        m.hidden,
        m.count * m.heaped,
    )


class ScenePainter:
    """Paints a scene frame after frame, redrawing only the layers that have changed."""

    def __init__(self) -> None:
        self._zones = {style: CachedLayer() for style in _LASTING_ZONES}
        self._under, self._own, self._lines, self._pieces = (CachedLayer() for _ in range(4))
        self._last_own: list[Zone] = []
        self._last_lines: set[Line] = set()

    def paint(self, painter: QPainter, scene: Scene, view: View) -> None:
        self._paint_zones(painter, scene, view)
        self._paint_lines(painter, scene, view)
        if scene.in_motion:
            markers = tuple([m for m in scene.markers if not m.in_hand])
            still = Scene(scene.tabletop, markers=markers, flags=scene.flags, colours=scene.colours)
        else:
            still = replace(scene, zones=(), lines=())

        def draw(pieces: Scene, onto: QPainter) -> None:
            # Labels keep clear of the names that `paint_ground` sets, and of the edges that the scales cover.
            labelling = Labelling(pieces, view, steady_names(scene.tabletop, view), inset=SCALE_BREADTH)
            _paint_pieces(onto, pieces, view, labelling)

        self._pieces.paint(painter, view, still, partial(draw, still))
        if scene.in_motion:
            draw(replace(scene, markers=tuple([m for m in scene.markers if m.in_hand]), flags=()), painter)

    def _paint_zones(self, painter: QPainter, scene: Scene, view: View) -> None:
        # Comparing two lists passes quickly over items that are the very same, as most shapes are.
        under: dict[str, list[Zone]] = {style: [] for style in _LASTING_ZONES}
        own: list[Zone] = []
        for zone in scene.zones:
            under.get(zone.style, own).append(zone)

        def draw(zones: list[Zone], onto: QPainter) -> None:
            paint_zones(onto, zones, scene, view)

        def draw_under(onto: QPainter) -> None:
            for style, zones in under.items():
                if zones:
                    self._zones[style].paint(
                        onto, view, (scene.tabletop, scene.colours, zones), partial(draw, zones)
                    )

        if any(under.values()):
            self._under.paint(painter, view, (scene.tabletop, scene.colours, under), draw_under)
        if scene.in_motion and own != self._last_own:
            with saved(painter):
                draw(own, painter)
        elif own:
            self._own.paint(painter, view, own, partial(draw, own))
        self._last_own = own

    def _paint_lines(self, painter: QPainter, scene: Scene, view: View) -> None:
        steady: list[Line] = []
        fresh: list[Line] = []
        for line in scene.lines:
            (steady if line.style in _LASTING_LINES and line in self._last_lines else fresh).append(line)
        if steady:
            draw = partial(paint_lines, lines=steady, scene=scene, view=view)
            self._lines.paint(painter, view, (scene.tabletop, scene.colours, steady), draw)
        with saved(painter):
            paint_lines(painter, fresh, scene, view)
        self._last_lines = set(scene.lines)
