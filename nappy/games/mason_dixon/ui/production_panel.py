"""One side's Production phase."""

from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

from nappy.engine.words import counted
from nappy.games.mason_dixon.rules import briefing
from nappy.games.mason_dixon.rules.options import MissingFigure
from nappy.games.mason_dixon.rules.production import Build, Convert, FundBomb, halved
from nappy.games.mason_dixon.rules.state import MasonDixonPiece
from nappy.games.mason_dixon.ui.lists import short
from nappy.ui.widgets.basics import DieBox, button, column, holding, label, row, title
from nappy.ui.widgets.blocks_view import BlocksView
from nappy.ui.widgets.controls import Choice

if TYPE_CHECKING:
    from nappy.games.mason_dixon.ui.screen import MasonDixonScreen


class ProductionPanel(QWidget):
    def __init__(self, screen: "MasonDixonScreen", side: str) -> None:
        super().__init__()
        self._screen, self._side = screen, side
        self.heading, self.progress, self.queue = title(), label(), BlocksView()
        self.fund, self.die = button("", self._fund), DieBox(6)
        self.unit, self.surface = Choice(f"{side} unit to build"), Choice(f"{side} surface unit to give up")
        self.build = button("", lambda: screen.give(Build(piece=self.unit.currentData())))
        self.convert = button(
            "",
            lambda: screen.give(Build(piece=self.unit.currentData(), convert=True)),
            "Half the cost and time, for a surface unit from GHQ when it is ready (22.7)",
        )
        self.due, self.trade = label(bold=True), button("Give it up", self._trade)
        self._trading = holding(column(self.due, row(self.surface, self.trade)))
        self._building = holding(column(self.unit, row(self.build, self.convert)))
        self.unit.currentIndexChanged.connect(self._show_prices)
        self._spending = holding(
            column(row(self.fund, self.die), self.progress, self._trading, self._building)
        )
        self._veil = label(f"To spend them, choose Show the {side}'s Bomb, beside the tools.")
        self.setLayout(column(self.heading, self._veil, self._spending, self.queue))

    def refresh(self) -> None:
        position, side = self._screen.known, self._side
        nation = position.nation(side)
        funded = nation.bomb.last_funded == position.state.turn
        self._spending.setVisible(not nation.bomb.secret)
        self._veil.setVisible(nation.bomb.secret)
        self.heading.setText(f"{side}: {'at most ' * nation.bomb.secret}{nation.rp} RP to spend")
        rolling = nation.bomb.rolls_next and not funded
        self.fund.setText(
            "Bomb funded this month" if funded else f"Fund the Bomb{' and roll' * rolling}: 1 RP"
        )
        self.fund.setEnabled(not funded)
        self.die.setVisible(rolling)
        rolled = f"Rolled {nation.bomb.rolls[-1]}. " if funded and self._rolled_this_month() else ""
        self.progress.setText(rolled + briefing.progress(position, side))
        units = position.buildable(side)
        self.unit.offer({unit.id: f"{short(unit)} ({self._condition(unit)})" for unit in units}, or_next=True)
        self._building.setVisible(bool(units))
        self._show_prices()
        due, surface = position.conversions_due(side), position.tradable(side)
        self._trading.setVisible(bool(due))
        if due:
            needs = (
                "Which surface unit does it replace?" if surface else "It waits for a surface unit in GHQ."
            )
            self.due.setText(f"{due[0].name} is ready. {needs}")
        self.surface.offer({unit.id: short(unit) for unit in surface}, or_next=True)
        for part in (self.surface, self.trade):
            part.setVisible(bool(surface))
        self.queue.show_blocks(briefing.queue(position, side))

    def _rolled_this_month(self) -> bool:
        position = self._screen.position
        bomb = position.nation(self._side).bomb
        return bool(bomb.rolls) and bomb.completed in (0, position.state.turn)

    def _condition(self, unit: MasonDixonPiece) -> str:
        return "damaged" if unit.damaged else self._screen.position.whereabouts(unit)

    def _show_prices(self) -> None:
        if unit := self._screen.position.pieces.get(self.unit.currentData()):
            self.build.setText(self._priced("Repair" if unit.damaged else "Build", unit, False))
            self.convert.setText(self._priced("Convert", unit, True))
            self.convert.setVisible(unit.kind == "carrier" and not unit.damaged)

    def _priced(self, verb: str, unit: MasonDixonPiece, converting: bool) -> str:
        try:
            cost, months = self._screen.position.price_of(unit)
        except MissingFigure:
            return f"{verb}…"
        if converting:
            cost, months = halved(cost, months)
        return f"{verb}: {cost} RP, {counted(months, 'month')}"

    def _fund(self) -> None:
        die = self.die.take()
        self._screen.give(FundBomb(side=self._side, die=die if self.die.isVisible() else None))

    def _trade(self) -> None:
        carrier = self._screen.position.conversions_due(self._side)[0]
        self._screen.give(Convert(carrier=carrier.id, surface=self.surface.currentData()))
