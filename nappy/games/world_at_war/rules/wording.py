"""Ops and units in words."""

from itertools import groupby

from nappy.engine.words import figure, listed, spoken
from nappy.games.world_at_war.rules.names import on_fronts
from nappy.games.world_at_war.rules.op_table import OPS
from nappy.games.world_at_war.rules.state import Operation, OpUnit


def unit_in_words(unit: OpUnit) -> str:
    return f"{unit.name} ({unit.factors} {_sort(unit)})"


def _forces_in_words(op: Operation) -> str:
    """Such as "3 + 3 ground and 9 air"."""
    groups = groupby(op.units, _sort)
    return listed([f"{' + '.join(str(unit.factors) for unit in units)} {sort}" for sort, units in groups])


def whose(op: Operation) -> str:
    return op.power if op.nation == op.power else f"{op.nation}, for {op.power}"


def op_in_words(op: Operation) -> str:
    where = (f"at {listed(op.hexes, most=4)} " if op.hexes else "") + f"on {on_fronts(op.fronts)}"
    phase = " in the redeployment phase" * op.redeployment
    forces = f", with {_forces_in_words(op)}" if op.units else ""
    return f"{OPS[op.kind].title} by {whose(op)}{',' * (op.nation != op.power)} {where}{phase}{forces}"


def balance_in_words(brps: int | None) -> str:
    return "not set" if brps is None else figure(brps)


def _sort(unit: OpUnit) -> str:
    return "isolated " * unit.isolated + spoken(unit.type)
