"""The 1812 screen: the map between the roster and the panels, with its tools."""

from functools import partial

from PySide6.QtCore import QByteArray, Qt
from PySide6.QtGui import QShortcut
from PySide6.QtWidgets import QMenu, QSplitter, QTabWidget, QWidget

from nappy.game.board import Board
from nappy.game.rules import TURN_SUMMARY
from nappy.game.scene import Scene
from nappy.rules.russia_1812.options import CHECK_SUPPLY, RALLY
from nappy.rules.russia_1812.orders.czar import call_barred
from nappy.rules.russia_1812.orders.moves import Move
from nappy.rules.russia_1812.orders.turns import NextPhase
from nappy.rules.russia_1812.pieces import FRENCH
from nappy.rules.russia_1812.position import Situation
from nappy.rules.russia_1812.scene import Layer, Looks, battlefield, scene
from nappy.rules.russia_1812.standing import stage
from nappy.table.going import Going
from nappy.ui import home
from nappy.ui.canvas import Canvas
from nappy.ui.commands import Command
from nappy.ui.desk import Desk
from nappy.ui.lanes import Lane
from nappy.ui.log_panel import LogPanel, Timeline
from nappy.ui.ruler import Ruler
from nappy.ui.russia_1812.lookout import Lookout
from nappy.ui.russia_1812.menus import commands
from nappy.ui.russia_1812.paperwork import Paperwork
from nappy.ui.russia_1812.piece_menu import fill_piece_menu
from nappy.ui.russia_1812.piece_panel import PiecePanel
from nappy.ui.russia_1812.plan_panel import PlanPanel
from nappy.ui.russia_1812.players_screen import PlayersScreen
from nappy.ui.russia_1812.roster_panel import RosterPanel
from nappy.ui.russia_1812.score_panel import ScorePanel
from nappy.ui.russia_1812.select_tool import SelectTool
from nappy.ui.russia_1812.status_line import StatusLine
from nappy.ui.russia_1812.supply_panel import SupplyPanel
from nappy.ui.russia_1812.toolbar import Toolbar
from nappy.ui.russia_1812.tools import DepotTool, MarchTool, PlanTool
from nappy.ui.russia_1812.tray import Tray
from nappy.ui.screen import Screen
from nappy.ui.tool import Tool
from nappy.ui.widgets import column, holding, scrolling

_ONE_TABLE = 144 * 72
"""A map of up to this many square inches opens whole."""
_ARROWS = {"Left": (-1, 0), "Right": (1, 0), "Up": (0, 1), "Down": (0, -1)}


class CampaignScreen(Screen):
    @staticmethod
    def prepare(position: Situation) -> None:
        scene(position, Looks().without(Layer.RANGES))

    def __init__(self, desk: Desk[Situation]) -> None:
        super().__init__()
        self.desk = desk
        self.paperwork = Paperwork(self, desk)
        settings = home.settings()
        layers = frozenset(
            layer for layer in Layer if settings.value(f"1812/{layer}", layer in Looks.layers, bool)
        )
        self.lookout = lookout = Lookout(self, desk, Looks(layers=layers))
        self.canvas = canvas = Canvas(lookout.outlook.scene)
        canvas.shows_key = bool(settings.value("1812/key", True, bool))
        self.roster, self.status = RosterPanel(lookout, canvas), StatusLine(lookout, canvas)
        self.tray, self.players = Tray(lookout), PlayersScreen(self, lookout)
        self.piece, self.supply = (
            PiecePanel(lookout, canvas, self.paperwork.import_roster),
            SupplyPanel(lookout),
        )
        self.score, self.plan = ScorePanel(lookout), PlanPanel(lookout)
        self.log, self.timeline = LogPanel(desk), Timeline(desk)
        self.select, self.depot = SelectTool(canvas, lookout), DepotTool(canvas, lookout)
        self.ruler = Ruler(canvas, self._ground, self.select.snap)
        self.planner = PlanTool(canvas, lookout, self.plan.aim)
        self.tools = (self.select, MarchTool(canvas, lookout), self.ruler, self.depot, self.planner)
        self.toolbar = Toolbar(
            self.tools, self.use, self.next_phase, partial(self.paperwork.print, TURN_SUMMARY)
        )
        self.toolbar.depot.activated.connect(self._choose_depot)
        self._lay_out()
        self._bind_keys()
        canvas.painted.connect(lookout.begin, Qt.ConnectionType.SingleShotConnection)
        lookout.seen.connect(self._refresh)
        lookout.chosen.connect(self._follow_selection)
        self.use(self.select)
        self._refresh()
        table = desk.game.position.board.tabletop
        if table.width * table.height > _ONE_TABLE:
            self.frame_army()

    def _lay_out(self) -> None:
        self.tabs = QTabWidget(documentMode=True, usesScrollButtons=False)
        panels = {"Piece": self.piece, "Supply": self.supply, "Score": self.score, "Plan": self.plan}
        self._tab_of: dict[QWidget, int] = {}
        for name, panel in {**panels, "Ruler": self.ruler.panel}.items():
            self._tab_of[panel] = self.tabs.addTab(scrolling(panel), name)
        self.tabs.setMinimumWidth(300)
        self._down = _splitter(
            Qt.Orientation.Vertical, {self.canvas: 800, holding(column(self.timeline, self.log)): 96}, 0
        )
        self._across = _splitter(
            Qt.Orientation.Horizontal,
            {holding(column(self.roster, self.tray)): 245, self._down: 815, self.tabs: 310},
            1,
        )
        for name, splitter in (("down", self._down), ("across", self._across)):
            if isinstance(state := home.settings().value(f"1812/{name}"), QByteArray):
                splitter.restoreState(state)
        layout = column(self.toolbar, self._across, self.status)
        layout.setSpacing(0)
        layout.setStretch(1, 1)
        self.setLayout(layout)

    def _bind_keys(self) -> None:
        for key, (east, north) in _ARROWS.items():
            for shift, step in (("", 0.25), ("Shift+", 1.0)):
                shortcut = QShortcut(shift + key, self.canvas, context=Qt.ShortcutContext.WidgetShortcut)
                shortcut.activated.connect(partial(self._nudge, east * step, north * step))

    def commands(self) -> list[Command]:
        return commands(self)

    def fill_piece_menu(self, menu: QMenu) -> None:
        fill_piece_menu(menu, self.lookout, self)

    def stage(self) -> str:
        return stage(self.desk.game.position)

    def put_away(self) -> None:
        settings = home.settings()
        for layer in Layer:
            settings.setValue(f"1812/{layer}", self.lookout.shows(layer))
        settings.setValue("1812/key", self.canvas.shows_key)
        settings.setValue("1812/down", self._down.saveState())
        settings.setValue("1812/across", self._across.saveState())
        self.players.close()
        for lane in self.findChildren(Lane):
            lane.close()

    def use(self, tool: Tool[Scene]) -> None:
        self.canvas.use(tool)
        self.canvas.setFocus()
        self.toolbar.buttons[tool.name].setChecked(True)
        self.status.hint.setText(tool.hint)
        self.show_panel(
            self.ruler.panel if tool is self.ruler else self.plan if tool is self.planner else self.piece
        )
        self.refreshed.emit()

    def show_panel(self, panel: QWidget) -> None:
        self.tabs.setCurrentIndex(self._tab_of[panel])

    def _refresh(self) -> None:
        outlook = self.lookout.outlook
        self.canvas.centimetres = outlook.situation.options.centimetres
        self.canvas.show_scene(outlook.scene)
        if not outlook.trial:
            self.toolbar.offer(outlook.situation.options.depots)
            self.depot.kind = self.toolbar.depot.currentData()
            past = self.desk.shown is not self.desk.game
            self.toolbar.stage.setText(
                f"Looking back at turn {self.desk.shown.turn}" if past else stage(outlook.situation)
            )
            self.toolbar.next_phase.setEnabled(not past and not outlook.situation.state.outcome)
            self.refreshed.emit()

    def _follow_selection(self) -> None:
        if (
            self.lookout.looks.selected
            and self.canvas.tool is not self.planner
            and not self.supply.table.underMouse()
        ):
            self.show_panel(self.piece)
        self.refreshed.emit()

    def next_phase(self) -> None:
        self.desk.give(NextPhase(), then=self.follow_phase)

    def follow_phase(self) -> None:
        """Bring up whatever the new phase is about."""
        situation = self.lookout.situation
        state = situation.state
        if state.outcome or (state.phase == RALLY and not call_barred(situation)):
            self.show_panel(self.score)
        elif state.phase == CHECK_SUPPLY:
            self.show_panel(self.supply)
        elif self.canvas.tool is not self.ruler:
            self.show_panel(self.plan if self.canvas.tool is self.planner else self.piece)

    def _ground(self) -> tuple[Board, Going]:
        situation = self.lookout.situation
        return situation.board, situation.going()

    def _choose_depot(self) -> None:
        self.depot.kind = self.toolbar.depot.currentData()
        self.use(self.depot)

    def frame_army(self) -> None:
        situation = self.lookout.situation
        if bounds := battlefield(situation, [piece.at for piece in situation.on_table(FRENCH)], border=12):
            self.canvas.frame(bounds)

    def _nudge(self, east: float, north: float) -> None:
        if ids := tuple(piece.id for piece in self.lookout.selection if piece.on_table):
            self.desk.give(Move(pieces=ids, by=(east, north)))
        else:
            self.canvas.pan(-east * 200, north * 200)


def _splitter(way: Qt.Orientation, sizes: dict[QWidget, int], stretching: int) -> QSplitter:
    splitter = QSplitter(way)
    for widget in sizes:
        splitter.addWidget(widget)
    splitter.setStretchFactor(stretching, 1)
    splitter.setCollapsible(stretching, False)
    splitter.setSizes(list(sizes.values()))
    return splitter
