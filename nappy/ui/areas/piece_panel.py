"""The selected pieces and their area: whose it is, who is in it, and why they are in supply or not."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QMenu, QPushButton, QWidget

from nappy.area_game.scene import why
from nappy.engine.words import counted, few
from nappy.ui.areas.fields import AreaField
from nappy.ui.areas.roster_panel import piece_icon
from nappy.ui.areas.selection import Selection
from nappy.ui.widgets.basics import button, column, label, row, say, tip, title, toned
from nappy.ui.widgets.blocks_view import BlocksView

_ID = Qt.ItemDataRole.UserRole
_MOST_LINES = 12


class AreaPiecePanel(QWidget):
    def __init__(
        self, selection: Selection, move: Callable[[str], None], add: Callable[[], None], orders: QMenu
    ) -> None:
        super().__init__()
        self._selection = selection
        self.name, self.facts, self.verdict, self.why = title(), label(), label(size=16, bold=True), label()
        self.stack = QListWidget()
        self.stack.setAccessibleName("Pieces here")
        self.stack.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.stack.itemChanged.connect(self._ticked)
        self.to = AreaField(selection.client, "Move to…", move)
        self.orders = QPushButton("Orders")
        self.orders.setMenu(orders)
        self.briefing = BlocksView()
        self.add = button("Add a piece…", add)
        about = self.name, self.facts, self.verdict, self.why, self.stack
        giving = row(self.to, self.orders)
        self.setLayout(column(*about, giving, self.briefing, row(self.add, None), None, margin=10))
        selection.changed.connect(self._refresh)

    def _refresh(self) -> None:
        position, pieces, area = self._selection.position, self._selection.pieces, self._selection.area
        place = position.whereabouts(pieces[0]) if pieces else area and position.area_map[area].title
        if len(pieces) == 1:
            heading, facts = pieces[0].name, [position.describe(pieces[0]), place]
        elif pieces:
            heading, facts = counted(len(pieces), "piece"), [few([p.name for p in pieces], most=3), place]
        else:
            heading, facts = place, []
        say(self.name, heading)
        facts += position.about(area) if area else ["click an area to put it there"] if pieces else []
        say(self.facts, " · ".join(filter(None, facts)))
        lines = [line for piece in pieces if (line := position.supply(piece))]
        line = min(lines, key=lambda line: line.in_supply, default=None)
        say(self.verdict, "" if line is None else "In supply" if line.in_supply else "Cut off")
        toned(self.verdict, "good" if line and line.in_supply else "bad")
        say(self.why, why(position, line) if line else "")
        self._list(position.in_area(area) if area else pieces)
        self.to.setVisible(bool(pieces))
        self.orders.setVisible(bool(heading))
        self.add.setVisible(not pieces)
        self.briefing.show_blocks([] if heading else position.briefing())

    def _list(self, pieces: list[Any]) -> None:
        position, stack = self._selection.position, self.stack
        current, scroll = stack.currentRow(), stack.verticalScrollBar().value()
        with QSignalBlocker(stack):
            while stack.count() > len(pieces):
                stack.takeItem(len(pieces))
            for index, piece in enumerate(pieces):
                item = stack.item(index) or QListWidgetItem(stack)
                aboard = f", aboard {position.pieces[piece.aboard].name}" if piece.aboard else ""
                item.setText(piece.name + aboard)
                item.setIcon(piece_icon(position, piece))
                item.setToolTip(tip(f"{piece.name}: {piece.side}, {position.describe(piece)}{aboard}"))
                item.setData(_ID, piece.id)
                ticked = piece.id in self._selection.ids
                item.setCheckState(Qt.CheckState.Checked if ticked else Qt.CheckState.Unchecked)
            stack.setCurrentRow(min(current, len(pieces) - 1))
        stack.verticalScrollBar().setValue(scroll)
        stack.setVisible(bool(pieces))
        stack.setFixedHeight(min(len(pieces), _MOST_LINES) * max(stack.sizeHintForRow(0), 0) + 6)

    def _ticked(self, item: QListWidgetItem) -> None:
        self._selection.pick(self._selection.ids ^ {item.data(_ID)}, self._selection.area)
