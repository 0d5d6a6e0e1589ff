"""The players' screen of 1812."""

from dataclasses import dataclass

from PySide6.QtWidgets import QWidget

from nappy.game.game import Game
from nappy.game.log import BOTH
from nappy.game.scene import Scene
from nappy.game.words import counted, listed
from nappy.rules.russia_1812 import victory
from nappy.rules.russia_1812.explain import Explanation, explain
from nappy.rules.russia_1812.position import Situation
from nappy.rules.russia_1812.scene import Layer, Looks, battlefield, scene
from nappy.ui.canvas import Canvas
from nappy.ui.projector import LOG_LINES, Projector
from nappy.ui.russia_1812.lookout import Lookout
from nappy.ui.sums import Sums
from nappy.ui.widgets import column, label, say, title, toned


@dataclass(frozen=True)
class _Showing:
    situation: Situation
    scene: Scene
    out: list[str]
    explanation: Explanation | None
    news: list[str]


def _showing(game: Game[Situation], viewer: str, selected: frozenset[int]) -> _Showing:
    """Nothing but the viewer's own view of the game goes on from here."""
    game = game.seen_by(viewer)
    situation, side = game.position, None if viewer == BOTH else viewer
    chosen = [piece for piece in situation.on_table(side) if selected == {piece.id}]
    looks = Looks(side, frozenset(piece.id for piece in chosen))
    return _Showing(
        situation,
        scene(situation, looks if side else looks.without(Layer.REACH)),
        [piece.name for piece in situation.supply.cut_off(side)],
        explain(situation, chosen[0]) if chosen else None,
        [game.tell(entry) for entry in game.log()[-LOG_LINES:]],
    )


class PlayersScreen(Projector):
    def __init__(self, parent: QWidget, lookout: Lookout) -> None:
        canvas, panel = Canvas(Scene(lookout.situation.board.tabletop)), column(margin=8)
        super().__init__(parent, lookout.desk, canvas, panel, 340)
        self._lookout, self.canvas = lookout, canvas
        self._framed = False
        self.supply, self.verdict = label(size=20, bold=True), label(size=20, bold=True)
        self.name, self.source = title(size=24), label(size=17, bold=True)
        self.legs, self.news = Sums(17), label(size=16)
        panel.addLayout(column(self.supply, self.name, self.verdict, self.source, self.legs, None, self.news))
        lookout.chosen.connect(self.refresh)

    def blank(self) -> None:
        self._framed = False
        self.canvas.show_scene(Scene(self._lookout.situation.board.tabletop))
        self._show_explanation(None)
        self.supply.clear()
        self.news.clear()

    def work_out(self) -> None:
        game, viewer, selected = self.desk.game, self.viewer, self._lookout.looks.selected
        self.lane.run_latest(lambda: _showing(game, viewer, selected), self._show)

    def _show(self, showing: _Showing) -> None:
        situation = showing.situation
        self.canvas.centimetres = situation.options.centimetres
        self.canvas.show_scene(showing.scene)
        ours = situation.on_table(None if self.viewer == BOTH else self.viewer)
        if not self._framed and (bounds := battlefield(situation, [piece.at for piece in ours], border=12)):
            self.canvas.frame(bounds)
            self._framed = True
        whose = "" if self.viewer == BOTH else f"{self.viewer} view · "
        self.stage.setText(situation.stage)
        self.score.setText(f"{whose}The French have {counted(victory.score(situation), 'point')}")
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
