"""The Month panel, with its parts for combat and for each side's production."""

from PySide6.QtWidgets import QWidget

from nappy.area_game.scene import why
from nappy.engine.summary import Block, Heading, Text
from nappy.engine.words import counted
from nappy.games.mason_dixon.rules import briefing
from nappy.games.mason_dixon.rules.kinds import GROUND, NAVAL
from nappy.games.mason_dixon.rules.options import MissingFigure
from nappy.games.mason_dixon.rules.orders import Combat
from nappy.games.mason_dixon.rules.production import Build, Convert, FundBomb, halved
from nappy.games.mason_dixon.rules.state import GHQ, SIDES, MasonDixonPiece, enemy_of
from nappy.games.mason_dixon.ui.prompt import PromptingScreen
from nappy.games.mason_dixon.ui.set_up_panel import SetUpPanel
from nappy.games.mason_dixon.ui.unit_lists import UnitOutcomes, unit_label
from nappy.ui.areas.panel import Panel
from nappy.ui.widgets.basics import DieBox, button, column, holding, label, row, say, text_box, title, toned
from nappy.ui.widgets.blocks_view import BlocksView
from nappy.ui.widgets.controls import Choice


class CombatPanel(QWidget):
    """Records what the base game's combat tables gave."""

    def __init__(self, screen: PromptingScreen) -> None:
        super().__init__()
        self._screen = screen
        self.heading, self.words, self.supply = title(), label(), label()
        self.outcomes = UnitOutcomes("unharmed", "damaged", "eliminated")
        self.result = text_box("Result", "Odds and result, for the log", self._record)
        self._form = holding(
            column(self.outcomes, row(self.result, button("Record the combat", self._record)))
        )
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
        self.outcomes.offer(units)
        self._form.setVisible(bool(units))
        line = position.supply(selection.pieces[0]) if selection.pieces else None
        say(self.supply, "Cut off. " * (not line.in_supply) + why(position, line) if line else "")
        toned(self.supply, "good" if line and line.in_supply else "bad")

    def _record(self) -> None:
        outcomes, at = self.outcomes, self._screen.selection.area
        combat = Combat(
            at="" if self._screen.position.state.phase == "naval" else at,
            result=self.result.text(),
            eliminated=outcomes.those("eliminated"),
            damaged=outcomes.those("damaged"),
        )
        self._screen.give(combat, then=self._start_afresh)

    def _start_afresh(self) -> None:
        self.result.clear()
        self.outcomes.offer([])
        self._screen.selection.pick()


class ProductionPanel(QWidget):
    def __init__(self, screen: PromptingScreen, side: str) -> None:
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
        self.due, self.trade = label(bold=True), button("Give it up", self._finish_conversion)
        self._trading = holding(column(self.due, row(self.surface, self.trade)))
        self._building = holding(column(self.unit, row(self.build, self.convert)))
        self.unit.currentIndexChanged.connect(self._show_prices)
        self._spending = holding(
            column(row(self.fund, self.die), self.progress, self._trading, self._building)
        )
        self._secret_note = label(f"To spend them, choose Show the {side}'s Bomb, beside the tools.")
        self.setLayout(column(self.heading, self._secret_note, self._spending, self.queue))

    def refresh(self) -> None:
        position, side = self._screen.known, self._side
        nation = position.nation(side)
        funded = nation.bomb.last_funded == position.state.turn
        self._spending.setVisible(not nation.bomb.secret)
        self._secret_note.setVisible(nation.bomb.secret)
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
        self.unit.offer(
            {unit.id: f"{unit_label(unit)} ({self._condition(unit)})" for unit in units}, or_next=True
        )
        self._building.setVisible(bool(units))
        self._show_prices()
        due, surface = position.conversions_due(side), position.tradable(side)
        self._trading.setVisible(bool(due))
        if due:
            needs = (
                "Which surface unit does it replace?" if surface else "It waits for a surface unit in GHQ."
            )
            self.due.setText(f"{due[0].name} is ready. {needs}")
        self.surface.offer({unit.id: unit_label(unit) for unit in surface}, or_next=True)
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

    def _finish_conversion(self) -> None:
        carrier = self._screen.position.conversions_due(self._side)[0]
        self._screen.give(Convert(carrier=carrier.id, surface=self.surface.currentData()))


class MonthPanel(Panel[PromptingScreen]):
    """Whatever this phase calls for."""

    def __init__(self, screen: PromptingScreen) -> None:
        super().__init__(screen)
        self.set_up, self.combat, self.standing = SetUpPanel(screen), CombatPanel(screen), BlocksView()
        self.production = {side: ProductionPanel(screen, side) for side in SIDES}
        layout = column(self.set_up, self.combat, *self.production.values(), self.standing, None, margin=10)
        layout.setSpacing(16)
        self.setLayout(layout)

    def refresh(self) -> None:
        position = self._screen.known
        state = position.state
        phase = "" if state.over else state.phase
        wanted: dict[SetUpPanel | CombatPanel | ProductionPanel, bool] = {
            self.set_up: phase == "set-up",
            self.combat: phase.startswith(("naval", "turn")),
            **dict.fromkeys(self.production.values(), phase == "production"),
        }
        for panel, shown in wanted.items():
            panel.setVisible(shown)
            if shown:
                panel.refresh()
        blocks: list[Block] = []
        if phase not in ("set-up", "production"):
            incomes = " and ".join(f"the {side} {position.income(side)} RP" for side in SIDES)
            blocks = [Heading("Where it stands"), *position.briefing()]
            blocks.append(Text(f"The {state.first} goes first. Production will bring {incomes}.", quiet=True))
        self.standing.show_blocks(blocks[:-1] if state.over else blocks)
