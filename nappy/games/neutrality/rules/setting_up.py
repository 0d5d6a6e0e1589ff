"""The orders that fit the rules to a map, and to the rulebook on the table."""

from typing import Any

from msgspec import Struct

from nappy.engine import orders
from nappy.engine.order import Order, within
from nappy.errors import NappyError
from nappy.games.neutrality.rules.chart import MOST_IPCS, PORTS, power_of, worth
from nappy.games.neutrality.rules.forces import ALLIES, BRITAIN, POWERS, SOVIETS, US
from nappy.games.neutrality.rules.options import ACTIVE_FROM
from nappy.games.neutrality.rules.position import Europe
from nappy.games.neutrality.rules.state import BOUGHT, Convoy, Landmarks
from nappy.games.neutrality.rules.transaction import Turn


class Centre(Struct, frozen=True, forbid_unknown_fields=True):
    """A convoy centre. What is left out is taken from the map."""

    area: str
    side: str = ""
    income: int | None = None

    def convoy(self, tx: Turn) -> Convoy:
        area = tx.position.board.area(self.area)
        side = tx.position.side_called(self.side) if self.side else power_of(area.owner)
        if not area.is_sea:
            raise NappyError(f"{area.name} is land, and a convoy centre is at sea")
        if side not in ALLIES:
            raise NappyError(f'the convoy centre {area.name} needs one of the Allies as its "side"')
        income = worth(area) if self.income is None else within("income", self.income, 0, MOST_IPCS)
        return Convoy(area.name, side, income)


class PointOut(Order, frozen=True, kw_only=True):
    """What is left out stays as it is, or as Nappy guessed it."""

    united_kingdom: str = ""
    archangel: str = ""
    convoys: tuple[Centre, ...] | None = None
    done: bool = True

    def carry_out(self, tx: Turn) -> None:
        europe, old = tx.position, tx.position.state.landmarks
        named = {BRITAIN: self.united_kingdom, SOVIETS: self.archangel}
        ports = old.ports | {ally: tx.area(words) for ally, words in named.items() if words}
        for ally, name in PORTS.items():
            if ally in ports and europe.area_map[ports[ally]].is_sea:
                raise NappyError(f"{ports[ally]} is a sea zone, and {name} is land")
            if self.done and ally not in ports:
                raise NappyError(f"say which area is {name}")
        if self.done and ports[BRITAIN] == ports[SOVIETS]:
            raise NappyError(f"{ports[BRITAIN]} cannot be both the United Kingdom and Archangel")
        given = old.convoys if self.convoys is None else (centre.convoy(tx) for centre in self.convoys)
        convoys = {convoy.area: convoy for convoy in given}
        gone = {convoy.area for convoy in old.convoys} - convoys.keys()
        tx.change(
            landmarks=Landmarks(ports=ports, convoys=tuple(convoys.values()), pointed_out=self.done),
            control={area: side for area, side in europe.state.control.items() if area not in gone},
        )
        if self.done and tx.position.state.landmarks != old:
            tx.note("pointed-out", british=ports[BRITAIN], soviet=ports[SOVIETS], convoys=len(convoys))


class SetOptions(orders.SetOptions, frozen=True, kw_only=True):
    """A wrong figure is often noticed just as it is used, so the change reaches money not yet paid out."""

    def carry_out(self, tx: Any) -> None:
        before = tx.position
        super().carry_out(tx)
        after, round = tx.position, before.state.turn
        old, new = before.state.options, after.state.options
        if new.oil != old.oil:
            tx.check_oil()
        for power in POWERS:
            if power not in before.state.done and (round == 1 or (power == US and round <= ACTIVE_FROM)):
                tx.book(power, had=_allowance(after, power) - _allowance(before, power))
        for piece in after.in_box(BOUGHT):
            tx.book(piece.side, spent=new.price(piece.kind) - old.price(piece.kind))
        if after.power != before.power:
            tx.begin_turn()


def _allowance(europe: Europe, power: str) -> int:
    """What the options alone give it to spend in this round."""
    options = europe.state.options
    return options.share(power, options.capacity(power), europe.state.turn)
