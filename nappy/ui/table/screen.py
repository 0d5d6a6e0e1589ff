"""The 1812 screen: the map between the roster and the panels, with its tools."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QShortcut
from PySide6.QtWidgets import QMenu

from nappy.engine.board import TableBoard
from nappy.engine.scene import Scene
from nappy.table.search.pathfinder import Pathfinder
from nappy.table_game.options import CHECK_SUPPLY, RALLY
from nappy.table_game.orders.czar import call_barred
from nappy.table_game.orders.moves import Move
from nappy.table_game.orders.turns import NextPhase
from nappy.table_game.pieces import FRENCH
from nappy.table_game.position import TablePosition
from nappy.table_game.scene import Layer, Looks, battlefield, scene
from nappy.ui.play.client import GameClient
from nappy.ui.play.players_screen import PlayersScreen
from nappy.ui.play.screen import Screen
from nappy.ui.table.canvas import Canvas
from nappy.ui.table.menus import commands
from nappy.ui.table.piece_menu import fill_piece_menu
from nappy.ui.table.piece_panel import PiecePanel
from nappy.ui.table.plan_panel import PlanPanel
from nappy.ui.table.players_view import players_view
from nappy.ui.table.roster_panel import RosterPanel
from nappy.ui.table.ruler import Ruler
from nappy.ui.table.score_panel import ScorePanel
from nappy.ui.table.select_tool import SelectTool
from nappy.ui.table.status_line import SupplyStatusLine
from nappy.ui.table.supply_panel import SupplyPanel
from nappy.ui.table.tools import DepotChoice, DepotTool, MarchTool, PlanTool
from nappy.ui.table.tray import Tray
from nappy.ui.table.view_model import TableViewModel
from nappy.ui.widgets import settings
from nappy.ui.widgets.basics import column, draw_icons, holding
from nappy.ui.widgets.commands import Command
from nappy.ui.widgets.tool import Tool

_ONE_TABLE = 144 * 72
"""A map of up to this many square inches opens whole."""
_ARROWS = {"Left": (-1, 0), "Right": (1, 0), "Up": (0, 1), "Down": (0, -1)}


class TableScreen(Screen):
    client: GameClient[TablePosition]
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
    def prepare(position: TablePosition) -> None:
        markers = scene(position, Looks().without(Layer.RANGES)).markers
        depots = {(kind.symbol, 0) for kind in position.options.depots}
        draw_icons(depots | {(marker.symbol, marker.side) for marker in markers})

    def __init__(self, client: GameClient[TablePosition]) -> None:
        super().__init__(client)
        saved = settings.store()
        layers = frozenset(
            layer for layer in Layer if saved.value(f"russia-1812/{layer}", layer in Looks.layers, bool)
        )
        self.model = model = TableViewModel(self, client, Looks(layers=layers))
        self.canvas = canvas = Canvas(model.snapshot.scene)
        self.roster, self.status = RosterPanel(model, canvas), SupplyStatusLine(model, canvas)
        self.tray, self._players_canvas = Tray(model), Canvas(Scene(model.position.board.tabletop))
        self.players = PlayersScreen(
            self, client, self._players_canvas, lambda game: players_view(game, model.looks.selected), 340
        )
        model.chosen.connect(self.players.refresh)
        self.piece, self.supply = (
            PiecePanel(model, canvas, self.import_roster),
            SupplyPanel(model),
        )
        self.score, self.plan = ScorePanel(model), PlanPanel(model)
        self.select, self.depot = SelectTool(canvas, model), DepotTool(canvas, model)
        self.ruler = Ruler(canvas, self._ground, self.select.snap)
        self.planner = PlanTool(canvas, model, self.plan.aim)
        self.tools = (self.select, MarchTool(canvas, model), self.ruler, self.depot, self.planner)
        panels = {"Piece": self.piece, "Supply": self.supply, "Score": self.score, "Plan": self.plan}
        self.lay_out(holding(column(self.roster, self.tray)), canvas, {**panels, "Ruler": self.ruler.panel})
        self.depot_kind = DepotChoice()
        self.depot_kind.activated.connect(self._choose_depot)
        self.toolbar.put_after(self.toolbar.buttons[self.depot.name], self.depot_kind)
        self._bind_keys()
        canvas.painted.connect(model.begin, Qt.ConnectionType.SingleShotConnection)
        model.sighted.connect(self._refresh)
        model.chosen.connect(self._follow_selection)
        self.use(self.select)
        self._refresh()
        table = client.game.position.board.tabletop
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
        fill_piece_menu(menu, self.model, self)

    def stage(self) -> str:
        return self.client.game.position.stage

    def shut_down(self) -> None:
        for layer in Layer:
            settings.store().setValue(f"russia-1812/{layer}", self.model.shows(layer))
        super().shut_down()

    def use(self, tool: Tool[Scene]) -> None:
        self.show_panel(
            self.ruler.panel if tool is self.ruler else self.plan if tool is self.planner else self.piece
        )
        super().use(tool)

    def print_set_up(self) -> None:
        from nappy.ui.dialogs.printing import SetUpDialog

        game = self.client.shown
        pieces, title = scene(game.position, Looks(layers=frozenset())), f"{game.title}, turn {game.turn}"
        SetUpDialog(self, pieces, title, self.client.path.parent, game.position.metric).show()

    def _refresh(self) -> None:
        snapshot = self.model.snapshot
        self.canvas.centimetres = self._players_canvas.centimetres = snapshot.position.options.centimetres
        self.canvas.show_scene(snapshot.scene)
        if not snapshot.trial:
            self.depot_kind.offer(snapshot.position.options.depots)
            self.depot.kind = self.depot_kind.currentData()
            self.show_stage(snapshot.position.stage, over=bool(snapshot.position.state.outcome))

    def _follow_selection(self) -> None:
        if (
            self.model.looks.selected
            and self.canvas.tool is not self.planner
            and not self.supply.table.underMouse()
        ):
            self.show_panel(self.piece)
        self.refreshed.emit()

    def next_phase(self) -> None:
        self.client.give(NextPhase(), then=self.follow_phase)

    def follow_phase(self) -> None:
        """Bring up whatever the new phase is about."""
        position = self.model.position
        state = position.state
        if state.outcome or (state.phase == RALLY and not call_barred(position)):
            self.show_panel(self.score)
        elif state.phase == CHECK_SUPPLY:
            self.show_panel(self.supply)
        elif self.canvas.tool is not self.ruler:
            self.show_panel(self.plan if self.canvas.tool is self.planner else self.piece)

    def _ground(self) -> tuple[TableBoard, Pathfinder]:
        position = self.model.position
        return position.board, position.pathfinder()

    def _choose_depot(self) -> None:
        self.depot.kind = self.depot_kind.currentData()
        self.use(self.depot)

    def frame_army(self) -> None:
        position = self.model.position
        if bounds := battlefield(position, [piece.at for piece in position.on_table(FRENCH)], border=12):
            self.canvas.frame(bounds)

    def _nudge(self, east: float, north: float) -> None:
        if ids := tuple(piece.id for piece in self.model.selection if piece.on_table):
            self.client.give(Move(pieces=ids, by=(east, north)))
        else:
            self.canvas.pan(-east * 200, north * 200)
