"""What every game's screen has: the map between a roster and panels, with its tools and its log."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from typing import Any

from PySide6.QtCore import QByteArray, Qt, Signal
from PySide6.QtWidgets import QMenu, QSplitter, QWidget

from nappy.engine.log import BOTH
from nappy.engine.orders import SetOptions
from nappy.engine.rules import TURN_SUMMARY
from nappy.engine.words import few
from nappy.ui.dialogs.options import OptionsDialog
from nappy.ui.play.client import GameClient
from nappy.ui.play.exports import ExportActions
from nappy.ui.play.log_panel import LogPanel, Timeline
from nappy.ui.play.players_screen import PlayersScreen
from nappy.ui.play.roster_dialog import RosterDialog
from nappy.ui.play.status_line import StatusLine
from nappy.ui.widgets import settings
from nappy.ui.widgets.basics import column, holding, literal
from nappy.ui.widgets.commands import Command
from nappy.ui.widgets.keys import native_keys
from nappy.ui.widgets.map_view import MapView
from nappy.ui.widgets.panel_tabs import PanelTabs
from nappy.ui.widgets.tool import Tool
from nappy.ui.widgets.toolbar import Toolbar
from nappy.ui.widgets.unconfirmed import discard, finish_typing, unconfirmed
from nappy.ui.widgets.worker import QtWorker


class Screen(QWidget):
    refreshed = Signal()
    """Which commands are enabled or ticked may have changed."""
    map_wanted = Signal()
    """The user has asked to correct the map."""
    game_wanted = Signal(object)
    """With the path of a map, on which the user wants a new game of this scenario."""
    manual: str
    """Its page of the manual."""
    mouse: Sequence[tuple[str, str]]
    """For Help: each gesture, and what it does."""
    panel_width = 310

    canvas: MapView[Any]
    tools: Sequence[Tool[Any]]
    status: StatusLine
    players: PlayersScreen

    def __init__(self, client: GameClient[Any]) -> None:
        super().__init__()
        self.client = client
        self.exports = ExportActions(self, client)
        self.log, self.timeline = LogPanel(client), Timeline(client)
        self._key = client.game.rules.id

    @staticmethod
    def prepare(position: Any) -> None:
        """Do the slow measuring before the game is shown. Called off the window's thread."""

    def commands(self) -> list[Command]:
        raise NotImplementedError

    def fill_piece_menu(self, menu: QMenu) -> None:
        raise NotImplementedError

    def stage(self) -> str:
        """Where the game stands, in a few words."""
        raise NotImplementedError

    def next_phase(self) -> None:
        raise NotImplementedError

    def after_typing(self, act: Callable[[], object]) -> None:
        """Do this once the value under the cursor has reached the game."""
        if finish_typing(self.window()) and self.client.worker.busy:
            self.client.when_idle(act)
        else:
            act()

    def move_on(self, act: Callable[[], object] | None = None) -> None:
        """End the phase, or do another thing after which a half-typed order would be too late."""
        go = act or self.next_phase
        self.after_typing(lambda: self.all_confirmed(go) and go())

    def all_confirmed(self, instead: Callable[[], object]) -> bool:
        """If an order is half typed, show it, and offer to discard it and do this `instead`."""
        boxes = {box: panel for panel in (self, *self.tabs.buttons) for box in unconfirmed(panel)}
        if not boxes:
            return True

        def give_up() -> None:
            for box in boxes:
                discard(box)
            instead()

        first, panel = next(iter(boxes.items()))
        if panel is not self:
            self.show_panel(panel)
        first.setFocus()
        typed = few([f"“{box.text()}”" for box in boxes])
        self.client.notices.warn(
            f"You have typed {typed}, but not entered it.", ("Discard it and go on", give_up)
        )
        return False

    def lay_out(self, left: QWidget, centre: QWidget, panels: Mapping[str, QWidget]) -> None:
        print_summary = partial(self.after_typing, partial(self.exports.print, TURN_SUMMARY))
        self.toolbar = Toolbar(self.tools, self.use, self.move_on, print_summary)
        self.tabs = PanelTabs(panels)
        self.tabs.setMinimumWidth(self.panel_width - 10)
        down = _splitter(
            Qt.Orientation.Vertical, {centre: 800, holding(column(self.timeline, self.log)): 96}, 0
        )
        widths = {left: 245, down: 1125 - self.panel_width, self.tabs: self.panel_width}
        self._splitters = {"down": down, "across": _splitter(Qt.Orientation.Horizontal, widths, 1)}
        self.client.notices.lie_over(self.canvas)
        saved = settings.store()
        for name, splitter in self._splitters.items():
            if isinstance(state := saved.value(f"{self._key}/{name}"), QByteArray):
                splitter.restoreState(state)
        self.canvas.shows_key = bool(saved.value(f"{self._key}/key", True, bool))
        layout = column(self.toolbar, self._splitters["across"], self.status)
        layout.setSpacing(0)
        layout.setStretch(1, 1)
        self.setLayout(layout)

    def shut_down(self) -> None:
        """Remember the layout and stop all work in hand."""
        saved = settings.store()
        saved.setValue(f"{self._key}/key", self.canvas.shows_key)
        for name, splitter in self._splitters.items():
            saved.setValue(f"{self._key}/{name}", splitter.saveState())
        self.players.close()
        for worker in self.findChildren(QtWorker):
            worker.close()

    def use(self, tool: Tool[Any]) -> None:
        self.canvas.use(tool)
        self.canvas.setFocus()
        self.toolbar.buttons[tool.name].setChecked(True)
        self.status.hint.setText(native_keys(tool.hint))
        self.refreshed.emit()

    def show_panel(self, panel: QWidget) -> None:
        self.tabs.show_panel(panel)

    def offer_undo(self) -> None:
        self.client.notices.tell(self.client.last_logged(), ("Undo", self.client.undo))

    def show_stage(self, stage: str, over: bool = False) -> None:
        past = self.client.shown is not self.client.game
        self.toolbar.stage.setText(f"Looking back at {self.client.shown.turn_name}" if past else stage)
        self.toolbar.next_phase.setEnabled(not past and not over)
        self.refreshed.emit()

    def first_commands(self) -> Iterator[Command]:
        """Those of every game, which go above its own."""
        client, exports, canvas = self.client, self.exports, self.canvas
        yield Command("File", "Save as a sce&nario…", exports.save_scenario)
        yield Command("File", "&Import a roster…", self.import_roster, "Ctrl+I", apart=True)
        yield Command("File", "&Export the roster…", exports.export_roster)
        for kind in client.game.rules.prints_for(client.game.position):
            first = kind == TURN_SUMMARY
            words = f"{'&' * first}Print the {literal(kind[0].lower() + kind[1:])}…"
            yield Command("File", words, partial(exports.print, kind), "Ctrl+P" * first, apart=first)
        yield Command("Edit", "&Undo", client.undo, "Ctrl+Z", lambda: client.game.history.last is not None)
        yield Command(
            "Edit",
            "&Redo",
            client.redo,
            "Ctrl+Shift+Z Ctrl+Y",
            lambda: client.game.history.undone is not None,
        )
        yield Command("View", "Zoom &in", partial(canvas.zoom, 1.4), "+ =")
        yield Command("View", "Zoom &out", partial(canvas.zoom, 1 / 1.4), "-")
        yield Command("View", "&Fit the map", canvas.fit, "F")
        for tool in self.tools:
            using = self.toolbar.buttons[tool.name].isChecked
            yield Command("Tools", f"&{tool.name}", partial(self.use, tool), tool.shortcut, ticked=using)

    def last_commands(self) -> Iterator[Command]:
        """Those of every game, which go below its own."""
        canvas, players = self.canvas, self.players
        yield Command("View", "The &key", canvas.toggle_key, "K", ticked=lambda: canvas.shows_key)
        sides = self.client.game.position.sides
        for viewer in (BOTH, *sides):
            common = f"what {'both' if len(sides) == 2 else 'all'} may see"
            words = "Players' screen: " + (common if viewer == BOTH else f"one side ({literal(viewer)})")
            shown = partial(players.shows, viewer)
            yield Command("View", words, partial(players.toggle, viewer), ticked=shown, apart=viewer == BOTH)
        turn = self.client.game.turn_word
        yield Command("View", f"A {turn} &earlier", partial(self.timeline.step, -1), "[", apart=True)
        yield Command("View", f"A {turn} &later", partial(self.timeline.step, 1), "]")
        yield Command("Game", "Correct the &map…", self.map_wanted.emit, "Ctrl+E", apart=True)
        yield Command("Game", "&Options and house rules…", self.ask_options, "Ctrl+,")

    def import_roster(self) -> None:
        RosterDialog(self, self.client).show()

    def ask_options(self) -> None:
        position, order = self.client.game.position, self.client.game.rules.own(SetOptions)
        OptionsDialog(
            self, position.state.options, lambda new: self.client.submit(order(options=new)), position.metric
        ).show()


def _splitter(way: Qt.Orientation, sizes: dict[QWidget, int], stretching: int) -> QSplitter:
    splitter = QSplitter(way)
    for widget in sizes:
        splitter.addWidget(widget)
    splitter.setStretchFactor(stretching, 1)
    splitter.setCollapsible(stretching, False)
    splitter.setSizes(list(sizes.values()))
    return splitter
