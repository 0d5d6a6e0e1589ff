"""The orders that fit the rules to a map, and to the rulebook on the table."""

from typing import Any

from msgspec import Struct

from nappy.errors import NappyError
from nappy.game import orders
from nappy.game.order import Order, within
from nappy.rules.neutrality.chart import MOST_IPCS, PORTS, power_of, worth
from nappy.rules.neutrality.draft import Turn
from nappy.rules.neutrality.forces import (
    ALLIES,
    BRITAIN,
    POWERS,
    SOVIETS,
    US,
)
from nappy.rules.neutrality.options import ACTIVE_FROM
from nappy.rules.neutrality.position import Europe
from nappy.rules.neutrality.state import BOUGHT, Convoy, Landmarks


class Centre(Struct, frozen=True, forbid_unknown_fields=True):
    """A convoy centre. What is left out is taken from the map."""

    area: str
    side: str = ""
    income: int | None = None

    def convoy(self, draft: Turn) -> Convoy:
        area = draft.position.board.area(self.area)
        side = draft.position.side_called(self.side) if self.side else power_of(area.owner)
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

    def carry_out(self, draft: Turn) -> None:
        europe, old = draft.position, draft.position.state.landmarks
        named = {BRITAIN: self.united_kingdom, SOVIETS: self.archangel}
        ports = old.ports | {ally: draft.area(words) for ally, words in named.items() if words}
        for ally, name in PORTS.items():
            if ally in ports and europe.atlas[ports[ally]].is_sea:
                raise NappyError(f"{ports[ally]} is a sea zone, and {name} is land")
            if self.done and ally not in ports:
                raise NappyError(f"say which area is {name}")
        if self.done and ports[BRITAIN] == ports[SOVIETS]:
            raise NappyError(f"{ports[BRITAIN]} cannot be both the United Kingdom and Archangel")
        given = old.convoys if self.convoys is None else (centre.convoy(draft) for centre in self.convoys)
        convoys = {convoy.area: convoy for convoy in given}
        gone = {convoy.area for convoy in old.convoys} - convoys.keys()
        draft.change(
            landmarks=Landmarks(ports=ports, convoys=tuple(convoys.values()), pointed_out=self.done),
            control={area: side for area, side in europe.state.control.items() if area not in gone},
        )
        if self.done and draft.position.state.landmarks != old:
            draft.note("pointed-out", british=ports[BRITAIN], soviet=ports[SOVIETS], convoys=len(convoys))


class SetOptions(orders.SetOptions, frozen=True, kw_only=True):
    """A wrong figure is often noticed just as it is used, so the change reaches money not yet paid out."""

    def carry_out(self, draft: Any) -> None:
        before = draft.position
        super().carry_out(draft)
        after, round = draft.position, before.state.turn
        old, new = before.state.options, after.state.options
        if new.oil != old.oil:
            draft.check_oil()
        for power in POWERS:
            if power not in before.state.done and (round == 1 or (power == US and round <= ACTIVE_FROM)):
                draft.book(power, had=_allowance(after, power) - _allowance(before, power))
        for piece in after.in_box(BOUGHT):
            draft.book(piece.side, spent=new.price(piece.kind) - old.price(piece.kind))
        if after.power != before.power:
            draft.begin_turn()


def _allowance(europe: Europe, power: str) -> int:
    """What the options alone give it to spend in this round."""
    options = europe.state.options
    return options.share(power, options.capacity(power), europe.state.turn)
