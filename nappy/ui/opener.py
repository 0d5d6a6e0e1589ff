"""Starts, opens or recovers a game off the window's thread, and hands it over on a desk."""

from collections.abc import Callable
from datetime import date
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

from nappy import catalog
from nappy.errors import NappyError
from nappy.formats.autosave import Autosave
from nappy.formats.maps import board_of
from nappy.game.board import Map
from nappy.game.game import Game
from nappy.ui import home, keeper
from nappy.ui.desk import Desk
from nappy.ui.editor.drafts import Draft, file_stem
from nappy.ui.editor.studio import Studio
from nappy.ui.notices import Notices
from nappy.ui.screens import screen_for


class Opener:
    def __init__(
        self,
        notices: Notices,
        studio: Studio,
        close_game: Callable[[], bool],
        show_game: Callable[[Desk[Any]], object],
    ) -> None:
        """`close_game` says whether the game in hand could be put away."""
        self._notices, self._studio = notices, studio
        self._close_game, self._show_game = close_game, show_game

    def start(self, scenario: catalog.Scenario) -> None:
        self._begin(f"Laying out {scenario.title}…", lambda: catalog.new_game(scenario.id), None)

    def start_own(self, path: Path) -> None:
        self._begin(f"Laying out {path.stem}…", lambda: catalog.new_game(str(path)), None)

    def start_on(self, map: Map) -> None:
        self._begin("Laying out the map…", lambda: catalog.blank_game(board_of(map)), None)

    def start_again(self, scenario: str, map: Path) -> None:
        self._begin(f"Laying out {map.stem}…", lambda: catalog.new_game(scenario, map=map), None)

    def open(self, path: Path, game: Game[Any] | None = None) -> None:
        if crashed := keeper.sequel_to(path.resolve()):
            self.recover(crashed)
        else:
            self._begin(f"Opening {path.name}…", lambda: game or catalog.open_game(path), path.resolve())

    def open_example(self, scenario: catalog.Scenario) -> None:
        self._begin(
            "Replaying the example, which may take up to half a minute…",
            lambda: catalog.example_game(scenario),
            None,
            label="example",
        )

    def recover(self, autosave: Autosave, draft: Draft | None = None) -> None:
        def load() -> Game[Any]:
            return autosave.recover(catalog.find_rules)

        self._begin("Recovering the game…", load, autosave.origin, autosave, draft)

    def resume(self, draft: Draft) -> None:
        """A correction to a game's map is taken up again with its game, if that is still there."""
        if crashed := keeper.sequel_to(path := Path(draft.label().game)):
            self.recover(crashed, draft)
        elif path.is_file():
            self._begin(f"Opening {path.name}…", lambda: catalog.open_game(path), path, draft=draft)
        else:
            self._studio.resume(draft)

    def _begin(
        self,
        words: str,
        load: Callable[[], Game[Any]],
        path: Path | None,
        crashed: Autosave | None = None,
        draft: Draft | None = None,
        label: str = "",
    ) -> None:
        """A game with no `path` is named by its title, and its `label` or else the date."""

        def prepared() -> tuple[Game[Any], Path]:
            game = load()
            screen_for(game.rules.id).prepare(game.position)
            if path and crashed:
                return game, keeper.place_for_recovered(game, path, crashed)
            return game, path or home.free_name(
                home.games_folder() / f"{file_stem(game.title)} {label or date.today()}.nappy"
            )

        def show(result: tuple[Game[Any], Path]) -> None:
            if QApplication.activeModalWidget():
                # The game in hand cannot be put away from under a dialog that is asking about it.
                QTimer.singleShot(200, self._notices, lambda: show(result))
            elif self._close_game():
                desk = Desk(*result, self._notices, in_file=path is not None and crashed is None)
                self._show_game(desk)
                if crashed:
                    desk.once_safe(crashed.discard)
                    self._notices.tell(f"Recovered as {desk.path.name}. {desk.last_words()}", fading=False)
                if draft:
                    self._studio.resume(draft, desk)

        def failed(error: NappyError) -> None:
            if draft:
                self._notices.warn(str(error), ("Open the map alone", partial(self._studio.resume, draft)))
            elif path and not crashed and (copy := keeper.last_good_copy(path)):
                offer = "Open the copy", partial(self.recover, copy)
                self._notices.warn(f"{error}. Nappy has a copy from {copy.kept_at():%d %B at %H:%M}.", offer)
            else:
                self._notices.complain(error)

        self._notices.work(words, prepared, show, failed)
