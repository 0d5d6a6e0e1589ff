"""The 1812 screen: the map between the roster and the panels, with its tools."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QShortcut
from PySide6.QtWidgets import QMenu

from nappy.game.board import Board
from nappy.game.orders import ImportRoster, SetOptions
from nappy.game.scene import Scene
from nappy.rules.russia_1812.options import CHECK_SUPPLY, RALLY
from nappy.rules.russia_1812.orders.czar import call_barred
from nappy.rules.russia_1812.orders.moves import Move
from nappy.rules.russia_1812.orders.turns import NextPhase
from nappy.rules.russia_1812.pieces import FRENCH
from nappy.rules.russia_1812.position import Situation
from nappy.rules.russia_1812.scene import Layer, Looks, battlefield, scene
from nappy.table.going import Going
from nappy.ui import home
from nappy.ui.canvas import Canvas
from nappy.ui.commands import Command
from nappy.ui.desk import Desk
from nappy.ui.later import set_up_dialog
from nappy.ui.options_dialog import OptionsDialog
from nappy.ui.roster_dialog import RosterDialog
from nappy.ui.ruler import Ruler
from nappy.ui.russia_1812.lookout import Lookout
from nappy.ui.russia_1812.menus import commands
from nappy.ui.russia_1812.piece_menu import fill_piece_menu
from nappy.ui.russia_1812.piece_panel import PiecePanel
from nappy.ui.russia_1812.plan_panel import PlanPanel
from nappy.ui.russia_1812.players_screen import PlayersScreen
from nappy.ui.russia_1812.roster_panel import RosterPanel
from nappy.ui.russia_1812.roster_preview import preview
from nappy.ui.russia_1812.score_panel import ScorePanel
from nappy.ui.russia_1812.select_tool import SelectTool
from nappy.ui.russia_1812.status_line import SupplyStatusLine
from nappy.ui.russia_1812.supply_panel import SupplyPanel
from nappy.ui.russia_1812.tools import DepotChoice, DepotTool, MarchTool, PlanTool
from nappy.ui.russia_1812.tray import Tray
from nappy.ui.screen import Screen
from nappy.ui.tool import Tool
from nappy.ui.widgets import column, draw_icons, holding

_ONE_TABLE = 144 * 72
"""A map of up to this many square inches opens whole."""
_ARROWS = {"Left": (-1, 0), "Right": (1, 0), "Up": (0, 1), "Down": (0, -1)}


class CampaignScreen(Screen):
    desk: Desk[Situation]
    canvas: Canvas
    manual = "window.md"
    mouse = (
        ("Click a piece", "Show its line of communications"),
        ("Double-click", "Select its whole corps"),
        ("Shift+click, Shift+drag", "Add a piece, or all in a box"),
        ("Drag a piece", "Move the selection; Alt keeps it off the road"),
        ("Drag the ground", "Pan; so do two fingers and the middle button"),
        ("Wheel or pinch", "Zoom about the pointer"),
        ("Right-click", "The orders for a piece, a bridge or a place"),
        ("Arrow keys", "Nudge the selection; with Shift, an inch"),
    )

    @staticmethod
    def prepare(position: Situation) -> None:
        markers = scene(position, Looks().without(Layer.RANGES)).markers
        depots = {(kind.symbol, 0) for kind in position.options.depots}
        draw_icons(depots | {(marker.symbol, marker.side) for marker in markers})

    def __init__(self, desk: Desk[Situation]) -> None:
        super().__init__(desk)
        settings = home.settings()
        layers = frozenset(
            layer for layer in Layer if settings.value(f"russia-1812/{layer}", layer in Looks.layers, bool)
        )
        self.lookout = lookout = Lookout(self, desk, Looks(layers=layers))
        self.canvas = canvas = Canvas(lookout.outlook.scene)
        self.roster, self.status = RosterPanel(lookout, canvas), SupplyStatusLine(lookout, canvas)
        self.tray, self.players = Tray(lookout), PlayersScreen(self, lookout)
        self.piece, self.supply = (
            PiecePanel(lookout, canvas, self.import_roster),
            SupplyPanel(lookout),
        )
        self.score, self.plan = ScorePanel(lookout), PlanPanel(lookout)
        self.select, self.depot = SelectTool(canvas, lookout), DepotTool(canvas, lookout)
        self.ruler = Ruler(canvas, self._ground, self.select.snap)
        self.planner = PlanTool(canvas, lookout, self.plan.aim)
        self.tools = (self.select, MarchTool(canvas, lookout), self.ruler, self.depot, self.planner)
        panels = {"Piece": self.piece, "Supply": self.supply, "Score": self.score, "Plan": self.plan}
        self.lay_out(holding(column(self.roster, self.tray)), canvas, {**panels, "Ruler": self.ruler.panel})
        self.depot_kind = DepotChoice()
        self.depot_kind.activated.connect(self._choose_depot)
        self.toolbar.put_after(self.toolbar.buttons[self.depot.name], self.depot_kind)
        self._bind_keys()
        canvas.painted.connect(lookout.begin, Qt.ConnectionType.SingleShotConnection)
        lookout.sighted.connect(self._refresh)
        lookout.chosen.connect(self._follow_selection)
        self.use(self.select)
        self._refresh()
        table = desk.game.position.board.tabletop
        if table.width * table.height > _ONE_TABLE:
            self.frame_army()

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
        return self.desk.game.position.stage

    def put_away(self) -> None:
        for layer in Layer:
            home.settings().setValue(f"russia-1812/{layer}", self.lookout.shows(layer))
        super().put_away()

    def use(self, tool: Tool[Scene]) -> None:
        self.show_panel(
            self.ruler.panel if tool is self.ruler else self.plan if tool is self.planner else self.piece
        )
        super().use(tool)

    def import_roster(self) -> None:
        RosterDialog(self, self.desk, preview, ImportRoster).show()

    def ask_options(self) -> None:
        situation, submit = self.lookout.situation, self.desk.submit
        OptionsDialog(
            self, situation.options, lambda new: submit(SetOptions(options=new)), situation.metric
        ).show()

    def print_set_up(self) -> None:
        game = self.desk.shown
        pieces, title = scene(game.position, Looks(layers=frozenset())), f"{game.title}, turn {game.turn}"
        set_up_dialog.SetUpDialog(self, pieces, title, self.desk.path.parent, game.position.metric).show()

    def _refresh(self) -> None:
        outlook = self.lookout.outlook
        self.canvas.centimetres = outlook.situation.options.centimetres
        self.canvas.show_scene(outlook.scene)
        if not outlook.trial:
            self.depot_kind.offer(outlook.situation.options.depots)
            self.depot.kind = self.depot_kind.currentData()
            self.show_stage(outlook.situation.stage, over=bool(outlook.situation.state.outcome))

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
        self.depot.kind = self.depot_kind.currentData()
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
