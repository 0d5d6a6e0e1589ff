"""The selected pieces and their area: whose it is, who is in it, and why they are in supply or not."""

from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QMenu, QPushButton, QWidget

from nappy.area_game.scene import why
from nappy.engine.words import counted, few
from nappy.ui.areas.fields import AreaField
from nappy.ui.areas.roster_panel import piece_icon
from nappy.ui.widgets.basics import button, column, label, row, say, tip, title, toned
from nappy.ui.widgets.blocks_view import BlocksView

if TYPE_CHECKING:
    from nappy.ui.areas.screen import AreaScreen

_ID = Qt.ItemDataRole.UserRole
_MOST_LINES = 12


class PiecePanel(QWidget):
    def __init__(self, screen: "AreaScreen[Any]") -> None:
        super().__init__()
        self._screen, self._selection = screen, screen.selection
        self.name, self.facts, self.verdict, self.why = title(), label(), label(size=16, bold=True), label()
        self.stack = QListWidget()
        self.stack.setAccessibleName("Pieces here")
        self.stack.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.stack.itemChanged.connect(self._ticked)
        self.to = AreaField(screen.client, "Move to…", screen.move_selection)
        self.orders, menu = QPushButton("Orders"), QMenu(self)
        self.orders.setMenu(menu)
        menu.aboutToShow.connect(lambda: self._fill(menu))
        self.briefing = BlocksView()
        self.add = button("Add a piece…", screen.add_piece)
        self.setLayout(
            column(
                *(self.name, self.facts, self.verdict, self.why, self.stack),
                row(self.to, self.orders),
                self.briefing,
                row(self.add, None),
                None,
                margin=10,
            )
        )
        screen.selection.changed.connect(self._refresh)

    def _fill(self, menu: QMenu) -> None:
        menu.clear()
        if self._selection.ids:
            self._screen.fill_piece_menu(menu)
            menu.addSeparator()
        if self._selection.area:
            self._screen.fill_area_menu(menu, self._selection.area)

    def _refresh(self) -> None:
        position, pieces, area = self._screen.position, self._selection.pieces, self._selection.area
        place = (
            [position.whereabouts(pieces[0])] if pieces else [position.area_map[area].title] if area else []
        )
        if len(pieces) == 1:
            heading, facts = pieces[0].name, [position.describe(pieces[0]), *place]
        elif pieces:
            heading, facts = counted(len(pieces), "piece"), [few([p.name for p in pieces], most=3), *place]
        else:
            heading, facts = "".join(place), []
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
        position, stack = self._screen.position, self.stack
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
                item.setCheckState(
                    Qt.CheckState.Checked if piece.id in self._selection.ids else Qt.CheckState.Unchecked
                )
            stack.setCurrentRow(min(current, len(pieces) - 1))
        stack.verticalScrollBar().setValue(scroll)
        stack.setVisible(bool(pieces))
        stack.setFixedHeight(min(len(pieces), _MOST_LINES) * max(stack.sizeHintForRow(0), 0) + 6)

    def _ticked(self, item: QListWidgetItem) -> None:
        self._selection.pick(self._selection.ids ^ {item.data(_ID)}, self._selection.area)
