"""The chain planner: what to supply, and the plan that Nappy proposes for it."""

import re

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QCheckBox, QComboBox, QDoubleSpinBox, QFormLayout, QLineEdit, QWidget

from nappy.engine.spots import find_spot
from nappy.engine.words import CM
from nappy.errors import NappyError
from nappy.plane import Point
from nappy.table_game.pieces import TablePiece
from nappy.table_game.planning.orders import FollowPlan, PlanChain, ScrapPlan
from nappy.ui.table.view_model import TableViewModel
from nappy.ui.widgets.basics import button, column, holding, label, row, say, title, toned


class PlanPanel(QWidget):
    def __init__(self, model: TableViewModel) -> None:
        super().__init__()
        self._model = model
        self.places = QLineEdit(placeholderText="A place; another")
        self.places.returnPressed.connect(self.plan)
        self.corps = QComboBox()
        self.corps.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.margin = QDoubleSpinBox(decimals=1, maximum=10, value=1, singleStep=0.5)
        self.redundant = QCheckBox("Survive the loss of any one depot")
        self.sides = QComboBox()
        self.sides.setSizeAdjustPolicy(self.corps.sizeAdjustPolicy())
        self.sides.activated.connect(self._refresh)
        self._form = form = QFormLayout()
        form.addRow("Side", self.sides)
        form.addRow("Supply", self.places)
        form.addRow("Corps", self.corps)
        form.addRow("Margin", self.margin)
        self.propose = button("Plan the chain", self.plan)
        self.headline, self.warnings = label(size=15, bold=True), label()
        self.links, self.marches = label(size=12), label()
        toned(self.warnings, "wary")
        give = model.client.give
        self.follow = button("Carry out this turn", lambda: give(FollowPlan(side=self.side)))
        self.scrap = button("Scrap", lambda: give(ScrapPlan(side=self.side)))
        self._buttons = holding(row(self.follow, self.scrap))
        results = (self.headline, self.warnings, self.marches, self._buttons, self.links)
        self.setLayout(
            column(title("Plan depots"), form, self.redundant, self.propose, *results, None, margin=10)
        )
        model.text_changed.connect(self._refresh)
        model.selection_changed.connect(self._follow_selection)
        self._refresh()

    @property
    def side(self) -> str:
        return self.sides.currentText() or self._model.side

    def aim(self, at: Point | TablePiece, adding: bool) -> None:
        """Plan for a spot, or for the corps of a piece, that was clicked on the map."""
        if isinstance(at, TablePiece):
            self.places.clear()
            self.sides.setCurrentText(at.side)
            self._refresh()
            self.corps.setCurrentIndex(max(0, self.corps.findData(at.formation)))
        else:
            others = [self.places.text().strip()] if adding else []
            self.places.setText("; ".join(filter(None, (*others, self._name(at)))))
        self.plan()

    def plan(self) -> None:
        position, client = self._model.position, self._model.client
        metric = position.options.centimetres
        # A comma parts places too, unless it is in a number or a pair of coordinates.
        names = re.split(r";|,\s*(?=[^\d\s-])", self.places.text())
        try:
            spots = tuple(find_spot(name, position.board, metric) for name in names if name.strip())
        except NappyError as error:
            client.notices.warn(str(error))
            return
        if not spots and not self.corps.currentData():
            client.notices.warn(
                "Name a place or choose a corps to supply, or click one on the map with the Plan tool."
            )
            return
        order = PlanChain(
            side=self.side,
            to=spots,
            formation=self.corps.currentData(),
            margin=self.margin.value() / (CM if metric else 1),
            redundant=self.redundant.isChecked(),
        )
        client.work_on("Planning the chain…", lambda game: game.apply(order))

    def _name(self, at: Point) -> str:
        position = self._model.position
        place = position.board.roads.landmark(at)
        return place.name if place and place.at == at else position.coordinates(at)

    def _refresh(self) -> None:
        snapshot = self._model.snapshot
        if not snapshot.trial:
            self._refresh_sides()
            self._refresh_form()
        review = snapshot.plans.get(self.side)
        self._buttons.setVisible(review is not None)
        say(self.headline, review.headline if review else "")
        say(self.warnings, "\n".join(review.warnings) if review else "")
        say(self.marches, "\n".join(("This turn:", *review.marches)) if review and review.marches else "")
        if review is None:
            say(
                self.links, "Nappy proposes the smallest load of depots that will do, from the stock in hand."
            )
            return
        toned(self.headline, "good" if all(link.ok for link in review.links) else "bad")
        self.follow.setEnabled(bool(review.marches))
        lines = (
            f"{'✓' if link.ok else '✗'} {link.name}: {link.slack}\n"
            + "; ".join(words for words in (link.where, link.when) if words not in ("", link.name))
            for link in review.links
        )
        say(self.links, "\n\n".join(lines))

    def _follow_selection(self) -> None:
        if self._model.selection:
            self.sides.setCurrentText(self._model.selection[0].side)

    def _refresh_sides(self) -> None:
        sides, chosen = self._model.snapshot.position.supply.sides, self.side
        if sides != tuple(map(self.sides.itemText, range(self.sides.count()))):
            self.sides.clear()
            self.sides.addItems(sides)
            self.sides.setCurrentText(chosen)
        self._form.setRowVisible(self.sides, len(sides) > 1)

    def _refresh_form(self) -> None:
        position, side = self._model.snapshot.position, self.side
        metric = position.options.centimetres
        names = list(dict.fromkeys(piece.formation for piece in position.troops(side) if piece.formation))
        if (
            names != [self.corps.itemData(index) for index in range(1, self.corps.count())]
            or not self.corps.count()
        ):
            chosen = self.corps.currentData()
            with QSignalBlocker(self.corps):
                self.corps.clear()
                for name in (None, *names):
                    self.corps.addItem(name or "none in particular", name)
                self.corps.setCurrentIndex(max(0, self.corps.findData(chosen)))
        if self.margin.suffix() != (suffix := " cm" if metric else '"'):
            self.margin.setSuffix(suffix)
            self.margin.setMaximum(25 if metric else 10)
            self.margin.setValue(CM if metric else 1)
