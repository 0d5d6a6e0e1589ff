"""The games that Nappy has, and how one is started or opened."""

from nappy.catalog.games import (
    as_scenario,
    blank_game,
    example_game,
    new_game,
    open_game,
    play,
)
from nappy.catalog.scenarios import SCENARIOS, Scenario, find_rules, find_scenario

__all__ = [
    "SCENARIOS",
    "Scenario",
    "as_scenario",
    "blank_game",
    "example_game",
    "find_rules",
    "find_scenario",
    "new_game",
    "open_game",
    "play",
]
