"""The games that Nappy has, and how one is started or opened."""

from nappy.catalog.games import (
    blank_game,
    example_game,
    new_game,
    only_adds_to,
    open_game,
    play,
    save_scenario,
)
from nappy.catalog.scenarios import SCENARIOS, Scenario, find_rules, find_scenario

__all__ = [
    "SCENARIOS",
    "Scenario",
    "blank_game",
    "example_game",
    "find_rules",
    "find_scenario",
    "new_game",
    "only_adds_to",
    "open_game",
    "play",
    "save_scenario",
]
