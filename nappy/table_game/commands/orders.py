"""Saying who plays whom."""

from collections.abc import Iterable

from msgspec.structs import replace

from nappy.engine.commander import Commander
from nappy.engine.log import REFEREE
from nappy.engine.order import Order
from nappy.engine.orders import tidy
from nappy.engine.words import keyword, listed
from nappy.errors import NappyError
from nappy.table_game.stored.commands import Player
from nappy.table_game.transaction import TableTransaction

LONGEST_NAME = 60
SENTENCES = {"player": "{player} plays {who:list}.", "player-left": "{player} has left the game."}


def check_one_side(player: str, commanders: Iterable[Commander]) -> None:
    if len(sides := list(dict.fromkeys(each.side for each in commanders))) > 1:
        raise NappyError(f"{player} cannot play for more than one side: {listed(sides)}")


class SetPlayer(Order, frozen=True, kw_only=True):
    """Give a player these commanders, in place of any that he had. With none, he leaves the game."""

    name: str
    commanders: tuple[str, ...]
    side: str | None = None

    def carry_out(self, tx: TableTransaction) -> None:
        position, name = tx.position, tidy(self.name) or ""
        chain, record = position.chain_of_command, position.state.commands
        if not 0 < len(name) <= LONGEST_NAME:
            raise NappyError(f'a player\'s "name" must have from 1 to {LONGEST_NAME} characters')
        side = None if self.side is None else position.side_called(self.side)
        held = tuple(dict.fromkeys(chain.called(each, side) for each in dict.fromkeys(self.commanders)))
        check_one_side(name, held)
        players = {
            keyword(player.name): replace(
                player, commanders=tuple(c for c in player.commanders if c not in held)
            )
            for player in record.players
        }
        players[keyword(name)] = Player(name, held)
        if held:
            tx.note("player", player=name, who=[each.name for each in held], only=REFEREE)
        else:
            tx.note("player-left", player=chain.player(name).name, only=REFEREE)
        for player in players.values():
            if not player.commanders and player.name != name:
                tx.note("player-left", player=player.name, only=REFEREE)
        tx.change(commands=replace(record, players=tuple(p for p in players.values() if p.commanders)))
