"""Small Civil Wars, set up on the shipped map."""

from functools import cache

from nappy import catalog
from tests.area_games import given, order

U, C = "Union", "Confederacy"
NEXT = order("next-phase")
PUPILS = [f"Pupil {number}" for number in range(1, 31)]


@cache
def new_war():
    return catalog.new_game("civil-war", seed=1)


@cache
def _summer():
    game = new_war()
    return given(game, order("remove", pieces=list(game.position.pieces)), NEXT, NEXT)


def corps(side, at, count=1, name=None, **details):
    return order(
        "add", kind="corps", side=side, at=at, count=count, name=name, commander=name, details=details
    )


def fleet(side, at, count=1, name=None, kind="fleet"):
    return order("add", kind=kind, side=side, at=at, count=count, name=name, commander=name)


def held(side, *areas):
    return [order("set-control", area=area, side=side) for area in areas]


def summer(*orders):
    """Summer 1861 on an empty map, with the Union to move."""
    return given(_summer(), *orders)


def battle(*orders):
    """The same, once both sides have moved."""
    return summer(*orders, NEXT, NEXT)


def until(game, turn, phase=None):
    """With no more moves or battles."""
    while game.turn < turn or phase not in (None, game.position.state.phase):
        game = given(game, order("next-phase", overrule=True))
    return game


def move(commander, to, **more):
    return order("move", commander=commander, to=to, **more)


def fight(area, union, confederacy):
    """Each side is its stance and then its dice."""
    sides = {U: union, C: confederacy}
    stances, dice = ({side: each[part] for side, each in sides.items()} for part in (0, slice(1, None)))
    return order("fight", area=area, stances=stances, dice=dice)


def morale(game):
    return game.position.morale(U), game.position.morale(C)


def forces(game, side):
    """Where each piece is, with a ½ if it is at half strength."""
    return [p.area + "½" * p.half_strength for p in game.position.pieces.values() if p.side == side]
