"""A game's safety net: each order's result goes to a synced journal, beside rotating snapshots.

Journal N holds what happened after snapshot N. A folder that outlives its window means a crash.
"""

import os
import shutil
import zlib
from dataclasses import replace
from pathlib import Path
from typing import Any

import msgspec

from nappy.errors import NappyError, naming
from nappy.formats.files import write_file
from nappy.formats.saves import FindRules, load_game, save_game
from nappy.game.game import Game
from nappy.game.history import History, Step

_LINES_A_JOURNAL = 100
_SNAPSHOTS_KEPT = 3


class _Line(msgspec.Struct):
    done: int
    step: Step | None
    """None for an undo or a redo."""


def _line_between(before: History, after: History) -> _Line | None:
    """None if more has happened than one line can tell."""
    if after.steps is before.steps:
        return _Line(after.done, None)
    one_more = after.done == len(after.steps) == before.done + 1
    if one_more and (not before.done or after.steps[before.done - 1] is before.last):
        return _Line(after.done, after.last)
    return None


class Autosave:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._written: Game[Any] | None = None
        self._number = max(self._snapshots(), default=0)
        self._lines = 0

    @property
    def origin(self) -> Path | None:
        """The game's own file."""
        note = self.folder / "origin.txt"
        return Path(os.fsdecode(note.read_bytes())) if note.is_file() else None

    def belong_to(self, path: Path) -> None:
        with naming(self.folder):
            self.folder.mkdir(parents=True, exist_ok=True)
        write_file(self.folder / "origin.txt", os.fsencode(path))

    def has_game(self) -> bool:
        return bool(self._snapshots())

    def record(self, game: Game[Any]) -> None:
        """Call after every order. When it returns, the order is on the disk."""
        # Should this write fail, the next starts afresh instead of following a torn line.
        before, self._written = self._written, None
        same_maps = before is not None and before.boards is game.boards
        line = _line_between(before.history, game.history) if before and same_maps else None
        if line and self._lines < _LINES_A_JOURNAL:
            self._append(line)
        else:
            self._snapshot(game)
        self._written = game

    def recover(self, find_rules: FindRules) -> Game[Any]:
        """The newest snapshot that opens, with every sound line written since."""
        for number in reversed(self._snapshots()):
            try:
                game = load_game(self.folder / f"{number}.nappy", find_rules)
            except NappyError:
                continue
            return replace(game, history=self._replayed(game.history, number))
        raise NappyError(f"{self.folder}: no autosave there can be read")

    def discard(self) -> None:
        shutil.rmtree(self.folder, ignore_errors=True)

    def _snapshots(self) -> list[int]:
        return sorted(int(path.stem) for path in self.folder.glob("*.nappy") if path.stem.isdecimal())

    def _snapshot(self, game: Game[Any]) -> None:
        with naming(self.folder):
            self.folder.mkdir(parents=True, exist_ok=True)
        save_game(game, self.folder / f"{self._number + 1}.nappy")
        self._number += 1
        self._lines = 0
        with naming(self.folder):
            for old in self._snapshots()[:-_SNAPSHOTS_KEPT]:
                (self.folder / f"{old}.nappy").unlink()
                (self.folder / f"{old}.journal").unlink(missing_ok=True)

    def _append(self, line: _Line) -> None:
        text = msgspec.json.encode(line)
        with naming(self.folder), (self.folder / f"{self._number}.journal").open("ab") as journal:
            journal.write(b"%08x %b\n" % (zlib.crc32(text), text))
            journal.flush()
            os.fsync(journal.fileno())
        self._lines += 1

    def _replayed(self, history: History, number: int) -> History:
        journal = self.folder / f"{number}.journal"
        for written in journal.read_bytes().splitlines() if journal.is_file() else ():
            check, _, text = written.partition(b" ")
            if not text or check != b"%08x" % zlib.crc32(text):
                break
            line = msgspec.json.decode(text, type=_Line)
            history = history.then(line.step) if line.step else history.wound_to(line.done)
        return history
