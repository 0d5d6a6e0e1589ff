"""Games of Mason-Dixon at the points where tests take them up."""

from functools import cache

import pytest

from nappy import catalog
from nappy.errors import IllegalOrder
from tests.area_games import given, order

BOMBER, FIGHTER, JET = "USA heavy bomber 1", "USA 7-0-7 fighter 1", "CSA 8-0-0 jet 1"
PRODUCTION, NEXT = order("next-phase", to="production"), order("next-phase")


def figure(name, value, of=""):
    return order("set-figure", figure=name, value=value, of=of)


@cache
def fresh():
    return catalog.new_game("mason-dixon", seed=1)


@cache
def at_war():
    """June 1944, Air phase, with the boxes filled and the map empty."""
    return given(fresh(), order("set-up"), order("next-phase", first="USA", overrule=True))


def months(game, *dice, side="USA"):
    """One for each die: None funds the Bomb with no roll, and 0 leaves it unfunded."""
    for die in dice:
        funding = [] if die == 0 else [order("fund-bomb", side=side, die=die)]
        game = given(game, PRODUCTION, *funding, NEXT)
    return game


@cache
def before_the_roll():
    """May 1945, with 11 RP in the USA's Bomb."""
    return months(at_war(), *11 * [None])


@cache
def armed():
    """June 1945, Air phase. The USA has a Bomb."""
    return given(
        months(before_the_roll(), 1),
        figure("heavy-bomber", "(2)-(8)-12"),
        figure("city-points", 3, "Atlanta"),
        figure("shock-limit", 50),
    )


def bombing(target="Atlanta", **fields):
    return order("fly", **{"pieces": [BOMBER], "target": target, "bomb": True, **fields})


def unit(side, at, name, kind="infantry"):
    return order("add", side=side, kind=kind, at=at, name=name)


def refused(game, *orders):
    """The rules that the last of them breaks."""
    game = given(game, *orders[:-1])
    with pytest.raises(IllegalOrder) as refusal:
        given(game, orders[-1])
    return str(refusal.value)


def where(game, name):
    return game.position.whereabouts(game.position.piece(name))


def shown(game, side=None):
    return game.rules.standing(game.seen_by(side).position)
