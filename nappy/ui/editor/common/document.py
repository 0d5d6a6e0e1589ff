"""The map being edited: its history, what is selected, and keeping it safe."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Generic, TypeVar

import shapely
from PySide6.QtCore import QObject, Signal
from shapely.geometry.base import BaseGeometry

from nappy.engine.board import Map
from nappy.errors import NappyError
from nappy.formats.maps.features import MOST_FEATURES, MOST_POINTS
from nappy.formats.maps.files import save_map
from nappy.mapedit.common import Finding
from nappy.ui.editor.common.drafts import Draft, DraftLabel
from nappy.ui.widgets.notices import Notices
from nappy.ui.widgets.worker import QtWorker

M = TypeVar("M", bound=Map)
K = TypeVar("K")
"""What picks out one thing on the map."""


@dataclass(frozen=True)
class _UndoStep(Generic[M, K]):
    words: str
    map: M
    selected: tuple[K, ...] = ()


def _check_limits(shapes: Sequence[BaseGeometry]) -> None:
    if len(shapes) > MOST_FEATURES:
        raise NappyError(f"the map would be past the limit of {MOST_FEATURES:,} features")
    if shapes and shapely.get_num_coordinates(shapes).sum() > MOST_POINTS:
        raise NappyError(f"the map would be past the limit of {MOST_POINTS:,} points")


class MapDocument(QObject, Generic[M, K]):
    changed = Signal()
    """The map, the selection, the unit of length or the file has changed."""
    previewed = Signal()
    """A drag or a line that is under way has changed."""
    draft_written = Signal()
    name_wanted = Signal()
    """A tool asks the user to name what is selected."""
    untitled: str

    def __init__(
        self,
        map: M,
        notices: Notices,
        path: Path | None = None,
        game: Path | None = None,
        draft: Draft | None = None,
    ) -> None:
        super().__init__()
        self.notices, self.path, self.game = notices, path, game
        self.selected: tuple[K, ...] = ()
        self.shows_picture = True
        self.findings: Sequence[Finding] = ()
        """Those that the check lists, to be marked on the map."""
        self.worker = QtWorker(self, self._could_not_keep)
        self._steps, self._done = [_UndoStep[M, K]("", map)], 0
        self._typing: object = None
        self._saved = None if draft else map
        self.draft = draft or Draft()

    @staticmethod
    def shapes_of(map: M) -> Sequence[BaseGeometry]:
        raise NotImplementedError

    @staticmethod
    def keys_of(map: M) -> Iterable[K]:
        raise NotImplementedError

    def check_limits(self, map: M) -> None:
        """A map past them could not be opened again."""
        _check_limits(self.shapes_of(map))

    @property
    def map(self) -> M:
        return self._steps[self._done].map

    @property
    def title(self) -> str:
        stem = self.path.stem if self.path else self.untitled
        return f"The map of {self.game.stem}" if self.game else self.map.name or stem

    @property
    def unsaved(self) -> bool:
        return self.map is not self._saved

    @property
    def to_undo(self) -> str:
        return self._steps[self._done].words

    @property
    def to_redo(self) -> str:
        return self._steps[self._done + 1].words if self._done + 1 < len(self._steps) else ""

    def change(
        self,
        words: str,
        edit: Callable[[M], M],
        select: Iterable[K] | None = None,
        typing: object = None,
    ) -> bool:
        """One step to undo; so is a run of changes with the same `typing`. Says whether it could be done."""
        self.clear_preview()
        try:
            map = edit(self.map)
            self.check_limits(map)
        except NappyError as error:
            self.notices.warn(f"{error}.")
            return False
        if map is not self.map:
            self.notices.clear()
            self.selected = self.selected if select is None else tuple(select)
            self._done += typing is None or typing != self._typing
            self._steps[self._done :] = [_UndoStep(words, map, self.selected)]
            self._typing = typing
            self._announce()
        return True

    def add(self, words: str, edit: Callable[[M], M], named: bool = False) -> None:
        """A change that selects what it adds. With `named`, the user is then asked for its name."""
        new: list[K] = []

        def noting(before: M) -> M:
            after, old = edit(before), set(self.keys_of(before))
            new.extend(key for key in self.keys_of(after) if key not in old)
            return after

        if self.change(words, noting, new) and named:
            self.name_wanted.emit()

    def clear_preview(self) -> None:
        """Give up whatever a drag has made of the map so far."""

    def select(self, refs: Iterable[K]) -> None:
        self.selected, self._typing = tuple(dict.fromkeys(refs)), None
        self.changed.emit()

    def undo(self) -> None:
        self._go_to_step(max(self._done - 1, 0))

    def redo(self) -> None:
        self._go_to_step(min(self._done + 1, len(self._steps) - 1))

    def toggle_picture(self) -> None:
        self.shows_picture = not self.shows_picture
        self.changed.emit()

    def save(self, path: Path) -> None:
        save_map(self.map, path)
        self.path = path
        self.mark_saved(self.map)

    def mark_saved(self, map: M) -> None:
        """That map is now in a file or a game, and needs no draft."""
        self._saved = map
        self._announce()

    def write_draft(self) -> None:
        """Raises NappyError if the draft cannot be written."""
        self.worker.forget()
        self.worker.wait()
        self._draft_job()()

    def close(self) -> None:
        self.worker.close(finish=True)
        self.draft.release()

    def _go_to_step(self, to: int) -> None:
        self._done, self._typing = to, None
        self.selected = self._steps[to].selected
        self.notices.clear()
        self._announce()

    def _announce(self) -> None:
        self.worker.run_latest(self._draft_job(), lambda _: self.draft_written.emit())
        self.changed.emit()

    def _draft_job(self) -> Callable[[], None]:
        label = DraftLabel(self.title, str(self.path or ""), str(self.game or ""))
        return partial(self.draft.keep, self.map, label) if self.unsaved else self.draft.discard

    def _could_not_keep(self, error: NappyError) -> None:
        self.notices.warn(f"No draft could be kept: {error}. Use File > Save the map as.", lasting=True)
