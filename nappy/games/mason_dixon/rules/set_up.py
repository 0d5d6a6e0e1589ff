"""The orders of the guided set-up."""

from typing import TYPE_CHECKING, Any

from nappy.area_game.state import TRAY
from nappy.engine import orders as common
from nappy.engine.order import Order
from nappy.engine.pieces import Name
from nappy.engine.words import choose
from nappy.errors import NappyError
from nappy.games.mason_dixon.rules import placing
from nappy.games.mason_dixon.rules.changes import (
    ANYWHERE,
    HOME_CITY,
    LIMITS,
    OWN_STATE,
    STEPS,
    Line,
    title_of,
)
from nappy.games.mason_dixon.rules.kinds import noun, size_in
from nappy.games.mason_dixon.rules.state import CSA, FORCE_POOL, GHQ, REMOVED, Relief, Unit

if TYPE_CHECKING:
    from nappy.games.mason_dixon.rules.transaction import AmericaDraft


class SetUp(Order, frozen=True, kw_only=True):
    """Make the changes that are still to make: all, one side's, or one step."""

    side: str = ""
    step: str = ""

    def carry_out(self, tx: "AmericaDraft") -> None:
        side = self.side and tx.position.side_called(self.side)
        step = self.step and choose(self.step, STEPS[CSA], "step")
        steps = [s for s in placing.unmade(tx.position) if side in ("", s[0]) and step in ("", s[1])]
        if not steps:
            raise NappyError("those changes are already made")
        tx.only_in("set-up", rule="The changes of 22.4 are made before the war begins.")
        for whose, letter in steps:
            for line in STEPS[whose][letter]:
                _carry_out(tx, whose, letter, line)
            if letter == "v":
                _release(tx, whose)
            tx.change(made=(*tx.position.state.made, f"{whose} {letter}"))
        tx.note("set-up", steps=[title_of(*each) for each in steps])
        if not placing.unmade(tx.position) and (doubtful := placing.doubtful(tx.position)):
            tx.note_on(doubtful, "doubtful")


def _carry_out(tx: "AmericaDraft", side: str, step: str, line: Line) -> None:
    """The roster's counters are used where it has them, and the rest are made."""
    found = _from_roster(tx, side, line)
    if (side, line.kind) == (CSA, "cavalry"):
        states = (placing.state_of(tx.position, unit) for unit in found if placing.is_division(unit))
        tx.change(cavalry_states=tuple(filter(None, states)))
    box = TRAY if line.place in LIMITS else line.place
    for unit in found:
        stays = line.place == ANYWHERE and unit.area and tx.position.area_map[unit.area].owner == side
        values = unit.values or line.values
        tx.put(unit, unit.area if stays else "", box=box, values=values, step=step, place=line.place)
    stem = " ".join(filter(None, (side, line.values, noun(line.kind, line.size))))
    for _ in range(line.count - len(found)):
        title = f"{line.name} {noun(line.kind, line.size)}" if line.size else line.name
        name = title if line.name else tx.next_name(stem)
        tx.add(
            line.kind, side, name, values=line.values, size=line.size, box=box, step=step, place=line.place
        )


def _from_roster(tx: "AmericaDraft", side: str, line: Line) -> list[Unit]:
    position = tx.position
    named = [other for lines in STEPS[side].values() for other in lines if other.name and not line.name]
    found = [
        unit
        for unit in position.pieces.values()
        if unit.side == side and not unit.step and line.fits(unit) and not any(n.fits(unit) for n in named)
    ]
    if line.place == HOME_CITY:
        with_cities = {area.state for area in position.area_map.areas if position.is_city(area.name)}
        found = [unit for unit in found if not unit.area and unit.box == GHQ]
        found.sort(key=lambda unit: placing.state_of(position, unit) not in with_cities)
    elif line.kind == "fort":
        found.sort(key=lambda unit: not unit.area)
    else:
        found.sort(key=lambda unit: (not size_in(f"{unit.size} {unit.name}"), unit.box != FORCE_POOL))
    return found[: line.count or None]


def _release(tx: "AmericaDraft", side: str) -> None:
    """The "V" counters that the 1940 set-up keeps out of play."""
    for unit in tx.position.in_area("", side):
        if placing.is_marked(unit, "V") and not unit.step and unit.box in (TRAY, REMOVED):
            tx.put(unit, box=FORCE_POOL)


def relieve_divisions(tx: "AmericaDraft") -> None:
    """Keeps one "S" division in the force pool for each 6-4-2 on the map, however that got there."""
    position = tx.position
    placed = (unit for unit in position.on_map(CSA) if unit.place == OWN_STATE)
    states = {unit.id: position.area_map[unit.area].state for unit in placed}
    for relief in position.state.reliefs:
        if states.get(relief.by) != relief.state or relief.division not in position.pieces:
            _recall(tx, relief)
    for id, state in states.items():
        if state and all(relief.by != id for relief in tx.position.state.reliefs):
            if divisions := placing.s_divisions(tx.position, state):
                _relieve(tx, id, state, divisions[0], divisions[0].area or divisions[0].box)
            elif not placing.lists_s_divisions(tx.position):
                name = f'{state} "S" infantry division'
                _relieve(tx, id, state, tx.add("infantry", CSA, name, mark="S", home=state), "")


def _relieve(tx: "AmericaDraft", by: int, state: str, division: Unit, came_from: str) -> None:
    tx.put(division, box=FORCE_POOL, step="a", place=FORCE_POOL)
    tx.change(reliefs=(*tx.position.state.reliefs, Relief(by, division.id, state, came_from)))
    tx.note_on([division], "relieved", state=state)


def _recall(tx: "AmericaDraft", relief: Relief) -> None:
    position, origin = tx.position, relief.came_from
    tx.change(reliefs=tuple(other for other in position.state.reliefs if other != relief))
    if (division := position.pieces.get(relief.division)) and origin:
        area = origin if origin in position.area_map.by_name else ""
        tx.put(division, area, box=GHQ if origin == GHQ else TRAY, step="", place="")
        tx.note_on([division], "recalled")
    elif division:
        tx.remove([division])


class Choose(Order, frozen=True, kw_only=True):
    """Take another "S" division, or another 4-4-0, than the one that Nappy took."""

    piece: Name
    instead_of: Name

    def carry_out(self, tx: "AmericaDraft") -> None:
        position = tx.position
        new, old = position.piece(self.piece), position.piece(self.instead_of)
        if position.state.phase != "set-up" or new not in placing.alternatives(position, old):
            raise NappyError(f"the set-up does not offer {new.name} instead of {old.name}")
        if relief := next((r for r in position.state.reliefs if r.division == old.id), None):
            _recall(tx, relief)
            _relieve(tx, relief.by, relief.state, new, new.area or new.box)
        else:
            tx.put(old, box=GHQ, step="", place="")
            tx.put(new, step=old.step, place=old.place)
            tx.note_on([new], "chosen", old=old.name)


class ImportRoster(common.ImportRoster, frozen=True, kw_only=True):
    def carry_out(self, tx: Any) -> None:
        state = tx.position.state
        if state.phase == "set-up" and self.replace:
            tx.change(made=(), cavalry_states=(), reliefs=())
        elif state.phase == "set-up" and state.made:
            tx.forbid(
                "The 1940 roster goes in before the changes of 22.4, which would miss these counters. "
                "Let it replace every piece, or undo the changes."
            )
        super().carry_out(tx)
        if state.phase == "set-up":
            # The 1940 roster may list optional counters. Those in play are refused as the war begins.
            tx.settled = tx.position
