"""The open game and its file. Orders are carried out and autosaved in turn, off the window's thread."""

from collections.abc import Callable, Sequence
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import Generic, NamedTuple

from PySide6.QtCore import QObject, Signal

from nappy.errors import IllegalOrder, NappyError
from nappy.game.game import Game
from nappy.game.log import Entry
from nappy.game.order import GoBack, Order, P, Redo, Undo
from nappy.ui.keeper import Keeper
from nappy.ui.lanes import Lane
from nappy.ui.notices import Notices, Offer
from nappy.ui.widgets import ask_where

_AUTOSAVED = "Every order is in the autosave, which the first screen will offer if you close."
_UNSAVED = "Nor could the autosave be written, so closing now would lose the latest orders."


class _Kept(NamedTuple, Generic[P]):
    """How things stood after a job on the lane."""

    game: Game[P]
    path: Path
    trouble: NappyError | None
    autosaved: bool


class Desk(QObject, Generic[P]):
    changed = Signal()
    """The game, or the turn on view, is another."""
    saved = Signal()

    def __init__(self, game: Game[P], path: Path, notices: Notices, in_file: bool = True) -> None:
        super().__init__()
        self.game, self.path, self.notices = game, path, notices
        self.shown = game
        """The game, or an earlier turn of it."""
        self.viewer: str | None = None
        """Where players share the window, the one whose secrets it may tell; None for a referee."""
        self.safe_since = datetime.now()
        self.lane = Lane(self, notices.complain)
        self._keeper = Keeper(game, path, in_file)
        """From here on it belongs to the lane's thread."""

    def begin(self) -> None:
        """Start keeping the game. Left until its screen is built, which the saving would slow."""
        self.lane.run(lambda: self._try(self._keeper.begin), partial(self._begun, self._keeper.shared))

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
            lambda: self._keep(self._keeper.latest.after(*orders)), partial(self._adopt, then=then), refused
        )

    def submit(self, order: Order) -> None:
        """For a dialog, which stays open if this raises NappyError."""
        if self.shown is not self.game:
            raise NappyError(
                f"You are looking back at {self.shown.turn_name}. Go back to now, and try again."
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

        def keep(game: Game[P]) -> _Kept[P]:
            if self._keeper.latest is not start:
                raise NappyError("The game changed meanwhile, so that was not done. Ask again.")
            return self._keep(game)

        done = partial(self._adopt, then=then)
        self.notices.work(words, lambda: job(start), lambda game: self.lane.run(lambda: keep(game), done))

    def undo(self) -> None:
        self.give(Undo())

    def redo(self) -> None:
        self.give(Redo())

    def readable(self, entries: Sequence[Entry]) -> Sequence[Entry]:
        game = self.game
        return entries if self.viewer is None else game.rules.readable(entries, game.position, self.viewer)

    def last_deed(self) -> str:
        """The same as `last_words`, for a place that already says where the game stands."""
        return self.last_words(but=("phase", "stage"))

    def last_words(self, but: tuple[str, ...] = ()) -> str:
        """What the log says of the last thing done, passing over those events."""
        game = self.game
        steps = reversed(game.history.steps[: game.history.done])
        told = ([entry for entry in self.readable(step.entries) if entry.event not in but] for step in steps)
        entries = next(filter(None, told), [])
        return " ".join(game.rules.tell(game.position, entry) for entry in entries[:3])

    def look_at(self, turn: int) -> None:
        self.shown = self.game.at_end_of(turn)
        self.notices.clear()
        self.changed.emit()

    def play_on(self) -> None:
        self.give(GoBack(turn=self.shown.turn))

    def offer_return(self) -> None:
        self.notices.warn(
            f"You are looking back at {self.shown.turn_name}, where nothing can be changed.",
            ("Back to now", lambda: self.look_at(self.game.turn)),
            ("Play on from here", self.play_on),
        )
        self.changed.emit()

    def save(self, path: Path | None = None) -> None:
        def announce(kept: _Kept[P]) -> None:
            if self._report(kept, chosen=path is not None):
                self.notices.tell(f"Saved as {self.path}.")

        self.lane.run(lambda: self._try(partial(self._keeper.save, path)), announce)

    def save_as(self) -> None:
        suggested = self.path if self.path.parent.is_dir() else Path.home() / self.path.name
        if path := ask_where(self.notices, "Save the game as", suggested, {".nappy": "Nappy games"}):
            self.save(path)

    def when_idle(self, then: Callable[[], object]) -> None:
        """Do this once the work in hand is done."""
        self.lane.run(lambda: None, lambda _: then())

    def once_safe(self, then: Callable[[], object]) -> None:
        """Do this if the game has reached its own file."""
        self.lane.run(lambda: self._keeper.in_file, lambda safe: safe and then())

    def save_now(self, *offers: Offer) -> bool:
        """Finish every order given, and save. False if that left the user something to read or do."""
        self.lane.wait()
        self.game = self.shown = self._keeper.latest
        return self._report(self._try(self._keeper.save), *offers)

    def close(self) -> None:
        self.lane.close(finish=True)
        self._keeper.close()

    def _try(self, write: Callable[[], None]) -> _Kept[P]:
        """An order stands even if the disk fails; the user is told."""
        keeper, trouble = self._keeper, None
        try:
            write()
        except NappyError as error:
            trouble = error
        return _Kept(keeper.latest, keeper.path, trouble, keeper.autosaved)

    def _keep(self, game: Game[P]) -> _Kept[P]:
        return self._try(partial(self._keeper.keep, game))

    def _begun(self, shared: bool, kept: _Kept[P]) -> None:
        if self._report(kept) and shared:
            self.notices.warn(
                f"This game is open in another window. Here is {self.path.name} as it was last saved. "
                "If you change it here, it is kept as a separate game."
            )

    def _adopt(self, kept: _Kept[P], then: Callable[[], object] | None = None) -> None:
        if kept.game is not self.game:
            self.notices.clear()
        self.game = self.shown = kept.game
        self.changed.emit()
        if then:
            then()
        self._report(kept)

    def _report(self, kept: _Kept[P], *offers: Offer, chosen: bool = False) -> bool:
        """Was it saved, and where the user expects it?"""
        was, self.path = self.path, kept.path
        if kept.trouble:
            self.notices.warn(
                f"The game could not be saved: {kept.trouble}. {_AUTOSAVED if kept.autosaved else _UNSAVED}",
                ("Save as…", self.save_as),
                *(offers or [("Try again", self.save)]),
                lasting=True,
            )
            return False
        self.safe_since = datetime.now()
        self.saved.emit()
        if self.path != was and not chosen:
            self.notices.warn(
                f"Another window or program has taken over {was.name}, so this game is now {self.path.name}.",
                lasting=True,
            )
            return False
        return True
