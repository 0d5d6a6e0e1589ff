"""Work done off the window's thread. Its results come back on that thread."""

import sys
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any, TypeVar

from PySide6.QtCore import QObject, Qt, Signal

from nappy.errors import NappyError
from nappy.workers import Worker

T = TypeVar("T")
Complaint = Callable[[NappyError], object]


class QtWorker(QObject):
    """One thread, taking jobs in the order they were given."""

    _finished = Signal(object)

    def __init__(
        self, parent: QObject, complain: Complaint | None = None, worker: Worker | None = None
    ) -> None:
        super().__init__(parent)
        self._complain = complain
        self._worker = worker or Worker()
        self._wanted: dict[Future[Any], tuple[Callable[[Any], object], Complaint | None]] = {}
        self._next: tuple[Callable[[], Any], Callable[[Any], object]] | None = None
        self._finished.connect(self._deliver, Qt.ConnectionType.QueuedConnection)

    @property
    def busy(self) -> bool:
        return bool(self._wanted)

    def run(
        self, job: Callable[[], T], then: Callable[[T], object], complain: Complaint | None = None
    ) -> None:
        if not self._worker.closed:
            future = self._worker.submit(job)
            self._wanted[future] = then, complain or self._complain
            future.add_done_callback(self._announce)

    def run_latest(self, job: Callable[[], T], then: Callable[[T], object]) -> None:
        """While the worker is busy, each such job takes the place of the one that was waiting."""
        if self.busy:
            self._next = job, then
        else:
            self.run(job, then)

    def forget(self) -> None:
        """Jobs not yet begun are dropped, and the result of the one in hand will be."""
        wanted, self._wanted, self._next = self._wanted, {}, None
        for future in wanted:
            future.cancel()

    def close(self, finish: bool = False) -> None:
        """With `finish`, wait for every job given so far. No result is delivered after this."""
        self._worker.close(finish)
        self.forget()

    def wait(self) -> None:
        """Block until every job given so far has been done."""
        self._worker.wait()

    def _announce(self, future: Future[Any]) -> None:
        if not self._worker.closed:
            self._finished.emit(future)

    def _deliver(self, future: Future[Any]) -> None:
        if future not in self._wanted:
            return
        then, complain = self._wanted.pop(future)
        if self._next and not self.busy:
            waiting, self._next = self._next, None
            self.run(*waiting)
        error = future.exception()
        if error is None:
            then(future.result())
        elif isinstance(error, NappyError) and complain:
            complain(error)
        else:
            sys.excepthook(type(error), error, error.__traceback__)
