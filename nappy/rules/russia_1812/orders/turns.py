"""Phases, turns, and the options of the game."""

from typing import Any

from msgspec.structs import replace

from nappy.errors import NappyError
from nappy.game.options import changes_between, with_changes
from nappy.game.order import Order
from nappy.game.words import listed, spoken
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


class NextTurn(Order, frozen=True, kw_only=True):
    """Pass through the phases that are left."""

    def carry_out(self, draft: Dispatch) -> None:
        draft.needs_play()
        turn = draft.position.state.turn
        while draft.position.state.turn == turn:
            _leave_phase(draft)
        _announce(draft)


class SetOptions(Order, frozen=True, kw_only=True):
    options: dict[str, Any]

    def carry_out(self, draft: Dispatch) -> None:
        state = draft.position.state
        old, new = state.options, with_changes(state.options, self.options)
        for kind in old.depot_kinds.keys() - new.depot_kinds.keys():
            if users := [piece.name for piece in state.pieces if kind in (piece.kind, *piece.load)]:
                raise NappyError(f"the {spoken(kind)} is still in use, by {listed(users, most=3)}")
        pieces = tuple(
            replace(piece, morale=_renamed(piece.morale, old.levels, new.levels)) if piece.morale else piece
            for piece in state.pieces
        )
        draft.change(options=new, pieces=pieces, phase=_renamed(state.phase, old.phases, new.phases))
        for label, words in changes_between(old, new):
            draft.note("option", option=label, value=words)


def _renamed(word: str, old: tuple[str, ...], new: tuple[str, ...]) -> str:
    return word if word in new else new[min(old.index(word), len(new) - 1)]
