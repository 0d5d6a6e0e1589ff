"""The players' screen: a second window with the game as one side knows it, or with what all may see."""

from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication, QShortcut
from PySide6.QtWidgets import QLayout, QWidget

from nappy.engine.log import BOTH
from nappy.ui.play.client import GameClient
from nappy.ui.widgets.basics import column, holding, label, row, scrolling, size_to_fit, title
from nappy.ui.widgets.map_view import MapView
from nappy.ui.widgets.worker import QtWorker

LOG_LINES = 8


class PlayersWindow(QWidget):
    """It shows the game as it stands, since an earlier turn could show a piece that has been hidden since."""

    def __init__(
        self, parent: QWidget, client: GameClient[Any], canvas: MapView[Any], panel: QLayout, width: int
    ) -> None:
        super().__init__(parent, Qt.WindowType.Window)
        self.client, self.viewer = client, BOTH
        self.worker = QtWorker(self)
        self.stage, self.score = title(size=30, wrap=False), label(size=20, wrap=False)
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

    def blank(self) -> None:
        raise NotImplementedError

    def work_out(self) -> None:
        """In the lane, and from nothing but the viewer's own view of the game."""
        raise NotImplementedError

    def refresh(self) -> None:
        if self.isVisible():
            self.work_out()

    def shows(self, viewer: str) -> bool:
        return self.isVisible() and self.viewer == viewer

    def toggle(self, viewer: str) -> None:
        if self.shows(viewer):
            self.close()
            return
        # The last side's view comes down at once, before the next is worked out.
        self.viewer = viewer
        self.worker.forget()
        self.score.clear()
        self.blank()
        self.setWindowTitle(
            f"Players' screen: {'for all' if viewer == BOTH else f'one side ({viewer})'} – Nappy"
        )
        others = [
            screen for screen in QGuiApplication.screens() if screen is not self.client.notices.screen()
        ]
        if others and not self.isVisible():
            self.setGeometry(others[0].availableGeometry())
        self.show()
        self.refresh()

    def _toggle_full_screen(self) -> None:
        self.setWindowState(self.windowState() ^ Qt.WindowState.WindowFullScreen)
