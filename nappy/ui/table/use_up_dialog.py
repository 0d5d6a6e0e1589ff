"""Using up a depot: the dice, and who eats first."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QWidget

from nappy.table_game.orders.supply import UseUp, could_feed
from nappy.table_game.pieces import TablePiece
from nappy.table_game.position import TablePosition
from nappy.ui.play.client import GameClient
from nappy.ui.widgets.basics import DieBox, Form, label, row, title


def offer_use_up(parent: QWidget, client: GameClient[TablePosition], holder: TablePiece, kind: str) -> None:
    position = client.shown.position
    client.worker.run(
        lambda: could_feed(position, holder, kind),
        lambda units: UseUpDialog(parent, client, holder, kind, units).show(),
    )


class UseUpDialog(Form):
    def __init__(
        self,
        parent: QWidget,
        client: GameClient[TablePosition],
        holder: TablePiece,
        kind: str,
        units: list[TablePiece],
    ) -> None:
        super().__init__(parent, "Use up a depot")
        self._client, self._holder, self._kind, self._units = client, holder, kind, units
        self.dice = [DieBox() for _ in range(client.shown.position.options.depot_kinds[kind].dice)]
        self.list = QListWidget()
        for unit in units:
            item = QListWidgetItem(
                ", ".join(filter(None, (unit.name, unit.formation, unit.morale))), self.list
            )
            item.setCheckState(Qt.CheckState.Unchecked)
        self.list.setVisible(bool(units))
        who = (
            "Tick any that must eat first. The rest are fed nearest first."
            if units
            else "Nobody in its range is cut off."
        )
        self.lay_out(
            title(holder.name if holder.is_depot else f"One {kind} from {holder.name}"),
            label(f"It is destroyed, and {len(self.dice)}d10 units are in supply for this turn."),
            row(label("Dice", wrap=False), *self.dice, None),
            label(who),
            self.list,
            ok="Use it up",
        )

    def apply(self) -> None:
        ticked = [
            self.list.item(index).checkState() == Qt.CheckState.Checked for index in range(self.list.count())
        ]
        units = tuple(unit.id for unit, tick in zip(self._units, ticked, strict=True) if tick)
        dice = tuple(box.take() for box in self.dice)
        self._client.give(UseUp(piece=self._holder.id, depot=self._kind, dice=dice, units=units))
