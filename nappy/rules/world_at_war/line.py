"""An op as one line, such as "Germany east attack 3 3 air 9", read and written."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from msgspec.structs import replace

from nappy.errors import NappyError
from nappy.game.board import AreaBoard
from nappy.game.words import listed, spoken
from nappy.rules.world_at_war.names import ON_FOOT
from nappy.rules.world_at_war.op_table import OPS
from nappy.rules.world_at_war.ops import Entrant, Known, Op
from nappy.rules.world_at_war.position import Fronts, front_at
from nappy.rules.world_at_war.state import Operation, Unit, identity
from nappy.rules.world_at_war.terms import Term, quoted, terms_of


def read_line(text: str, position: Fronts, known: Known, other: AreaBoard | None = None) -> Op:
    """Without a power, it is that of a unit named, or else of the last op."""
    terms = terms_of(text, position, known, other)
    for term in terms:
        if term.role == "unknown":
            raise NappyError(term.value)

    def all_of(role: str) -> list[str]:
        return list(dict.fromkeys(term.value for term in terms if term.role == role))

    nation = _only(all_of("power"), "power") or _likely_power(all_of("unit"), position, known)
    muster = _Muster(position.alliances.patron_of.get(nation, nation), known)
    muster.read(_types_first(terms))
    on_foot = any(_type_of(unit, muster) in ON_FOOT for unit in muster.units)
    if not (kind := _only(all_of("op"), "op") or ("ground-attack" if on_foot else "")):
        raise NappyError("name the op, such as overrun or counterair; for an attack, the factors are enough")
    return Op(
        power=nation,
        op=kind,
        fronts=tuple(muster.fronts or ([] if all_of("hex") else muster.implied)),
        hexes=tuple(all_of("hex")),
        units=tuple(muster.units),
        redeployment=bool(all_of("redeployment")),
    )


def _only(names: list[str], noun: str) -> str:
    if len(names) > 1:
        raise NappyError(f"give each {noun} a line of its own: this has {spoken(listed(names))}")
    return "".join(names)


def _likely_power(names: list[str], position: Fronts, known: Known) -> str:
    owners = {power for power, name in known if name in map(str.casefold, names)}
    if len(owners) == 1:
        return owners.pop()
    if not position.state.ops:
        raise NappyError("name the power, such as Germany")
    return position.state.ops[-1].power


def _type_of(unit: Entrant, muster: "_Muster") -> str:
    usual = muster.known.get(identity(muster.power, str(unit.name)))
    return unit.type or (usual.type if usual else "ground")


def _types_first(terms: list[Term]) -> list[Term]:
    """A line whose forces end in a type, as "3 ground 9 air" does, has each type after its number."""
    terms = list(terms)
    if [term.role for term in terms if term.role in ("type", "unit")][-1:] == ["type"]:
        for index, (first, second) in reversed(list(enumerate(pairwise(terms)))):
            if (first.role, second.role) == ("unit", "type"):
                terms[index : index + 2] = second, first
    return terms


def _on_foot_next(terms: list[Term]) -> bool:
    """If not, "isolated" is said of the units before it."""
    first = next((term for term in terms if term.role in ("type", "unit")), None)
    return first is not None and (first.role == "unit" or first.value in ON_FOOT)


@dataclass
class _Muster:
    """A type or "isolated" begins a group of units, and "in east" or "credit west" goes back over it."""

    power: str
    known: Known
    units: list[Entrant] = field(default_factory=list)
    fronts: list[str] = field(default_factory=list)
    implied: list[str] = field(default_factory=list)
    """The fronts that its units are "in", which will do if no other is named."""
    _start: int = 0

    def read(self, terms: list[Term]) -> None:
        type, isolated, clause, closed = "", False, "", False
        for index, term in enumerate(terms):
            if term.role == "isolated" and not _on_foot_next(terms[index:]):
                self._amend(isolated=True)
            elif term.role in ("type", "isolated"):
                isolated = term.role == "isolated" or (isolated and self._start == len(self.units))
                type, self._start = term.value if term.role == "type" else type, len(self.units)
            elif term.role == "unit":
                self._start, closed = len(self.units) if closed else self._start, False
                self.units += [self._entrant(term, type, isolated)] * term.copies
            elif term.role == "front" and clause and self.units[self._start :]:
                self._amend(**{"credit" if clause == "credit" else "front": term.value})
                self.implied += [term.value] * (clause == "in")
                closed = True
            elif term.role == "front":
                self.fronts.append(term.value)
            clause = (clause if clause == "credit" else term.value) if term.role == "clause" else ""

    def _entrant(self, term: Term, type: str, isolated: bool) -> Entrant:
        is_known = identity(self.power, term.value) in self.known
        return Entrant(
            name=term.value or None,
            type=None if is_known else type or None,
            factors=term.factors,
            isolated=isolated or None,
        )

    def _amend(self, **fields: object) -> None:
        self.units[self._start :] = [replace(unit, **fields) for unit in self.units[self._start :]]


def to_correct(position: Fronts, number: int) -> str:
    """Where its hexes say its fronts, those are left out, so that changing a hex changes the front."""
    op = position.state.ops[number - 1]
    hexes = position.hexes_of(op)
    if tuple(dict.fromkeys(front_at(position.atlas[name]) for name in hexes)) != op.fronts:
        hexes = [*op.fronts, *(title.rpartition("(")[2].rstrip(")") for title in op.hexes)]
    return written(op, position.state.ops, hexes)


def written(op: Operation, ops: Sequence[Operation], places: Sequence[str] = ()) -> str:
    """The `places` stand for its fronts. A unit's number is written only if the `ops` use it twice."""
    uses = Counter(identity(each.power, unit.name) for each in ops for unit in each.units)
    nation = op.nation if re.fullmatch(r"[^\W\d]+( [^\W\d]+)*", op.nation) else op.power
    # With the fronts between them, a type cannot be read as part of the op's name.
    words = [nation, op.kind, *(places or op.fronts), *["redeployment"] * op.redeployment]
    placed = OPS[op.kind].hexes == "at once" and len(op.fronts) > 1
    shown = (
        unit
        if uses[identity(op.power, unit.name)] > 1 or not re.fullmatch(r"#\d+", unit.name)
        else replace(unit, name="")
        for unit in op.units
    )
    return " ".join([*words, *_forces(list(shown), OPS[op.kind].type, placed)])


def _forces(units: list[Unit], usual: str, placed: bool) -> Iterator[str]:
    def group(unit: Unit) -> tuple[str, bool, str, str]:
        return unit.type, unit.isolated, unit.front * placed, unit.credit

    for index, unit in enumerate(units):
        type, isolated, front, credit = group(unit)
        if group(units[index - 1]) != group(unit) if index else isolated or type != usual:
            yield "isolated " * isolated + type
        yield f"{quoted(unit.name)}={unit.factors}" if unit.name else str(unit.factors)
        if index + 1 == len(units) or group(units[index + 1]) != group(unit):
            yield from [f"in {front}"] * bool(front) + [f"credit {credit}"] * bool(credit)
