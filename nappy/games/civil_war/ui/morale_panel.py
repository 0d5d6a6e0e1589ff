"""Morale turn by turn, the reason for each change, and the rows that are the umpire's to give."""

from nappy.engine.summary import Figures
from nappy.engine.words import figure, signed
from nappy.games.civil_war.rules import standing
from nappy.games.civil_war.rules.position import CivilWarPosition
from nappy.games.civil_war.rules.state import SIDES
from nappy.games.civil_war.rules.umpire import AWARDS, MOST_POINTS, Award
from nappy.ui.areas.panel import Panel
from nappy.ui.areas.screen import AreaScreen
from nappy.ui.widgets.basics import button, column, holding, number_box, row, text_box
from nappy.ui.widgets.blocks_view import BlocksView
from nappy.ui.widgets.controls import Choice
from nappy.ui.widgets.unconfirmed import discard, needs_confirming

_ROWS = {f"{signed(points)} {reason}": name for name, (points, reason) in AWARDS.items()}


class MoralePanel(Panel[AreaScreen[CivilWarPosition]]):
    def __init__(self, screen: AreaScreen[CivilWarPosition]) -> None:
        super().__init__(screen)
        self.chart, self.reasons = BlocksView(), BlocksView()
        self.side, self.row = Choice("Side", SIDES), Choice("Change", (*_ROWS, "For another reason"))
        self.points = needs_confirming(number_box("Points", -MOST_POINTS, MOST_POINTS))
        self.reason = text_box("Why", "Why", self._award)
        own = holding(row(self.points, self.reason))
        own.hide()
        self.row.currentTextChanged.connect(lambda words: own.setVisible(words not in _ROWS))
        give = row(self.side, button("Change its morale", self._award))
        self.setLayout(column(self.chart, self.row, own, give, self.reasons, None, margin=10))

    def _award(self) -> None:
        side = self.side.currentText()
        if name := _ROWS.get(self.row.currentText()):
            self._client.give(Award(side=side, row=name))
        else:
            award = Award(side=side, points=self.points.value(), reason=self.reason.text())
            self._client.give(award, then=self._awarded)

    def _awarded(self) -> None:
        discard(self.points)
        discard(self.reason)

    def refresh(self) -> None:
        war = self._screen.position
        now = Figures(tuple((side, figure(war.morale(side))) for side in SIDES))
        self.chart.show_blocks([now, standing.morale_chart(war)])
        self.reasons.show_blocks([standing.morale_reasons(war, range(war.state.turn, 0, -1))])
