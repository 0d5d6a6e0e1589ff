"""The mission that is in the air: its interception, and how it ends."""

from typing import TYPE_CHECKING

from PySide6.QtWidgets import QCheckBox, QWidget

from nappy.engine.words import listed
from nappy.games.mason_dixon.rules.air import (
    DROP_TANKS,
    EndMission,
    Intercept,
    carrier_of_bomb,
    flying,
    ready,
)
from nappy.games.mason_dixon.rules.kinds import INTERCEPTORS
from nappy.games.mason_dixon.rules.state import enemy_of
from nappy.games.mason_dixon.ui.lists import Fates, Ticks, short
from nappy.ui.widgets.basics import button, column, holding, label, row, say, title
from nappy.ui.widgets.controls import Choice

if TYPE_CHECKING:
    from nappy.games.mason_dixon.ui.screen import MasonDixonScreen

TANKS = f"Drop tanks: twice the range, {DROP_TANKS} RP a fighter"


class MissionPanel(QWidget):
    def __init__(self, screen: "MasonDixonScreen") -> None:
        super().__init__()
        self._screen = screen
        self.heading, self.words, self.asking, self.jets = title(), label(), label(bold=True), label()
        self.interceptors, self.tanks, self.picks = Ticks(), QCheckBox(TANKS), Choice("What they shoot at")
        self.fates = Fates("flies on", "turned back", "shot down")
        self.drop, self.finish = QCheckBox("Drop the Bomb"), button("", self._finish)
        self.intercept = button("Intercept", self._intercept)
        self._intercepting = holding(
            column(self.asking, self.interceptors, self.tanks, row(self.picks, self.intercept))
        )
        outcome = label("Roll any air combat on the game's own tables:", bold=True)
        ending = outcome, self.fates, self.drop, self.finish
        self.setLayout(column(self.heading, self.words, self._intercepting, self.jets, *ending))
        for signal in (self.interceptors.changed, self.fates.changed, self.drop.toggled):
            signal.connect(self._follow_choices)

    def refresh(self) -> None:
        position = self._screen.known
        self.fates.offer(flying(position))
        if (mission := position.state.mission) is None:
            self.interceptors.offer({})
            self.tanks.setChecked(False)
            self.drop.setChecked(True)
            return
        strikers, escorts = flying(position, "strike"), flying(position, "escort")
        enemy = enemy_of(mission.side)
        self.heading.setText(f"{mission.side} mission: {position.area_map[mission.target].title}")
        self.words.setText(
            listed([short(unit) for unit in strikers])
            + " with the Bomb" * mission.bomb
            + f", escorted by {listed([short(unit) for unit in escorts])}" * bool(escorts)
            + "."
        )
        fighters = [unit for unit in ready(position, enemy) if unit.kind in INTERCEPTORS]
        self.asking.setText(f"Does the {enemy} intercept?")
        self.interceptors.offer({unit.id: short(unit) for unit in fighters})
        self._intercepting.setVisible(bool(fighters))
        self.picks.offer(
            {0: "Any target", **{unit.id: f"At {short(unit)}" for unit in (*strikers, *escorts)}}
        )
        past = [s for s in mission.sorties if escorts and s.picks in {unit.id for unit in strikers}]
        names = listed([short(position.pieces[sortie.piece]) for sortie in past])
        say(self.jets, names and f"{names} fires past the escorts, which may still fire at it (22.5).")
        self._follow_choices()

    def _follow_choices(self) -> None:
        bomber, waiting = carrier_of_bomb(self._screen.known), bool(self.interceptors.ticked)
        armed = bool(bomber and bomber.id in self.fates.those("flies on"))
        self.intercept.setEnabled(waiting)
        self.finish.setEnabled(not waiting)
        self.drop.setVisible(armed)
        ending = "Destroy the city" if armed and self.drop.isChecked() else "End the mission"
        self.finish.setText("First press Intercept" if waiting else ending)

    def _intercept(self) -> None:
        pieces, picks = tuple(self.interceptors.ticked), self.picks.currentData() or None
        self._screen.give(Intercept(pieces=pieces, picks=picks, drop_tanks=self.tanks.isChecked()))

    def _finish(self) -> None:
        those = self.fates.those
        ending = EndMission(
            shot_down=those("shot down"), turned_back=those("turned back"), drop=self.drop.isChecked()
        )
        self._screen.give(ending, then=self._screen.offer_undo)
