"""The list of games."""

from dataclasses import dataclass
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

from nappy.errors import NappyError
from nappy.game.rules import Rules
from nappy.game.words import keyword, suggestion
from nappy.shipped import MAPS, RESOURCES


@dataclass(frozen=True)
class Scenario:
    id: str
    title: str
    blurb: str
    game: str
    """The id of its rules."""
    stem: str
    """Its map and any roster under maps/, without their endings."""
    other_stems: tuple[str, ...] = ()
    """The further maps of a game that is played on several."""
    example: str = ""
    """A file of orders under maps/, which replays with the seed EXAMPLE_SEED."""

    @property
    def rules(self) -> Rules[Any]:
        return find_rules(self.game)

    @property
    def map(self) -> Path:
        return MAPS / f"{self.stem}.geojson"

    @property
    def roster(self) -> Path:
        return MAPS / f"{self.stem}.csv"

    @property
    def picture(self) -> Path:
        """Made with the manual's screenshots, since painting every map would slow each launch."""
        return RESOURCES / "cards" / f"{self.id}.png"


FREE_PLAY = "free-play"
EXAMPLE_SEED = 1812
SCENARIOS = (
    Scenario(
        "russia-1812",
        "Russia 1812",
        "Snappy Nappy's whole campaign, from the Niemen to Smolensk, Riga and Kiev.",
        "russia-1812",
        "russia-1812/campaign",
        example="russia-1812/example-campaign.jsonl",
    ),
    Scenario(
        "russia-1812-niemen",
        "The Niemen crossing",
        "A first 1812 game on one 6 × 4 ft table: cross at Kovno and feed the march on Vilna.",
        "russia-1812",
        "russia-1812/niemen",
    ),
    Scenario(
        "civil-war",
        "The Civil War",
        "A classroom game for two teams and a teacher: fifteen turns, from 1861 to Fall 1864.",
        "civil-war",
        "civil-war/states",
        example="civil-war/example.jsonl",
    ),
    Scenario(
        "neutrality",
        "American neutrality",
        "Axis & Allies Europe with the US at peace for two rounds: money, convoys and Lend-Lease.",
        "neutrality",
        "neutrality/europe",
        example="neutrality/example.jsonl",
    ),
    Scenario(
        "world-at-war",
        "A World at War",
        "Fronts and offensives: what each op costs, and whether you may still attrition.",
        "world-at-war",
        "world-at-war/europe",
        other_stems=("world-at-war/pacific",),
        example="world-at-war/example.jsonl",
    ),
    Scenario(
        "mason-dixon",
        "Mason-Dixon 1944",
        "The USA and the CSA race for the Bomb: set-up, production, air missions and the odds.",
        "mason-dixon",
        "mason-dixon/america",
        example="mason-dixon/example.jsonl",
    ),
)


def find_scenario(id: str) -> Scenario:
    scenarios = {scenario.id: scenario for scenario in SCENARIOS}
    if keyword(id) not in scenarios:
        raise NappyError(f"there is no scenario {id!r}{suggestion(id, (*scenarios, FREE_PLAY))}")
    return scenarios[keyword(id)]


def find_rules(id: str) -> Rules[Any]:
    """Only the game that is played is loaded, from the folder of `rules/` that has its name."""
    if id not in (*(scenario.game for scenario in SCENARIOS), FREE_PLAY):
        raise NappyError(f"it is a game of {id!r}, which this Nappy does not have; update Nappy")
    rules: Rules[Any] = resolve_name(f"nappy.rules.{id.replace('-', '_')}.rulebook:RULES")
    return rules
