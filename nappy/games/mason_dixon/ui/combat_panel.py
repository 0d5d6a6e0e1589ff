"""Records what the base game's combat tables gave."""

from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

from nappy.area_game.scene import why
from nappy.engine.words import counted
from nappy.games.mason_dixon.rules.kinds import GROUND, NAVAL
from nappy.games.mason_dixon.rules.orders import Combat
from nappy.games.mason_dixon.rules.state import GHQ, enemy_of
from nappy.games.mason_dixon.ui.lists import Fates
from nappy.ui.widgets.basics import button, column, holding, label, row, say, text_box, title, toned

if TYPE_CHECKING:
    from nappy.games.mason_dixon.ui.screen import MasonDixonScreen


class CombatPanel(QWidget):
    def __init__(self, screen: "MasonDixonScreen") -> None:
        super().__init__()
        self._screen = screen
        self.heading, self.words, self.supply = title(), label(), label()
        self.fates = Fates("unharmed", "damaged", "eliminated")
        self.result = text_box("Result", "Odds and result, for the log", self._record)
        self._form = holding(column(self.fates, row(self.result, button("Record the combat", self._record))))
        self.setLayout(column(self.heading, self.words, self.supply, self._form))

    def refresh(self) -> None:
        position, selection = self._screen.position, self._screen.selection
        area, at_sea = selection.area, position.state.phase == "naval"
        if at_sea:
            afloat = (unit for unit in position.pieces.values() if unit.area or unit.box == GHQ)
            units = sorted((unit for unit in afloat if unit.kind in NAVAL), key=lambda unit: unit.side)
            heading, words = "Naval combat", "Fight it on the game's own tables, and record what it cost."
        elif area and (units := position.in_area(area)):
            foes = {enemy_of(unit.side) for unit in units}
            beside = (unit for name in position.area_map[area].neighbours for unit in position.in_area(name))
            units = [*units, *(unit for unit in beside if unit.side in foes)]
            heading, words = (
                position.area_map[area].title,
                "If it was attacked, record the losses. Drag any retreat.",
            )
        else:
            units, heading = [], "Move and fight"
            words = "Drag units to move them. Click a defender to record a combat, or to see its supply line."
            if waiting := sum(unit.kind in GROUND for unit in position.in_box(GHQ)):
                words += (
                    f" GHQ holds {counted(waiting, 'ground unit')}: pick one in the roster, and click a hex."
                )
        self.heading.setText(heading)
        self.words.setText(words)
        self.fates.offer(units)
        self._form.setVisible(bool(units))
        line = position.supply(selection.pieces[0]) if selection.pieces else None
        say(self.supply, "Cut off. " * (not line.in_supply) + why(position, line) if line else "")
        toned(self.supply, "good" if line and line.in_supply else "bad")

    def _record(self) -> None:
        fates, at = self.fates, self._screen.selection.area
        combat = Combat(
            at="" if self._screen.position.state.phase == "naval" else at,
            result=self.result.text(),
            eliminated=fates.those("eliminated"),
            damaged=fates.those("damaged"),
        )
        self._screen.give(combat, then=self._start_afresh)

    def _start_afresh(self) -> None:
        self.result.clear()
        self.fates.offer([])
        self._screen.selection.pick()
