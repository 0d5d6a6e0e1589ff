"""The table's screen, with a panel for the score."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import cast

from PySide6.QtWidgets import QLabel, QWidget

from nappy.engine.orders import SetOptions
from nappy.engine.words import figure, listed, signed
from nappy.games.tabletop.rules.position import CampaignPosition
from nappy.games.tabletop.ui.choices import known_names
from nappy.table_game.orders.turns import EndGame
from nappy.ui.dialogs.options import OptionsDialog
from nappy.ui.table.screen import TableScreen
from nappy.ui.table.view_model import TableViewModel
from nappy.ui.widgets.basics import button, column, empty, icon, label, row, say, title, toned
from nappy.ui.widgets.commands import Command
from nappy.ui.widgets.sums import Sums

_NOTHING_SCORES = "Nothing scores yet. Say what places, exits and losses are worth."


class CampaignScorePanel(QWidget):
    def __init__(self, model: TableViewModel, ask_conditions: Callable[[], object]) -> None:
        super().__init__()
        self._model, self._sides = model, column()
        self._listed: object = None
        self.headline, self.time_left, self.stakes = label(size=15, bold=True), label(), Sums(size=13)
        toned(self.headline, "plain")
        self.end = button("End the game and tally", lambda: model.client.give(EndGame()))
        conditions = button("What scores…", ask_conditions)
        top = (title("Score"), self.headline, self._sides, self.time_left)
        self.setLayout(column(*top, self.stakes, None, conditions, self.end, margin=10))
        model.text_changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        if self._model.snapshot.trial:
            return
        position = cast(CampaignPosition, self._model.snapshot.position)
        self.headline.setText(position.score_line.replace(". ", "\n") or _NOTHING_SCORES)
        say(self.time_left, position.time_left)
        self.stakes.show_rows(
            [
                (f"{stake.what}\n    {stake.standing}", "", f"{stake.side} {signed(stake.points)}")
                if stake.points
                else (f"{stake.what}\n    {stake.standing}", "", "")
                for stake in position.stakes
            ]
        )
        self.end.setVisible(not position.state.outcome)
        self._list_sides(position)

    def _list_sides(self, position: CampaignPosition) -> None:
        points = position.points
        if self._listed == (now := (position.options.sides, position.options.alliances, points)):
            return
        self._listed = now
        empty(self._sides)
        for number, side in enumerate(position.sides):
            sign, allies = QLabel(), [other for other in position.friends(side) if other != side]
            sign.setPixmap(icon("infantry", number, "", position.colours).pixmap(22))
            name = label(f"{side}, allied with {listed(allies)}" if allies else side)
            line = row(sign, name, label(figure(points[side]) if points else "", bold=True, wrap=False))
            line.setStretch(1, 1)
            self._sides.addLayout(line)


class CampaignScreen(TableScreen):
    def own_panels(self) -> dict[str, QWidget]:
        self.score = CampaignScorePanel(self.model, partial(self.ask_options, "Places"))
        return {"Score": self.score}

    def own_commands(self) -> Iterator[Command]:
        yield Command("Game", "Score", partial(self.show_panel, self.score))
        yield Command("Game", "Sides and alliances…", partial(self.ask_options, "Sides"))

    def ask_options(self, section: str = "Supply") -> None:
        position, client = self.client.game.position, self.client
        dialog = OptionsDialog(
            self,
            position.options,
            lambda new: client.submit(SetOptions(options=new)),
            position.metric,
            known_names(position.board.tabletop),
        )
        dialog.show_section(section)
        dialog.show()

    def follow_phase(self) -> None:
        if self.model.position.state.outcome:
            self.show_panel(self.score)
        else:
            super().follow_phase()
