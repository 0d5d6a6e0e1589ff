"""Phases, turns, and the end of the game."""

from collections.abc import Sequence

from nappy.engine import orders
from nappy.engine.order import Order
from nappy.engine.words import listed
from nappy.table_game.options import CHECK_SUPPLY
from nappy.table_game.orders.supply import CheckSupply, check_supply
from nappy.table_game.pace import (
    TableClock,
    clock_of,
    clocks,
    keeps_own_pace,
    set_clocks,
    table_called,
    table_of,
)
from nappy.table_game.pieces import TablePiece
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
    if state.phase == state.options.phases[0]:
        _call_reinforcements(tx, state.pieces)


def _call_reinforcements(tx: TableTransaction, among: Sequence[TablePiece]) -> None:
    due = [p for p in among if p.where == "waiting" and p.arrives == tx.position.turn_at(p.at)]
    for side in dict.fromkeys(piece.side for piece in due):
        own = [piece for piece in due if piece.side == side]
        tx.note_on(own, "due", only=side, of_them=_by_corps)


def _by_corps(pieces: Sequence[TablePiece]) -> dict[str, list[str]]:
    return {"who": list(dict.fromkeys(piece.formation or piece.name for piece in pieces))}


def _tables_meant(tx: TableTransaction, table: str | None) -> list[str]:
    """Empty where all share one turn."""
    named = None if table is None else [table_called(tx.position, table)]
    return (named or list(clocks(tx.position))) if keeps_own_pace(tx.position) else []


def _leave_phase_on(tx: TableTransaction, tables: Sequence[str]) -> None:
    position, phases = tx.position, tx.position.options.phases
    old = clocks(position)
    if due := [name for name in tables if phases[old[name].phase] == CHECK_SUPPLY and not old[name].checked]:
        out = {table_of(position, piece.at) for piece in position.supply.cut_off()}
        if short := [name for name in due if name in out]:
            tx.forbid(f"Units on {listed(short)} are out of supply and have not taken their morale checks.")
        if fed := [name for name in due if name not in out]:
            check_supply(tx, fed, {})
    new = clocks(tx.position)
    for name in tables:
        turn, phase, checked = new[name]
        ends = phase + 1 == len(phases)
        new[name] = TableClock(turn + 1, 0, False) if ends else TableClock(turn, phase + 1, checked)
    set_clocks(tx, new)
    if fresh := {name for name in tables if not new[name].phase}:
        pieces = tx.position.state.pieces
        tx.change(pieces=tuple(p.rested() if table_of(position, p.at) in fresh else p for p in pieces))


def _announce_on(tx: TableTransaction, tables: Sequence[str]) -> None:
    position, together = tx.position, dict[tuple[int, int], list[str]]()
    for name in tables:
        together.setdefault(clock_of(position, name)[:2], []).append(name)
    for (turn, phase), names in together.items():
        if len(names) == len(clocks(position)):
            tx.note("phase", turn=turn, phase=position.options.phases[phase])
        else:
            tx.note("table-phase", tables=names, turn=turn, phase=position.options.phases[phase])
    fresh = {name for name in tables if not clock_of(position, name).phase}
    _call_reinforcements(tx, [p for p in position.state.pieces if table_of(position, p.at) in fresh])


class NextPhase(Order, frozen=True, kw_only=True):
    table: str | None = None
    """Where each keeps its own pace. Without it, every table moves on."""

    def carry_out(self, tx: TableTransaction) -> None:
        tx.check_not_over()
        if tables := _tables_meant(tx, self.table):
            _leave_phase_on(tx, tables)
            _announce_on(tx, tables)
        else:
            _leave_phase(tx)
            _announce(tx)


class NextTurn(orders.NextTurn, frozen=True, kw_only=True):
    """Pass through the phases that are left."""

    table: str | None = None

    def carry_out(self, tx: TableTransaction) -> None:
        tx.check_not_over()
        if tables := _tables_meant(tx, self.table):
            for phase in range(len(tx.position.options.phases)):
                if there := [name for name in tables if clock_of(tx.position, name).phase == phase]:
                    _leave_phase_on(tx, there)
            _announce_on(tx, tables)
            return
        turn = tx.position.state.turn
        while tx.position.state.turn == turn:
            _leave_phase(tx)
        _announce(tx)


class EndGame(Order, frozen=True, kw_only=True):
    def carry_out(self, tx: TableTransaction) -> None:
        tx.check_not_over()
        tx.change(outcome="tally")
        tx.note("tally", **tx.position.final_facts)
