"""The list down the left of the screen: sides, their groups and their pieces, with a search above it."""

from collections.abc import Callable, Mapping, Sequence, Set

from PySide6.QtCore import QPoint, QSignalBlocker, QSize, Qt, Signal
from PySide6.QtGui import QBrush, QColor
from PySide6.QtWidgets import QHeaderView, QLineEdit, QMenu, QTreeWidget, QTreeWidgetItem, QWidget

from nappy.draw.common.fonts import sans
from nappy.ui.widgets.basics import TEXT_SIZE, column, tip

_PIECES = Qt.ItemDataRole.UserRole


class RosterTree(QWidget):
    found = Signal()
    note_width = 58

    def __init__(self, hint: str, fill_menu: Callable[[QMenu], object]) -> None:
        super().__init__()
        self._fill_menu = fill_menu
        self.search = QLineEdit(placeholderText=hint, clearButtonEnabled=True)
        self.tree = tree = QTreeWidget()
        tree.setAccessibleName("Roster")
        tree.setColumnCount(2)
        tree.setHeaderHidden(True)
        tree.setUniformRowHeights(True)
        tree.setIndentation(10)
        tree.setIconSize(QSize(20, 20))
        tree.setSelectionMode(QTreeWidget.SelectionMode.ExtendedSelection)
        tree.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        tree.header().setStretchLastSection(False)
        tree.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self.parts = column(self.search, tree, margin=4)
        self.setLayout(self.parts)
        self.items: dict[int, QTreeWidgetItem] = {}
        self.groups: dict[tuple[str, str], QTreeWidgetItem] = {}
        self.search.textChanged.connect(self._filter)
        self.search.returnPressed.connect(self._go_to_match)
        tree.itemSelectionChanged.connect(lambda: self.picked(self._ids_picked()))
        tree.customContextMenuRequested.connect(self._menu)

    def picked(self, ids: set[int]) -> None:
        raise NotImplementedError

    def go_to(self, words: str) -> bool:
        """Show the place of that name, if there is one."""
        raise NotImplementedError

    def searched_text(self, id: int) -> str:
        raise NotImplementedError

    def begin_search(self) -> None:
        self.search.setFocus()
        self.search.selectAll()

    def rebuild(
        self, armies: Mapping[str, Mapping[str, Sequence[int]]], begins_open: Callable[[Sequence[int]], bool]
    ) -> None:
        """By side and group. The pieces' own lines are left for the caller to word."""
        opened = {key: group.isExpanded() for key, group in self.groups.items()}
        scroll = self.tree.verticalScrollBar().value()
        with QSignalBlocker(self.tree):
            self.tree.clear()
            self.items, self.groups = {}, {}
            for side, groups in armies.items():
                army = QTreeWidgetItem(self.tree, [side])
                army.setFont(0, sans(TEXT_SIZE, bold=True))
                army.setFlags(Qt.ItemFlag.ItemIsEnabled)
                for name, ids in groups.items():
                    group = self.groups[side, name] = QTreeWidgetItem(army, [name])
                    group.setData(0, _PIECES, list(ids))
                    group.setToolTip(0, tip(name))
                    for id in ids:
                        item = self.items[id] = QTreeWidgetItem(group)
                        item.setData(0, _PIECES, [id])
                    group.setExpanded(opened.get((side, name), begins_open(ids)))
                army.setExpanded(True)
        self.tree.setColumnWidth(1, self.note_width)
        self.tree.doItemsLayout()
        self.tree.verticalScrollBar().setValue(scroll)

    def follow(self, selected: Set[int], reveal: bool = True) -> None:
        if selected == self._ids_picked():
            return
        with QSignalBlocker(self.tree):
            self.tree.clearSelection()
            items = [item for id, item in self.items.items() if id in selected]
            for item in items:
                item.setSelected(True)
        if items and reveal:
            self.tree.scrollToItem(items[0])
        self.tree.viewport().update()

    def search_again(self) -> None:
        if self.search.text():
            self._filter()

    @staticmethod
    def ids_of(item: QTreeWidgetItem) -> list[int]:
        return list(item.data(0, _PIECES))

    def _ids_picked(self) -> set[int]:
        return {id for item in self.tree.selectedItems() for id in self.ids_of(item)}

    def _filter(self) -> None:
        wanted = self.search.text().strip().casefold()
        for (_, name), group in self.groups.items():
            ids = self.ids_of(group)
            for id in ids:
                self.items[id].setHidden(wanted not in f"{name}\n{self.searched_text(id)}".casefold())
            group.setHidden(all(self.items[id].isHidden() for id in ids))
            group.setExpanded(bool(wanted))

    def _go_to_match(self) -> None:
        text = self.search.text().strip()
        matches = [item for item in self.items.values() if not item.isHidden()]
        if text and self.go_to(text):
            self.found.emit()
        elif text and matches:
            named = (*self.groups.values(), *matches)
            exact = [item for item in named if item.text(0).casefold() == text.casefold()]
            exact += [
                item
                for id, item in self.items.items()
                if self.searched_text(id).casefold() == text.casefold()
            ]
            begun = [
                group
                for group in self.groups.values()
                if group.text(0).casefold().startswith(text.casefold())
            ]
            self.tree.setCurrentItem((exact or begun or matches)[0])
            self.found.emit()

    def _menu(self, where: QPoint) -> None:
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._fill_menu(menu)
        menu.popup(self.tree.viewport().mapToGlobal(where))


def note(item: QTreeWidgetItem, text: str, alarm: bool = False) -> None:
    item.setText(1, text)
    item.setTextAlignment(1, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
    item.setBackground(1, QBrush(QColor("#b3261e")) if alarm else QBrush())
    item.setData(1, Qt.ItemDataRole.ForegroundRole, QColor("white") if alarm else None)
