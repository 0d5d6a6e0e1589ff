"""The game's own orders. Where one takes a `side`, it is the power to move unless another is named."""

from nappy.errors import NappyError
from nappy.game.order import Order, within
from nappy.game.orders import GroupOrder
from nappy.game.pieces import Name
from nappy.game.words import capitalised, counted
from nappy.rules.neutrality import routes
from nappy.rules.neutrality.draft import Turn
from nappy.rules.neutrality.forces import AIRCRAFT, SHIPS, US, WARSHIPS, tally, the
from nappy.rules.neutrality.lend_lease import allies_for
from nappy.rules.neutrality.setting_up import PointOut, SetOptions
from nappy.rules.neutrality.state import BOUGHT, EARMARKS, Unit

MOST_MONEY = 9999


def _power(draft: Turn, words: str) -> str:
    return draft.position.side_called(words) if words else draft.position.power


class Buy(Order, frozen=True, kw_only=True):
    kind: str
    count: int = 1
    side: str = ""

    def carry_out(self, draft: Turn) -> None:
        europe, side = draft.position, _power(draft, self.side)
        piece = Unit(id=0, name="", side=side, kind=europe.kind_called(self.kind), box=BOUGHT)
        pieces = draft.enlist([piece] * within("count", self.count, 1, 99))
        cost, money = europe.state.options.price(piece.kind) * self.count, europe.money(side)
        draft.in_turn(side)
        if cost > money:
            short = f"That costs {counted(cost, 'IPC')}, and {the(side)} has {money}."
            halved = side == US and europe.income(US, europe.state.turn) < europe.capacity(US)
            draft.forbid("Rule 2: the United States produces at half its capacity. " * halved + short)
        draft.book(side, spent=cost)
        draft.note_on(pieces, "bought", power=capitalised(the(side)), what=tally(pieces), ipcs=cost)


class Refund(GroupOrder, frozen=True, kw_only=True):
    """Take back purchases that have not been placed."""

    def carry_out(self, draft: Turn) -> None:
        for piece in self.members(draft):
            if piece.area or piece.box != BOUGHT:
                raise NappyError(f"{piece.name} is not a purchase waiting to be placed")
            price = draft.position.state.options.price(piece.kind)
            draft.note_on([piece], "refunded", ipcs=price)
            draft.book(piece.side, spent=-price)
            draft.remove([piece])


class SetMoney(Order, frozen=True, kw_only=True):
    """For whatever happened on the table that Nappy was not told of."""

    ipcs: int
    side: str = ""

    def carry_out(self, draft: Turn) -> None:
        side = _power(draft, self.side)
        if (was := draft.position.money(side)) != within("ipcs", self.ipcs, 0, MOST_MONEY):
            draft.book(side, corrected=self.ipcs - was)
            draft.note("money", power=capitalised(the(side)), ipcs=self.ipcs, was=was)


class Give(Order, frozen=True, kw_only=True):
    """American IPCs, which the rules never allow."""

    to: str
    ipcs: int

    def carry_out(self, draft: Turn) -> None:
        ally = _ally(draft, self.to)
        draft.forbid("Rule 3: the United States may never give aid in IPCs.")
        draft.book(US, spent=within("ipcs", self.ipcs, 1, MOST_MONEY))
        draft.book(ally, corrected=self.ipcs)
        draft.note("given", ipcs=self.ipcs, ally=the(ally))


def _ally(draft: Turn, words: str) -> str:
    if (ally := draft.position.side_called(words)) not in EARMARKS:
        raise NappyError("aid goes to Britain or the Soviet Union")
    return ally


class Load(GroupOrder, frozen=True, kw_only=True):
    ship: Name

    def carry_out(self, draft: Turn) -> None:
        draft.load(self.members(draft), draft.position.piece(self.ship))


class Lend(GroupOrder, frozen=True, kw_only=True):
    """Say which ally they are for. With no `to`, they stay American wherever they go."""

    to: str = ""

    def carry_out(self, draft: Turn) -> None:
        pieces, ally = self.members(draft), self.to and _ally(draft, self.to)
        for piece in pieces:
            if piece.side != US or piece.kind in SHIPS:
                raise NappyError(f"{piece.name} cannot be lent: only US troops and aircraft can (rule 3.1)")
            if ally and not draft.position.lending and not allies_for(piece):
                draft.forbid("Rule 3: no new Lend-Lease starts once the United States is active.")
            draft.earmark(piece, EARMARKS.get(ally, "kept"))
        draft.note_on(pieces, "earmarked" if ally else "kept", ally=the(ally))


class Capture(Order, frozen=True, kw_only=True):
    area: str
    side: str = ""

    def carry_out(self, draft: Turn) -> None:
        draft.capture(draft.area(self.area), _power(draft, self.side))


class Battle(Order, frozen=True, kw_only=True):
    """`side` attacked. If the area was `taken`, its defenders need not be named among the `lost`."""

    area: str
    side: str = ""
    lost: tuple[Name, ...] = ()
    taken: bool = False
    retreat_to: str = ""

    def carry_out(self, draft: Turn) -> None:
        area, side = draft.area(self.area), _power(draft, self.side)
        if self.taken and self.retreat_to:
            raise NappyError('give "taken" or "retreat_to", not both')
        lost = {piece.id: piece for piece in map(draft.position.piece, self.lost)}
        defended = bool(draft.position.foes(area, side))
        draft.fight(area, side, list(lost.values()))
        if self.taken:
            draft.capture(area, side)
        elif self.retreat_to:
            self._retreat(draft, area, side)
            draft.repulse(area, side)
        elif draft.position.is_convoy(area):
            # The survivors tell who won only if the defenders were entered too.
            ships = [p for p in draft.position.in_area(area, side) if p.kind in WARSHIPS and defended]
            if not ships:
                draft.repulse(area, side)
            for ship in ships:
                draft.claim(area, ship)

    def _retreat(self, draft: Turn, area: str, side: str) -> None:
        """Aircraft fly home by a move of their own."""
        europe, to = draft.position, draft.area(self.retreat_to)
        ours = (p for p in europe.in_area(area, side) if p.aboard is None and p.kind not in AIRCRAFT)
        if not (pieces := [piece for piece in ours if routes.suits(europe, piece, to)]):
            raise NappyError(f"nothing is left in {area} that could retreat to {to}")
        if to not in europe.atlas[area].neighbours or europe.is_enemy_land(to, side) or europe.foes(to, side):
            draft.forbid(f"A retreat is to an area beside {area} that the enemy does not hold.")
        for piece in pieces:
            if rule := routes.bar(europe, piece, to):
                draft.forbid(rule)
            draft.put(piece, to, moved=True, steps=europe.state.options.move(piece.kind), landed=False)
        draft.note_on(pieces, "retreated", to=to)


ORDERS = (Buy, Refund, SetMoney, Give, Load, Lend, Capture, Battle, PointOut, SetOptions)
