"""Starts, opens and plays a game: loads its files, and hands them to its rules."""

import secrets
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from nappy.catalog.scenarios import EXAMPLE_SEED, FREE_PLAY, Scenario, find_rules, find_scenario
from nappy.errors import NappyError, naming
from nappy.formats import sheets
from nappy.formats.autosave import load_latest
from nappy.formats.files import read_file
from nappy.formats.maps import Remark, SetMap, UseMap, load_board
from nappy.formats.orders import read_order, read_orders
from nappy.formats.text import check_encoding
from nappy.game.board import AnyBoard, AreaBoard
from nappy.game.game import Game
from nappy.game.history import History, plain
from nappy.game.pieces import RosterRow
from nappy.game.position import AnyPosition
from nappy.game.rules import Rules, SetUp
from nappy.game.state import Dice
from nappy.game.words import keyword
from nappy.shipped import MAPS


def new_game(
    id: str,
    *,
    map: Path | None = None,
    pieces: Path | None = None,
    seed: int | None = None,
    options: Mapping[str, object] | None = None,
    encoding: str | None = None,
    remark: Remark | None = None,
) -> Game[Any]:
    """A game of a shipped scenario, or of one saved in a .nappy file."""
    check_encoding(encoding)
    if id.lower().endswith(".nappy"):
        return _from_own_scenario(Path(id), map, pieces, _dice(seed), options or {}, encoding, remark)
    if keyword(id) == FREE_PLAY:
        if map is None:
            raise NappyError(f"{FREE_PLAY} needs an area map or a hex map; name one with --map")
        scenario = Scenario(FREE_PLAY, "", "", FREE_PLAY, FREE_PLAY)
    else:
        scenario = find_scenario(id)
    rules, board = scenario.rules, load_board(map or scenario.map, encoding, remark)
    chosen = rules.options(options or {})
    with naming(map or scenario.map):
        rules.check_map(rules.board.only(board).map)
    others = [load_board(MAPS / f"{stem}.geojson") for stem in scenario.other_stems]
    roster = pieces or (scenario.roster if scenario.roster.exists() else None)
    rows = _roster(roster, rules, encoding, remark if pieces else None) if roster else []
    with naming(roster or map or scenario.map):
        position = rules.start(
            SetUp(board, _dice(seed), chosen, rows, pieces is not None or map is None, others)
        )
    return _game(scenario.id, scenario.title or _title_on(board), rules, position, others)


def _roster(path: Path, rules: Rules[Any], encoding: str | None, remark: Remark | None) -> list[RosterRow]:
    sheet = sheets.open_roster(path, sheets.roster_layout(rules), encoding)
    if remark:
        for words in sheet.remarks:
            remark(f"{path}: {words}")
    with naming(path):
        return sheet.sound_rows()


def blank_game(board: AnyBoard) -> Game[Any]:
    """A game on the user's own map: 1812 on a table, and free play on areas or hexes."""
    rules = find_rules(FREE_PLAY if isinstance(board, AreaBoard) else "russia-1812")
    rules.check_map(board.map)
    return _game(
        rules.id, _title_on(board), rules, rules.start(SetUp(board, _dice(None), rules.options({}), ()))
    )


def _title_on(board: AnyBoard) -> str:
    return board.map.name or ("Free play" if isinstance(board, AreaBoard) else "My table")


def as_scenario(game: Game[Any], title: str) -> Game[Any]:
    """The map, the house rules and the pieces as they stand, as turn 1 of a game."""
    position = game.position.afresh(Dice(0))
    return _game(game.scenario, title, game.rules, position, _other_boards(game))


def _from_own_scenario(
    path: Path,
    map: Path | None,
    pieces: Path | None,
    dice: Dice,
    options: Mapping[str, object],
    encoding: str | None,
    remark: Remark | None,
) -> Game[Any]:
    game = open_game(path)
    rules = game.rules
    if options:
        game = game.after(read_order({"order": "set-options", "options": dict(options)}, rules))
    if map:
        game = game.after(UseMap(board=load_board(map, encoding, remark)))
    if pieces:
        rows = _roster(pieces, rules, encoding, remark)
        with naming(pieces):
            position = rules.start(
                SetUp(
                    game.position.board,
                    dice,
                    game.position.state.options,
                    rows,
                    other_boards=_other_boards(game),
                )
            )
    else:
        position = game.position.afresh(dice)
    return _game(game.scenario, game.title, rules, position, _other_boards(game))


def _dice(seed: int | None) -> Dice:
    if seed is not None and abs(seed) >= 2**63:
        raise NappyError("the seed must have at most 18 digits")
    return Dice(secrets.randbits(53) if seed is None else seed)


def _game(
    id: str, title: str, rules: Rules[Any], position: AnyPosition, others: Iterable[AnyBoard] = ()
) -> Game[Any]:
    boards = {board.digest: board for board in (position.board, *others)}
    return Game(id, title, rules, boards, History(plain(position.state)))


def _other_boards(game: Game[Any]) -> list[AnyBoard]:
    return [game.boards[digest] for digest in game.position.other_maps]


def open_game(path: Path) -> Game[Any]:
    """With every confirmed order, even those that an open or crashed window has yet to write to the file."""
    return load_latest(path, find_rules)


def example_game(scenario: Scenario) -> Game[Any]:
    return play(new_game(scenario.id, seed=EXAMPLE_SEED), MAPS / scenario.example)


def play(
    game: Game[Any], orders: Path, encoding: str | None = None, remark: Remark | None = None
) -> Game[Any]:
    """The game after a file of orders. Every line is read before any is carried out."""
    data = read_file(orders, sheets.MOST_BYTES)
    with naming(orders):
        for number, order in list(read_orders(data, game.rules, encoding)):
            with naming(f"line {number}"), naming(order.word()):
                game = game.after(order.loaded(remark) if isinstance(order, SetMap) else order)
    return game
