"""The list of games. Loads a scenario's files and hands them to its rules."""

import secrets
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from nappy.errors import NappyError, naming
from nappy.formats import geojson, sheets
from nappy.formats.files import read_file
from nappy.formats.orders import read_orders
from nappy.formats.saves import load_game
from nappy.game.board import Board
from nappy.game.game import Game
from nappy.game.history import History, plain
from nappy.game.rules import Rules, SetUp
from nappy.game.state import Dice
from nappy.game.words import keyword, suggestion
from nappy.rules.russia_1812.rulebook import RULES as RUSSIA_1812
from nappy.shipped import MAPS


@dataclass(frozen=True)
class Scenario:
    id: str
    title: str
    blurb: str
    rules: Rules[Any]
    stem: str
    """Its map and its roster under maps/, without their endings."""

    @property
    def map(self) -> Path:
        return MAPS / f"{self.stem}.geojson"

    @property
    def roster(self) -> Path:
        return MAPS / f"{self.stem}.csv"


SCENARIOS = (
    Scenario(
        "russia-1812",
        "Russia 1812",
        "The whole campaign, from the Niemen to Smolensk, Riga and Kiev.",
        RUSSIA_1812,
        "russia-1812/campaign",
    ),
    Scenario(
        "russia-1812-niemen",
        "The Niemen crossing",
        "A first game on one 6 × 4 ft table: cross at Kovno and feed the march on Vilna.",
        RUSSIA_1812,
        "russia-1812/niemen",
    ),
)


def find_scenario(id: str) -> Scenario:
    scenarios = {scenario.id: scenario for scenario in SCENARIOS}
    if keyword(id) not in scenarios:
        raise NappyError(f"there is no scenario {id!r}{suggestion(id, scenarios)}")
    return scenarios[keyword(id)]


def find_rules(id: str) -> Rules[Any]:
    for scenario in SCENARIOS:
        if scenario.rules.id == id:
            return scenario.rules
    raise NappyError(f"it is a game of {id!r}, which this Nappy does not have; update Nappy")


def load_board(path: Path) -> Board:
    source = read_file(path, geojson.MOST_BYTES)
    with naming(path):
        return Board(source, geojson.read_tabletop(source))


def new_game(
    id: str,
    *,
    map: Path | None = None,
    pieces: Path | None = None,
    seed: int | None = None,
    options: Mapping[str, object] | None = None,
) -> Game[Any]:
    scenario = find_scenario(id)
    rules, chosen = scenario.rules, scenario.rules.options(options or {})
    if seed is not None and abs(seed) >= 2**63:
        raise NappyError("the seed must have at most 18 digits")
    dice = Dice(secrets.randbits(53) if seed is None else seed)
    board = load_board(map or scenario.map)
    with naming(map or scenario.map):
        rules.check_map(board.tabletop)
    roster = pieces or scenario.roster
    data = read_file(roster, sheets.MOST_BYTES)
    with naming(roster):
        rows = sheets.read_sheet(data, sheets.ROSTER_COLUMNS)
        position = rules.start(
            SetUp(board, dice, chosen, rows, roster_fits=pieces is not None or map is None)
        )
    return Game(scenario.id, scenario.title, rules, {board.digest: board}, History(plain(position.state)))


def open_game(path: Path) -> Game[Any]:
    return load_game(path, find_rules)


def play(game: Game[Any], orders: Path) -> Game[Any]:
    """The game after a file of orders. Every line is read before any is carried out."""
    data = read_file(orders, sheets.MOST_BYTES)
    with naming(orders):
        for number, order in list(read_orders(data, game.rules)):
            with naming(f"line {number}"), naming(order.word()):
                game = game.after(order)
    return game
