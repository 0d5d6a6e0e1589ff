"""Each table's own turn and phase. The state's own are those of the slowest table."""

from collections.abc import Mapping
from typing import NamedTuple

from nappy.engine.words import suggestion
from nappy.errors import NappyError
from nappy.plane import Point
from nappy.table.exits import table_name
from nappy.table_game.position import TablePosition
from nappy.table_game.stored.tables import TablesRecord
from nappy.table_game.transaction import TableTransaction


class TableClock(NamedTuple):
    """The later of two is the greater."""

    turn: int
    phase: int
    """Its place among the phases."""
    checked: bool
    """Supply has been checked this turn."""


def keeps_own_pace(position: TablePosition) -> bool:
    return position.options.own_pace and len(position.board.tabletop.sections) > 1


def table_of(position: TablePosition, at: Point) -> str:
    return table_name(position.board.tabletop, at)


def clock_of(position: TablePosition, table: str) -> TableClock:
    state, record = position.state, position.state.tables
    return TableClock(
        state.turn + record.ahead.get(table, 0),
        state.options.phases.index(record.phases.get(table, state.phase)),
        record.checked.get(table, state.supply_checked),
    )


def clock_at(position: TablePosition, at: Point) -> TableClock:
    level = position.state.tables == TablesRecord()
    return clock_of(position, "" if level else table_of(position, at))


def phase_at(position: TablePosition, at: Point) -> str:
    return position.options.phases[clock_at(position, at).phase]


def clocks(position: TablePosition) -> dict[str, TableClock]:
    state, record = position.state, position.state.tables
    usual = TableClock(state.turn, state.options.phases.index(state.phase), state.supply_checked)
    apart, tables = {*record.ahead, *record.phases, *record.checked}, position.board.tabletop.sections
    return {each.name: clock_of(position, each.name) if each.name in apart else usual for each in tables}


def table_called(position: TablePosition, words: str) -> str:
    """For an order that is given to one table alone."""
    names = {section.name.casefold(): section.name for section in position.board.tabletop.sections}
    if (name := names.get(words.strip().casefold())) is None:
        raise NappyError(f"the map has no table named {words!r}{suggestion(words, names.values())}")
    if not position.options.own_pace:
        raise NappyError(f"{name} shares its turn with every table; set the option own-pace to part them")
    return name


def set_clocks(tx: TableTransaction, new: Mapping[str, TableClock]) -> None:
    """Give every table its clock. The game's turn ends when the slowest table's does. No piece rests."""
    slowest, pieces, phases = min(new.values()), tx.position.state.pieces, tx.position.options.phases
    while clock_of(tx.position, "")[:2] < slowest[:2]:
        tx.leave_phase()
    record = TablesRecord(
        ahead={name: own.turn - slowest.turn for name, own in new.items() if own.turn != slowest.turn},
        phases={name: phases[own.phase] for name, own in new.items() if own.phase != slowest.phase},
        checked={name: own.checked for name, own in new.items() if own.checked != slowest.checked},
    )
    tx.change(pieces=pieces, phase=phases[slowest.phase], supply_checked=slowest.checked, tables=record)
