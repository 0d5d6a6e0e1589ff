"""The editor's canvas: the ground, with all that has changed since it was painted sketched over it."""

from collections.abc import Sequence
from dataclasses import replace

from PySide6.QtGui import QEnterEvent, QPainter
from PySide6.QtWidgets import QAbstractSpinBox, QLineEdit

from nappy.drafting.check import Finding
from nappy.drafting.edits import removed
from nappy.drafting.features import Ref, everything
from nappy.draw.lettering import Label, Style, paint_labels, words, write
from nappy.draw.palette import CARD, PAPER, RED, pen, saved, side_colour, tint
from nappy.draw.paths import circle, polyline
from nappy.draw.stamps import paint_shape
from nappy.game.scene import Scene
from nappy.rules.russia_1812.pieces import FRENCH, RUSSIAN
from nappy.table.tabletop import Tabletop
from nappy.ui.canvas import Canvas
from nappy.ui.editor.bench import Workbench
from nappy.ui.editor.sketch import highlight, sketch

USUAL_EDGES = {FRENCH: "west", RUSSIAN: "east"}
# Each edge's way outwards in pixels, and the slope of lettering along it.
_OUTWARDS = {"west": (-1, 0, 90), "east": (1, 0, -90), "south": (0, 1, 0), "north": (0, -1, 0)}
_MOST_SKETCHED = 300


class Easel(Canvas):
    rim = 48

    def __init__(self, bench: Workbench) -> None:
        super().__init__(Scene(bench.table))
        self.bench = bench
        self.shows_key = False
        self.findings: Sequence[Finding] = ()
        self.shows_picture = True
        self._laid: tuple[Tabletop, set[Ref], bool] = bench.table, set(), True
        bench.changed.connect(self._follow)
        bench.tried.connect(self._follow)
        self._follow()

    def toggle_picture(self) -> None:
        self.shows_picture = not self.shows_picture
        self._follow()

    def _follow(self) -> None:
        """What is being dragged is lifted off the ground, which is then painted once for the whole drag."""
        table, lifted = self.bench.table, set(self.bench.trial)
        self.centimetres = self.bench.metric
        if (table, lifted, self.shows_picture) != self._laid:
            self._laid = table, lifted, self.shows_picture
            ground = removed(table, lifted) if lifted else table
            self.show_scene(Scene(ground if self.shows_picture else replace(ground, underlay=None)))
        self.update()

    def enterEvent(self, event: QEnterEvent) -> None:
        # The keys come back to the map from a list or a button, but not from the middle of typing.
        if not isinstance(self.window().focusWidget(), QLineEdit | QAbstractSpinBox):
            self.setFocus()

    def paint_over(self, painter: QPainter) -> None:
        bench, view = self.bench, self.view
        with saved(painter):
            self._paint_edges(painter)
            if bench.trial or self.ground is not bench.table:
                painted = {id(feature) for _, feature in everything(self.ground or bench.table)}
                shown = (bench.trial.get(ref, feature) for ref, feature in everything(bench.table))
                fresh = [feature for feature in shown if id(feature) not in painted]
                for feature in reversed(fresh[:_MOST_SKETCHED]):
                    sketch(painter, view, feature)
            for ref in bench.selected[:_MOST_SKETCHED]:
                highlight(painter, view, bench.trial.get(ref, ref.on(bench.table)))
            self._paint_findings(painter)
            self.tool.paint(painter)

    def _paint_edges(self, painter: QPainter) -> None:
        table, view = self.bench.table, self.view
        for number, (side, usual) in enumerate(USUAL_EDGES.items()):
            compass, colour = table.edges.get(side, usual), side_colour(number)
            right, down, angle = _OUTWARDS[compass]
            (x0, y0), (x1, y1) = map(view.pixel, table.side(compass))
            band = polyline([(x0, y0), (x1, y1)]).translated(3 * right, 3 * down)
            painter.strokePath(band, pen(tint(colour, 0.6), 5, (9, 3)))
            shared = len({table.edges.get(*pair) for pair in USUAL_EDGES.items()}) == 1
            along = (number + 1) / 3 if shared else 0.5
            x, y = x0 + (x1 - x0) * along + 14 * right, y0 + (y1 - y0) * along + 14 * down
            paint_labels(painter, [Label(words(f"{side} supply", Style(11, colour, bold=True)), x, y, angle)])

    def _paint_findings(self, painter: QPainter) -> None:
        """A ring round each spot, numbered as in the list."""
        for number, finding in enumerate(self.findings, 1):
            x, y = self.view.pixel(finding.at)
            painter.strokePath(circle(14, x, y), pen(PAPER, 3.5))
            painter.strokePath(circle(14, x, y), pen(RED, 1.6, (4, 2)))
            paint_shape(painter, circle(8, x - 14, y + 14), RED, pen(CARD, 1))
            write(painter, str(number), Style(10, CARD, bold=True), x - 14, y + 14, 0.5)
