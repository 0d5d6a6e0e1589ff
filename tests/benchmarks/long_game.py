"""A campaign of 200 turns, with forty orders in each: opening, saving, undoing and autosaving it."""

import os
import random
import tempfile
from contextlib import suppress
from pathlib import Path

from nappy import catalog
from nappy.errors import NappyError
from nappy.formats.saves.archive import save_game
from nappy.formats.saves.autosave import Autosave
from tests.benchmarks.row import Row, milliseconds, seconds
from tests.benchmarks.window import open_window, settle, wait
from tests.tables import give

TURNS, ORDERS = 200, 40


def played():
    """Pieces are shifted a few inches one at a time, as when copying the table, and supply is checked."""
    game, dice = catalog.new_game("russia-1812", seed=1), random.Random(1)
    home = {piece.id: piece.at for piece in game.position.state.pieces if piece.at}
    while game.turn <= TURNS:
        while game.history.done % ORDERS < ORDERS - 2:
            piece = dice.choice(list(home))
            with suppress(NappyError):
                to = [inches + dice.uniform(-3, 3) for inches in home[piece]]
                game = give(game, "move", piece=piece, to=to, overrule=True)
        game = give(give(game, "check-supply", overrule=True), "next-turn", overrule=True)
    return game


def in_the_window(path):
    """Seconds until the game is on the screen, twice over, and for each of some undos to be."""
    window, undone = open_window(), []

    def opened():
        window.open(path)
        wait(lambda: window.play and window.play.isVisible())

    def undo():
        game = window.play.client.game
        window.play.client.undo()
        wait(lambda: window.play.client.game is not game)

    settle(window)
    first = seconds(opened)
    wait(lambda: window.play.canvas.scene.zones)
    settle(window)
    window.close_game()
    opening = seconds(opened)
    for _ in range(10):
        settle(window)
        undone.append(seconds(undo))
    window.close()
    return first, opening, undone


def rows():
    game = played()
    with tempfile.TemporaryDirectory() as folder:
        path, autosave = Path(folder, "long.nappy"), Autosave(Path(folder, "autosave"))
        saving = [seconds(save_game, game, path) for _ in range(5)]
        opening = [seconds(catalog.open_game, path) for _ in range(5)]
        autosave.record(game)

        def order(name, **fields):
            nonlocal game
            game = give(game, name, **fields)
            autosave.record(game)

        # More than one journal holds, so that the worst includes a snapshot.
        undoing = [seconds(order, "undo") for _ in range(120)]
        recovering = [seconds(autosave.recover, catalog.find_rules) for _ in range(5)]
        going_back = [seconds(order, "go-back", turn=1)]
        size = path.stat().st_size / 1e6
        autosave.discard()
        os.environ["NAPPY_HOME"] = folder
        first, showing, undoing_there = in_the_window(path)
    for what, times in (
        (f"save a game of {TURNS} turns and {TURNS * ORDERS:,} orders ({size:.1f} MB)", saving),
        ("open it", opening),
        ("undo an order in it, autosaved", undoing),
        ("go back to its first turn", going_back),
        ("recover it after a crash", recovering),
        ("undo an order in the window", undoing_there),
    ):
        yield Row(what, milliseconds(times), "1 s", max(times) < 1)
    for how, took in (("surveying its map", first), ("its survey on disk", showing)):
        yield Row(f"open it in the window, {how}", f"{took:.2f} s", "1 s", took < 1)
