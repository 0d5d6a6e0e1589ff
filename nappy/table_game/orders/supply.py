"""Check Supply, using up a depot, and the referee's own ruling."""

import math
from collections.abc import Mapping, Sequence

from msgspec import field

from nappy.engine.order import Order
from nappy.engine.pieces import Name
from nappy.errors import NappyError, naming
from nappy.table.supply.chain import TOLERANCE
from nappy.table_game.depots import without
from nappy.table_game.options import CHECK_SUPPLY
from nappy.table_game.orders.combat import lose, roll_morale, shift_morale
from nappy.table_game.pace import (
    TableClock,
    clock_at,
    clocks,
    keeps_own_pace,
    set_clocks,
    table_called,
    table_of,
)
from nappy.table_game.pieces import Ruling, TablePiece, choose
from nappy.table_game.position import TablePosition
from nappy.table_game.supply import ROUGHNESS
from nappy.table_game.transaction import TableTransaction


class CheckSupply(Order, frozen=True, kw_only=True):
    """Fix who is out until the next check, and test their morale. Any die not given in `dice` is rolled."""

    dice: dict[str, int] = field(default_factory=dict)
    """Real dice, by the unit's name or id."""
    table: str | None = None
    """Where each keeps its own pace."""

    def carry_out(self, tx: TableTransaction) -> None:
        named = [] if self.table is None else [table_called(tx.position, self.table)]
        own_pace = keeps_own_pace(tx.position)
        check_supply(tx, (named or tables_to_check(tx.position)) if own_pace else [], self.dice)


def tables_to_check(position: TablePosition) -> list[str]:
    """Those that are waiting in the phase Check Supply, or else all that have not checked this turn."""
    if not keeps_own_pace(position):
        return []
    phase, every = position.options.phases.index(CHECK_SUPPLY), clocks(position)
    unchecked = [name for name, clock in every.items() if not clock.checked]
    return [name for name in unchecked if every[name].phase == phase] or unchecked or list(every)


def cut_off_on(position: TablePosition, tables: Sequence[str]) -> list[TablePiece]:
    """With no tables named, everywhere."""
    return [p for p in position.supply.cut_off() if not tables or table_of(position, p.at) in tables]


def check_supply(tx: TableTransaction, tables: Sequence[str], dice: Mapping[str, int]) -> None:
    """On these tables, or with none, where all share one turn. A piece in transit stays as it was."""
    position = tx.position
    tx.check_not_over()
    out = cut_off_on(position, tables)
    typed, hungry = _typed(position, dice, out), {piece.id for piece in out}
    if _mark_checked(tx, tables) if tables else _mark_all_checked(tx):
        tx.forbid("Supply is checked once a turn, and a failed check is not rolled again.")
    here = [p for p in position.state.pieces if not tables or table_of(position, p.at) in tables]
    for piece in here:
        if piece.hungry != (piece.id in hungry) and not piece.in_transit:
            tx.update(piece, hungry=piece.id in hungry)
    for side in position.supply.sides:
        number = sum(piece.side == side for piece in out)
        if 0 < len(tables) < len(clocks(position)):
            if number:
                tx.note("table-supply", side=side, out=number, tables=list(tables), only=side)
        else:
            tx.note("supply-checked" if number else "all-supplied", side=side, out=number, only=side)
    for piece in out:
        with naming(piece.name):
            if roll_morale(tx, piece, "supply", typed.get(piece.id)):
                continue
        if piece.is_train:
            lose(tx, piece)
        else:
            shift_morale(tx, piece, down=1)


def _mark_all_checked(tx: TableTransaction) -> bool:
    """True if it had been already."""
    state = tx.position.state
    tx.change(supply_checked=True, phase=max(state.phase, CHECK_SUPPLY, key=state.options.phases.index))
    if tx.position.state.phase != state.phase:
        tx.note("phase", turn=state.turn, phase=CHECK_SUPPLY)
    return state.supply_checked


def _mark_checked(tx: TableTransaction, tables: Sequence[str]) -> bool:
    old, phase = clocks(tx.position), tx.position.options.phases.index(CHECK_SUPPLY)
    set_clocks(
        tx, old | {name: TableClock(old[name].turn, max(old[name].phase, phase), True) for name in tables}
    )
    skipping = [name for name in tables if old[name].phase < phase]
    for turn in sorted({old[name].turn for name in skipping}):
        names = [name for name in skipping if old[name].turn == turn]
        tx.note("table-phase", tables=names, turn=turn, phase=CHECK_SUPPLY)
    return any(old[name].checked for name in tables)


def _typed(position: TablePosition, dice: Mapping[str, int], out: list[TablePiece]) -> dict[int, int]:
    typed = {}
    for name, die in dice.items():
        is_id = name.isdecimal() and len(name) < 10 and int(name) in position.pieces
        piece = position.piece(int(name) if is_id else name)
        if piece not in out:
            raise NappyError(f"{piece.name} takes no check, so it needs no die")
        typed[piece.id] = die
    return typed


def could_feed(position: TablePosition, holder: TablePiece, kind: str) -> list[TablePiece]:
    """The cut-off units within range of a depot of this kind where `holder` is, cheapest first."""
    pathfinder, reach = (
        position.supply.pathfinder(holder.side, kind),
        position.options.depot_kinds[kind].range + TOLERANCE,
    )
    out = [piece for piece in position.supply.cut_off() if position.friendly(piece.side, holder.side)]
    costs = pathfinder.costs(holder.at, [piece.at for piece in out], reach + 2 * ROUGHNESS).tolist()
    for index, piece in enumerate(out):
        if reach < costs[index] < math.inf and (route := pathfinder.route(holder.at, piece.at)):
            costs[index] = route.cost
    return [
        piece for cost, _, piece in sorted(zip(costs, range(len(out)), out, strict=True)) if cost <= reach
    ]


class UseUp(Order, frozen=True, kw_only=True):
    """Destroy a depot to feed cut-off units for a turn: the `units` named first, then the cheapest."""

    piece: Name
    """The depot, or whoever carries it."""
    depot: str | None = None
    """Which kind, out of a mixed load."""
    dice: tuple[int | None, ...] = ()
    units: tuple[Name, ...] = ()

    def carry_out(self, tx: TableTransaction) -> None:
        holder = tx.present(self.piece)
        kind = self._kind(tx.position, holder)
        tx.check_not_over()
        if clock_at(tx.position, holder.at).checked:
            tx.forbid("Depots are used up before morale is rolled, and supply has been checked this turn.")
        if not could_feed(tx.position, holder, kind):
            tx.forbid("A depot may be used up only for units that are out of supply and within its range.")
        if holder.is_depot:
            tx.remove([holder])
        else:
            tx.update(holder, load=without(holder.load, kind))
        number = tx.position.options.depot_kinds[kind].dice
        if self.dice and len(self.dice) != number:
            raise NappyError(f"using up one {kind} takes {number}d10, not {len(self.dice)}")
        dice = tuple(tx.roll(10, die, holder) for die in self.dice or (None,) * number)
        able = could_feed(tx.position, holder, kind)
        picked = [tx.present(name) for name in self.units]
        for unit in picked:
            if unit not in able:
                tx.forbid(f"{unit.name} is not both out of supply and within the {kind}'s range.")
        fed = list({unit.id: unit for unit in (*picked, *able)}.values())[: sum(dice)]
        for unit in fed:
            tx.update(unit, fed=True, hungry=unit.hungry and not clock_at(tx.position, unit.at).checked)
        tx.note(
            "used-up",
            depot=holder.name if holder.is_depot else f"one {kind} from {holder.name}",
            fed=[unit.name for unit in fed],
            dice=dice,
            only=None if holder.is_depot else holder.side,
            about=(holder.id, *(unit.id for unit in fed)),
        )
        tx.in_part(
            lambda ids, _: (
                {"fed": [unit.name for unit in fed if unit.id in ids]} if holder.id in ids else None
            )
        )

    def _kind(self, position: TablePosition, holder: TablePiece) -> str:
        kinds = (holder.kind,) if holder.is_depot else holder.load
        if not kinds:
            raise NappyError(f"{holder.name} is not a depot, and carries none")
        kind = (
            kinds[0]
            if self.depot is None
            else choose(self.depot, position.options.depot_kinds, "kind of depot")
        )
        if kind not in kinds:
            raise NappyError(f"{holder.name} has no {kind}")
        return kind


class Rule(Order, frozen=True, kw_only=True):
    """The referee's own verdict on a piece; null withdraws it."""

    piece: Name
    in_supply: bool | None

    def carry_out(self, tx: TableTransaction) -> None:
        piece = tx.update(tx.present(self.piece), ruling=None)
        if piece.side not in tx.position.supply.sides:
            raise NappyError(f"{piece.side} pieces are always in supply")
        if self.in_supply is None:
            tx.note("ruling-withdrawn", piece=piece.name, about=(piece.id,))
            return
        tx.update(piece, ruling=Ruling(self.in_supply, tx.position.supply.verdict(piece, exact=True).spare))
        tx.note("ruled-in" if self.in_supply else "ruled-out", piece=piece.name, about=(piece.id,))
