"""Check Supply as one step: who is out, their dice, and what came of it."""

from functools import partial

from PySide6.QtWidgets import QHeaderView, QMenu, QPushButton, QTableWidget, QTableWidgetItem, QWidget

from nappy.engine.words import counted, listed
from nappy.table_game.explain import PENALTIES
from nappy.table_game.options import CHECK_SUPPLY
from nappy.table_game.orders.supply import CheckSupply, cut_off_on, tables_to_check
from nappy.table_game.pace import clock_of
from nappy.table_game.pieces import TablePiece
from nappy.ui.table.lines_box import LinesBox
from nappy.ui.table.use_up_dialog import offer_use_up
from nappy.ui.table.view_model import TableViewModel
from nappy.ui.widgets.basics import DieBox, button, column, label, literal, say, title, toned


class SupplyPanel(QWidget):
    def __init__(self, model: TableViewModel) -> None:
        super().__init__()
        self._model = model
        self._out: list[TablePiece] = []
        self._turn = 0
        self.dice: dict[int, DieBox] = {}
        self.headline, self._advice, self.results = label(size=18, bold=True), label(), label()
        self.table = table = QTableWidget(0, 3)
        table.setHorizontalHeaderLabels(["Unit", "Needs", "Die"])
        table.verticalHeader().hide()
        table.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        table.setSelectionMode(QTableWidget.SelectionMode.NoSelection)
        table.setTabKeyNavigation(False)
        table.horizontalHeader().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        table.setColumnWidth(1, 54)
        table.setColumnWidth(2, 54)
        table.cellClicked.connect(lambda row, _: model.select([self._out[row].id]))
        self.use_up, depots = QPushButton("Use up a depot first"), QMenu(self)
        depots.aboutToShow.connect(lambda: self._offer_depots(depots))
        self.use_up.setMenu(depots)
        self.check = button("Check supply", self.make_check)
        self.check.setMinimumHeight(36)
        layout = column(
            title("Check Supply"), self.headline, self._advice, table, self.use_up, self.check, margin=10
        )
        layout.setStretch(3, 100)
        layout.addWidget(self.results)
        self.lines = LinesBox(model)
        layout.addWidget(self.lines)
        layout.addStretch(1)
        self.setLayout(layout)
        model.text_changed.connect(self._refresh)

    def make_check(self) -> None:
        dice = {str(id): die for id, box in self.dice.items() if (die := box.take())}
        self._model.client.give(CheckSupply(dice=dice))

    def showEvent(self, event: object) -> None:
        self._refresh()

    def _refresh(self) -> None:
        snapshot = self._model.snapshot
        if (turn := snapshot.position.state.turn) != self._turn:
            self._turn = turn
            for box in self.dice.values():
                box.take()
        if snapshot.trial or not self.isVisible():
            return
        position = snapshot.position
        tables = tables_to_check(position)
        due = [clock_of(position, table) for table in tables or [""]]
        checked = all(clock.checked for clock in due)
        out = [] if checked else cut_off_on(position, tables)
        hungry = [piece.name for piece in position.on_table() if piece.hungry]
        number = len(hungry if checked else out)
        words = f"{counted(number, 'unit')} out of supply" if number else "Every unit is in supply"
        self.headline.setText(f"Checked: {words.lower()}" if checked else words)
        toned(self.headline, "bad" if number else "good")
        if checked:
            advice = f"Until the next check, {PENALTIES} for {listed(hungry, most=20)}." if hungry else ""
        else:
            advice = "Each takes a morale check. Type any real dice; Nappy rolls the rest." if out else ""
        if not checked and 0 < len(tables) < len(position.board.tabletop.sections):
            advice = f"This check is for {listed(tables)}. {advice}"
        say(self._advice, advice)
        say(self.results, self._results() if checked else "")
        phases = position.options.phases
        early = any(clock.phase < phases.index(CHECK_SUPPLY) for clock in due)
        self.check.setText("Skip to Check Supply, and check" if early else "Check supply")
        self.check.setVisible(not checked)
        self.use_up.setVisible(bool(out))
        self.table.setVisible(bool(out))
        self._list(out)

    def _list(self, out: list[TablePiece]) -> None:
        options = self._model.snapshot.position.options
        if [piece.id for piece in out] != list(self.dice):
            typed = {id: box.text() for id, box in self.dice.items()}
            self.table.setRowCount(0)
            self.table.setRowCount(len(out))
            self.dice = {piece.id: DieBox() for piece in out}
            for row, (id, box) in enumerate(self.dice.items()):
                box.setText(typed.get(id, ""))
                self.table.setCellWidget(row, 2, box)
        for row, piece in enumerate(out):
            self.table.setItem(row, 0, QTableWidgetItem(f"{piece.name}, {piece.morale}"))
            self.table.setItem(row, 1, QTableWidgetItem(f"{options.pass_mark(piece.quality)}+"))
        self._out = out

    def _results(self) -> str:
        game = self._model.client.shown
        for step in reversed(game.history.steps[: game.history.done]):
            events = [entry.event for entry in step.entries]
            if check := next((each for each in events if each in ("supply-checked", "table-supply")), None):
                results = step.entries[events.index(check) + 1 :]
                return "\n".join(game.tell(entry) for entry in results if entry.pieces)
            if "all-supplied" in events:
                break
        return ""

    def _offer_depots(self, menu: QMenu) -> None:
        menu.clear()
        position, sides = self._model.position, {piece.side for piece in self._out}
        sides.update(*map(position.friends, list(sides)))
        for holder in (piece for piece in position.on_table() if piece.side in sides):
            for kind in (holder.kind,) if holder.is_depot else dict.fromkeys(holder.load):
                name = holder.name if holder.is_depot else f"One {kind} from {holder.name}"
                action = menu.addAction(literal(f"{name}, at {position.whereabouts(holder.at)}"))
                action.triggered.connect(partial(self._use_up, holder, kind))
        if menu.isEmpty():
            menu.addAction("There is no depot to use").setEnabled(False)

    def _use_up(self, holder: TablePiece, kind: str, *_: object) -> None:
        offer_use_up(self, self._model.client, holder, kind)
