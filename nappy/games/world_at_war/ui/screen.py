"""The line for an op, over the board of fronts or a theatre's map."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from typing import Any

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QGuiApplication, QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QMenu, QPushButton, QStackedWidget, QTabBar, QTabWidget, QWidget

from nappy.engine.area_scene import AreaScene
from nappy.games.world_at_war.rules.briefing import explain_counted, explain_credited, explain_op
from nappy.games.world_at_war.rules.names import MAP_TITLES, THEATRES
from nappy.games.world_at_war.rules.orders import SwitchTheatre
from nappy.games.world_at_war.rules.position import WorldAtWarPosition
from nappy.games.world_at_war.rules.statement import statement
from nappy.games.world_at_war.ui.board import Board
from nappy.games.world_at_war.ui.entry import Entry
from nappy.games.world_at_war.ui.op_tool import OpTool
from nappy.games.world_at_war.ui.ops_panel import OpsPanel
from nappy.games.world_at_war.ui.panels import AttritionPanel, BrpPanel, Subject, WhyPanel
from nappy.games.world_at_war.ui.statement_dialog import StatementDialog
from nappy.ui.areas.screen import AreaScreen
from nappy.ui.play.client import GameClient
from nappy.ui.widgets.basics import column, holding, label, row, scrolling
from nappy.ui.widgets.commands import Command
from nappy.ui.widgets.keys import native_keys
from nappy.ui.widgets.tool import Tool

_VIEWS = {"": "Fronts", **MAP_TITLES}
_BOARD_HINT = "Type an op and press Enter. Click a figure for the ops behind it."


class _Bar(QWidget):
    """The tabs and the menus side by side, or the menus above where there is no room for that."""

    def __init__(self, tabs: QWidget, menus: QWidget) -> None:
        super().__init__()
        self._parts, self._box = (tabs, menus), row(tabs, menus)
        self._box.setContentsMargins(6, 0, 6, 2)
        self.setLayout(self._box)

    def resizeEvent(self, event: QResizeEvent) -> None:
        tabs, menus = self._parts
        fits = tabs.sizeHint().width() + menus.minimumSizeHint().width() + 20 <= self.width()
        self._box.setDirection(QBoxLayout.Direction.LeftToRight if fits else QBoxLayout.Direction.BottomToTop)


class WorldAtWarScreen(AreaScreen[WorldAtWarPosition]):
    manual = "world-at-war.md"
    longest_stage = "Summer 1940, Allied player turn"
    mouse = (
        ("Click a figure", "See the ops and the rules behind it"),
        ("Click with the Op tool", "Put a hex, or a counter of yours, in the op or take it out"),
        *AreaScreen.mouse,
    )

    def __init__(self, client: GameClient[WorldAtWarPosition]) -> None:
        super().__init__(client)
        self.use(self.op_tool)
        self.show_view("")
        # A click on these leaves the keys with the line, where a letter or a space does no harm.
        for each in (self.toolbar.next_phase, self.entry.enter, *self.ops.findChildren(QPushButton)):
            each.setFocusPolicy(Qt.FocusPolicy.TabFocus)

    def own_tools(self) -> Sequence[Tool[AreaScene]]:
        self.entry = Entry(self.client)
        self.op_tool = OpTool(self, self.entry)
        return (self.op_tool,)

    def own_panels(self) -> Mapping[str, QWidget]:
        self.why, self.attrition, self.brps = WhyPanel(self), AttritionPanel(self), BrpPanel(self)
        return {"Why": self.why, "Attrition": self.attrition, "BRPs": self.brps}

    def centre(self) -> QWidget:
        self.board = Board(
            lambda faction, front: self.explain(lambda position: explain_counted(position, faction, front)),
            lambda power, front: self.explain(lambda position: explain_credited(position, power, front)),
            self._explain_balance,
        )
        self.views, self._pages = QTabBar(drawBase=False, expanding=False), QStackedWidget()
        for words in _VIEWS.values():
            self.views.addTab(words)
        self._pages.addWidget(page := scrolling(self.board))
        page.setMinimumWidth(472)
        page.setFocusProxy(self.entry.line)
        page.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._pages.addWidget(self.canvas)
        self.views.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.views.currentChanged.connect(lambda index: self.show_view(list(_VIEWS)[index]))
        self.entry.previewed.connect(lambda: self.board.show_tallies(self.position, self.entry.foreseen))
        self.entry.entered.connect(self.explain_op)
        self.selection.changed.connect(self.entry.preview)
        self.selection.changed.connect(self._follow_view)
        for picker in self.entry.pickers.values():
            picker.setMinimumWidth(64)
        bar = _Bar(self.views, holding(row(None, label("Pick:", wrap=False), *self.entry.pickers.values())))
        layout = column(self.entry, bar, self._pages)
        layout.setSpacing(0)
        layout.setStretch(2, 1)
        return holding(layout)

    def lay_out(self, left: QWidget, centre: QWidget, panels: Mapping[str, QWidget]) -> None:
        self.ops, self.lists = OpsPanel(self), QTabWidget(documentMode=True)
        self.lists.addTab(self.ops, "Ops")
        self.lists.addTab(left, "Roster")
        super().lay_out(self.lists, centre, panels)

    def next_words(self) -> str:
        return "Next player turn"

    def show_view(self, theatre: str) -> None:
        """With no theatre, the board."""
        self._pages.setCurrentIndex(bool(theatre))
        if theatre and theatre != self.position.state.theatre:
            # Or else the next click would bring a selected piece over from the other map.
            self.selection.pick()
            self.client.give(SwitchTheatre(theatre=theatre))
        # The tabs name the map on view, which in an earlier turn cannot change.
        self._follow_view()
        self.canvas.setFocus()

    def _follow_view(self) -> None:
        on_map = self._pages.currentWidget() is self.canvas
        with QSignalBlocker(self.views):
            self.views.setCurrentIndex(list(_VIEWS).index(self.position.state.theatre) if on_map else 0)
        self.status.hint.setText(native_keys(self.canvas.tool.hint if on_map else _BOARD_HINT))
        # The window gives the keys to the map, which may be out of sight.
        self.canvas.setFocusProxy(None if on_map else self.entry.line)  # type: ignore[arg-type]

    def use(self, tool: Tool[AreaScene]) -> None:
        self.show_view(self.position.state.theatre)
        super().use(tool)

    def show_area(self, area: str) -> None:
        if area:
            self.show_view(self.position.state.theatre)
        super().show_area(area)

    def explain(self, subject: Subject) -> None:
        self.why.explain(subject)
        self.show_panel(self.why)

    def explain_op(self, number: int) -> None:
        self.explain(
            lambda position: explain_op(position, number) if number <= len(position.state.ops) else []
        )

    def _explain_balance(self, power: str) -> None:
        self.show_panel(self.brps)
        self.brps.show_power(power)

    def offer_for_pieces(self, menu: QMenu, pieces: Sequence[Any]) -> None:
        menu.addAction("Put in the op, or take out", partial(self.entry.toggle_pieces, pieces))

    def copy_statement(self) -> None:
        QGuiApplication.clipboard().setText(statement(self.position))
        self.client.notices.tell("The statement is copied. Paste it into your e-mail.")

    def check_statement(self) -> None:
        StatementDialog(self, self.client).show()

    def own_commands(self) -> Iterator[Command]:
        def has_op() -> bool:
            return bool(self.ops.number)

        game = partial(Command, "Game")
        yield game("&Type an op", self.entry.line.setFocus, "Ctrl+L", apart=True)
        yield game("Pick a &unit for the op", self.entry.pickers["OpUnit"].showMenu, "Ctrl+U")
        yield game("&Correct the chosen op", self.ops.correct, "Ctrl+R", has_op)
        yield game("&Remove the chosen op", self.ops.remove, enabled=has_op)
        yield game("Copy the &statement", self.copy_statement, "Ctrl+Shift+C", apart=True)
        yield game("C&heck a statement…", self.check_statement, "Ctrl+Shift+V")
        for number, theatre in enumerate(("", *THEATRES), 1):
            yield Command(
                "View", _VIEWS[theatre], partial(self.show_view, theatre), f"Ctrl+{number}", apart=not theatre
            )

    def begin_search(self) -> None:
        self.lists.setCurrentWidget(self.roster)
        super().begin_search()

    def escape(self) -> None:
        if not self.entry.cancel():
            super().escape()
