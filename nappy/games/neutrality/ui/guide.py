"""On a map from elsewhere: pointing out the two ports and the convoy centres, by clicking them."""

from collections.abc import Iterable
from functools import partial

from msgspec.structs import astuple, replace
from PySide6.QtWidgets import QCheckBox, QGridLayout, QRadioButton, QWidget

from nappy.engine.order import Order
from nappy.engine.orders import Remove
from nappy.games.neutrality.rules.chart import MOST_IPCS, PORTS, power_of, worth
from nappy.games.neutrality.rules.forces import ADJECTIVES, ALLIES, BRITAIN, US
from nappy.games.neutrality.rules.orders import Centre, PointOut
from nappy.games.neutrality.rules.position import NeutralityPosition
from nappy.games.neutrality.rules.state import Convoy
from nappy.ui.areas.screen import AreaScreen
from nappy.ui.widgets.basics import button, column, empty, label, literal, number_box, title
from nappy.ui.widgets.controls import Choice

_INVITATION = "Check Nappy's guesses. To change one, choose its step and click the area on the map."


class LandmarkPanel(QWidget):
    def __init__(self, screen: AreaScreen[NeutralityPosition]) -> None:
        super().__init__()
        self._screen, self._client = screen, screen.client
        self._convoys: tuple[Convoy, ...] = ()
        self.steps = [QRadioButton() for _ in range(3)]
        ports = screen.position.state.landmarks.ports
        self.steps[next((step for step, ally in enumerate(PORTS) if ally not in ports), 2)].setChecked(True)
        self._grid = QGridLayout()
        self.only_america = QCheckBox("Keep only America's pieces")
        self.only_america.setToolTip("Then the other powers' moves need not be mirrored")
        steps = title("Point out the map"), label(_INVITATION), *self.steps
        done = button("These are right: play", self.finish)
        self.setLayout(column(*steps, self._grid, self.only_america, done, None, margin=10))
        screen.selection.changed.connect(self._refresh)

    def finish(self) -> None:
        others = tuple(p.id for p in self._screen.position.pieces.values() if p.side != US)
        clearing: list[Order] = [Remove(pieces=others)] if others and self.only_america.isChecked() else []
        self._client.give(*clearing, PointOut(), then=self._screen.selection.pick)

    def point_at(self, area: str) -> None:
        """A sea zone can only be a convoy centre, whichever step is chosen."""
        known = self._screen.position.board.area_map[area]
        if known.is_sea:
            self.steps[2].setChecked(True)
            rest = [convoy for convoy in self._convoys if convoy.area != area]
            side = power_of(known.owner)
            added = Convoy(area, side if side in ALLIES else BRITAIN, worth(known))
            self._give(rest if len(rest) < len(self._convoys) else [*rest, added])
        elif self.steps[0].isChecked():
            self._client.give(PointOut(united_kingdom=area, done=False), then=self.steps[1].click)
        elif self.steps[1].isChecked():
            self._client.give(PointOut(archangel=area, done=False), then=self.steps[2].click)

    def _give(self, convoys: Iterable[Convoy]) -> None:
        self._client.give(PointOut(convoys=tuple(Centre(*astuple(each)) for each in convoys), done=False))

    def _correct(self, index: int, **fields: object) -> None:
        # Its row already shows the change, and keeps the focus by not being made again.
        self._convoys = tuple(replace(c, **fields) if n == index else c for n, c in enumerate(self._convoys))
        self._give(self._convoys)

    def _refresh(self) -> None:
        position = self._screen.position
        marks = position.state.landmarks
        for number, ally in enumerate(PORTS):
            answer = marks.ports.get(ally, "click it")
            self.steps[number].setText(literal(f"{number + 1}. {PORTS[ally]}: {answer[:22]}"))
        self.steps[2].setText("3. Convoy centres: click to add or drop")
        self.only_america.setVisible(any(piece.side != US for piece in position.state.pieces))
        if marks.convoys != self._convoys:
            self._convoys = marks.convoys
            empty(self._grid)
            for index, convoy in enumerate(marks.convoys):
                self._add_row(index, convoy)

    def _add_row(self, index: int, convoy: Convoy) -> None:
        side = Choice(f"Whose is {convoy.area}", {a: ADJECTIVES[a] for a in ALLIES}, ADJECTIVES[convoy.side])
        income = number_box(f"Income of {convoy.area}", 0, MOST_IPCS, convoy.income)
        income.setKeyboardTracking(False)
        correct = partial(self._correct, index)
        side.activated.connect(lambda: correct(side=side.currentData()))
        income.valueChanged.connect(lambda ipcs: correct(income=ipcs))
        for place, widget in enumerate((label(convoy.area, 12), side, income)):
            self._grid.addWidget(widget, index, place)
        self._grid.setColumnStretch(0, 1)
