"""The players' screen of 1812."""

from dataclasses import dataclass

from PySide6.QtWidgets import QWidget

from nappy.engine.game import Game
from nappy.engine.log import BOTH
from nappy.engine.scene import Scene
from nappy.engine.words import counted, listed
from nappy.table_game import victory
from nappy.table_game.explain import Explanation, explain
from nappy.table_game.position import TablePosition
from nappy.table_game.scene import Layer, Looks, battlefield, scene
from nappy.ui.play.players_screen import LOG_LINES, PlayersWindow
from nappy.ui.table.canvas import Canvas
from nappy.ui.table.view_model import TableViewModel
from nappy.ui.widgets.basics import column, label, say, title, toned
from nappy.ui.widgets.sums import Sums


@dataclass(frozen=True)
class _Showing:
    position: TablePosition
    scene: Scene
    out: list[str]
    explanation: Explanation | None
    news: list[str]


def _showing(game: Game[TablePosition], viewer: str, selected: frozenset[int]) -> _Showing:
    """Nothing but the viewer's own view of the game goes on from here."""
    game = game.seen_by(viewer)
    position, side = game.position, None if viewer == BOTH else viewer
    chosen = [piece for piece in position.on_table(side) if selected == {piece.id}]
    looks = Looks(side, frozenset(piece.id for piece in chosen))
    return _Showing(
        position,
        scene(position, looks if side else looks.without(Layer.REACH)),
        [piece.name for piece in position.supply.cut_off(side)],
        explain(position, chosen[0]) if chosen else None,
        [game.tell(entry) for entry in game.log()[-LOG_LINES:]],
    )


class PlayersScreen(PlayersWindow):
    def __init__(self, parent: QWidget, model: TableViewModel) -> None:
        canvas, panel = Canvas(Scene(model.position.board.tabletop)), column(margin=8)
        super().__init__(parent, model.client, canvas, panel, 340)
        self._model, self.canvas = model, canvas
        self._framed = False
        self.supply, self.verdict = label(size=20, bold=True), label(size=20, bold=True)
        self.name, self.source = title(size=24), label(size=17, bold=True)
        self.legs, self.news = Sums(17), label(size=16)
        panel.addLayout(column(self.supply, self.name, self.verdict, self.source, self.legs, None, self.news))
        model.chosen.connect(self.refresh)

    def blank(self) -> None:
        self._framed = False
        self.canvas.show_scene(Scene(self._model.position.board.tabletop))
        self._show_explanation(None)
        self.supply.clear()
        self.news.clear()

    def work_out(self) -> None:
        game, viewer, selected = self.client.game, self.viewer, self._model.looks.selected
        self.worker.run_latest(lambda: _showing(game, viewer, selected), self._show)

    def _show(self, showing: _Showing) -> None:
        position = showing.position
        self.canvas.centimetres = position.options.centimetres
        self.canvas.show_scene(showing.scene)
        ours = position.on_table(None if self.viewer == BOTH else self.viewer)
        if not self._framed and (bounds := battlefield(position, [piece.at for piece in ours], border=12)):
            self.canvas.frame(bounds)
            self._framed = True
        whose = "" if self.viewer == BOTH else f"{self.viewer} view · "
        self.stage.setText(position.stage)
        self.score.setText(f"{whose}The French have {counted(victory.score(position), 'point')}")
        self.supply.setText(
            f"Out of supply: {listed(showing.out, most=12)}" if showing.out else "All in supply"
        )
        toned(self.supply, "bad" if showing.out else "good")
        self._show_explanation(showing.explanation)
        self.news.setText("\n".join(showing.news))

    def _show_explanation(self, told: Explanation | None) -> None:
        say(self.name, told.piece.name if told else "")
        say(self.verdict, told.headline if told else "")
        say(self.source, told.source if told else "")
        toned(self.verdict, "good" if told and told.verdict.in_supply else "bad")
        self.legs.show_rows(told.legs if told else (), told.total if told else None)
