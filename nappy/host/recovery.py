"""Finds what a crash or a damaged file has left, and where to put it back."""

from pathlib import Path
from typing import Any

from nappy.catalog import find_rules
from nappy.engine.game import Game
from nappy.errors import NappyError
from nappy.formats.folders import autosave_folder, free_name, games_folder
from nappy.formats.saves.archive import load_game
from nappy.formats.saves.autosave import Autosave, autosaves_in
from nappy.formats.saves.spares import spare_of


def crashed_games() -> list[Autosave]:
    """The latest first."""
    return [autosave for autosave in autosaves_in(autosave_folder()) if not autosave.in_use()]


def last_good_copy(path: Path) -> Autosave | None:
    copies = [found for found in (*crashed_games(), spare_of(path)) if found and found.origin == path]
    return max(copies, key=Autosave.kept_at, default=None)


def fits_own_file(game: Game[Any], crashed: Autosave, path: Path) -> bool:
    """Could the recovered game be saved over that file without losing anything that is in it?"""
    if crashed.intact and crashed.follows(path):
        return True
    try:
        saved = load_game(path, find_rules).history
    except NappyError:
        return False
    ours = game.history
    return saved.done <= len(ours.steps) and ours.wound_to(saved.done).state == saved.state


def place_beside(path: Path) -> Path:
    folder = path.parent if path.parent.is_dir() else games_folder()
    return free_name(folder / f"{path.stem} recovered.nappy")
