"""The table's screen, with a panel for the score, the objectives and the call on the Czar."""

from collections.abc import Iterator
from functools import partial
from typing import cast

from PySide6.QtWidgets import QWidget

from nappy.games.russia_1812.rules.czar import CallCzar, call_barred
from nappy.games.russia_1812.rules.position import RussiaPosition
from nappy.table_game.options import RALLY
from nappy.table_game.orders.turns import EndGame
from nappy.ui.table.screen import TableScreen
from nappy.ui.table.view_model import TableViewModel
from nappy.ui.widgets.basics import DieBox, button, column, holding, label, row, say, title, toned
from nappy.ui.widgets.commands import Command
from nappy.ui.widgets.sums import Sums


class ScorePanel(QWidget):
    def __init__(self, model: TableViewModel) -> None:
        super().__init__()
        self._model = model
        self.headline, self.odds, self._barred = label(size=18, bold=True), label(), label(size=12)
        toned(self.headline, "plain")
        self.objectives, self.points = Sums(), Sums(size=13)
        self.die = DieBox()
        self.call = button("", self.call_czar)
        self._rolling = holding(row(self.die, self.call))
        self.end = button("End the game and tally", lambda: model.client.give(EndGame()))
        self._points_heading = label("Points", 14, bold=True)
        czar = (label("The Czar", 14, bold=True), self.odds, self._rolling, self._barred)
        objectives = (label("Objectives", 14, bold=True), self.objectives)
        points = (self._points_heading, self.points)
        self.setLayout(
            column(title("Victory"), self.headline, *objectives, *czar, *points, None, self.end, margin=10)
        )
        model.text_changed.connect(self._refresh)
        self._refresh()

    def call_czar(self) -> None:
        client = self._model.client
        client.give(
            CallCzar(die=self.die.take()),
            then=lambda: client.notices.tell(client.last_logged(), fading=False),
        )

    def _refresh(self) -> None:
        if self._model.snapshot.trial:
            return
        position = cast(RussiaPosition, self._model.snapshot.position)
        state, tally = position.state, position.tally
        self.headline.setText(position.score_line)
        gone = " to ".join(map(str, position.exited.values()))
        self.objectives.show_rows(
            [
                (
                    f"{name} in greater numbers ({gone})" if name == position.exit_name else name,
                    "",
                    "held ✓" if held else "not yet",
                )
                for name, held in position.objectives.items()
            ]
        )
        self.points.show_rows(
            [(name, "", str(tally[name])) for name in sorted(tally, key=tally.__getitem__)[::-1]]
        )
        self._points_heading.setVisible(bool(tally))
        self.odds.setText(position.talks_in_words())
        possible = not (state.outcome or state.talks.insulted) and bool(position.objectives_held)
        self._rolling.setVisible(possible or state.talks.armistice)
        self.call.setText("Roll for the treaty" if state.talks.armistice else "Call on the Czar")
        say(self._barred, " ".join(call_barred(position)) if possible else "")
        self.end.setVisible(not state.outcome)


class RussiaScreen(TableScreen):
    def own_panels(self) -> dict[str, QWidget]:
        self.plan.places.setPlaceholderText("Smolensk; Riga")
        self.score = ScorePanel(self.model)
        return {"Score": self.score}

    def own_commands(self) -> Iterator[Command]:
        yield Command("Game", "Score, and the &Czar…", partial(self.show_panel, self.score))

    def follow_phase(self) -> None:
        position = cast(RussiaPosition, self.model.position)
        if position.state.outcome or (position.state.phase == RALLY and not call_barred(position)):
            self.show_panel(self.score)
        else:
            super().follow_phase()
