"""Small games of any campaign, and their lines as `show --json` gives them."""

import json

from nappy import catalog
from nappy.engine.board import TableBoard
from nappy.engine.game import Game
from nappy.engine.history import History, plain
from nappy.engine.pieces import RosterRow
from nappy.engine.rules import GameSetUp
from nappy.engine.state import Dice
from nappy.formats.maps.tables import read_tabletop
from nappy.table_game.lines.feature import LinesFeature
from tests.tables import feature, geojson, piece

TWO_TABLES = [{"name": "West", "bbox": [0, 0, 60, 72]}, {"name": "East", "bbox": [84, 0, 144, 72]}]


def corps(x, y=36, name="Friant", formation="I Corps", **cells):
    return piece(name, "infantry", x, y, formation=formation, **cells)


def source(name, x, y=36, side="French", range=24):
    return feature("source", "Point", (x, y), name=name, side=side, range=range)


def link(one, other, **properties):
    return feature("link", "LineString", [one, other], **properties)


def campaign(*pieces, features, edges=None, tables=(), **options):
    """A Russian commander, who bars no road, makes the second side."""
    table = json.loads(geojson(*features)) | {"edges": {"French": "west"} if edges is None else edges}
    text = json.dumps(table | ({"tables": tables} if tables else {})).encode()
    board, rules = TableBoard(text, read_tabletop(text)), catalog.find_rules("tabletop")
    rows = [
        RosterRow(number, {column: str(cell) for column, cell in cells.items()})
        for number, cells in enumerate((*pieces, piece("Barclay", "commander", 143, 71, "Russian")), 2)
    ]
    position = rules.start(GameSetUp(board, Dice(1), rules.options(options), rows))
    return Game("tabletop", "A campaign", rules, {board.digest: board}, History(plain(position.state)))


def lines(game):
    return LinesFeature().standing(game.position)["lines"]


def found(game):
    """Of the first formation: its places, and how many points would cut it off."""
    return lines(game)[0]["places"], lines(game)[0]["cut_by"]
