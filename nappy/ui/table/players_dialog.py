"""Who plays which commander."""

from PySide6.QtWidgets import QFormLayout, QLineEdit, QWidget

from nappy.engine.commander import Commander
from nappy.engine.words import keyword
from nappy.table_game.commands.orders import LONGEST_NAME, SetPlayer, check_one_side
from nappy.table_game.position import TablePosition
from nappy.ui.play.client import GameClient
from nappy.ui.widgets.basics import Form, holding, label, scrolling, size_to_fit


class PlayersDialog(Form):
    def __init__(self, parent: QWidget, client: GameClient[TablePosition]) -> None:
        super().__init__(parent, "Players")
        self._client, position, form = client, client.game.position, QFormLayout()
        self.names: dict[Commander, QLineEdit] = {}
        for side in position.sides:
            form.addRow(label(side, bold=True))
            for commander in (each for each in position.all_commanders if each.side == side):
                player = position.chain_of_command.player_of(commander)
                box = self.names[commander] = QLineEdit(player.name if player else "", maxLength=LONGEST_NAME)
                box.setAccessibleName(f"Who plays {commander.name}")
                form.addRow(label(commander.name, wrap=False), box)
        advice = (
            "Type each player's name beside every commander that he holds."
            if self.names
            else "There are no commanders yet. Name them in the roster's commander column."
        )
        self.lay_out(label(advice), scrolling(holding(form)))
        size_to_fit(self, 420, 640)

    def apply(self) -> None:
        typed: dict[str, tuple[str, list[Commander]]] = {}
        for commander, box in self.names.items():
            if name := box.text().strip():
                typed.setdefault(keyword(name), (name, []))[1].append(commander)
        old = {keyword(player.name): player for player in self._client.game.position.state.commands.players}
        orders = [
            SetPlayer(name=player.name, commanders=()) for key, player in old.items() if key not in typed
        ]
        for key, (name, held) in typed.items():
            check_one_side(name, held)
            if key not in old or (old[key].name, set(old[key].commanders)) != (name, set(held)):
                orders.append(SetPlayer(name=name, commanders=tuple(c.name for c in held), side=held[0].side))
        if orders:
            self._client.game.preview(*orders)
            self._client.give(*orders)
