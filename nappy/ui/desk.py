"""The open game and its file. Orders are carried out and autosaved in turn, off the window's thread."""

import uuid
from collections.abc import Callable
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import Generic

from PySide6.QtCore import QLockFile, QObject, Signal

from nappy.errors import IllegalOrder, NappyError
from nappy.formats.autosave import Autosave
from nappy.formats.saves import save_game
from nappy.game.game import Game
from nappy.game.order import GoBack, Order, P, Redo, Undo
from nappy.ui import home
from nappy.ui.lanes import Lane
from nappy.ui.notices import Notices


def lock_of(autosave: Autosave) -> QLockFile:
    """Held while a window has that autosave, so that another does not take it for a crash."""
    lock = QLockFile(str(autosave.folder / "lock"))
    lock.setStaleLockTime(0)
    return lock


def _stamp(path: Path) -> tuple[int, int] | None:
    try:
        found = path.stat()
    except OSError:
        return None
    return found.st_mtime_ns, found.st_size


class Desk(QObject, Generic[P]):
    changed = Signal()
    """The game, or the turn on view, is another."""
    saved = Signal()

    def __init__(self, game: Game[P], path: Path, notices: Notices, in_file: bool = True) -> None:
        super().__init__()
        self.game, self.path, self.notices = game, path, notices
        self.shown = game
        """The game, or an earlier turn of it."""
        self.safe_since = datetime.now()
        self.lane = Lane(self, notices.complain)
        # From here on these belong to the lane's thread.
        self._latest = game
        self._in_file = game if in_file else None
        self._stamp = _stamp(path)
        self._autosave = Autosave(home.autosave_folder() / uuid.uuid4().hex)
        self._lock = lock_of(self._autosave)
        self.lane.run(self._begin, self._report)

    def give(self, *orders: Order, then: Callable[[], object] | None = None) -> None:
        """Carry out orders as one step. If they break a rule, offer to overrule it."""
        if self.shown is not self.game and not isinstance(orders[0], GoBack):
            self.offer_return()
            return

        def refused(error: NappyError) -> None:
            if isinstance(error, IllegalOrder):
                self.notices.warn(
                    str(error), ("Overrule", lambda: self.give(*map(Order.overruled, orders), then=then))
                )
            else:
                self.notices.warn(str(error))
            self.changed.emit()

        self.lane.run(
            lambda: self._keep(self._latest.after(*orders)), partial(self._adopt, then=then), refused
        )

    def submit(self, order: Order) -> None:
        """For a dialog, which stays open if this raises NappyError."""
        if self.shown is not self.game:
            raise NappyError(
                f"You are looking back at turn {self.shown.turn}. Go back to now, and try again."
            )
        self.game.try_out(order)
        self.give(order)

    def work_on(
        self, words: str, job: Callable[[Game[P]], Game[P]], then: Callable[[], object] | None = None
    ) -> None:
        """For orders that take long enough to need a Cancel."""
        if self.shown is not self.game:
            self.offer_return()
            return
        start = self.game

        def keep(game: Game[P]) -> tuple[Game[P], NappyError | None]:
            if self._latest is not start:
                raise NappyError("The game changed meanwhile, so that was not done. Ask again.")
            return self._keep(game)

        done = partial(self._adopt, then=then)
        self.notices.work(words, lambda: job(start), lambda game: self.lane.run(lambda: keep(game), done))

    def undo(self) -> None:
        self.give(Undo())

    def redo(self) -> None:
        self.give(Redo())

    def last_words(self) -> str:
        """What the log says of the last thing done."""
        game = self.game
        steps = (step for step in reversed(game.history.steps[: game.history.done]) if step.entries)
        entries = next((step.entries for step in steps), ())
        return " ".join(game.rules.tell(game.position, entry) for entry in entries[:3])

    def look_at(self, turn: int) -> None:
        self.shown = self.game.at_end_of(turn)
        self.notices.clear()
        self.changed.emit()

    def play_on(self) -> None:
        self.give(GoBack(turn=self.shown.turn))

    def offer_return(self) -> None:
        self.notices.warn(
            f"You are looking back at turn {self.shown.turn}, where nothing can be changed.",
            ("Back to now", lambda: self.look_at(self.game.turn)),
            ("Play on from here", self.play_on),
        )
        self.changed.emit()

    def save(self, path: Path | None = None) -> None:
        self.lane.run(lambda: self._write(path), self._announce_save, self._could_not_save)

    def when_idle(self, then: Callable[[], object]) -> None:
        """Do this once the work in hand is done."""
        self.lane.run(lambda: None, lambda _: then())

    def once_safe(self, then: Callable[[], object]) -> None:
        """Do this if the game has reached its own file."""
        self.lane.run(lambda: self._in_file, lambda game: game and then())

    def save_now(self) -> None:
        """Finish every order given, and save. Raises NappyError if the file cannot be written."""
        self.lane.wait()
        self.game = self.shown = self._latest
        self._write(None)

    def close(self) -> None:
        """The autosave goes only if the game is safe in its own file."""
        self.lane.close(finish=True)
        self._lock.unlock()
        if self._in_file is self._latest:
            self._autosave.discard()

    def _begin(self) -> NappyError | None:
        try:
            self._autosave.belong_to(self.path)
            self._lock.tryLock(0)
            self._write(None)
        except NappyError as error:
            self._keep(self._latest)
            return error
        return self._keep(self._latest)[1]

    def _keep(self, game: Game[P]) -> tuple[Game[P], NappyError | None]:
        """The order stands even if the disk fails; the user is told."""
        turned = game.turn != self._latest.turn
        self._latest = game
        try:
            self._autosave.record(game)
            if turned:
                self._write(None)
        except NappyError as error:
            return game, error
        return game, None

    def _write(self, path: Path | None) -> Path | None:
        """Returns the file it could not use, if another program has changed it since it was opened."""
        if path is None and self._in_file is self._latest and self.path.exists():
            return None
        overtaken = self.path if path is None and _stamp(self.path) not in (None, self._stamp) else None
        target = home.free_name(overtaken) if overtaken else path or self.path
        save_game(self._latest, target)
        moved = target != self.path
        self.path, self._in_file, self._stamp = target, self._latest, _stamp(target)
        if moved:
            self._autosave.belong_to(target)
        return overtaken

    def _adopt(
        self, result: tuple[Game[P], NappyError | None], then: Callable[[], object] | None = None
    ) -> None:
        game, trouble = result
        if game is not self.game:
            self.notices.clear()
        self.game = self.shown = game
        self._report(trouble)
        self.changed.emit()
        if then:
            then()

    def _report(self, trouble: NappyError | None) -> None:
        if trouble:
            self._could_not_save(trouble)
        else:
            self.safe_since = datetime.now()
            self.saved.emit()

    def _announce_save(self, overtaken: Path | None) -> None:
        self._report(None)
        if overtaken:
            self.notices.warn(
                f"Something else has changed {overtaken.name}, so this game is now {self.path.name}."
            )
        else:
            self.notices.tell(f"Saved as {self.path}.")

    def _could_not_save(self, error: NappyError) -> None:
        self.notices.warn(
            f"The game could not be saved: {error}. Use File > Save as to keep it elsewhere.", lasting=True
        )
