"""A game's autosave: each order's result goes to a synced journal, beside rotating snapshots.

Journal N holds what happened after snapshot N. A folder that outlives its window means a crash.
"""

import os
import shutil
import zlib
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from pathlib import Path
from typing import Any

import msgspec

from nappy.engine.game import Game
from nappy.engine.history import History, Step
from nappy.errors import NappyError, naming, reading_the_past
from nappy.formats.files import read_file, sync, sync_folder, write_file
from nappy.formats.folders import autosave_folder
from nappy.formats.locks import Lock
from nappy.formats.saves.archive import FindRules, load_game, save_game, stamp_of

_LINES_A_JOURNAL = 100
_SNAPSHOTS_KEPT = 3


class _JournalLine(msgspec.Struct):
    done: int
    step: Step | None
    """None for an undo or a redo."""


def _line_between(before: History, after: History) -> _JournalLine | None:
    """None if more has happened than one line can tell."""
    if after.steps is before.steps:
        return _JournalLine(after.done, None)
    one_more = after.done == len(after.steps) == before.done + 1
    if one_more and (not before.done or after.steps[before.done - 1] is before.last):
        return _JournalLine(after.done, after.last)
    return None


class Autosave:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.intact = False
        """Whether `recover` found all that was written."""
        self._lock = Lock(folder / "lock")
        self._label = b""
        self._written: Game[Any] | None = None
        self._number = max(self._snapshots(), default=0)
        self._lines = 0

    @property
    def origin(self) -> Path | None:
        """The game's own file."""
        _, path = self._read_label()
        return Path(path) if path else None

    def follows(self, path: Path) -> bool:
        """Is that file still as it was when this autosave last saw it?"""
        stamp, _ = self._read_label()
        return bool(stamp) and stamp == stamp_of(path)

    def belong_to(self, path: Path, stamp: str = "") -> None:
        self._label = os.fsencode(f"{stamp}\0{path}")
        try:
            self._write_label()
        except NappyError:
            self._written = None  # So that the next order brings a snapshot, which tries again.

    def has_game(self) -> bool:
        return bool(self._snapshots())

    def kept_at(self) -> datetime:
        latest = 0.0
        with suppress(OSError):
            for ending in ("nappy", "journal"):
                latest = max([latest, *(path.stat().st_mtime for path in self.folder.glob(f"*.{ending}"))])
        return datetime.fromtimestamp(latest)

    def in_use(self, wait: float = 0) -> bool:
        """Is a living window writing it? Waiting tells that from another process that is only asking."""
        return self._lock.is_taken(wait)

    def record(self, game: Game[Any]) -> None:
        """Call after every order. When it returns, the order is on the disk."""
        # Should this write fail, the next starts afresh instead of following a torn line.
        before, self._written = self._written, None
        same_maps = before is not None and before.boards is game.boards
        line = _line_between(before.history, game.history) if before and same_maps else None
        if line and self._lines < _LINES_A_JOURNAL and self.snapshot(self._number).exists():
            self._append(line)
        else:
            self._take_snapshot(game)
        self._written = game

    def recover(self, find_rules: FindRules) -> Game[Any]:
        """The newest snapshot that opens, with every sound line written since; or else the game's file."""
        self.intact = False
        for age, number in enumerate(reversed(self._snapshots())):
            with suppress(NappyError):
                game = load_game(self.snapshot(number), find_rules)
                with reading_the_past():
                    history, whole = self._replayed(game.history, number)
                    game = replace(game, history=history).checked()
                # A living window may have cleared the journal away since the snapshot was read.
                self.intact = whole and not age and self.snapshot(number).exists()
                return game
        if origin := self.origin:
            with suppress(NappyError):
                return load_game(origin, find_rules)
        raise NappyError(f"{self.folder}: no autosave there can be read")

    def release(self) -> None:
        self._lock.release()

    def discard(self) -> None:
        # Oldest first, so that what is left at any moment is the whole game or nothing.
        with suppress(OSError):
            for number in self._snapshots():
                self.snapshot(number).unlink()
        self.release()
        shutil.rmtree(self.folder, ignore_errors=True)

    def snapshot(self, number: int) -> Path:
        return self.folder / f"{number}.nappy"

    def _journal(self, number: int) -> Path:
        return self.folder / f"{number}.journal"

    def _snapshots(self) -> list[int]:
        return sorted(int(path.stem) for path in self.folder.glob("*.nappy") if path.stem.isdecimal())

    def _read_label(self) -> tuple[str, str]:
        try:
            stamp, path = os.fsdecode((self.folder / "origin").read_bytes()).split("\0")
        except (OSError, ValueError):
            return "", ""
        return stamp, path

    def _write_label(self) -> None:
        with naming(self.folder):
            self.folder.mkdir(parents=True, exist_ok=True)
        write_file(self.folder / "origin", self._label)

    def _take_snapshot(self, game: Game[Any]) -> None:
        # The folder may be new, or someone may have cleared it away.
        self._write_label()
        if not self.has_game():
            self._lock.take()
        save_game(game, self.snapshot(self._number + 1))
        self._number += 1
        self._lines = 0
        with suppress(OSError):
            for old in self._snapshots()[:-_SNAPSHOTS_KEPT]:
                self.snapshot(old).unlink()
                self._journal(old).unlink(missing_ok=True)

    def _append(self, line: _JournalLine) -> None:
        text = msgspec.json.encode(line)
        with naming(self.folder), self._journal(self._number).open("ab") as journal:
            journal.write(b"%08x %b\n" % (zlib.crc32(text), text))
            journal.flush()
            sync(journal.fileno())
        if not self._lines:
            sync_folder(self.folder)
        self._lines += 1

    def _replayed(self, history: History, number: int) -> tuple[History, bool]:
        """And whether every line was sound. One with no end was still being written, and does not count."""
        journal = self._journal(number)
        for written in read_file(journal).split(b"\n")[:-1] if journal.exists() else ():
            check, _, text = written.partition(b" ")
            if not text or check != b"%08x" % zlib.crc32(text):
                return history, False
            line = msgspec.json.decode(text, type=_JournalLine)
            history = history.then(line.step) if line.step else history.wound_to(line.done)
        return history, True


def autosaves_in(folder: Path) -> list[Autosave]:
    """Those that hold a game, the latest first."""
    found = filter(Autosave.has_game, map(Autosave, folder.glob("*")))
    return sorted(found, key=Autosave.kept_at, reverse=True)


def newer_autosave(path: Path) -> Autosave | None:
    """What a window, open or crashed, has played since it last wrote this file."""
    origin = Path(os.path.realpath(path))
    return next((a for a in autosaves_in(autosave_folder()) if a.origin == origin and a.follows(path)), None)


def load_latest(path: Path, find_rules: FindRules) -> Game[Any]:
    """The game in a file, with every order confirmed since it was written."""
    # Reading takes no lock, so it tries again if a window saved or closed meanwhile.
    for _ in range(3):
        if (autosave := newer_autosave(path)) is None:
            return load_game(path, find_rules)
        game = autosave.recover(find_rules)
        if autosave.intact:
            return game
    raise NappyError(
        f"{path}: its latest orders are in an autosave that is damaged; open it in the window to recover them"
    )
