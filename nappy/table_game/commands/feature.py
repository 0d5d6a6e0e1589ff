from typing import Any, ClassVar

from nappy.table_game.commands.memory import follow_renamings, remember_places
from nappy.table_game.commands.orders import SENTENCES, SetPlayer
from nappy.table_game.commands.sheets import PLAYERS_SHEETS, players_sheets
from nappy.table_game.feature import Feature
from nappy.table_game.position import TablePosition
from nappy.table_game.transaction import TableTransaction


class CommandsFeature(Feature):
    orders = (SetPlayer,)
    sentences = SENTENCES
    prints: ClassVar = {PLAYERS_SHEETS: players_sheets}

    def follow_up(self, tx: TableTransaction, before: TablePosition) -> None:
        follow_renamings(tx, before)
        remember_places(tx, before)

    def standing(self, position: TablePosition) -> dict[str, Any]:
        players = [
            {
                "name": player.name,
                "side": player.commanders[0].side,
                "commanders": [c.name for c in player.commanders],
            }
            for player in position.state.commands.players
        ]
        return {"players": players}

    def offers(self, position: TablePosition) -> bool:
        return position.fog_by_commander or bool(position.state.commands.players)
