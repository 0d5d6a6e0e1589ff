"""The editor's canvas: the ground, with all that has changed since it was painted sketched over it."""

from dataclasses import replace

from PySide6.QtGui import QPainter

from nappy.draw.common.lettering import MapLabel, Style, paint_labels, words
from nappy.draw.common.palette import pen, saved, side_colour, tint
from nappy.draw.common.paths import polyline
from nappy.engine.scene import Scene
from nappy.mapedit.table.edits import removed
from nappy.mapedit.table.features import Ref, everything
from nappy.table.tabletop import Tabletop
from nappy.table_game.pieces import FRENCH, RUSSIAN
from nappy.ui.editor.document import TableDocument
from nappy.ui.editor.sketch import highlight, paint_findings, sketch
from nappy.ui.table.canvas import Canvas

USUAL_EDGES = {FRENCH: "west", RUSSIAN: "east"}
# Each edge's way outwards in pixels, and the slope of lettering along it.
_OUTWARDS = {"west": (-1, 0, 90), "east": (1, 0, -90), "south": (0, 1, 0), "north": (0, -1, 0)}
_MOST_SKETCHED = 300


class EditorCanvas(Canvas):
    rim = 48

    def __init__(self, bench: TableDocument) -> None:
        super().__init__(Scene(bench.map))
        self.bench = bench
        self.shows_key = False
        self._laid: tuple[Tabletop, set[Ref], bool] = bench.map, set(), True
        bench.changed.connect(self._follow)
        bench.tried.connect(self._follow)
        self._follow()

    def _follow(self) -> None:
        """What is being dragged is lifted off the ground, which is then painted once for the whole drag."""
        table, lifted = self.bench.map, set(self.bench.trial)
        self.centimetres = self.bench.metric
        if (table, lifted, self.bench.shows_picture) != self._laid:
            self._laid = table, lifted, self.bench.shows_picture
            ground = removed(table, lifted) if lifted else table
            self.show_scene(Scene(ground if self.bench.shows_picture else replace(ground, underlay=None)))
        self.update()

    def paint_over(self, painter: QPainter) -> None:
        bench, view = self.bench, self.view
        with saved(painter):
            self._paint_edges(painter)
            if bench.trial or self.ground is not bench.map:
                painted = {id(feature) for _, feature in everything(self.ground or bench.map)}
                shown = (bench.trial.get(ref, feature) for ref, feature in everything(bench.map))
                fresh = [feature for feature in shown if id(feature) not in painted]
                for feature in reversed(fresh[:_MOST_SKETCHED]):
                    sketch(painter, view, feature)
            for ref in bench.selected[:_MOST_SKETCHED]:
                highlight(painter, view, bench.trial.get(ref, ref.on(bench.map)))
            paint_findings(painter, view, bench.findings)
            self.tool.paint(painter)

    def _paint_edges(self, painter: QPainter) -> None:
        table, view = self.bench.map, self.view
        for number, (side, usual) in enumerate(USUAL_EDGES.items()):
            compass, colour = table.edges.get(side, usual), side_colour(number)
            right, down, angle = _OUTWARDS[compass]
            (x0, y0), (x1, y1) = map(view.pixel, table.side(compass))
            band = polyline([(x0, y0), (x1, y1)]).translated(3 * right, 3 * down)
            painter.strokePath(band, pen(tint(colour, 0.6), 5, (9, 3)))
            shared = len({table.edges.get(*pair) for pair in USUAL_EDGES.items()}) == 1
            along = (number + 1) / 3 if shared else 0.5
            x, y = x0 + (x1 - x0) * along + 14 * right, y0 + (y1 - y0) * along + 14 * down
            paint_labels(
                painter, [MapLabel(words(f"{side} supply", Style(11, colour, bold=True)), x, y, angle)]
            )
