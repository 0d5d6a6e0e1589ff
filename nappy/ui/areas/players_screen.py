"""The players' screen of an area game: the map, the game's briefing and the latest news."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from nappy.area_game.scene import scene
from nappy.game.area_scene import AreaScene
from nappy.game.rules import BOTH
from nappy.game.summary import Block
from nappy.ui.areas.canvas import AreaCanvas
from nappy.ui.blocks_view import BlocksView
from nappy.ui.projector import LOG_LINES, Projector
from nappy.ui.widgets import column, label

if TYPE_CHECKING:
    from nappy.ui.areas.screen import AreaScreen


@dataclass(frozen=True)
class _Showing:
    stage: str
    scene: AreaScene
    blocks: list[Block]
    news: list[str]


class PlayersScreen(Projector):
    def __init__(self, screen: "AreaScreen[Any]") -> None:
        canvas, briefing, news = AreaCanvas(AreaScene(screen.position.atlas)), BlocksView(19), label(size=16)
        super().__init__(screen, screen.desk, canvas, column(briefing, None, news, margin=8), 440)
        self.canvas, self.briefing, self.news = canvas, briefing, news
        self._selection, self._projection = screen.selection, screen.projection
        screen.selection.picked.connect(self.refresh)

    def blank(self) -> None:
        self._show(_Showing("", AreaScene(self.desk.game.position.atlas), [], []))

    def work_out(self) -> None:
        game, selected, projection = (
            self.desk.game.seen_by(self.viewer),
            self._selection.ids,
            self._projection,
        )

        def showing() -> _Showing:
            known = game.position
            news = [game.rules.tell(known, entry) for entry in game.log()[-LOG_LINES:]]
            return _Showing(known.stage, scene(known, selected), projection(game), news)

        self.lane.run_latest(showing, self._show)

    def _show(self, showing: _Showing) -> None:
        self.canvas.show_scene(showing.scene)
        self.stage.setText(showing.stage)
        self.score.setText("" if self.viewer == BOTH else f"The {self.viewer} view")
        self.briefing.show_blocks(showing.blocks)
        self.news.setText("\n".join(showing.news))
