"""Finds the games: each folder of `nappy/games` has a `manifest.py` that defines MANIFEST."""

import pkgutil
from functools import cache
from typing import Any

from nappy.catalog.manifest import Manifest, Scenario
from nappy.engine.board import Map
from nappy.engine.rules import Rules
from nappy.engine.words import keyword, suggestion
from nappy.errors import NappyError

_PACKAGE = "nappy.games"


@cache
def manifests() -> dict[str, Manifest]:
    folders = pkgutil.iter_modules(pkgutil.resolve_name(_PACKAGE).__path__)
    found = [pkgutil.resolve_name(f"{_PACKAGE}.{folder.name}.manifest:MANIFEST") for folder in folders]
    return {manifest.id: manifest for manifest in sorted(found, key=lambda manifest: manifest.rank)}


def scenarios() -> list[Scenario]:
    return [scenario for manifest in manifests().values() for scenario in manifest.scenarios]


def find_game(id: str) -> tuple[Manifest, Scenario | None]:
    """By the id of a scenario, or of a game that is played on the user's own map."""
    games: dict[str, tuple[Manifest, Scenario | None]] = {}
    for manifest in manifests().values():
        games[manifest.id] = manifest, None
        games |= {scenario.id: (manifest, scenario) for scenario in manifest.scenarios}
    if keyword(id) not in games:
        raise NappyError(f"there is no scenario {id!r}{suggestion(id, games)}")
    return games[keyword(id)]


def find_scenario(id: str) -> Scenario:
    if (scenario := find_game(id)[1]) is None:
        raise NappyError(f"{keyword(id)} has no map of its own; name one with --map")
    return scenario


@cache
def find_rules(id: str) -> Rules[Any]:
    """Only the game that is played is loaded."""
    if id not in manifests():
        raise NappyError(f"it is a game of {id!r}, which this Nappy does not have; update Nappy")
    return manifests()[id].load_rules()


def own_map_game(kind: str, map: Map | None = None) -> str:
    """The game that is played on a map of the user's own, which is a "table" or of "areas"."""
    games = [manifest for manifest in manifests().values() if manifest.own_maps == kind]
    special = (game for game in games if map and game.made_for and game.made_for(map))
    return next(special, next(game for game in games if not game.made_for)).id


def own_map_rules(kind: str, map: Map | None = None) -> Rules[Any]:
    return find_rules(own_map_game(kind, map))
