"""Phases, turns, and the end of the game."""

from nappy.engine import orders
from nappy.engine.order import Order
from nappy.table_game.options import CHECK_SUPPLY
from nappy.table_game.orders.supply import CheckSupply
from nappy.table_game.transaction import TableTransaction


def _leave_phase(tx: TableTransaction) -> None:
    state = tx.position.state
    if state.phase == CHECK_SUPPLY and not state.supply_checked:
        if tx.position.supply.cut_off():
            tx.forbid("Units are out of supply and have not taken their morale checks.")
        else:
            CheckSupply().carry_out(tx)
    tx.leave_phase()


def _announce(tx: TableTransaction) -> None:
    state = tx.position.state
    tx.note("phase", turn=state.turn, phase=state.phase)
    due = [piece for piece in state.pieces if piece.where == "waiting" and piece.arrives == state.turn]
    if due and state.phase == state.options.phases[0]:
        for side in dict.fromkeys(piece.side for piece in due):
            who = dict.fromkeys(piece.formation or piece.name for piece in due if piece.side == side)
            tx.note("due", who=list(who), only=side)


class NextPhase(Order, frozen=True, kw_only=True):
    def carry_out(self, tx: TableTransaction) -> None:
        tx.check_not_over()
        _leave_phase(tx)
        _announce(tx)


class NextTurn(orders.NextTurn, frozen=True, kw_only=True):
    """Pass through the phases that are left."""

    def carry_out(self, tx: TableTransaction) -> None:
        tx.check_not_over()
        turn = tx.position.state.turn
        while tx.position.state.turn == turn:
            _leave_phase(tx)
        _announce(tx)


class EndGame(Order, frozen=True, kw_only=True):
    def carry_out(self, tx: TableTransaction) -> None:
        tx.check_not_over()
        tx.change(outcome="tally")
        tx.note("tally", **tx.position.final_facts)
