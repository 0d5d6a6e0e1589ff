"""The race for the Bomb, and who is winning."""

from typing import Any

from nappy.engine.summary import Block, Heading, Text
from nappy.games.mason_dixon.rules import briefing, victory
from nappy.games.mason_dixon.rules.options import MissingFigure
from nappy.games.mason_dixon.rules.orders import Adjust, EndGame, SetLevel
from nappy.games.mason_dixon.rules.state import SIDES
from nappy.games.mason_dixon.ui.prompt import PromptingScreen
from nappy.ui.areas.panel import Panel
from nappy.ui.widgets.basics import button, column, label, number_box, row, text_box, title, toned
from nappy.ui.widgets.blocks_view import BlocksView
from nappy.ui.widgets.controls import Choice


class BombPanel(Panel[PromptingScreen]):
    def __init__(self, screen: PromptingScreen) -> None:
        super().__init__(screen)
        self.view = BlocksView()
        self.setLayout(column(self.view, None, margin=10))

    def refresh(self) -> None:
        position, blocks = self._screen.known, list[Block]()
        for side in SIDES:
            blocks += [Heading(f"The {side}'s Bomb"), Text(briefing.progress(position, side))]
            blocks += briefing.odds(position, side)
        if position.state.options.secret_bombs:
            words = "To share this window, choose whose Bomb it shows, beside the tools."
            blocks.append(Text(words, quiet=True))
        self.view.show_blocks(blocks)


class VictoryPanel(Panel[PromptingScreen]):
    def __init__(self, screen: PromptingScreen) -> None:
        super().__init__(screen)
        self.verdict, self.tracks, self.level = label(size=14), BlocksView(), Choice("Victory level by 18.3")
        toned(self.verdict, "plain")
        self.ask = button("Give the victory levels…", self._ask)
        self.end = button("End the game", lambda: screen.give(EndGame()))
        self.level.activated.connect(self._set_level)
        self.side, self.by = Choice("Side", SIDES), number_box("Change", -99, 99, 1)
        self.track = Choice("Track", {"shock": "Shock", "economy": "Economy", "rp": "RP"})
        self.reason = text_box("Reason", "Why, for the log", self._adjust)
        self.setLayout(
            column(
                *(title("Victory"), self.verdict, self.tracks),
                label("The level by 18.3, with no shift for captured cities:"),
                row(self.level, self.ask, self.end),
                title("Adjust a track", 17),
                label("For whatever the base game adds or takes, such as a captured city or a bombing raid."),
                row(self.side, self.track, self.by),
                row(self.reason, button("Adjust", self._adjust)),
                None,
                margin=10,
            )
        )

    def refresh(self) -> None:
        position = self._screen.known
        levels = position.state.options.victory_levels
        self.verdict.setText(victory.verdict(position))
        self.tracks.show_blocks([briefing.tracks(position)])
        self.level.offer(levels)
        self.level.setPlaceholderText("Choose…")
        self.level.setCurrentIndex(self.level.findData(position.state.level))
        self.level.setVisible(bool(levels))
        self.ask.setVisible(not levels)
        self.end.setEnabled(not position.state.over and position.state.level in levels)

    def _ask(self) -> None:
        self._screen.question.ask(MissingFigure("victory-levels"), self.level.setFocus)

    def _set_level(self) -> None:
        self._screen.give(SetLevel(level=self.level.currentData()))

    def _adjust(self) -> None:
        change: dict[str, Any] = {self.track.currentData(): self.by.value()}
        order = Adjust(side=self.side.currentData(), reason=self.reason.text(), **change)
        self._screen.give(order, then=self.reason.clear)
