"""The goods under way, and the orders that send more."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from nappy.area_game.orders import Add, Move
from nappy.engine.order import Order
from nappy.games.neutrality.rules import routes
from nappy.games.neutrality.rules.briefing import goods
from nappy.games.neutrality.rules.forces import AIRCRAFT, BRITAIN, SHIPS, TRANSPORT, TROOPS, US, tally, the
from nappy.games.neutrality.rules.lend_lease import allies_for
from nappy.games.neutrality.rules.orders import Lend, Load
from nappy.games.neutrality.rules.position import Europe
from nappy.games.neutrality.rules.state import EARMARKS, Unit
from nappy.ui.areas.panel import Panel
from nappy.ui.widgets.basics import button, column, label, say, title
from nappy.ui.widgets.blocks_view import BlocksView
from nappy.ui.widgets.controls import Buttons
from nappy.ui.widgets.keys import native_keys

if TYPE_CHECKING:
    from nappy.games.neutrality.ui.screen import NeutralityScreen

_HOW = (
    "Delivery (rule 3.1): drag troops to a US transport (with Alt, one of them), then drag it to the United "
    "Kingdom or towards Archangel. Aircraft fly in. They change hands on the ally's next turn.\n\n"
    "Cash and carry (rule 3.2): drag them on to a British transport, and they are British at once.\n\n"
    "IPCs may never be given (rule 3)."
)
_OVER = "The United States is at war. Goods under way are still delivered, but no more are sent."
_MOST_SHIPS = 6


def offers(europe: Europe, pieces: Sequence[Unit]) -> dict[str, Order]:
    """What can be done with these pieces, or with their cargo, by its words."""
    found: dict[str, Order] = {}
    ashore = [piece for piece in pieces if piece.area and piece.aboard is None and piece.kind not in SHIPS]
    for first in ashore[:1]:
        zones = (first.area, *europe.coast(first.area))
        ships = [ship for zone in zones for ship in routes.ships_for(europe, first, zone)]
        alike = tuple(p.id for p in ashore if (p.kind in TROOPS) == (first.kind in TROOPS))
        for ship in ships[:_MOST_SHIPS]:
            sale = first.side == US and ship.side == BRITAIN and europe.lending and first.lend_lease != "kept"
            found[f"{'Cash and carry' if sale else 'Load'} on {ship.name}"] = Load(pieces=alike, ship=ship.id)
    wares = [each for piece in pieces for each in (piece, *europe.cargo(piece)) if each.kind not in SHIPS]
    american = {piece.id: piece for piece in wares if piece.side == US}
    if american and (europe.lending or all(map(allies_for, american.values()))):
        marks = {piece.lend_lease for piece in american.values()}
        for ally, mark in (*EARMARKS.items(), ("", "kept")):
            if marks != {mark}:
                words = f"Mark for {the(ally)}" if ally else "Keep American"
                found[words] = Lend(pieces=tuple(american), to=ally)
        found |= _deliveries(europe, pieces)
    return found


def _deliveries(europe: Europe, pieces: Sequence[Unit]) -> dict[str, Order]:
    ports, ids = europe.state.landmarks.ports.values(), tuple(piece.id for piece in pieces)
    if not all(piece.area and (piece.kind in AIRCRAFT or europe.cargo(piece)) for piece in pieces):
        return {}
    reach = europe.reach(pieces)
    return {f"Land in {port}": Move(pieces=ids, to=port) for port in ports if len(reach.get(port, ())) > 1}


class LendLeasePanel(Panel["NeutralityScreen"]):
    def __init__(self, screen: "NeutralityScreen") -> None:
        super().__init__(screen)
        self.goods, self.chosen, self.how = BlocksView(), title(size=16), label(size=12)
        self._orders = Buttons()
        self.fetch = button(
            "Add a British transport off the US coast", self._fetch, "If one has sailed there on the table"
        )
        self.setLayout(
            column(
                title("Under way", 16),
                self.goods,
                self.chosen,
                self._orders,
                self.how,
                self.fetch,
                None,
                margin=10,
            )
        )

    def _coast(self) -> list[str]:
        europe = self._screen.position
        return europe.coast(europe.capital(US))

    def _fetch(self) -> None:
        self._client.give(Add(kind=TRANSPORT, side=BRITAIN, at=self._coast()[0]))

    def refresh(self) -> None:
        europe, pieces = self._screen.position, self._selection.pieces
        self.goods.show_blocks(goods(europe))
        self.how.setText(native_keys(_HOW) if europe.lending else _OVER)
        self.fetch.setVisible(europe.lending and bool(self._coast()))
        offered = offers(europe, pieces)
        say(self.chosen, f"Selected: {tally(pieces)}" if offered else "")
        self._orders.offer({words: self.giving(order) for words, order in offered.items()})
