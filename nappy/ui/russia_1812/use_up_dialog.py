"""Using up a depot: the dice, and who eats first."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QListWidget, QListWidgetItem, QWidget

from nappy.rules.russia_1812.orders.supply import UseUp, could_feed
from nappy.rules.russia_1812.pieces import Piece
from nappy.rules.russia_1812.position import Situation
from nappy.ui.desk import Desk
from nappy.ui.widgets import DieBox, column, label, row, title


def offer_use_up(parent: QWidget, desk: Desk[Situation], holder: Piece, kind: str) -> None:
    situation = desk.shown.position
    desk.lane.run(
        lambda: could_feed(situation, holder, kind),
        lambda units: UseUpDialog(parent, desk, holder, kind, units).show(),
    )


class UseUpDialog(QDialog):
    def __init__(
        self, parent: QWidget, desk: Desk[Situation], holder: Piece, kind: str, units: list[Piece]
    ) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle("Use up a depot")
        self._desk, self._holder, self._kind, self._units = desk, holder, kind, units
        self.dice = [DieBox() for _ in range(desk.shown.position.options.depot_kinds[kind].dice)]
        self.list = QListWidget()
        for unit in units:
            item = QListWidgetItem(
                ", ".join(filter(None, (unit.name, unit.formation, unit.morale))), self.list
            )
            item.setCheckState(Qt.CheckState.Unchecked)
        self.list.setVisible(bool(units))
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        buttons.addButton("Use it up", QDialogButtonBox.ButtonRole.AcceptRole).setDefault(True)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        who = (
            "Tick any that must eat first. The rest are fed nearest first."
            if units
            else "Nobody in its range is cut off."
        )
        self.setLayout(
            column(
                title(holder.name if holder.is_depot else f"One {kind} from {holder.name}"),
                label(f"It is destroyed, and {len(self.dice)}d10 units are in supply for this turn."),
                row(label("Dice", wrap=False), *self.dice, None),
                label(who),
                self.list,
                buttons,
                margin=10,
            )
        )

    def accept(self) -> None:
        ticked = [
            self.list.item(index).checkState() == Qt.CheckState.Checked for index in range(self.list.count())
        ]
        units = tuple(unit.id for unit, tick in zip(self._units, ticked, strict=True) if tick)
        dice = tuple(box.take() for box in self.dice)
        self._desk.give(UseUp(piece=self._holder.id, depot=self._kind, dice=dice, units=units))
        super().accept()
