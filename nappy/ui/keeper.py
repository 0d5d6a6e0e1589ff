"""Keeps the open game on the disk: in its autosave after every order, and in its own file every turn."""

import uuid
from contextlib import suppress
from pathlib import Path
from typing import Any, Generic

from nappy import catalog
from nappy.errors import NappyError
from nappy.formats.autosave import Autosave, autosaves_in
from nappy.formats.saves import save_game, stamp_of
from nappy.formats.spares import keep_spare, spare_of
from nappy.game.game import Game
from nappy.game.order import P
from nappy.ui import home


def crashed_games() -> list[Autosave]:
    """The latest first."""
    return [autosave for autosave in autosaves_in(home.autosave_folder()) if not autosave.in_use()]


def sequel_to(path: Path) -> Autosave | None:
    """What a crashed window played after it last wrote this file, unless the file has changed since."""
    return next((found for found in crashed_games() if found.origin == path and found.follows(path)), None)


def last_good_copy(path: Path) -> Autosave | None:
    copies = [found for found in (*crashed_games(), spare_of(path)) if found and found.origin == path]
    return max(copies, key=Autosave.kept_at, default=None)


def place_for_recovered(game: Game[Any], path: Path, crashed: Autosave) -> Path:
    """Its own file if nothing there would be lost; otherwise beside that, if the folder is still there."""
    if (crashed.intact and crashed.follows(path)) or catalog.only_adds_to(path, game):
        return path
    folder = path.parent if path.parent.is_dir() else home.games_folder()
    return home.free_name(folder / f"{path.stem} recovered.nappy")


class Keeper(Generic[P]):
    def __init__(self, game: Game[P], path: Path, in_file: bool) -> None:
        self.latest, self.path = game, path
        others = autosaves_in(home.autosave_folder())
        self.shared = any(other.origin == path and other.in_use() for other in others)
        """Whether another window has that file, which is then left to it."""
        self._in_file = game if in_file else None
        self._autosaved: Game[P] | None = None
        self._stamp = stamp_of(path)
        self._autosave = Autosave(home.autosave_folder() / uuid.uuid4().hex)

    @property
    def in_file(self) -> bool:
        return self._in_file is self.latest

    @property
    def autosaved(self) -> bool:
        return self._autosaved is self.latest

    def begin(self) -> None:
        self._label_autosave()
        if self.in_file:
            keep_spare(self.path)
        self.save()

    def keep(self, game: Game[P]) -> None:
        """The game moves on even if this raises."""
        turned, was_autosaved = game.turn != self.latest.turn, self.autosaved
        self.latest = game
        self._record(relabel=not was_autosaved)
        if turned or not self.autosaved or self._is_anothers():
            self._write(None)

    def save(self, path: Path | None = None) -> None:
        if not self.autosaved:
            self._record(relabel=True)
        self._write(path)

    def close(self) -> None:
        """The autosave goes only if the game is safe in its own file."""
        if self.in_file:
            self._autosave.discard()
        self._autosave.release()

    def _record(self, relabel: bool) -> None:
        # If this fails the game's own file will serve, and only that failing too is worth telling.
        with suppress(NappyError):
            self._autosave.record(self.latest)
            self._autosaved = self.latest
            if relabel:
                self._label_autosave()

    def _write(self, path: Path | None) -> None:
        """With no path, to its own file; or beside that, if it would write over another's work."""
        if path is None:
            if self.in_file and self.path.exists():
                return
            path = home.free_name(self.path) if self._is_anothers() else self.path
        save_game(self.latest, path)
        self.path, self._in_file, self._stamp = path.resolve(), self.latest, stamp_of(path)
        self.shared = False
        self._label_autosave()
        keep_spare(path)

    def _is_anothers(self) -> bool:
        return self.shared or stamp_of(self.path) not in ("", self._stamp)

    def _label_autosave(self) -> None:
        # The stamp is a promise that the autosave holds all that the file does.
        self._autosave.belong_to(self.path, self._stamp if self.autosaved and not self.shared else "")
