"""Morale turn by turn, the reason for each change, and the rows that are the umpire's to give."""

from typing import TYPE_CHECKING

from PySide6.QtWidgets import QLineEdit

from nappy.game.summary import Figures
from nappy.game.words import signed
from nappy.rules.civil_war import standing
from nappy.rules.civil_war.position import War
from nappy.rules.civil_war.state import SIDES, figure
from nappy.rules.civil_war.umpire import AWARDS, MOST_POINTS, Award
from nappy.ui.blocks_view import BlocksView
from nappy.ui.civil_war.parts import Panel, menu_box, number_box
from nappy.ui.widgets import button, column, holding, row

if TYPE_CHECKING:
    from nappy.ui.civil_war.screen import CivilWarScreen

_ROWS = {f"{signed(points)} {reason}": name for name, (points, reason) in AWARDS.items()}


class MoralePanel(Panel):
    def __init__(self, screen: "CivilWarScreen") -> None:
        super().__init__(screen)
        self.chart, self.reasons = BlocksView(), BlocksView()
        self.side, self.row = menu_box("Side", SIDES), menu_box("Change", (*_ROWS, "For another reason"))
        self.points, self.reason = (
            number_box("Points", -MOST_POINTS, MOST_POINTS),
            QLineEdit(placeholderText="Why"),
        )
        self.reason.setAccessibleName("Why")
        self.reason.returnPressed.connect(self._award)
        own = holding(row(self.points, self.reason))
        own.hide()
        self.row.currentTextChanged.connect(lambda words: own.setVisible(words not in _ROWS))
        give = row(self.side, button("Change its morale", self._award))
        self.setLayout(column(self.chart, self.row, own, give, self.reasons, None, margin=10))

    def _award(self) -> None:
        side = self.side.currentText()
        if name := _ROWS.get(self.row.currentText()):
            self.desk.give(Award(side=side, row=name))
        else:
            award = Award(side=side, points=self.points.value(), reason=self.reason.text())
            self.desk.give(award, then=self.reason.clear)

    def refresh(self, war: War) -> None:
        now = Figures(tuple((side, figure(war.morale(side))) for side in SIDES))
        self.chart.show_blocks([now, standing.morale_chart(war)])
        self.reasons.show_blocks([standing.morale_reasons(war, range(war.state.turn, 0, -1))])
