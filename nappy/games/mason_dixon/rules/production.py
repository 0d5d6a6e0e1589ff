"""The Production phase: RPs, building, carriers by conversion (22.7), and funding the Bomb (22.8)."""

from typing import TYPE_CHECKING

from nappy.engine.order import Order
from nappy.engine.pieces import Name
from nappy.errors import NappyError
from nappy.games.mason_dixon.rules import figures
from nappy.games.mason_dixon.rules.bomb import CYCLE, needed
from nappy.games.mason_dixon.rules.kinds import GROUND, NAVAL
from nappy.games.mason_dixon.rules.state import (
    ELIMINATED,
    FORCE_POOL,
    GHQ,
    PRODUCTION,
    REMOVED,
    SIDES,
    Unit,
    month_of,
)

if TYPE_CHECKING:
    from nappy.games.mason_dixon.rules.position import America
    from nappy.games.mason_dixon.rules.transaction import AmericaDraft


def rp_lost(position: "America", side: str) -> int:
    """To destroyed cities, in the next Production phase."""
    nation = position.nation(side)
    return nation.cities_lost if position.state.options.lasting_ruin else nation.newly_lost


def income(position: "America", side: str) -> int:
    return max(
        position.nation(side).economy * position.state.options.rp_per_economy - rp_lost(position, side), 0
    )


def price_of(position: "America", unit: Unit) -> tuple[int, int]:
    """In RPs and months."""
    options = position.state.options
    if unit.kind in GROUND:
        return options.rebuild_cost, options.rebuild_months
    price = figures.price(options, figures.REPAIR if unit.damaged and unit.kind in NAVAL else unit.kind)
    return price.cost, price.months


def halved(cost: int, months: int) -> tuple[int, int]:
    return (cost + 1) // 2, (months + 1) // 2


def buildable(position: "America", side: str) -> list[Unit]:
    waiting = (*position.in_box(FORCE_POOL, side), *position.in_box(ELIMINATED, side))
    return [unit for unit in waiting if not position.barred(unit)]


def queue(position: "America", side: str) -> list[Unit]:
    return sorted(position.in_box(PRODUCTION, side), key=lambda unit: unit.ready)


def conversions_due(position: "America", side: str) -> list[Unit]:
    return [unit for unit in queue(position, side) if unit.converting and unit.ready <= position.state.turn]


def tradable(position: "America", side: str) -> list[Unit]:
    return [unit for unit in position.in_box(GHQ, side) if unit.kind == "surface"]


def begin(tx: "AmericaDraft") -> None:
    for side in SIDES:
        received, lost = income(tx.position, side), rp_lost(tx.position, side)
        tx.change_nation(side, rp=tx.position.nation(side).rp + received, newly_lost=0)
        tx.note("income-cut" if lost else "income", side=side, rp=received, lost=lost)
        _deliver(tx, side)


def _deliver(tx: "AmericaDraft", side: str) -> None:
    position = tx.position
    if done := [u for u in queue(position, side) if u.ready <= position.state.turn and not u.converting]:
        tx.note_on(tx.update_all(done, box=GHQ, damaged=False), "delivered")


def close(tx: "AmericaDraft") -> None:
    for side in SIDES:
        if (due := conversions_due(tx.position, side)) and tradable(tx.position, side):
            tx.forbid(f"{due[0].name} is ready: choose the surface unit in GHQ that it replaces (22.7).")
        bomb, turn = tx.position.nation(side).bomb, tx.position.state.turn
        if bomb.last_funded != turn:
            tx.note("bomb-unfunded", side=side, month=month_of(turn), only=side)
        if bomb.due:
            tx.change_bomb(side, due=0, stock=bomb.stock + bomb.due)
            tx.note("bomb-made", side=side, stock=bomb.stock + bomb.due, only=side)


class Build(Order, frozen=True, kw_only=True):
    """A `cost` and `months` are this unit's full price, where the rulebook prices it apart."""

    piece: Name
    convert: bool = False
    cost: int | None = None
    months: int | None = None

    def carry_out(self, tx: "AmericaDraft") -> None:
        position = tx.position
        unit = position.piece(self.piece)
        if self.convert and (unit.kind != "carrier" or unit.damaged):
            raise NappyError(f"only a new carrier is built by conversion, and {unit.name} is not one")
        if not all(0 <= figure <= 99 for figure in (self.cost, self.months) if figure is not None):
            raise NappyError('"cost" and "months" are from 0 to 99')
        tx.only_in("production", rule="Units are built in the Production phase.")
        if unit.area or unit.box not in (FORCE_POOL, ELIMINATED):
            tx.forbid(f"{unit.name} is neither in the force pool nor eliminated.")
        if rule := position.barred(unit):
            tx.forbid(rule)
        cost, months = self.cost, self.months
        if cost is None or months is None:
            usual = price_of(position, unit)
            cost, months = usual[0] if cost is None else cost, usual[1] if months is None else months
        if self.convert:
            cost, months = halved(cost, months)
        tx.spend(unit.side, cost, unit.name)
        ready = position.state.turn + months
        tx.put(unit, box=PRODUCTION, ready=ready, converting=self.convert)
        tx.note_on([unit], "converting" if self.convert else "building", cost=cost, ready=month_of(ready))
        _deliver(tx, unit.side)


class Convert(Order, frozen=True, kw_only=True):
    """Finish a conversion, by giving up a surface unit."""

    carrier: Name
    surface: Name

    def carry_out(self, tx: "AmericaDraft") -> None:
        position = tx.position
        carrier, surface = position.piece(self.carrier), position.piece(self.surface)
        if carrier not in queue(position, carrier.side) or not carrier.converting:
            raise NappyError(f"{carrier.name} is not being built by conversion")
        if (surface.side, surface.kind) != (carrier.side, "surface"):
            raise NappyError(f"{surface.name} is not a surface unit of the {carrier.side}")
        tx.only_in("production", rule="A conversion is finished in the Production phase.")
        if carrier.ready > position.state.turn:
            tx.forbid(f"{carrier.name} is not ready until {month_of(carrier.ready)}.")
        if surface not in tradable(position, carrier.side):
            tx.forbid(
                f"{surface.name} is not in GHQ; a damaged unit in the force pool cannot be traded (22.7)."
                if surface.damaged
                else f"{surface.name} is not in GHQ, so it cannot be traded (22.7)."
            )
        tx.put(surface, box=REMOVED)
        tx.put(carrier, box=GHQ, converting=False)
        tx.note_on([carrier], "converted", surface=surface.name)


class FundBomb(Order, frozen=True, kw_only=True):
    side: str
    die: int | None = None

    def carry_out(self, tx: "AmericaDraft") -> None:
        side, turn = tx.position.side_called(self.side), tx.position.state.turn
        bomb = tx.position.nation(side).bomb
        if self.die is not None and not bomb.rolls_next:
            raise NappyError(f"the {side} has no roll to make: they run from the 12th RP until one succeeds")
        tx.only_in("production", rule="The Bomb is funded in the Production phase (22.8).")
        if bomb.last_funded == turn:
            tx.forbid(f"The {side} has funded the Bomb this month: no more than 1 RP a month (22.8).")
        tx.spend(side, 1, "the Bomb")
        tx.change_bomb(side, funded=bomb.funded + 1, last_funded=turn)
        tx.note("bomb-funded", side=side, total=bomb.funded + 1, only=side)
        if bomb.rolls_next:
            die, needs = tx.roll(6, self.die), needed(len(bomb.rolls) + 1)
            tx.change_bomb(side, rolls=(*bomb.rolls, die))
            if die <= needs:
                tx.change_bomb(side, completed=turn, due=1)
            tx.note(
                "bomb-done" if die <= needs else "bomb-failed", side=side, needs=needs, dice=(die,), only=side
            )
        elif bomb.completed and tx.position.nation(side).bomb.to_next_bomb == CYCLE:
            tx.change_bomb(side, due=bomb.due + 1)
