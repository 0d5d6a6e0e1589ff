"""The tray, where pieces with no position wait to be put on the table."""

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QWidget

from nappy.ui.table.view_model import TableViewModel
from nappy.ui.widgets.basics import column, icon, label

_PIECE = Qt.ItemDataRole.UserRole


class Tray(QWidget):
    def __init__(self, model: TableViewModel) -> None:
        super().__init__()
        self._model = model
        self._shown: list[tuple[int, str, str]] = []
        self.heading, self.list = label(bold=True), QListWidget()
        self.list.setAccessibleName("Tray")
        self.list.setUniformItemSizes(True)
        self.list.setSelectionMode(QListWidget.SelectionMode.ExtendedSelection)
        self.list.itemSelectionChanged.connect(lambda: model.select(self._picked()))
        self.setLayout(
            column(self.heading, label("Pick a piece, then click where it stands.", 12), self.list, margin=4)
        )
        self.setMaximumHeight(210)
        self.hide()
        model.text_changed.connect(self._refresh)
        model.selection_changed.connect(self._follow_selection)

    def _picked(self) -> set[int]:
        return {item.data(_PIECE) for item in self.list.selectedItems()}

    def _refresh(self) -> None:
        position = self._model.snapshot.position
        pieces = [piece for piece in position.state.pieces if piece.in_tray]
        if (shown := [(piece.id, piece.name, piece.kind) for piece in pieces]) == self._shown:
            return
        self._shown = shown
        self.setVisible(bool(pieces))
        self.heading.setText(f"Tray: {len(pieces)} to place")
        with QSignalBlocker(self.list):
            self.list.clear()
            for piece in pieces:
                picture = icon(position.symbol(piece), position.sides.index(piece.side), "", position.colours)
                QListWidgetItem(picture, piece.name, self.list).setData(_PIECE, piece.id)
        self._follow_selection()

    def _follow_selection(self) -> None:
        selected = self._model.looks.selected
        if selected != self._picked():
            with QSignalBlocker(self.list):
                for item in map(self.list.item, range(self.list.count())):
                    item.setSelected(item.data(_PIECE) in selected)
