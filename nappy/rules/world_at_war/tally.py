"""The two tallies of a front: BRPs counted against a faction's attrition, and credited to a power."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil

from nappy.rules.world_at_war.names import on_fronts
from nappy.rules.world_at_war.op_table import GROUND_COMBAT, OPS
from nappy.rules.world_at_war.options import Options, alliances_of
from nappy.rules.world_at_war.state import Operation, Unit, identity

FULL_OFFENSIVE = 15


@dataclass(frozen=True)
class Charge:
    """What one unit's part in one op did to the tallies."""

    number: int
    op: Operation
    unit: Unit
    why: str
    """Why it was credited where it was, or nowhere, with the rule."""
    cost: int = 0
    credited: str = ""
    counted: tuple[str, ...] = ()
    """The fronts on which it had not been counted before."""
    paid: int = 0


class Tally:
    def __init__(self, ops: Sequence[Operation], options: Options) -> None:
        self._options, self._faction_of = options, alliances_of(options).faction_of
        self.credited = Counter[tuple[str, str]]()
        """By power and front."""
        self.counted = Counter[tuple[str, str]]()
        """By faction and front."""
        self._first: dict[tuple[str, str], Charge] = {}
        self._reached: set[tuple[tuple[str, str], str]] = set()
        self.charges = [self._charge(n, op, unit) for n, op in enumerate(ops, 1) for unit in op.units]

    def paid(self, power: str, front: str) -> int:
        return min(self.credited[power, front], FULL_OFFENSIVE)

    def is_full_offensive(self, power: str, front: str) -> bool:
        return self.credited[power, front] >= FULL_OFFENSIVE

    def may_attrition(self, faction: str, front: str) -> bool:
        return self.counted[faction, front] < FULL_OFFENSIVE

    def spent_by(self, power: str) -> int:
        return sum(charge.paid for charge in self.charges if charge.op.power == power)

    def of_op(self, number: int) -> list[Charge]:
        return [charge for charge in self.charges if charge.number == number]

    def price_of(self, number: int) -> int:
        return sum(charge.paid for charge in self.of_op(number))

    def unplaced(self, number: int) -> list[Unit]:
        """Those that went to the op's first front only because it names no other for them."""
        credited = (charge for charge in self.of_op(number) if charge.credited)
        return [each.unit for each in credited if has_choice(each.op, each.unit) and not each.unit.credit]

    def _charge(self, number: int, op: Operation, unit: Unit) -> Charge:
        if why := why_free(op, unit):
            return Charge(number, op, unit, why)
        who = identity(op.power, unit.name)
        first = self._first.get(who)
        cost = first.cost if first else self._cost(unit)
        counted = tuple(front for front in op.fronts if (who, front) not in self._reached)
        for front in counted:
            self._reached.add((who, front))
            self.counted[self._faction_of[op.power], front] += cost
        if first:
            why = f"Already credited to {on_fronts([first.credited])} in op {first.number} (9.57)."
            return Charge(number, op, unit, why, cost, counted=counted)
        front, reason = _where_credited(op, unit)
        before = self.paid(op.power, front)
        self.credited[op.power, front] += cost
        paid = self.paid(op.power, front) - before
        why = f"Credited to {on_fronts([front])}, {reason}."
        if paid < cost:
            why += f" The full offensive makes {cost - paid if paid else 'it'} free."
        self._first[who] = Charge(number, op, unit, why, cost, front, counted, paid)
        return self._first[who]

    def _cost(self, unit: Unit) -> int:
        if unit.type == "naval":
            return ceil(unit.factors / self._options.naval_factors)
        return unit.factors * (self._options.submarine_cost if unit.type == "submarine" else 1)


def why_free(op: Operation, unit: Unit) -> str:
    """Empty if the unit enters the tallies."""
    kind = OPS[op.kind]
    if kind.free == "always":
        return f"{kind.title} is free (9.71)."
    if op.redeployment:
        return "Free in the redeployment phase (9.71)."
    if unit.type == "carrier-air":
        return "Carrier air is free; name its carriers, whose cost counts where it strikes (9.55)."
    if unit.isolated and op.kind in GROUND_COMBAT:
        return "An isolated ground unit attacks free (9.81)."
    return ""


def has_choice(op: Operation, unit: Unit) -> bool:
    """Is it for the attacker to say where this unit is credited?"""
    return OPS[op.kind].hexes == "at once" and len(op.fronts) > 1 and unit.front not in op.fronts


def due_front(op: Operation, unit: Unit) -> str:
    return unit.front if OPS[op.kind].hexes == "at once" and unit.front in op.fronts else op.fronts[0]


def _where_credited(op: Operation, unit: Unit) -> tuple[str, str]:
    kind, due = OPS[op.kind], due_front(op, unit)
    if unit.credit and (has_choice(op, unit) or unit.credit != due):
        return unit.credit, "by the attacker's choice (15.45)"
    if op.kind == "exploitation":
        return due, "where it broke through (9.73)"
    if len(op.fronts) == 1:
        return due, f"which receives its first op ({kind.rule})"
    if has_choice(op, unit):
        lacking = "the attacker made no choice" if unit.front else "the op does not say where it is"
        return due, f"the first of those named, as {lacking} (15.45)"
    if kind.hexes != "at once":
        return due, "the first of those named (9.71)"
    reasons = {"air": "where it flies (18.551)", "airborne": "where it drops (10.55B)"}
    return due, reasons.get(unit.type, "where it stands (15.45)")
