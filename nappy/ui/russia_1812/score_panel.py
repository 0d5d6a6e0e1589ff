"""The score, the objectives, and the call on the Czar."""

from PySide6.QtWidgets import QWidget

from nappy.game.words import counted
from nappy.rules.russia_1812 import victory
from nappy.rules.russia_1812.orders.czar import CallCzar, EndGame, call_barred
from nappy.rules.russia_1812.summary import talks
from nappy.ui.russia_1812.lookout import Lookout
from nappy.ui.sums import Sums
from nappy.ui.widgets import DieBox, button, column, holding, label, row, say, title, toned


class ScorePanel(QWidget):
    def __init__(self, lookout: Lookout) -> None:
        super().__init__()
        self._lookout = lookout
        self.headline, self.odds, self._barred = label(size=18, bold=True), label(), label(size=12)
        toned(self.headline, "plain")
        self.objectives, self.points = Sums(), Sums(size=13)
        self.die = DieBox()
        self.call = button("", self.call_czar)
        self._rolling = holding(row(self.die, self.call))
        self.end = button("End the game and tally", lambda: lookout.desk.give(EndGame()))
        self._points_heading = label("Points", 14, bold=True)
        czar = (label("The Czar", 14, bold=True), self.odds, self._rolling, self._barred)
        objectives = (label("Objectives", 14, bold=True), self.objectives)
        points = (self._points_heading, self.points)
        self.setLayout(
            column(title("Victory"), self.headline, *objectives, *czar, *points, None, self.end, margin=10)
        )
        lookout.seen.connect(self._refresh)
        self._refresh()

    def call_czar(self) -> None:
        desk = self._lookout.desk
        desk.give(
            CallCzar(die=self.die.take()), then=lambda: desk.notices.tell(desk.last_words(), fading=False)
        )

    def _refresh(self) -> None:
        if self._lookout.outlook.trial:
            return
        situation = self._lookout.outlook.situation
        state, tally = situation.state, victory.tally(situation)
        self.headline.setText(f"The French have {counted(sum(tally.values()), 'point')}")
        gone = " to ".join(map(str, victory.exited(situation).values()))
        self.objectives.show_rows(
            [
                (
                    f"{name} in greater numbers ({gone})" if name == victory.exit_name(situation) else name,
                    "",
                    "held ✓" if held else "not yet",
                )
                for name, held in victory.objectives(situation).items()
            ]
        )
        self.points.show_rows(
            [(name, "", str(tally[name])) for name in sorted(tally, key=tally.__getitem__)[::-1]]
        )
        self._points_heading.setVisible(bool(tally))
        self.odds.setText(talks(situation))
        possible = not (state.outcome or state.talks.insulted) and bool(victory.objectives_held(situation))
        self._rolling.setVisible(possible or state.talks.armistice)
        self.call.setText("Roll for the treaty" if state.talks.armistice else "Call on the Czar")
        say(self._barred, " ".join(call_barred(situation)) if possible else "")
        self.end.setVisible(not state.outcome)
