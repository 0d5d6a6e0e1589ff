"""What the teacher does next, with the buttons to do it."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from nappy.area_game.scene import why
from nappy.engine.log import BOTH
from nappy.engine.words import counted, listed
from nappy.games.civil_war.rules import explain, standing
from nappy.games.civil_war.rules.battles import Battle, battles
from nappy.games.civil_war.rules.marching import HistoricalSetUp
from nappy.games.civil_war.rules.position import RESERVE, War
from nappy.games.civil_war.rules.rulebook import ORDER_SLIPS, RECORDERS_LOG, ROLE_SLIPS
from nappy.games.civil_war.rules.state import ADJECTIVE, SIDES, UNION, is_winter
from nappy.games.civil_war.rules.umpire import Award, Declare, is_awarded
from nappy.games.civil_war.ui.battle_box import BattleBox
from nappy.games.civil_war.ui.winter_box import WinterBox, placings
from nappy.ui.areas.panel import Panel
from nappy.ui.widgets.basics import column, label, say, toned
from nappy.ui.widgets.blocks_view import BlocksView
from nappy.ui.widgets.controls import Acts, Buttons
from nappy.ui.widgets.keys import native_keys

if TYPE_CHECKING:
    from nappy.games.civil_war.ui.screen import CivilWarScreen


class SeasonPanel(Panel["CivilWarScreen"]):
    def __init__(self, screen: "CivilWarScreen") -> None:
        super().__init__(screen)
        self.advice, self.picked, self.note = label(size=14), label(bold=True), label()
        toned(self.advice, "wary")
        self.orders, self.acts, self.places = Buttons(), Buttons(), Buttons(2)
        self.battle, self.winter, self.standing = BattleBox(screen), WinterBox(screen), BlocksView(15)
        self.setLayout(
            column(
                *(self.advice, self.battle, self.winter, self.acts, self.places, self.standing, self.note),
                *(self.picked, self.orders, None),
                margin=10,
            )
        )

    def refresh(self) -> None:
        war = self._screen.position
        state, screen = war.state, self._screen
        fighting, wintry = state.phase == "battles", state.phase in ("politics", "strengths")
        self.advice.setText(self._advice(war))
        self.battle.setVisible(fighting)
        self.winter.setVisible(wintry)
        self.acts.offer(self._acts(war))
        self.places.offer(placings(screen, (war.mover,)))
        busy = (
            wintry
            or (fighting and (war.results or battles(war)))
            or (state.turn == 1 and war.in_box(RESERVE, war.mover))
        )
        self.standing.show_blocks([] if busy else war.briefing())
        say(self.note, _yet_to_move(war))
        say(self.picked, "" if fighting else self._picked(war))
        orders = {} if fighting else screen.orders_for(self._selection.pieces)
        self.orders.offer({words: self.giving(order) for words, order in orders.items()})

    def _advice(self, war: War) -> str:
        pieces, side, onward = self._selection.pieces, war.mover, f"press “{self._screen.next_words()}”"
        if pieces and not any(piece.area for piece in pieces):
            return f"Click a lit area to place {explain.named(pieces)}."
        if army := war.retreating():
            return f"The {army[0].side} must retreat from {army[0].area}. Ask its general where to."
        if war.state.phase == "over":
            if war.state.winner is None:
                return "The war is over. Weigh each team's goals, states and morale, and declare the winner."
            return "The game is finished."
        if is_winter(war.state.turn):
            return f"{standing.WINTER_TALKING} Work down the list, then {onward}."
        if war.state.phase == "battles":
            return self._battle_advice(war, onward)
        if war.state.turn > 1:
            return native_keys(
                f"Drag each {ADJECTIVE[side]} stack to its new place; with Alt, one piece. Then {onward}."
            )
        if not war.in_box(RESERVE, side):
            return f"The {side} is in place, and you can still drag its stacks. Then {onward}."
        first = "" if war.state.roles or side != UNION else "Paste the class list to deal the roles. "
        return (
            f"{first}Take the historical set-up, or place the {side}'s forces: pick some below, then an area."
        )

    def _battle_advice(self, war: War, onward: str) -> str:
        if undecided := self.battle.undecided():
            return (
                f"{ADJECTIVE[undecided[0]]} general: unseen, press A to attack or D to defend. "
                "Or collect both slips, and use the buttons."
            )
        if isinstance(explain.in_view(war, self._selection.area), Battle):
            return "Type the real dice, box by box, or leave them to Nappy. Then press B to fight."
        if waiting := battles(war):
            return f"{counted(len(waiting), 'battle')} to go. Press N for the next."
        return f"{'Every battle is fought' if war.results else 'No armies met this season'}. Now {onward}."

    def _acts(self, war: War) -> Acts:
        screen, acts = self._screen, dict[str, Callable[[], object]]()
        if war.state.phase == "over":
            if war.has_run_its_course and war.state.winner is None and not is_awarded(war, "casualties"):
                acts["Union −10? Very high casualties in a close war"] = self.giving(
                    Award(side=UNION, row="casualties")
                )
            for side in (*SIDES, "") if war.state.winner is None else ():
                acts[f"The {side} wins" if side else "It is a draw"] = self.giving(Declare(winner=side))
            acts["Print the recorder's log…"] = partial(screen.exports.print, RECORDERS_LOG)
        elif war.state.turn == 1:
            if war.state.roles:
                acts["Print the role slips…"] = partial(screen.exports.print, ROLE_SLIPS)
            else:
                acts["Paste the class list…"] = screen.ask_for_class
            if war.in_box(RESERVE, war.mover):
                both = HistoricalSetUp(side=None if war.mover == UNION else war.mover)
                acts["Historical set-up"] = self.giving(both)
            acts["Open or close the players' screen"] = partial(screen.players.toggle, BOTH)
        elif war.mover == UNION:
            acts["Print the order slips…"] = partial(screen.exports.print, ORDER_SLIPS)
        return acts

    def _picked(self, war: War) -> str:
        pieces, area = self._selection.pieces, self._selection.area
        if not area:
            return ""
        if not pieces:
            return " · ".join((area, *war.about(area)))
        first, line = pieces[0], war.supply(pieces[0])
        leader = f"{first.commander}: " if first.commander else ""
        cargo = [load for piece in pieces for load in war.cargo(piece)]
        words = f"{leader}{explain.named(pieces)}, in {area}."
        words += f" Aboard: {explain.named(cargo)}." if cargo else ""
        return (
            f"{words} {'In supply.' if line.in_supply else f'Cut off. {why(war, line)}'}" if line else words
        )


def _yet_to_move(war: War) -> str:
    if not war.mover or war.state.turn == 1:
        return ""
    fresh = (piece for piece in war.on_map(war.mover) if not piece.moved)
    names = list(dict.fromkeys(piece.commander or piece.name for piece in fresh))
    return f"Not moved: {listed(names)}." if names else f"Every {ADJECTIVE[war.mover]} piece has moved."
