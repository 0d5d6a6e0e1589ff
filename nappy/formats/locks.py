"""File locks, which the system lets go of when their holder dies, however that happens."""

import os
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from filelock import BaseFileLock


class Lock:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._held: BaseFileLock | None = None

    def take(self, wait: float = 0) -> bool:
        """False only if another still holds it after `wait` seconds.

        Where no lock can be made, as in a read-only folder, the game must still open; a write there says why
        it fails.
        """
        # Imported here because it takes 60 ms, which a command that only reads need not spend.
        from filelock import FileLock, Timeout

        if self._held and self._path.exists():
            return True
        self._held = None
        lock = FileLock(self._path, thread_local=False)
        try:
            # filelock would make a missing folder.
            if self._path.parent.is_dir():
                lock.acquire(wait)
                self._held = lock
        except OSError as error:
            return not isinstance(error, Timeout)
        return True

    def is_taken(self, wait: float = 0) -> bool:
        """By anyone, this object included, and for all of `wait` seconds."""
        probe = Lock(self._path)
        free = probe.take(wait)
        probe.release()
        return not free

    def release(self) -> None:
        if self._held:
            # filelock clears its file away only on Windows. A waiting process notices, and retries.
            if os.name == "posix":
                with suppress(OSError):
                    self._path.unlink()
            self._held.release()
            self._held = None

    def __del__(self) -> None:
        self.release()
