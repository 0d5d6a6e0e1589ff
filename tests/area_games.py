"""Small area maps, and ways to play any game on one."""

import json
import random

from shapely import box

from nappy import catalog
from nappy.areas.area_map import Area, AreaMap
from nappy.areas.borders import linked, shared_borders
from nappy.engine.log import BOTH
from nappy.engine.position import Reader
from nappy.errors import NappyError
from nappy.formats.maps.files import board_of
from nappy.formats.orders import read_order
from nappy.formats.saves.archive import save_game


def squares(*rows, **notes):
    """Squares named A1, B1 and so on from the top left, each held by R(ed) or B(lue).

    A ~ is sea, a P is a port and a # is impassable.
    """
    areas = [
        Area(
            name := f"{chr(65 + x)}{y + 1}",
            box(100 * x, 100 * (len(rows) - y - 1), 100 * x + 100, 100 * (len(rows) - y)),
            terrain={"~": "sea", "P": "port", "#": "impassable"}.get(mark, "land"),
            owner={"R": "Red", "B": "Blue"}.get(mark, ""),
            notes=notes.get(name, {}),
        )
        for y, row in enumerate(rows)
        for x, mark in enumerate(row)
    ]
    return AreaMap(100 * len(rows[0]), 100 * len(rows), linked(areas, shared_borders(areas)))


def free_play(area_map, *orders):
    return given(catalog.blank_game(board_of(area_map)), *orders)


def order(word, /, **fields):
    return {"order": word, **fields}


def given(game, *orders):
    """The game after orders written as in a file."""
    for each in orders:
        game = game.apply(read_order(each, game.rules))
    return game


def told(game, viewer=None):
    game = game.seen_by(viewer)
    return [game.tell(entry) for entry in game.log()]


def play_at_random(game, propose, holds, folder, orders=200, seed=1):
    """`propose(position, dice)` gives an order, which may be refused. `holds(position)` asserts invariants.

    Each order that stands is undone and redone, and the game is saved, reopened and printed as it goes.
    """
    dice, accepted = random.Random(seed), 0
    for number in range(1, orders + 1):
        try:
            after = given(game, propose(game.position, dice))
        except NappyError:
            after = game
        if after is not game:
            undone = given(after, order("undo"))
            assert undone.position.state == game.position.state
            assert given(undone, order("redo")).position.state == after.position.state
            game, accepted = after, accepted + 1
            game.position.check()
            holds(game.position)
        if number % 50 == 0:
            save_game(game, folder / "random.nappy")
            reopened = catalog.open_game(folder / "random.nappy")
            assert (reopened.position.state, told(reopened)) == (game.position.state, told(game))
            game = reopened
            _read_everything(game)
    assert accepted > orders / 4
    return game


def _read_everything(game):
    for viewer in (None, BOTH, *game.position.sides):
        json.dumps(game.rules.standing(game.seen_by(viewer).position))
        assert game.rules.bulletin(game.seen_by(viewer).position)
    for summarise in game.rules.prints.values():
        for side in (None, game.position.sides[0]):
            assert summarise(game.at_end_of(max(game.turn - 1, 1)), Reader(side)).blocks
