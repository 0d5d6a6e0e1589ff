"""The players' screen of an area game: the map, the game's briefing and the latest news."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QLabel, QSizePolicy

from nappy.area_game.scene import scene
from nappy.draw.common.fonts import sans
from nappy.engine.area_scene import AreaScene
from nappy.engine.log import BOTH
from nappy.engine.summary import Block
from nappy.ui.areas.canvas import AreaCanvas
from nappy.ui.play.players_screen import LOG_LINES, PlayersWindow
from nappy.ui.widgets.basics import column
from nappy.ui.widgets.blocks_view import BlocksView

if TYPE_CHECKING:
    from nappy.ui.areas.screen import AreaScreen


@dataclass(frozen=True)
class _Showing:
    stage: str
    scene: AreaScene
    blocks: list[Block]
    news: list[str]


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


class PlayersScreen(PlayersWindow):
    def __init__(self, screen: "AreaScreen[Any]") -> None:
        canvas, briefing, news = AreaCanvas(AreaScene(screen.position.area_map)), BlocksView(19), _News()
        panel = column(briefing, news, margin=8)
        panel.setStretch(1, 1)
        super().__init__(screen, screen.client, canvas, panel, 440)
        self.canvas, self.briefing, self.news = canvas, briefing, news
        self._selection, self._projection = screen.selection, screen.projection
        screen.selection.picked.connect(self.refresh)

    def blank(self) -> None:
        self._show(_Showing("", AreaScene(self.client.game.position.area_map), [], []))

    def work_out(self) -> None:
        game, selected, projection = (
            self.client.game.seen_by(self.viewer),
            self._selection.ids,
            self._projection,
        )

        def showing() -> _Showing:
            known = game.position
            news = [game.tell(entry) for entry in game.log()[-LOG_LINES:]]
            return _Showing(known.stage, scene(known, selected), projection(game), news)

        self.worker.run_latest(showing, self._show)

    def _show(self, showing: _Showing) -> None:
        self.canvas.show_scene(showing.scene)
        self.stage.setText(showing.stage)
        self.score.setText("" if self.viewer == BOTH else f"One side's view: {self.viewer}")
        self.briefing.show_blocks(showing.blocks)
        self.news.tell(showing.news)
