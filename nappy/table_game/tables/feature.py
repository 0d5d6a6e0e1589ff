from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, ClassVar

from nappy.engine.order import Order
from nappy.engine.rules import Print
from nappy.engine.scene import Note
from nappy.engine.summary import Block, Heading
from nappy.plane import Point
from nappy.table_game.feature import Feature
from nappy.table_game.pace import clocks
from nappy.table_game.pieces import TablePiece
from nappy.table_game.position import TablePosition
from nappy.table_game.tables.arrivals import TableArrival, arrivals
from nappy.table_game.tables.orders import HoldForce, HurryForce, Leave, RecallForce
from nappy.table_game.tables.prints import arrivals_list, arrivals_listing, table_cards
from nappy.table_game.tables.upkeep import keep_up
from nappy.table_game.transaction import TableTransaction

TABLE_CARDS, ARRIVALS = "Table cards", "Arrivals"


def has_tables(position: TablePosition) -> bool:
    return len(position.board.tabletop.sections) > 1


class TablesFeature(Feature):
    orders: ClassVar[tuple[type[Order], ...]] = (Leave, HurryForce, HoldForce, RecallForce)
    sentences: ClassVar[Mapping[str, str]] = {
        "left-table": "{who:list} left {table} by {road}, costing {cost:length}.",
        "on-the-road": "{who:list} will reach {table} on turn {turn}.",
        "arrived": "{who:list} arrived on {table} by {road}.",
        "force-due": "{who:list} will now arrive on turn {turn}.",
        "force-held": "The referee held {who:list} on the road.",
        "force-released": "The referee let {who:list} march on.",
        "force-recalled": "{who:list} came back to {table} by {road}.",
        "table-phase": "{tables:list}, turn {turn}: {phase}.",
        "table-supply": "{side} supply was checked on {tables:list}: {out:count unit} out.",
    }
    prints: ClassVar[Mapping[str, Print]] = {TABLE_CARDS: table_cards, ARRIVALS: arrivals_list}

    def offers(self, position: TablePosition) -> bool:
        return has_tables(position)

    def follow_up(self, tx: TableTransaction, before: TablePosition) -> None:
        keep_up(tx, before)

    def standing(self, position: TablePosition) -> dict[str, Any]:
        if not has_tables(position) and not position.board.tabletop.links:
            return {}
        phases = position.options.phases
        return {
            "tables": [
                {"name": name, "turn": clock.turn, "phase": phases[clock.phase]}
                for name, clock in clocks(position).items()
            ],
            "arrivals": [_facts(arrival) for arrival in arrivals(position)],
        }

    def summary(self, position: TablePosition, pieces: Sequence[TablePiece]) -> Iterable[Block]:
        coming = [a for a in arrivals(position, pieces) if a.status in ("transit", "held")]
        return (Heading("In transit"), arrivals_listing(position, coming)) if coming else ()

    def marks(self, position: TablePosition) -> Iterator[Note]:
        if away := [piece for piece in position.state.pieces if piece.in_transit]:
            due: dict[Point, list[TableArrival]] = {}
            for arrival in arrivals(position, away):
                due.setdefault(arrival.at, []).append(arrival)
            for at, (first, *rest) in due.items():
                yield Note(at, f"{first.who}: {first.when}" + (f", and {len(rest)} more" if rest else ""))


def _facts(arrival: TableArrival) -> dict[str, Any]:
    return {
        "table": arrival.table,
        "turn": None if arrival.status == "held" else arrival.turn,
        "status": arrival.status,
        "road": arrival.road,
        "from": arrival.origin or None,
        "side": arrival.side,
        "who": arrival.who,
        "pieces": [piece.name for piece in arrival.pieces],
    }
