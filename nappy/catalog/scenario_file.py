"""A scenario that is data alone: a folder with a `scenario.json`, a map and a roster."""

import json
import unicodedata
from pathlib import Path
from typing import Any

import msgspec

from nappy.catalog.manifest import Scenario
from nappy.errors import NappyError, naming
from nappy.formats.files import read_file
from nappy.formats.text import decode
from nappy.shipped import MAPS

FILE_NAME = "scenario.json"
MOST_BYTES = 1_000_000


class ScenarioFile(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    game: str = "tabletop"
    title: str
    blurb: str = ""
    map: str
    options: dict[str, Any] = {}


def read_scenario(path: Path) -> tuple[str, Scenario]:
    """The id of its game, and the scenario, which is named for its folder."""
    data, folder = read_file(path, MOST_BYTES), path.absolute().parent
    with naming(path):
        try:
            said = msgspec.convert(json.loads(decode(data, None)), ScenarioFile)
        except (ValueError, RecursionError) as error:
            raise NappyError(f"it is not a scenario: {error}") from error
        if not said.title.strip():
            raise NappyError('its "title" is empty')
        if any(unicodedata.category(sign) in ("Cc", "Cs", "Zl", "Zp") for sign in said.title + said.blurb):
            raise NappyError('its "title" and "blurb" must each be one line of text')
        if said.map not in (file.name for file in folder.iterdir()):
            raise NappyError(f"its map, {said.map!r}, is not in the same folder")
    example = folder / "example.jsonl"
    return said.game, Scenario(
        folder.name,
        " ".join(said.title.split()),
        said.blurb,
        folder / said.map,
        example=example if example.exists() else None,
        options=said.options,
    )


def shipped_scenarios(game: str) -> tuple[Scenario, ...]:
    found = map(read_scenario, sorted(MAPS.glob(f"*/{FILE_NAME}")))
    return tuple(scenario for its_game, scenario in found if its_game == game)
