"""The orders that enter, correct and remove an op."""

from collections.abc import Mapping

from msgspec import Struct

from nappy.errors import NappyError, naming
from nappy.game.order import Order
from nappy.game.words import counted
from nappy.rules.world_at_war.draft import Bookkeeper
from nappy.rules.world_at_war.names import FRONTS, ON_FOOT, TYPES, front_title, on_fronts
from nappy.rules.world_at_war.op_table import OP_NAMES, OPS
from nappy.rules.world_at_war.position import front_at
from nappy.rules.world_at_war.state import MOST_FACTORS, Operation, Unit, identity
from nappy.rules.world_at_war.tally import due_front, has_choice
from nappy.rules.world_at_war.wording import op_in_words, unit_in_words

Known = Mapping[tuple[str, str], Unit]


class Entrant(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """A unit as an order gives it. For one that is known already, the name is enough."""

    name: str | int | None = None
    type: str | None = None
    factors: int | None = None
    front: str | None = None
    isolated: bool | None = None
    credit: str | None = None

    def unit(self, power: str, kind: str, known: Known) -> Unit:
        name = "" if self.name is None else " ".join(str(self.name).split())
        usual = known.get(identity(power, name)) or Unit(name=name, type=OPS[kind].type, factors=-1)
        if self.factors is None and usual.factors < 0:
            raise NappyError(f"say how many factors {name or 'it'} has")
        if self.factors is not None and not 0 <= self.factors <= MOST_FACTORS:
            raise NappyError(f"its factors must be from 0 to {MOST_FACTORS}, not {self.factors}")
        type = TYPES.called(self.type) if self.type else usual.type
        return Unit(
            name=usual.name,
            type=type,
            factors=usual.factors if self.factors is None else self.factors,
            front=FRONTS.called(self.front) if self.front else usual.front,
            isolated=type in ON_FOOT and (usual.isolated if self.isolated is None else self.isolated),
            credit=FRONTS.called(self.credit) if self.credit else "",
        )


class Op(Order, frozen=True, kw_only=True):
    """The `fronts` are those of its `hexes`, unless they are named."""

    power: str
    op: str
    fronts: tuple[str, ...] | str = ()
    hexes: tuple[str, ...] = ()
    units: tuple[Entrant, ...] = ()
    redeployment: bool = False

    def carry_out(self, draft: Bookkeeper) -> None:
        self.enter(draft, len(draft.position.state.ops) + 1, "op")

    def enter(self, draft: Bookkeeper, number: int, event: str) -> None:
        before, ops = draft.position.tally, draft.position.state.ops
        op = self.operation(draft, draft.position.known_units(number))
        draft.keep_ops((*ops[: number - 1], op, *ops[number:]))
        check_op(draft, number)
        after = draft.position
        words, paid = op_in_words(after.state.ops[number - 1]), after.tally.price_of(number)
        draft.note(event, number=number, op=words, power=op.power, paid=paid)
        for unit in after.tally.unplaced(number):
            draft.note("credit-assumed", unit=unit_in_words(unit), front=front_title(op.fronts[0]))
        draft.note_thresholds(before)

    def operation(self, draft: Bookkeeper, known: Known) -> Operation:
        alliances, kind = draft.position.alliances, OP_NAMES.called(self.op)
        nation = alliances.nation_called(self.power)
        power = alliances.patron_of[nation]
        named = [FRONTS.called(f) for f in ([self.fronts] if isinstance(self.fronts, str) else self.fronts)]
        hexes = list(map(draft.board_for(self.hexes, named, power).area, self.hexes)) if self.hexes else []
        for area in () if named else hexes:
            if not front_at(area):
                raise NappyError(f"{area.title} is on no front; name the front, or paint it on the map")
        if not (fronts := tuple(dict.fromkeys(named or map(front_at, hexes)))):
            raise NappyError(f"name the front that receives the op: {OPS[kind].hex}")
        if self.redeployment and OPS[kind].free == "never":
            raise NappyError("only air transport and counter-interception are free in the redeployment phase")
        if not self.units and OPS[kind].free != "always":
            raise NappyError("give the factors of the units that take part")
        units: list[Unit] = []
        for index, entrant in enumerate(self.units, 1):
            with naming(f"unit {index}"):
                unit = entrant.unit(power, kind, known)
                if unit.name and unit.name.casefold() in (other.name.casefold() for other in units):
                    raise NappyError(f"{unit.name} is in this op already")
                if unit.credit and unit.credit not in fronts:
                    raise NappyError(f"it can be credited only to {on_fronts(fronts, 'or')}")
                units.append(unit)
        return Operation(
            power=power,
            nation=nation,
            kind=kind,
            fronts=fronts,
            units=tuple(units),
            hexes=tuple(dict.fromkeys(area.title for area in hexes)),
            redeployment=self.redeployment,
        )


def check_op(draft: Bookkeeper, number: int) -> None:
    op = draft.position.state.ops[number - 1]
    kind = OPS[op.kind]
    if kind.hexes == "one" and len(op.fronts) > 1:
        draft.forbid(f"{kind.title} reaches one front only: {kind.hex} (9.71).")
    for charge in draft.position.tally.of_op(number):
        due = due_front(op, charge.unit)
        if charge.credited not in ("", due) and not has_choice(op, charge.unit):
            which = unit_in_words(charge.unit)
            draft.forbid(f"The attacker has no choice: {which} goes to {on_fronts([due])} (15.45).")


def _existing(draft: Bookkeeper, number: int) -> Operation:
    ops = draft.position.state.ops
    if not 1 <= number <= len(ops):
        raise NappyError(f"there is no op {number}; this player turn has {counted(len(ops), 'op')}")
    return ops[number - 1]


class CorrectOp(Op, frozen=True, kw_only=True):
    """Takes the place of the op with that number."""

    number: int

    def carry_out(self, draft: Bookkeeper) -> None:
        _existing(draft, self.number)
        self.enter(draft, self.number, "op-corrected")


class RemoveOp(Order, frozen=True, kw_only=True):
    number: int

    def carry_out(self, draft: Bookkeeper) -> None:
        op, before, ops = _existing(draft, self.number), draft.position.tally, draft.position.state.ops
        draft.keep_ops((*ops[: self.number - 1], *ops[self.number :]))
        draft.note("op-removed", number=self.number, op=op_in_words(op))
        draft.note_thresholds(before)
