"""A second window, for a projector: the game as one side knows it, or what both may see."""

from dataclasses import dataclass

from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication, QShortcut
from PySide6.QtWidgets import QWidget

from nappy.game.game import Game
from nappy.game.rules import BOTH
from nappy.game.scene import Scene
from nappy.game.words import counted, listed
from nappy.rules.russia_1812 import victory
from nappy.rules.russia_1812.explain import Explanation, explain
from nappy.rules.russia_1812.position import Situation
from nappy.rules.russia_1812.scene import Layer, Looks, battlefield, scene
from nappy.rules.russia_1812.standing import stage
from nappy.ui.canvas import Canvas
from nappy.ui.lanes import Lane
from nappy.ui.russia_1812.lookout import Lookout
from nappy.ui.sums import Sums
from nappy.ui.widgets import column, holding, label, row, say, scrolling, title, toned

_LOG_LINES = 8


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
        [game.rules.tell(situation, entry) for entry in game.log()[-_LOG_LINES:]],
    )


class PlayersScreen(QWidget):
    def __init__(self, parent: QWidget, lookout: Lookout) -> None:
        super().__init__(parent, Qt.WindowType.Window)
        self._lookout = lookout
        self.viewer = BOTH
        self.lane = Lane(self)
        self.canvas = Canvas(Scene(lookout.situation.board.tabletop))
        self._framed = False
        self.stage, self.score = title(size=30, wrap=False), label(size=20, wrap=False)
        self.supply, self.name, self.verdict = (
            label(size=20, bold=True),
            title(size=24),
            label(size=20, bold=True),
        )
        self.source, self.legs, self.news = label(size=17, bold=True), Sums(17), label(size=16)
        panel = column(
            self.supply, self.name, self.verdict, self.source, self.legs, None, self.news, margin=8
        )
        side = scrolling(holding(panel))
        side.setFixedWidth(340)
        layout = column(row(self.stage, None, self.score, margin=8), row(self.canvas, side))
        layout.setStretch(1, 1)
        self.setLayout(layout)
        self.resize(1280, 720)
        for keys, act in (
            ("F11", self._toggle_full_screen),
            ("Esc", self.showNormal),
            ("F", self.canvas.fit),
        ):
            QShortcut(keys, self).activated.connect(act)
        lookout.desk.changed.connect(self._refresh)
        lookout.chosen.connect(self._refresh)

    def toggle(self, viewer: str) -> None:
        if self.shows(viewer):
            self.close()
        else:
            self._show_for(viewer)

    def _show_for(self, viewer: str) -> None:
        """The last side's view comes down at once, before the next is worked out."""
        self.viewer, self._framed = viewer, False
        self.lane.forget()
        self.canvas.show_scene(Scene(self._lookout.situation.board.tabletop))
        self._show_explanation(None)
        for words in (self.score, self.supply, self.news):
            words.clear()
        self.setWindowTitle(f"Players' screen: {'both sides' if viewer == BOTH else f'the {viewer}'} – Nappy")
        own = self._lookout.desk.notices.screen()
        others = [screen for screen in QGuiApplication.screens() if screen is not own]
        if others and not self.isVisible():
            self.setGeometry(others[0].availableGeometry())
        self.show()
        self._refresh()

    def shows(self, viewer: str) -> bool:
        return self.isVisible() and self.viewer == viewer

    def _refresh(self) -> None:
        """Always the game as it stands: an earlier turn could show a piece that has been hidden since."""
        if self.isVisible():
            game, viewer, selected = self._lookout.desk.game, self.viewer, self._lookout.looks.selected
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
        self.stage.setText(stage(situation))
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

    def _toggle_full_screen(self) -> None:
        self.setWindowState(self.windowState() ^ Qt.WindowState.WindowFullScreen)
