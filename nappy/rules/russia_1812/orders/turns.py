"""Phases, turns, and the options of the game."""

from nappy.game import orders
from nappy.game.order import Order
from nappy.rules.russia_1812.options import CHECK_SUPPLY, RALLY
from nappy.rules.russia_1812.orders.draft import Dispatch
from nappy.rules.russia_1812.orders.supply import CheckSupply


def _leave_phase(draft: Dispatch) -> None:
    state = draft.position.state
    if state.phase == CHECK_SUPPLY and not state.supply_checked:
        if draft.position.supply.cut_off():
            draft.forbid("Units are out of supply and have not taken their morale checks.")
        else:
            CheckSupply().carry_out(draft)
    if state.phase == RALLY and state.talks.armistice and state.talks.turn < state.turn:
        draft.forbid("The armistice must be rolled for in this Rally phase.")
    phases = state.options.phases
    if state.phase != phases[-1]:
        draft.change(phase=phases[phases.index(state.phase) + 1])
        return
    draft.end_turn()
    pieces = tuple(piece.rested() for piece in draft.position.state.pieces)
    draft.change(phase=phases[0], pieces=pieces, supply_checked=False)


def _announce(draft: Dispatch) -> None:
    state = draft.position.state
    draft.note("phase", turn=state.turn, phase=state.phase)
    due = [piece for piece in state.pieces if piece.where == "waiting" and piece.arrives == state.turn]
    if due and state.phase == state.options.phases[0]:
        for side in dict.fromkeys(piece.side for piece in due):
            who = dict.fromkeys(piece.formation or piece.name for piece in due if piece.side == side)
            draft.note("due", who=list(who), only=side)


class NextPhase(Order, frozen=True, kw_only=True):
    def carry_out(self, draft: Dispatch) -> None:
        draft.needs_play()
        _leave_phase(draft)
        _announce(draft)


class NextTurn(orders.NextTurn, frozen=True, kw_only=True):
    """Pass through the phases that are left."""

    def carry_out(self, draft: Dispatch) -> None:
        draft.needs_play()
        turn = draft.position.state.turn
        while draft.position.state.turn == turn:
            _leave_phase(draft)
        _announce(draft)
