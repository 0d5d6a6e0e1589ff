"""The selected piece: its verdict, the price of each leg, and what a referee most often does to it."""

from collections.abc import Callable

from PySide6.QtWidgets import QLineEdit, QMenu, QPushButton, QWidget

from nappy.errors import NappyError
from nappy.game.spots import example_spot, find_spot
from nappy.game.words import counted, listed
from nappy.rules.russia_1812.explain import Explanation, describe
from nappy.rules.russia_1812.orders.combat import Lose, Rally
from nappy.rules.russia_1812.orders.moves import Enter, March, Move
from nappy.rules.russia_1812.orders.supply import Rule
from nappy.rules.russia_1812.pieces import Piece
from nappy.ui.russia_1812.lookout import Lookout
from nappy.ui.russia_1812.piece_menu import check_morale, fill_retreats
from nappy.ui.sums import Sums
from nappy.ui.unconfirmed import needs_confirming
from nappy.ui.widgets import DieBox, button, column, holding, label, row, say, title, toned

_WELCOME = (
    "Click a piece to see its line of communications and the price of each leg.\n\n"
    "Drag a piece to move it. To take a whole corps along the road, choose March. "
    "Choose Depot to drop barrels behind it, or Plan to have Nappy place them.\n\n"
    "The shaded ground is in supply."
)
_EMPTY = "The table is empty. Import the armies from a spreadsheet, or right-click the map to add a piece."


class PiecePanel(QWidget):
    def __init__(self, lookout: Lookout, canvas: QWidget, import_roster: Callable[[], object]) -> None:
        super().__init__()
        self._lookout, self._canvas = lookout, canvas
        self.name, self._about, self.headline = title(), label(size=12), label(size=18, bold=True)
        self.source, self.legs = label(size=14, bold=True), Sums()
        self.reasons, self.tape, self.condition = label(), label(), label()
        toned(self.tape, "wary")
        self.rule_in = button("Rule it in", lambda: self._rule(True))
        self.rule_out = button("Rule it out", lambda: self._rule(False))
        self._withdraw = button("Withdraw the ruling", lambda: self._rule(None))
        self._rulings = holding(row(self.rule_in, self.rule_out))
        self.enter = button("Bring on at the edge", self._enter)
        self._import = button("Import a roster…", import_roster)
        self.position = needs_confirming(QLineEdit(placeholderText=example_spot(lookout.situation.board)))
        self.position.setAccessibleName("Move to")
        self.position.returnPressed.connect(self._move)
        self._moving = holding(row(label("Move to", wrap=False), self.position))
        self._fighting = self._combat_buttons()
        verdict = (
            self.headline,
            self.source,
            self.legs,
            self.tape,
            self._rulings,
            self._withdraw,
            self.reasons,
        )
        orders = (self.condition, self.enter, self._moving, self._fighting)
        self.setLayout(column(self.name, self._about, *verdict, self._import, None, *orders, margin=10))
        lookout.chosen.connect(self.die.take)
        lookout.seen.connect(self._refresh)
        self._refresh()

    def _combat_buttons(self) -> QWidget:
        self.die = DieBox()
        self.check = button("Morale check", self._check, "Test morale in combat, with this die")
        self.failed = button(
            "Failed", lambda: self._check(passed=False), "It failed a check that was rolled on the table"
        )
        self.retreat, retreats = QPushButton("Retreat"), QMenu(self)

        def offer_retreats() -> None:
            retreats.clear()
            fill_retreats(retreats, self._lookout, self._ids())

        retreats.aboutToShow.connect(offer_retreats)
        self.retreat.setMenu(retreats)
        give = self._lookout.desk.give
        self.rally = button("Rally", lambda: give(Rally(pieces=self._ids())), "Up one level of morale")
        self.lost = button("Destroyed", lambda: give(Lose(pieces=self._ids())))
        return holding(
            column(row(self.die, self.check, self.failed), row(self.retreat, self.rally, self.lost))
        )

    def _refresh(self) -> None:
        outlook = self._lookout.outlook
        explanation = outlook.explanation
        pieces = [explanation.piece] if explanation else self._lookout.selection
        pieces = [outlook.situation.pieces[piece.id] for piece in pieces if piece.id in outlook.verdicts]
        if explanation:
            self._explain(explanation)
        else:
            self._sum_up(pieces)
        present = [piece for piece in pieces if piece.on_table and piece.id in self._lookout.looks.selected]
        self.enter.setVisible(any(piece.where == "waiting" for piece in pieces))
        self._import.setVisible(not outlook.situation.state.pieces)
        self._moving.setVisible(bool(present))
        self._fighting.setVisible(any(piece.has_morale for piece in present))

    def _explain(self, explanation: Explanation) -> None:
        verdict = explanation.verdict
        self.name.setText(explanation.piece.name)
        say(self._about, describe(explanation.piece))
        say(self.headline, explanation.headline)
        toned(
            self.headline, "plain" if verdict.basis == "off-table" else "good" if verdict.in_supply else "bad"
        )
        say(self.source, explanation.source)
        self.legs.show_rows(explanation.legs, explanation.total)
        say(self.reasons, "\n".join(explanation.reasons))
        say(self.tape, "\n• ".join(("Close: measure it.", *explanation.tape)) if verdict.close else "")
        say(self.condition, " ".join(explanation.condition))
        self._rulings.setVisible(verdict.close)
        self._withdraw.setVisible(verdict.basis == "ruling")

    def _sum_up(self, pieces: list[Piece]) -> None:
        """For a corps, or with nothing selected for the whole army."""
        outlook = self._lookout.outlook
        situation = outlook.situation
        self.name.setText(listed(situation.group_name(pieces), most=2) if pieces else "The French army")
        say(self._about, counted(len(pieces), "piece") if pieces else "")
        units = [
            p for p in pieces or situation.on_table(self._lookout.side) if p.on_table and situation.suffers(p)
        ]
        out = [piece.name for piece in units if not outlook.verdicts[piece.id].in_supply]
        say(
            self.headline,
            f"{len(units) - len(out)} of {counted(len(units), 'unit')} in supply" if units else "",
        )
        toned(self.headline, "bad" if out else "good")
        say(self.source, f"Out: {listed(out, most=12)}" if out else "")
        welcome = _WELCOME if situation.state.pieces else _EMPTY
        say(self.reasons, "Drag to move them together, or click one to see its line." if pieces else welcome)
        self.legs.show_rows(())
        for part in (self.tape, self.condition, self._rulings, self._withdraw):
            part.hide()

    def _ids(self) -> tuple[int, ...]:
        return tuple(piece.id for piece in self._lookout.selection if piece.on_table)

    def _rule(self, in_supply: bool | None) -> None:
        if ids := self._ids():
            self._lookout.desk.give(*(Rule(piece=id, in_supply=in_supply) for id in ids))

    def _enter(self) -> None:
        self._lookout.desk.give(
            Enter(pieces=tuple(p.id for p in self._lookout.selection if p.where == "waiting"))
        )

    def _check(self, passed: bool | None = None) -> None:
        die = self.die.take() if passed is None else None
        tested = [piece.id for piece in self._lookout.selection if piece.on_table and piece.has_morale]
        if die and len(tested) > 1:
            self._lookout.desk.notices.warn(
                "One die is for one unit: select it alone, or let Nappy roll for each."
            )
        elif tested:
            check_morale(self._lookout, tested, die, passed)

    def _move(self) -> None:
        situation, desk, ids = self._lookout.situation, self._lookout.desk, self._ids()
        try:
            at = find_spot(self.position.text(), situation.board, situation.options.centimetres)
        except NappyError as error:
            desk.notices.warn(str(error))
            return
        desk.give(Move(pieces=ids, to=at) if len(ids) == 1 else March(pieces=ids, to=at), then=self._moved)

    def _moved(self) -> None:
        """Hand the keys back to the map, so that Ctrl+Z undoes the move and not the typing."""
        self.position.setText("")
        self._canvas.setFocus()
