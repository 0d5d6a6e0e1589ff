"""Small tables for tests. Unless told otherwise: 144 x 72 of open ground, with a road along y = 36."""

import json

from nappy import catalog
from nappy.engine.board import TableBoard
from nappy.engine.game import Game
from nappy.engine.history import History, plain
from nappy.engine.pieces import RosterRow
from nappy.engine.rules import GameSetUp
from nappy.engine.state import Dice
from nappy.formats.maps.tables import read_tabletop
from nappy.formats.orders import read_order

RULES = catalog.find_rules("russia-1812")
_boards = {}


def feature(kind, shape, coordinates, **properties):
    geometry = {"type": shape, "coordinates": coordinates}
    return {"type": "Feature", "properties": {"kind": kind, **properties}, "geometry": geometry}


def road(*points):
    return feature("road", "LineString", points)


def river(x, kind="major-river", **properties):
    return feature(kind, "LineString", [(x, -3), (x, 75)], **properties)


def patch(kind, west, south, east, north, **properties):
    ring = [(west, south), (east, south), (east, north), (west, north), (west, south)]
    return feature(kind, "Polygon", [ring], **properties)


def place(name, x, y, kind="town", **properties):
    return feature(kind, "Point", (x, y), name=name, **properties)


HIGHWAY = road((0, 36), (144, 36))


def geojson(*features, size=(144, 72)):
    return json.dumps({"type": "FeatureCollection", "bbox": [0, 0, *size], "features": features}).encode()


def piece(name, kind, x, y=36, side="French", **cells):
    return {"name": name, "side": side, "kind": kind, "x": x, "y": y, **cells}


def enemy(name, x, y=36, kind="infantry", **cells):
    return piece(name, kind, x, y, side="Russian", **cells)


def game_of(*pieces, features=(), roads=(HIGHWAY,), size=(144, 72), seed=1, **options):
    source = geojson(*roads, *features, size=size)
    board = _boards.setdefault(source, TableBoard(source, read_tabletop(source)))
    rows = [
        RosterRow(number, {column: str(cell) for column, cell in cells.items()})
        for number, cells in enumerate(pieces, 2)
    ]
    position = RULES.start(GameSetUp(board, Dice(seed), RULES.options(options), rows))
    return Game("russia-1812", "Russia 1812", RULES, {board.digest: board}, History(plain(position.state)))


def give(game, order, **fields):
    """The game after one order, written as in an order file."""
    return game.apply(read_order({"order": order, **fields}, game.rules))


def get(game, name):
    return game.position.piece(name)


def verdict(game, name):
    return game.position.supply.verdict(get(game, name), exact=True)


def said(game):
    """What the last order put in the log."""
    return [game.tell(entry) for entry in game.history.last.entries]
