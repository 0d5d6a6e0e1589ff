"""Games of A World at War, and ops for them."""

from functools import cache

from nappy import catalog
from nappy.games.world_at_war.rules.line import read_line
from nappy.shipped import MAPS
from tests.area_games import order

EAST, WEST, MED = "eastern", "western", "mediterranean"


@cache
def new_game():
    return catalog.new_game("world-at-war", seed=1)


@cache
def example():
    return catalog.play(new_game(), MAPS / "world-at-war/example.jsonl")


def unit(factors, type="ground", **fields):
    return {"type": type, "factors": factors, **fields}


def op(power, kind, fronts, *units, **fields):
    return order("op", power=power, op=kind, fronts=fronts.split(), units=list(units), **fields)


def typed(game, *lines):
    for line in lines:
        position = game.position
        game = game.apply(
            read_line(line, position, position.known_units(), position.other_board(game.boards))
        )
    return game


def shown(game, viewer=None):
    return game.rules.standing(game.seen_by(viewer).position)


def power(game, name, front):
    """Credited, paid, and whether it is a full offensive."""
    return tuple(shown(game)["powers"][name][front].values())


def faction(game, name, front):
    """Counted, and whether attrition is allowed."""
    return tuple(shown(game)["factions"][name][front].values())
