from collections.abc import Iterable, Sequence
from typing import Any, ClassVar

from nappy.engine.scene import Note
from nappy.engine.summary import Block
from nappy.table_game.couriers import post, show
from nappy.table_game.couriers.orders import ORDERS
from nappy.table_game.couriers.reports import courier_notes
from nappy.table_game.feature import Feature
from nappy.table_game.pieces import TablePiece
from nappy.table_game.position import TablePosition
from nappy.table_game.transaction import TableTransaction


class CouriersFeature(Feature):
    orders = ORDERS
    sentences = post.SENTENCES
    prints: ClassVar = {show.MESSAGES: show.message_slips}

    def follow_up(self, tx: TableTransaction, before: TablePosition) -> None:
        post.carry_on(tx, before)

    def standing(self, position: TablePosition) -> dict[str, Any]:
        messages = [show.message_facts(position, message) for message in position.state.couriers.messages]
        return {"messages": messages, "reported": show.report_facts(position)}

    def summary(self, position: TablePosition, pieces: Sequence[TablePiece]) -> Iterable[Block]:
        return show.summary_blocks(position)

    def marks(self, position: TablePosition) -> Iterable[Note]:
        return courier_notes(position)

    def offers(self, position: TablePosition) -> bool:
        return bool(position.state.couriers.messages)
