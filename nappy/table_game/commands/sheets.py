"""Everyone's turn summary in one print."""

from nappy.engine.game import Game
from nappy.engine.position import Reader
from nappy.engine.rules import TURN_SUMMARY
from nappy.engine.summary import Summary
from nappy.table_game.position import TablePosition

PLAYERS_SHEETS = "Players' sheets"


def sheet_readers(position: TablePosition) -> list[Reader]:
    """Each player; if none is named, each commander who has not been lost; and any side that has neither."""
    chain = position.chain_of_command
    readers = [Reader(side, player=name) for name, side in position.players.items()] or [
        Reader(each.side, each.name) for each in position.all_commanders if chain.whereabouts(each)
    ]
    return readers + [Reader(side) for side in position.sides if all(r.side != side for r in readers)]


def players_sheets(game: Game[TablePosition], reader: Reader) -> Summary:
    """Only the referee gets them all. Anyone else gets his own."""
    readers = sheet_readers(game.position) if game.viewer is None else [reader]
    sheets = tuple(game.summary(TURN_SUMMARY, each) for each in readers)
    return Summary(sheets[0].title, PLAYERS_SHEETS, (), sheets=sheets)
