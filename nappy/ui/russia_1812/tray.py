"""The tray, where pieces with no position wait to be put on the table."""

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QWidget

from nappy.rules.russia_1812.pieces import SIDES
from nappy.ui.russia_1812.lookout import Lookout
from nappy.ui.widgets import column, icon, label

_PIECE = Qt.ItemDataRole.UserRole


class Tray(QWidget):
    def __init__(self, lookout: Lookout) -> None:
        super().__init__()
        self._lookout = lookout
        self._shown: list[tuple[int, str, str]] = []
        self.heading, self.list = label(bold=True), QListWidget()
        self.list.setAccessibleName("Tray")
        self.list.setUniformItemSizes(True)
        self.list.setSelectionMode(QListWidget.SelectionMode.ExtendedSelection)
        self.list.itemSelectionChanged.connect(lambda: lookout.select(self._picked()))
        self.setLayout(
            column(self.heading, label("Pick a piece, then click where it stands.", 12), self.list, margin=4)
        )
        self.setMaximumHeight(210)
        self.hide()
        lookout.seen.connect(self._refresh)
        lookout.chosen.connect(self._follow_selection)

    def _picked(self) -> set[int]:
        return {item.data(_PIECE) for item in self.list.selectedItems()}

    def _refresh(self) -> None:
        situation = self._lookout.outlook.situation
        pieces = [piece for piece in situation.state.pieces if piece.in_tray]
        if (shown := [(piece.id, piece.name, piece.kind) for piece in pieces]) == self._shown:
            return
        self._shown = shown
        self.setVisible(bool(pieces))
        self.heading.setText(f"Tray: {len(pieces)} to place")
        with QSignalBlocker(self.list):
            self.list.clear()
            for piece in pieces:
                picture = icon(situation.symbol(piece), SIDES.index(piece.side))
                QListWidgetItem(picture, piece.name, self.list).setData(_PIECE, piece.id)
        self._follow_selection()

    def _follow_selection(self) -> None:
        selected = self._lookout.looks.selected
        if selected != self._picked():
            with QSignalBlocker(self.list):
                for item in map(self.list.item, range(self.list.count())):
                    item.setSelected(item.data(_PIECE) in selected)
