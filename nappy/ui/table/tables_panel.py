"""The Tables panel: the whole as a diagram, each table's turn, and who is on the way to it."""

from functools import partial

from PySide6.QtCore import QPoint, QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import QCheckBox, QListWidget, QListWidgetItem, QMenu, QWidget

from nappy.engine.orders import SetOptions
from nappy.engine.words import capitalised, counted, listed
from nappy.table_game.options import CHECK_SUPPLY
from nappy.table_game.orders.moves import Enter
from nappy.table_game.orders.supply import CheckSupply, cut_off_on
from nappy.table_game.orders.turns import NextPhase, NextTurn
from nappy.table_game.pace import clock_of, keeps_own_pace, table_of
from nappy.table_game.position import TablePosition
from nappy.table_game.tables.arrivals import TableArrival, arrivals
from nappy.table_game.tables.feature import has_tables
from nappy.table_game.tables.orders import HoldForce, HurryForce, RecallForce
from nappy.table_game.tables.overview import idle_tables, overview
from nappy.ui.table.canvas import Canvas
from nappy.ui.table.piece_menu import fill_transit_menu
from nappy.ui.table.tables_diagram import TablesDiagram
from nappy.ui.table.view_model import TableViewModel
from nappy.ui.widgets.basics import button, column, holding, icon, label, row, say, tip, title
from nappy.ui.widgets.commands import Command


class TablesPanel(QWidget):
    useful = Signal(bool)
    """Whether the map has several tables, which a correction may change."""

    def __init__(self, model: TableViewModel, canvas: Canvas) -> None:
        super().__init__()
        self._model, self._canvas, self._give = model, canvas, model.client.give
        self.chosen = ""
        """The table on show; empty for all."""
        self._listed: list[TableArrival] = []
        self.diagram = TablesDiagram()
        self.diagram.picked.connect(self.choose)
        self.heading, self.stage, self.forces = title(), label(bold=True), label(size=12)
        self._all = button("All tables", partial(self.choose, ""), "See the whole map")
        self._check = button(
            "Check supply", lambda: self._give(CheckSupply(table=self.chosen)), "Nappy rolls"
        )
        self._pace = holding(
            row(
                button("Next phase", lambda: self._give(NextPhase(table=self.chosen)), "On this table alone"),
                button("Next turn", self.next_turn, "On this table alone"),
                self._check,
            )
        )
        self._catch_up = button("Catch up empty tables", self._bring_level, "They hold back the game's turn")
        self.own_pace = QCheckBox("Each table keeps its own turn")
        self.own_pace.clicked.connect(lambda on: self._give(SetOptions(options={"own-pace": on})))
        self._make_arrivals()
        heading = row(self.heading, self._all)
        heading.setStretch(0, 1)
        above = self.diagram, heading, self.stage, self._pace, self._catch_up, self.forces
        layout = column(*above, self._due, self.list, self._in_transit, self._bring_on, margin=8)
        layout.setStretchFactor(self.list, 100)
        layout.addStretch(1)
        layout.addWidget(self.own_pace)
        self.setLayout(layout)
        model.text_changed.connect(self._refresh)

    def _make_arrivals(self) -> None:
        self._due, self.list = label(bold=True), QListWidget()
        self.list.setAccessibleName("Arrivals")
        self.list.setWordWrap(True)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.currentRowChanged.connect(self._offer_orders)
        self.list.itemDoubleClicked.connect(self._show_arrival)
        self.list.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.list.customContextMenuRequested.connect(self._show_menu)
        self._hold = button("Hold", self._hold_or_release)
        self._in_transit = holding(
            row(
                button("Hurry", lambda: self._give(HurryForce(pieces=self._ids())), "It arrives now"),
                self._hold,
                button("Recall", lambda: self._give(RecallForce(pieces=self._ids())), "Back to its exit"),
            )
        )
        self._bring_on = button("Bring on", lambda: self._give(Enter(pieces=self._ids())))

    def commands(self) -> list[Command]:
        if not has_tables(self._model.position):
            return []
        return [
            Command("View", "The next &table", partial(self._step, 1), "PgDown", apart=True),
            Command("View", "The table &before", partial(self._step, -1), "PgUp"),
        ]

    def choose(self, name: str) -> None:
        """See one table full size, or with no name, all of them."""
        self.chosen = name
        sections = self._model.position.board.tabletop.sections
        if section := next((section for section in sections if section.name == name), None):
            self._canvas.frame(section.bounds)
        else:
            self._canvas.fit()
        self._refresh()

    def next_turn(self) -> None:
        self._give(NextTurn(table=self.chosen))

    def showEvent(self, event: object) -> None:
        self._refresh()

    def _step(self, step: int) -> None:
        if names := [box.name for box in overview(self._model.position, ()).boxes]:
            place = names.index(self.chosen) + step if self.chosen in names else min(step, 0)
            self.choose(names[place % len(names)])

    def _refresh(self) -> None:
        snapshot = self._model.snapshot
        if snapshot.trial:
            return
        position = snapshot.position
        self.useful.emit(has_tables(position))
        if not self.isVisible() or not has_tables(position):
            return
        coming, own_pace = arrivals(position), keeps_own_pace(position)
        whole = overview(position, coming)
        if self.chosen not in (box.name for box in whole.boxes):
            self.chosen = ""
        self.diagram.show_overview(whole, self.chosen, own_pace)
        self.heading.setText(self.chosen or counted(len(whole.boxes), "table"))
        self._all.setVisible(bool(self.chosen))
        self.own_pace.setChecked(own_pace)
        self._show_pace(position)
        say(self.forces, self._forces(position) if self.chosen else "Click a table to see it full size.")
        self._list_arrivals(position, [each for each in coming if self.chosen in ("", each.table)])

    def _show_pace(self, position: TablePosition) -> None:
        playing = keeps_own_pace(position) and not position.state.outcome
        self._catch_up.setVisible(playing and bool(idle_tables(position)))
        self._pace.setVisible(playing and bool(self.chosen))
        clock, words = clock_of(position, self.chosen), ""
        if playing and self.chosen:
            out = [] if clock.checked else cut_off_on(position, [self.chosen])
            phase = position.options.phases[clock.phase]
            words = f"{position.turn_title(clock.turn)} · {phase}"
            words += f"\n{counted(len(out), 'unit')} out of supply" if out else ""
            self._check.setVisible(bool(out) or (phase == CHECK_SUPPLY and not clock.checked))
        say(self.stage, words)

    def _forces(self, position: TablePosition) -> str:
        here = [p for p in position.on_table() if not p.is_depot and table_of(position, p.at) == self.chosen]
        lines = []
        for side in position.sides:
            if names := list(dict.fromkeys(p.formation or p.name for p in here if p.side == side)):
                lines.append(f"{side}: {listed(names, most=6)}")
        return "\n".join(lines) or "Nobody is on this table."

    def _list_arrivals(self, position: TablePosition, coming: list[TableArrival]) -> None:
        self._due.setText("Arrivals" if coming else "Nobody is on the way.")
        self.list.setVisible(bool(coming))
        picked, self._listed = self._ids(), coming
        with QSignalBlocker(self.list):
            scrolled = self.list.verticalScrollBar().value()
            self.list.clear()
            for arrival in coming:
                picture = icon("infantry", position.sides.index(arrival.side), "", position.colours)
                item = QListWidgetItem(picture, self._words(arrival), self.list)
                item.setToolTip(tip(f"{arrival.side}: {listed([piece.name for piece in arrival.pieces])}"))
                if picked and arrival.pieces[0].id == picked[0]:
                    self.list.setCurrentItem(item)
            self.list.doItemsLayout()
            self.list.verticalScrollBar().setValue(scrolled)
        self._offer_orders()

    def _words(self, arrival: TableArrival) -> str:
        table = "" if self.chosen else f" on {arrival.table}"
        origin = f"from {arrival.origin}, by {arrival.road}" if arrival.origin else f"at {arrival.road}"
        origin = f"reinforcements {origin}" if arrival.status == "reinforcement" else origin
        return f"{arrival.who}: {arrival.when}{table}\n{capitalised(origin)}"

    def _picked(self) -> TableArrival | None:
        place = self.list.currentRow()
        return self._listed[place] if 0 <= place < len(self._listed) else None

    def _ids(self) -> tuple[int, ...]:
        return tuple(piece.id for piece in arrival.pieces) if (arrival := self._picked()) else ()

    def _offer_orders(self, *_: object) -> None:
        status = arrival.status if (arrival := self._picked()) else ""
        self._in_transit.setVisible(any(each.status in ("transit", "held") for each in self._listed))
        self._in_transit.setEnabled(status in ("transit", "held"))
        self._hold.setText("Let go" if status == "held" else "Hold")
        self._bring_on.setVisible(status == "reinforcement")

    def _hold_or_release(self) -> None:
        if arrival := self._picked():
            self._give(HoldForce(pieces=self._ids(), on=arrival.status != "held"))

    def _show_arrival(self, *_: object) -> None:
        if arrival := self._picked():
            self.choose(arrival.table)

    def _show_menu(self, pixel: QPoint) -> None:
        if (arrival := self._picked()) and arrival.status in ("transit", "held"):
            menu = QMenu(self)
            menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
            fill_transit_menu(menu, self._model, arrival.pieces)
            menu.popup(self.list.viewport().mapToGlobal(pixel))

    def _bring_level(self) -> None:
        behind = idle_tables(self._model.position)
        rounds = range(max(behind.values(), default=0))
        if orders := [NextTurn(table=name) for turn in rounds for name, lag in behind.items() if turn < lag]:
            self._give(*orders)
