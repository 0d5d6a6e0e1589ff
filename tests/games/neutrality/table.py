"""Short ways to set a game of neutrality up and play it."""

from dataclasses import replace
from functools import cache

import pytest

from nappy import catalog
from nappy.errors import IllegalOrder
from nappy.formats.maps.files import save_map
from tests.area_games import given, order, squares

GERMANY, SOVIETS, BRITAIN, US = "Germany", "Soviet Union", "Britain", "United States"
UK, COAST = "United Kingdom", "US East Coast"
END = order("next-turn")


@cache
def _opening():
    return catalog.new_game("neutrality", seed=1)


def at(round, power, *orders, **options):
    """A game at the start of that power's turn, after these orders."""
    return given(until(given(_opening(), order("set-options", options=options)), round, power), *orders)


def until(game, round, power):
    while (game.turn, game.position.power) != (round, power):
        game = given(game, END)
    return game


def add(name, side, kind, area):
    return order("add", name=name, side=side, kind=kind, at=area)


def move(piece, to):
    return order("move", piece=piece, to=to)


def broken(game, *orders):
    """The words of the rule that the last order breaks."""
    game = given(game, *orders[:-1])
    with pytest.raises(IllegalOrder) as refusal:
        given(game, orders[-1])
    return str(refusal.value)


def imported_map(folder):
    """As a TripleA map comes in, but with ports that cannot be guessed. A1 to F1, over a row of sea."""
    area_map = squares("RRRRRR", "~~~~~~")
    army = [{"kind": "aaGun"}, {"kind": "factory"}, {"kind": "infantry", "side": "Americans", "count": 2}]
    facts = {
        "A1": ("Americans", {"income": 30, "capital": "Americans", "units": army}),
        "B1": ("British", {"income": 6}),
        "C1": ("Italians", {}),
        "D1": ("Germans", {"income": 6, "units": [{"kind": "armour", "side": "Germans"}]}),
        "E1": ("Russians", {"income": 2}),
        "F1": ("Russians", {"income": 1}),
        "A2": ("", {"units": [{"kind": "transport", "side": "Americans"}]}),
        "C2": ("British", {"income": 5}),
    }
    areas = tuple(
        replace(area, owner=facts[area.name][0], notes=facts[area.name][1]) if area.name in facts else area
        for area in area_map.areas
    )
    save_map(replace(area_map, areas=areas, colours={"Germans": "#777777"}), folder / "imported.geojson")
    return folder / "imported.geojson"
