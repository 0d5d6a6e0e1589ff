"""The Production phase's orders: building, carriers by conversion (22.7), and funding the Bomb (22.8)."""

from nappy.engine.order import Order
from nappy.engine.pieces import Name
from nappy.errors import NappyError
from nappy.games.mason_dixon.rules.bomb import CYCLE, needed
from nappy.games.mason_dixon.rules.state import (
    ELIMINATED,
    FORCE_POOL,
    GHQ,
    PRODUCTION,
    REMOVED,
    month_of,
)
from nappy.games.mason_dixon.rules.transaction import MasonDixonTransaction


def halved(cost: int, months: int) -> tuple[int, int]:
    return (cost + 1) // 2, (months + 1) // 2


class Build(Order, frozen=True, kw_only=True):
    """A `cost` and `months` are this unit's full price, where the rulebook prices it apart."""

    piece: Name
    convert: bool = False
    cost: int | None = None
    months: int | None = None

    def carry_out(self, tx: MasonDixonTransaction) -> None:
        position = tx.position
        unit = position.piece(self.piece)
        if self.convert and (unit.kind != "carrier" or unit.damaged):
            raise NappyError(f"only a new carrier is built by conversion, and {unit.name} is not one")
        if not all(0 <= figure <= 99 for figure in (self.cost, self.months) if figure is not None):
            raise NappyError('"cost" and "months" are from 0 to 99')
        tx.only_in("production", rule="Units are built in the Production phase.")
        if unit.area or unit.box not in (FORCE_POOL, ELIMINATED):
            tx.forbid(f"{unit.name} is neither in the force pool nor eliminated.")
        tx.forbid(position.why_barred(unit))
        cost, months = self.cost, self.months
        if cost is None or months is None:
            usual = position.price_of(unit)
            cost, months = usual[0] if cost is None else cost, usual[1] if months is None else months
        if self.convert:
            cost, months = halved(cost, months)
        tx.spend(unit.side, cost, unit.name)
        ready = position.state.turn + months
        tx.put(unit, box=PRODUCTION, ready=ready, converting=self.convert)
        tx.note_on([unit], "converting" if self.convert else "building", cost=cost, ready=month_of(ready))
        tx.deliver(unit.side)


class Convert(Order, frozen=True, kw_only=True):
    """Finish a conversion, by giving up a surface unit."""

    carrier: Name
    surface: Name

    def carry_out(self, tx: MasonDixonTransaction) -> None:
        position = tx.position
        carrier, surface = position.piece(self.carrier), position.piece(self.surface)
        if carrier not in position.queue(carrier.side) or not carrier.converting:
            raise NappyError(f"{carrier.name} is not being built by conversion")
        if (surface.side, surface.kind) != (carrier.side, "surface"):
            raise NappyError(f"{surface.name} is not a surface unit of the {carrier.side}")
        tx.only_in("production", rule="A conversion is finished in the Production phase.")
        if carrier.ready > position.state.turn:
            tx.forbid(f"{carrier.name} is not ready until {month_of(carrier.ready)}.")
        if surface not in position.tradable(carrier.side):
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

    def carry_out(self, tx: MasonDixonTransaction) -> None:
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
