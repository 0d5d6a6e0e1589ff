"""The rules that 1812 adds to the common orders."""

from nappy.engine.words import spoken
from nappy.games.russia_1812.rules.position import RussiaPosition
from nappy.games.russia_1812.rules.state import FRENCH
from nappy.table_game.options import RALLY
from nappy.table_game.pieces import TablePiece
from nappy.table_game.transaction import TableTransaction


class RussiaTransaction(TableTransaction):
    position: RussiaPosition

    def name_stem(self, kind: str, side: str) -> str:
        return spoken(kind).capitalize() if side == FRENCH else super().name_stem(kind, side)

    def check_may_move(self) -> None:
        super().check_may_move()
        if self.position.state.talks.armistice:
            self.forbid("Nothing moves or fights during an armistice.")

    def check_may_enter(self, piece: TablePiece) -> None:
        if piece.where == "garrison":
            self.forbid("The garrisons stay in Poland and may not be called on.")
        else:
            super().check_may_enter(piece)

    def leave_phase(self) -> None:
        state = self.position.state
        if state.phase == RALLY and state.talks.armistice and state.talks.turn < state.turn:
            self.forbid("The armistice must be rolled for in this Rally phase.")
        super().leave_phase()
