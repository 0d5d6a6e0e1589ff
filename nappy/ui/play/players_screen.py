"""The players' screen: a second window with the game as a side or a player knows it, or as all do."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication, QResizeEvent, QShortcut
from PySide6.QtWidgets import QLabel, QSizePolicy, QWidget

from nappy.draw.common.fonts import sans
from nappy.engine.game import Game
from nappy.engine.log import BOTH
from nappy.engine.log_line import log_line
from nappy.engine.position import Reader
from nappy.engine.summary import Block, Text
from nappy.engine.words import capitalised
from nappy.errors import NappyError
from nappy.plane import Bounds
from nappy.ui.play.client import GameClient
from nappy.ui.widgets.basics import column, holding, label, row, scrolling, size_to_fit, title
from nappy.ui.widgets.blocks_view import BlocksView
from nappy.ui.widgets.map_view import MapView
from nappy.ui.widgets.worker import QtWorker

_LOG_LINES = 8


@dataclass(frozen=True)
class PlayersView:
    scene: Any
    blocks: Sequence[Block]
    """Shown beside the map."""
    score: str = ""
    focus: Bounds | None = None
    """The part of the map to open on; by default all of it."""
    events: tuple[str, ...] = ()
    """Those of the log that the blocks already tell of."""


class _News(QLabel):
    """The latest lines of the log: as many as the briefing leaves room for."""

    def __init__(self) -> None:
        super().__init__(wordWrap=True, textFormat=Qt.TextFormat.PlainText)
        self.setFont(sans(16))
        self.setAlignment(Qt.AlignmentFlag.AlignBottom)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self._lines: list[str] = []

    def tell(self, lines: list[str]) -> None:
        self._lines = lines
        for first in range(len(lines) + 1):
            self.setText("\n".join(lines[first:]))
            if super().heightForWidth(self.width()) <= self.height():
                return

    def heightForWidth(self, width: int) -> int:
        return 0

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.tell(self._lines)


class PlayersScreen(QWidget):
    """It shows the game as it stands, since an earlier turn could show a piece that has been hidden since."""

    def __init__(
        self,
        parent: QWidget,
        client: GameClient[Any],
        canvas: MapView[Any],
        describe: Callable[[Game[Any]], PlayersView],
        width: int,
    ) -> None:
        """`canvas` shows a bare map. `describe` runs on a worker, and is given only the viewer's game."""
        super().__init__(parent, Qt.WindowType.Window)
        self.client, self.canvas, self._describe = client, canvas, describe
        self.reader, self._whose = Reader(BOTH), ""
        self.worker, self._bare, self._framed = QtWorker(self), canvas.scene, False
        self.stage, self.score = title(size=30, wrap=False), label(size=20, wrap=False)
        self.briefing, self.news = BlocksView(19), _News()
        panel = column(self.briefing, self.news, margin=8)
        panel.setStretch(1, 1)
        side = scrolling(holding(panel))
        side.setFixedWidth(width)
        layout = column(row(self.stage, None, self.score, margin=8), row(canvas, side))
        layout.setStretch(1, 1)
        self.setLayout(layout)
        size_to_fit(self, 1280, 720)
        for keys in ("F11", "Meta+Ctrl+F"):  # macOS keeps F11 for itself.
            QShortcut(keys, self).activated.connect(self._toggle_full_screen)
        for keys, act in (("Esc", self.showNormal), ("F", canvas.fit)):
            QShortcut(keys, self).activated.connect(act)
        client.changed.connect(self.refresh)

    def refresh(self) -> None:
        if self.isVisible():
            whole, reader = self.client.game, self.reader

            def work_out() -> tuple[PlayersView, str, list[str]]:
                try:
                    game = whole.caught_up().read_by(reader)
                except NappyError as error:
                    # He has left the game, and nobody else's view may take the place of his.
                    return (
                        PlayersView(self._bare, [Text(f"{capitalised(str(error).partition(';')[0])}.")]),
                        "",
                        [],
                    )
                view = self._describe(game)
                entries = [entry for entry in game.log() if entry.event not in view.events]
                return view, game.position.stage, [log_line(game, entry) for entry in entries[-_LOG_LINES:]]

            self.worker.run_latest(work_out, lambda found: self._show(*found))

    def _show(self, view: PlayersView, stage: str, news: list[str]) -> None:
        self.canvas.show_scene(view.scene)
        if view.focus and not self._framed:
            self.canvas.frame(view.focus)
            self._framed = True
        self.stage.setText(stage)
        self.score.setText(" · ".join(filter(None, (self._whose, view.score))))
        self.briefing.show_blocks(view.blocks)
        self.news.tell(news)

    def shows(self, viewer: str) -> bool:
        return self.isVisible() and self.reader == Reader(viewer)

    def toggle(self, viewer: str) -> None:
        if self.shows(viewer):
            self.close()
        elif viewer == BOTH:
            self._open(Reader(BOTH), "", "for all")
        else:
            self._open(Reader(viewer), f"One side's view: {viewer}", f"one side ({viewer})")

    def show_for(self, reader: Reader, name: str) -> None:
        """One player's or commander's view."""
        self._open(reader, f"For {name}", name)

    def _open(self, reader: Reader, whose: str, name: str) -> None:
        # The last view comes down at once, before the next is worked out.
        self.reader, self._whose, self._framed = reader, whose, False
        self.worker.forget()
        self._show(PlayersView(self._bare, ()), "", [])
        self.setWindowTitle(f"Players' screen: {name} – Nappy")
        others = [
            screen for screen in QGuiApplication.screens() if screen is not self.client.notices.screen()
        ]
        if others and not self.isVisible():
            self.setGeometry(others[0].availableGeometry())
        self.show()
        self.refresh()

    def _toggle_full_screen(self) -> None:
        self.setWindowState(self.windowState() ^ Qt.WindowState.WindowFullScreen)
