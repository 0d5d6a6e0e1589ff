"""A battle's result: who won, and what became of each unit."""

from functools import partial

from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QGridLayout, QLineEdit, QWidget

from nappy.engine.spots import example_spot, find_spot
from nappy.engine.words import inches
from nappy.errors import NappyError, naming
from nappy.table_game.battles.field import forces
from nappy.table_game.battles.orders import BattleResult, BattleRetreat
from nappy.table_game.pieces import TablePiece
from nappy.table_game.position import TablePosition
from nappy.table_game.stored.battles import TableBattle
from nappy.ui.play.client import GameClient
from nappy.ui.widgets.basics import Form, button, column, holding, label, row, scrolling, size_to_fit, title
from nappy.ui.widgets.controls import Choice

HOLDS, RETREATS, LOST = "Holds", "Retreats", "Lost"
_DRAW = 0
"""No side can be taken for it."""


class _ChoiceInList(Choice):
    def wheelEvent(self, event: QWheelEvent) -> None:
        """Scrolling the list past it must not change a unit's fate."""
        event.ignore()


class ResultDialog(Form):
    def __init__(self, parent: QWidget, client: GameClient[TablePosition], battle: TableBattle) -> None:
        super().__init__(parent, "The result of a battle")
        self._client, self._battle, position = client, battle, client.shown.position
        self._present = forces(position, battle)
        sides = [side for side in position.sides if any(piece.side == side for piece in self._present)]
        winners: dict[str | int | None, str] = {None: "Choose…", _DRAW: "Nobody: a draw"}
        self.winner = Choice("Winner", winners | {side: side for side in sides})
        self.levels: dict[int, Choice] = {}
        self.fates: dict[int, Choice] = {}
        self.retreats: dict[str, QLineEdit] = {}
        grid = QGridLayout()
        grid.setColumnStretch(0, 1)
        for side in sides:
            self._add_side(grid, position, side)
        self.lay_out(
            title(battle.title),
            row(label("Winner", wrap=False), self.winner, None),
            scrolling(holding(column(grid, None))),
            ok="Enter the result",
        )
        size_to_fit(self, 620, 170 + 32 * len(self._present) + 80 * len(sides))

    def _add_side(self, grid: QGridLayout, position: TablePosition, side: str) -> None:
        own = [piece for piece in self._present if piece.side == side]
        grid.addWidget(title(side, 16), line := grid.rowCount(), 0)
        everyone = button("All retreat", partial(self._all_retreat, own))
        everyone.setAccessibleName(f"All {side} retreat")
        grid.addWidget(everyone, line, 2)
        for line, piece in enumerate(own, grid.rowCount()):
            grid.addWidget(label(", ".join(filter(None, (piece.name, piece.formation)))), line, 0)
            if piece.has_morale:
                self.levels[piece.id] = _ChoiceInList(
                    f"Morale of {piece.name}", position.options.levels, piece.morale
                )
                grid.addWidget(self.levels[piece.id], line, 1)
            self.fates[piece.id] = _ChoiceInList(f"Fate of {piece.name}", (HOLDS, RETREATS, LOST))
            grid.addWidget(self.fates[piece.id], line, 2)
        hint = f"{position.options.length(6, 0)}, or a spot such as {example_spot(position.board)}"
        box = self.retreats[side] = QLineEdit(placeholderText=hint)
        box.setAccessibleName(f"{side} retreat")
        grid.addLayout(row(label("Retreat by or to", wrap=False), box), grid.rowCount(), 0, 1, -1)

    def _all_retreat(self, own: list[TablePiece]) -> None:
        for piece in self._fated(own, HOLDS):
            self.fates[piece.id].setCurrentText(RETREATS)
        self.retreats[own[0].side].setFocus()

    def _fated(self, pieces: list[TablePiece], fate: str) -> list[TablePiece]:
        return [piece for piece in pieces if self.fates[piece.id].currentText() == fate]

    def _retreat(self, side: str) -> BattleRetreat | None:
        position, words = self._client.shown.position, self.retreats[side].text().strip()
        going = tuple(piece.id for piece in self._fated(self._present, RETREATS) if piece.side == side)
        with naming(f"The {side} retreat"):
            if bool(going) != bool(words):
                raise NappyError("say how far, or where to" if going else "choose the units that retreat")
            if not going:
                return None
            try:
                return BattleRetreat(pieces=going, inches=inches(words, position.metric))
            except NappyError:
                return BattleRetreat(pieces=going, to=find_spot(words, position.board, position.metric))

    def apply(self) -> None:
        if (winner := self.winner.currentData()) is None:
            raise NappyError("Choose the winner, or a draw.")
        changed = {
            f"#{piece.id}": self.levels[piece.id].currentText()
            for piece in self._present
            if piece.has_morale and self.levels[piece.id].currentText() != piece.morale
        }
        result = BattleResult(
            battle=self._battle.name,
            winner=winner or None,
            lost=tuple(piece.id for piece in self._fated(self._present, LOST)),
            morale=changed,
            retreats=tuple(filter(None, map(self._retreat, self.retreats))),
        )
        self._client.submit(result)
