"""Three tables of 48 x 36 in a row, with 12" aisles and a road along y = 18.

The High road joins West to Middle and takes two turns. The Short cut joins Middle to East and takes none.
"""

import json

from nappy.engine.board import TableBoard
from nappy.engine.game import Game
from nappy.engine.history import History, plain
from nappy.engine.pieces import RosterRow
from nappy.engine.rules import GameSetUp
from nappy.engine.state import Dice
from nappy.formats.maps.tables import read_tabletop
from tests.tables import RULES, feature, place, road

TABLES = {"West": (0, 0, 48, 36), "Middle": (60, 0, 108, 36), "East": (120, 0, 168, 36)}
_boards = {}


def link(name, one, other, **properties):
    return feature("link", "LineString", [one, other], name=name, **properties)


HIGH_ROAD = link("High road", (48, 18), (60, 18), length=5, turns=2)
SHORT_CUT = link("Short cut", (108, 18), (120, 18), length=3)
TOWNS = place("Ash", 44, 18), place("Birch", 90, 18), place("Cedar", 126, 18)


def board_of(*features, tables=TABLES):
    roads = [road((west, 18), (east, 18)) for west, _, east, _ in tables.values()]
    document = {
        "type": "FeatureCollection",
        "bbox": [0, 0, 168, 36],
        "tables": [{"name": name, "bbox": bounds} for name, bounds in tables.items()],
        "features": [*roads, *TOWNS, *(features or (HIGH_ROAD, SHORT_CUT))],
    }
    source = json.dumps(document).encode()
    if source not in _boards:
        _boards[source] = TableBoard(source, read_tabletop(source))
    return _boards[source]


def unit(name, x, y=18, kind="infantry", side="French", **cells):
    return {"name": name, "side": side, "kind": kind, "x": x, "y": y, **cells}


def corps(*xs, name="I Corps", **cells):
    return [unit(f"{name} {number}", x, formation=name, **cells) for number, x in enumerate(xs, 1)]


def club_game(*pieces, features=(), **options):
    board = board_of(*features)
    rows = [
        RosterRow(number, {column: str(cell) for column, cell in cells.items()})
        for number, cells in enumerate(pieces, 2)
    ]
    options = RULES.options({"edge_range": "unlimited"} | options)
    position = RULES.start(GameSetUp(board, Dice(1), options, rows))
    return Game("russia-1812", "Club day", RULES, {board.digest: board}, History(plain(position.state)))
