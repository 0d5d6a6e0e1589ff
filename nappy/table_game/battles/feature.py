from collections.abc import Iterator, Sequence
from typing import Any, ClassVar

from msgspec.structs import replace

from nappy.engine.scene import Note
from nappy.engine.summary import Block, Heading, Text
from nappy.engine.words import listed
from nappy.table_game.battles import contacts, orders, rallies, shown
from nappy.table_game.battles.field import with_camps
from nappy.table_game.battles.reinforcements import reinforcements
from nappy.table_game.battles.sheet import BATTLE_SHEET, battle_sheet
from nappy.table_game.feature import Feature
from nappy.table_game.pieces import TablePiece
from nappy.table_game.position import TablePosition
from nappy.table_game.transaction import TableTransaction

_ORDERS = orders.OpenBattle, orders.BattleResult, orders.CallOffBattle, rallies.RollRally
_SENTENCES = contacts.SENTENCES | orders.SENTENCES | rallies.SENTENCES


class BattlesFeature(Feature):
    orders = _ORDERS
    sentences = _SENTENCES
    prints: ClassVar = {BATTLE_SHEET: battle_sheet}

    def follow_up(self, tx: TableTransaction, before: TablePosition) -> None:
        contacts.tell_of_contacts(tx, before)
        record = tx.position.state.battles
        if (now := tuple(with_camps(tx.position, battle) for battle in record.open)) != record.open:
            tx.change(battles=replace(record, open=now))

    def standing(self, position: TablePosition) -> dict[str, Any]:
        record = position.state.battles
        return {
            "contacts": shown.contact_facts(position),
            "battles": [shown.battle_facts(position, battle) for battle in (*record.fought, *record.open)],
        }

    def summary(self, position: TablePosition, pieces: Sequence[TablePiece]) -> Iterator[Block]:
        record, own, lines = position.state.battles, {piece.id for piece in pieces}, []
        for battle in record.fought:
            if battle.outcome and battle.outcome.turn >= position.turn_at(battle.at) - 1:
                lines.append(shown.battle_line(position, battle))
        for battle in record.open:
            now = position.turn_at(battle.at)
            near = [
                f"{help.name} ({shown.when_words(help.turns, now)})"
                for help in reinforcements(position, battle)
                if help.head.id in own
            ]
            marching = f" Can join it: {listed(near, most=3)}." if near else ""
            lines.append(shown.battle_line(position, battle) + marching)
        touching = [met for met in shown.free_contacts(position) if own & {met.one.id, met.other.id}]
        if touching:
            words = [shown.contact_words(position, met) for met in touching]
            more = f"; and {len(words) - 4} more" if len(words) > 4 else ""
            lines.append(f"In contact: {'; '.join(words[:4])}{more}.")
        if lines:
            yield Heading("Battles")
            yield from map(Text, lines)

    def marks(self, position: TablePosition) -> Iterator[Note]:
        for battle in position.state.battles.open:
            yield Note(battle.at, battle.title, "battle")
