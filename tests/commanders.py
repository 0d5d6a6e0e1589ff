"""Small games with commanders, for the tests of fog and of couriers."""

import json

from nappy.engine.board import TableBoard
from nappy.engine.game import Game
from nappy.engine.history import History, plain
from nappy.engine.pieces import RosterRow
from nappy.engine.position import Reader
from nappy.engine.rules import GameSetUp
from nappy.engine.state import Dice
from nappy.formats.maps.tables import read_tabletop
from tests.tables import RULES, feature, geojson, give, piece, road


def corps(name, x, y=36, side="French"):
    """A commander, and one unit called "NAME's foot" an inch north of him."""
    return [
        piece(name, "commander", x, y, side, commander=name, formation=f"{name}'s corps"),
        piece(f"{name}'s foot", "infantry", x, y + 1, side, commander=name, formation=f"{name}'s corps"),
    ]


def on_two_tables(*pieces, length=30, turns=0, **options):
    """West is from x = 0 to 70, and East from 74 to 144. Their roads along y = 36 are linked."""
    link = feature("link", "LineString", [(70, 36), (74, 36)], name="Highway", length=length, turns=turns)
    tables = [{"name": "West", "bbox": [0, 0, 70, 72]}, {"name": "East", "bbox": [74, 0, 144, 72]}]
    document = json.loads(geojson(road((0, 36), (70, 36)), road((74, 36), (144, 36)), link))
    source = json.dumps(document | {"tables": tables}).encode()
    board = TableBoard(source, read_tabletop(source))
    rows = [RosterRow(n, {key: str(cell) for key, cell in row.items()}) for n, row in enumerate(pieces, 2)]
    position = RULES.start(GameSetUp(board, Dice(1), RULES.options(options), rows))
    return Game("russia-1812", "Russia 1812", RULES, {board.digest: board}, History(plain(position.state)))


def send(game, sender, to, text="March on Vilna.", **fields):
    return give(game, "send", **{"from": sender, "to": to, "text": text}, **fields)


def later(game, turns=1):
    for _ in range(turns):
        game = give(game, "next-turn", overrule=True)
    return game


def known(game, commander=None, **reader):
    return game.read_by(Reader(commander=commander, **reader))


def shown(game, commander=None, **reader):
    return known(game, commander, **reader).standing()


def names(game, commander=None, **reader):
    return {each["name"] for each in shown(game, commander, **reader)["pieces"]}


def letters(game, commander=None, **reader):
    return [(m["from"], m["to"], m["text"]) for m in shown(game, commander, **reader)["messages"]]


def log(game, commander=None, **reader):
    view = known(game, commander, **reader)
    return [view.tell(entry) for entry in view.log()]
