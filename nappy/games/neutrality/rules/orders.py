"""The game's own orders. Where one takes a `side`, it is the power to move unless another is named."""

from nappy.engine.order import Order, within
from nappy.engine.orders import GroupOrder
from nappy.engine.pieces import Name
from nappy.engine.words import capitalised, counted
from nappy.errors import NappyError
from nappy.games.neutrality.rules import routes
from nappy.games.neutrality.rules.forces import AIRCRAFT, SHIPS, US, WARSHIPS, tally, the
from nappy.games.neutrality.rules.lend_lease import allies_for
from nappy.games.neutrality.rules.setting_up import PointOut, SetOptions
from nappy.games.neutrality.rules.state import BOUGHT, EARMARKS, Unit
from nappy.games.neutrality.rules.transaction import Turn

MOST_MONEY = 9999


def _power(tx: Turn, words: str) -> str:
    return tx.position.side_called(words) if words else tx.position.power


class Buy(Order, frozen=True, kw_only=True):
    kind: str
    count: int = 1
    side: str = ""

    def carry_out(self, tx: Turn) -> None:
        europe, side = tx.position, _power(tx, self.side)
        piece = Unit(id=0, name="", side=side, kind=europe.kind_called(self.kind), box=BOUGHT)
        pieces = tx.add_pieces([piece] * within("count", self.count, 1, 99))
        cost, money = europe.state.options.price(piece.kind) * self.count, europe.money(side)
        tx.in_turn(side)
        if cost > money:
            short = f"That costs {counted(cost, 'IPC')}, and {the(side)} has {money}."
            halved = side == US and europe.income(US, europe.state.turn) < europe.capacity(US)
            tx.forbid("Rule 2: the United States produces at half its capacity. " * halved + short)
        tx.book(side, spent=cost)
        tx.note_on(pieces, "bought", power=capitalised(the(side)), what=tally(pieces), ipcs=cost)


class Refund(GroupOrder, frozen=True, kw_only=True):
    """Take back purchases that have not been placed."""

    def carry_out(self, tx: Turn) -> None:
        for piece in self.members(tx):
            if piece.area or piece.box != BOUGHT:
                raise NappyError(f"{piece.name} is not a purchase waiting to be placed")
            price = tx.position.state.options.price(piece.kind)
            tx.note_on([piece], "refunded", ipcs=price)
            tx.book(piece.side, spent=-price)
            tx.remove([piece])


class SetMoney(Order, frozen=True, kw_only=True):
    """For whatever happened on the table that Nappy was not told of."""

    ipcs: int
    side: str = ""

    def carry_out(self, tx: Turn) -> None:
        side = _power(tx, self.side)
        if (was := tx.position.money(side)) != within("ipcs", self.ipcs, 0, MOST_MONEY):
            tx.book(side, corrected=self.ipcs - was)
            tx.note("money", power=capitalised(the(side)), ipcs=self.ipcs, was=was)


class Give(Order, frozen=True, kw_only=True):
    """American IPCs, which the rules never allow."""

    to: str
    ipcs: int

    def carry_out(self, tx: Turn) -> None:
        ally = _ally(tx, self.to)
        tx.forbid("Rule 3: the United States may never give aid in IPCs.")
        tx.book(US, spent=within("ipcs", self.ipcs, 1, MOST_MONEY))
        tx.book(ally, corrected=self.ipcs)
        tx.note("given", ipcs=self.ipcs, ally=the(ally))


def _ally(tx: Turn, words: str) -> str:
    if (ally := tx.position.side_called(words)) not in EARMARKS:
        raise NappyError("aid goes to Britain or the Soviet Union")
    return ally


class Load(GroupOrder, frozen=True, kw_only=True):
    ship: Name

    def carry_out(self, tx: Turn) -> None:
        tx.load(self.members(tx), tx.position.piece(self.ship))


class Lend(GroupOrder, frozen=True, kw_only=True):
    """Say which ally they are for. With no `to`, they stay American wherever they go."""

    to: str = ""

    def carry_out(self, tx: Turn) -> None:
        pieces, ally = self.members(tx), self.to and _ally(tx, self.to)
        for piece in pieces:
            if piece.side != US or piece.kind in SHIPS:
                raise NappyError(f"{piece.name} cannot be lent: only US troops and aircraft can (rule 3.1)")
            if ally and not tx.position.lending and not allies_for(piece):
                tx.forbid("Rule 3: no new Lend-Lease starts once the United States is active.")
            tx.earmark(piece, EARMARKS.get(ally, "kept"))
        tx.note_on(pieces, "earmarked" if ally else "kept", ally=the(ally))


class Capture(Order, frozen=True, kw_only=True):
    area: str
    side: str = ""

    def carry_out(self, tx: Turn) -> None:
        tx.capture(tx.area(self.area), _power(tx, self.side))


class Battle(Order, frozen=True, kw_only=True):
    """`side` attacked. If the area was `taken`, its defenders need not be named among the `lost`."""

    area: str
    side: str = ""
    lost: tuple[Name, ...] = ()
    taken: bool = False
    retreat_to: str = ""

    def carry_out(self, tx: Turn) -> None:
        area, side = tx.area(self.area), _power(tx, self.side)
        if self.taken and self.retreat_to:
            raise NappyError('give "taken" or "retreat_to", not both')
        lost = {piece.id: piece for piece in map(tx.position.piece, self.lost)}
        defended = bool(tx.position.foes(area, side))
        tx.fight(area, side, list(lost.values()))
        if self.taken:
            tx.capture(area, side)
        elif self.retreat_to:
            self._retreat(tx, area, side)
            tx.repulse(area, side)
        elif tx.position.is_convoy(area):
            # The survivors tell who won only if the defenders were entered too.
            ships = [p for p in tx.position.in_area(area, side) if p.kind in WARSHIPS and defended]
            if not ships:
                tx.repulse(area, side)
            for ship in ships:
                tx.claim(area, ship)

    def _retreat(self, tx: Turn, area: str, side: str) -> None:
        """Aircraft fly home by a move of their own."""
        europe, to = tx.position, tx.area(self.retreat_to)
        ours = (p for p in europe.in_area(area, side) if p.aboard is None and p.kind not in AIRCRAFT)
        if not (pieces := [piece for piece in ours if routes.suits(europe, piece, to)]):
            raise NappyError(f"nothing is left in {area} that could retreat to {to}")
        if (
            to not in europe.area_map[area].neighbours
            or europe.is_enemy_land(to, side)
            or europe.foes(to, side)
        ):
            tx.forbid(f"A retreat is to an area beside {area} that the enemy does not hold.")
        for piece in pieces:
            if rule := routes.bar(europe, piece, to):
                tx.forbid(rule)
            tx.put(piece, to, moved=True, steps=europe.state.options.move(piece.kind), landed=False)
        tx.note_on(pieces, "retreated", to=to)


ORDERS = (Buy, Refund, SetMoney, Give, Load, Lend, Capture, Battle, PointOut, SetOptions)
