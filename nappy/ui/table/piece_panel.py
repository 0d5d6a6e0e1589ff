"""The selected piece: its verdict, the cost of each leg, and what a referee most often does to it."""

from collections.abc import Callable

from PySide6.QtWidgets import QLineEdit, QMenu, QPushButton, QWidget

from nappy.engine.spots import example_spot, find_spot
from nappy.engine.words import counted, listed
from nappy.errors import NappyError
from nappy.table_game.battles.rallies import RollRally, is_shaken, rally_needs
from nappy.table_game.explain import Explanation, describe
from nappy.table_game.orders.combat import Lose, Rally
from nappy.table_game.orders.moves import Enter, March, Move
from nappy.table_game.orders.supply import Rule
from nappy.table_game.pieces import TablePiece
from nappy.ui.table.piece_menu import check_morale, fill_retreats
from nappy.ui.table.view_model import TableViewModel
from nappy.ui.widgets.basics import DieBox, button, column, holding, label, number_box, row, say, title, toned
from nappy.ui.widgets.sums import Sums
from nappy.ui.widgets.unconfirmed import needs_confirming

_WELCOME = (
    "Click a piece to see its line of communications and what each leg counts as.\n\n"
    "Drag a piece to move it. To take a whole corps along the road, choose March. "
    "Choose Depot to drop barrels behind it, or Plan to have Nappy place them.\n\n"
    "The shaded ground is in supply."
)
_EMPTY = "The table is empty. Import the armies from a spreadsheet, or right-click the map to add a piece."


class PiecePanel(QWidget):
    def __init__(self, model: TableViewModel, canvas: QWidget, import_roster: Callable[[], object]) -> None:
        super().__init__()
        self._model, self._canvas = model, canvas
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
        self.position = needs_confirming(QLineEdit(placeholderText=example_spot(model.position.board)))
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
        model.selection_changed.connect(self.die.take)
        model.text_changed.connect(self._refresh)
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
            fill_retreats(retreats, self._model, self._ids())

        retreats.aboutToShow.connect(offer_retreats)
        self.retreat.setMenu(retreats)
        give = self._model.client.give
        self.rally = button("Rally", lambda: give(Rally(pieces=self._ids())), "Up one level of morale")
        self.lost = button("Destroyed", lambda: give(Lose(pieces=self._ids())))
        self.roll_rally, self.rally_odds = button("Roll to rally", self._roll_rally), label(size=12)
        self.rally_modifier = number_box("Rally modifier", -10, 10)
        self.rally_modifier.setToolTip("Your own modifier to the die, besides those that Nappy knows")
        self.rally_modifier.valueChanged.connect(self._refresh)
        self._rallying = holding(column(row(self.roll_rally, self.rally_modifier), self.rally_odds))
        checks, outcomes = row(self.die, self.check, self.failed), row(self.retreat, self.rally, self.lost)
        return holding(column(checks, outcomes, self._rallying))

    def _refresh(self) -> None:
        snapshot = self._model.snapshot
        explanation = snapshot.explanation
        pieces = [explanation.piece] if explanation else self._model.selection
        pieces = [snapshot.position.pieces[piece.id] for piece in pieces if piece.id in snapshot.verdicts]
        if explanation:
            self._explain(explanation)
        else:
            self._sum_up(pieces)
        present = [piece for piece in pieces if piece.on_table and piece.id in self._model.looks.selected]
        self.enter.setVisible(any(piece.where == "waiting" for piece in pieces))
        self._import.setVisible(not snapshot.position.state.pieces)
        self._moving.setVisible(bool(present))
        self._fighting.setVisible(any(piece.has_morale for piece in present))
        shaken = [piece for piece in present if is_shaken(snapshot.position, piece)]
        self._rallying.setVisible(bool(shaken))
        if len(shaken) == 1:
            needs, why = rally_needs(snapshot.position, shaken[0], self.rally_modifier.value())
            self.rally_odds.setText(f"{shaken[0].name} rallies on {needs} or more{why}.")
        else:
            self.rally_odds.setText(f"{counted(len(shaken), 'unit')} can rally.")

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

    def _sum_up(self, pieces: list[TablePiece]) -> None:
        """For a corps, or with nothing selected for the whole army."""
        snapshot = self._model.snapshot
        position = snapshot.position
        self.name.setText(
            listed(position.group_name(pieces), most=2) if pieces else f"The {position.lead_side} army"
        )
        say(self._about, counted(len(pieces), "piece") if pieces else "")
        units = [
            p for p in pieces or position.on_table(self._model.side) if p.on_table and position.suffers(p)
        ]
        out = [piece.name for piece in units if not snapshot.verdicts[piece.id].in_supply]
        say(
            self.headline,
            f"{len(units) - len(out)} of {counted(len(units), 'unit')} in supply" if units else "",
        )
        toned(self.headline, "bad" if out else "good")
        say(self.source, f"Out: {listed(out, most=12)}" if out else "")
        welcome = _WELCOME if position.state.pieces else _EMPTY
        say(self.reasons, "Drag to move them together, or click one to see its line." if pieces else welcome)
        self.legs.show_rows(())
        for part in (self.tape, self.condition, self._rulings, self._withdraw):
            part.hide()

    def _ids(self) -> tuple[int, ...]:
        return tuple(piece.id for piece in self._model.selection if piece.on_table)

    def _rule(self, in_supply: bool | None) -> None:
        if ids := self._ids():
            self._model.client.give(*(Rule(piece=id, in_supply=in_supply) for id in ids))

    def _enter(self) -> None:
        self._model.client.give(
            Enter(pieces=tuple(p.id for p in self._model.selection if p.where == "waiting"))
        )

    def _check(self, passed: bool | None = None) -> None:
        die = self.die.take() if passed is None else None
        tested = [piece.id for piece in self._model.selection if piece.on_table and piece.has_morale]
        if die and len(tested) > 1:
            self._model.client.notices.warn(
                "One die is for one unit: select it alone, or let Nappy roll for each."
            )
        elif tested:
            check_morale(self._model, tested, die, passed)

    def _roll_rally(self) -> None:
        client, modifier = self._model.client, self.rally_modifier.value()

        def tell() -> None:
            self.rally_modifier.setValue(0)
            client.notices.tell(client.last_logged(), ("Undo", client.undo))

        client.give(RollRally(pieces=self._ids(), die=self.die.take(), modifier=modifier), then=tell)

    def _move(self) -> None:
        position, client, ids = self._model.position, self._model.client, self._ids()
        try:
            at = find_spot(self.position.text(), position.board, position.options.centimetres)
        except NappyError as error:
            client.notices.warn(str(error))
            return
        client.give(Move(pieces=ids, to=at) if len(ids) == 1 else March(pieces=ids, to=at), then=self._moved)

    def _moved(self) -> None:
        """Hand the keys back to the map, so that Ctrl+Z undoes the move and not the typing."""
        self.position.setText("")
        self._canvas.setFocus()
