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


class CampaignScorePanel(QWidget):
    def __init__(self, model: TableViewModel, ask_conditions: Callable[[], object]) -> None:
        super().__init__()
        self._model, self._sides = model, column()
        self._listed: object = None
        self.headline, self.time_left, self.open = label(size=15, bold=True), label(), Sums(size=13)
        toned(self.headline, "plain")
        self.earned: dict[str, Sums] = {}
        self._open_heading = label("Yet to score", 14, bold=True)
        self.end = button("End the game and tally", lambda: model.client.give(EndGame()))
        top = (title("Score"), self.headline, self.time_left, self._sides, self._open_heading, self.open)
        self.setLayout(column(*top, None, button("What scores…", ask_conditions), self.end, margin=10))
        model.text_changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        if self._model.snapshot.trial:
            return
        position = cast(CampaignPosition, self._model.snapshot.position)
        self.headline.setText(_headline(position))
        say(self.time_left, position.time_left)
        self.open.show_rows([(f"{stake.what} ({stake.worth})", "", "") for stake in position.open_stakes])
        self._open_heading.setVisible(bool(position.open_stakes))
        self.end.setVisible(not position.state.outcome)
        if self._listed != (now := (position.options.sides, position.options.alliances, position.stakes)):
            self._listed = now
            self._list_sides(position)

    def _list_sides(self, position: CampaignPosition) -> None:
        empty(self._sides)
        self.earned = {side: Sums(size=13) for side in position.sides}
        for number, (side, earned) in enumerate(self.earned.items()):
            sign, allies = QLabel(), [other for other in position.friends(side) if other != side]
            sign.setPixmap(icon("infantry", number, "", position.colours).pixmap(22))
            total = label(figure(position.points[side]) if position.stakes else "", 14, bold=True, wrap=False)
            line = row(sign, label(side, 14, bold=True), total)
            line.setStretch(1, 1)
            self._sides.addLayout(line)
            self._sides.addWidget(earned)
            rows = [(stake.what, "", signed(stake.points)) for stake in position.stakes if stake.side == side]
            earned.show_rows([(f"Allied with {listed(allies)}", "", "")] * bool(allies) + rows)


def _headline(position: CampaignPosition) -> str:
    if not position.stakes:
        return "Nothing scores yet. Say what places, exits and losses are worth."
    (team, best), *others = position.ranking
    if others and others[0][1] == best:
        return f"{position.result or 'Level'}, at {figure(best)}"
    margin = f", {figure(best)} to {figure(others[0][1])}" if others else ""
    return (position.result or f"{listed(team)} in the lead") + margin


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
