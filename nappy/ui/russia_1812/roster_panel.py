"""The armies by corps, with each piece's verdict."""

from PySide6.QtCore import QPoint, QSignalBlocker, QSize, Qt
from PySide6.QtGui import QBrush, QColor
from PySide6.QtWidgets import QHeaderView, QLineEdit, QMenu, QTreeWidget, QTreeWidgetItem, QWidget

from nappy.draw.fonts import sans
from nappy.rules.russia_1812.explain import describe, word
from nappy.rules.russia_1812.pieces import SIDES, Piece
from nappy.rules.russia_1812.supply import Verdict
from nappy.ui.canvas import Canvas
from nappy.ui.russia_1812.lookout import Lookout
from nappy.ui.russia_1812.piece_menu import fill_piece_menu
from nappy.ui.widgets import TEXT_SIZE, column, icon, tip

_PIECES = Qt.ItemDataRole.UserRole


def _mark(piece: Piece, verdict: Verdict) -> str:
    if piece.in_tray:
        return "tray"
    if not piece.on_table:
        return {"waiting": f"turn {piece.arrives}", "exited": "off"}.get(piece.where, piece.where)
    if verdict.basis == "always":
        return ""
    remark = {"fed": "fed ", "ruling": "ruled "}.get(verdict.basis, "close " if verdict.close else "")
    return remark + ("✓" if verdict.in_supply else "✗")


class RosterPanel(QWidget):
    def __init__(self, lookout: Lookout, canvas: Canvas) -> None:
        super().__init__()
        self._lookout, self._canvas = lookout, canvas
        self.search = QLineEdit(placeholderText="Find a piece, corps or place", clearButtonEnabled=True)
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
        self.setLayout(column(self.search, tree, margin=4))
        self.items: dict[int, QTreeWidgetItem] = {}
        self.groups: dict[tuple[str, str], QTreeWidgetItem] = {}
        self._shape: object = None
        self._shown: dict[int, tuple[str, ...]] = {}
        self.search.textChanged.connect(self._filter)
        self.search.returnPressed.connect(self._go_to_match)
        tree.itemSelectionChanged.connect(self._picked)
        tree.customContextMenuRequested.connect(self._menu)
        lookout.seen.connect(self._refresh)
        lookout.chosen.connect(self._follow_selection)
        self._refresh()

    def begin_search(self) -> None:
        self.search.setFocus()
        self.search.selectAll()

    def _refresh(self) -> None:
        outlook = self._lookout.outlook
        pieces = outlook.situation.state.pieces
        shape = [(piece.id, piece.side, piece.formation, piece.is_depot) for piece in pieces]
        if shape != self._shape and not outlook.trial:
            self._shape = shape
            self._rebuild()
        changed = set()
        for piece in pieces:
            if piece.id in self.items:
                verdict = outlook.verdicts[piece.id]
                if (
                    shown := (piece.name, piece.where, describe(piece), _mark(piece, verdict))
                ) != self._shown.get(piece.id):
                    self._shown[piece.id] = shown
                    self._describe(piece, verdict)
                    changed.add(piece.id)
        for group in self.groups.values():
            if changed.intersection(ids := group.data(0, _PIECES)):
                self._count(group, [outlook.situation.pieces[id] for id in ids if id in outlook.verdicts])

    def _describe(self, piece: Piece, verdict: Verdict) -> None:
        item = self.items[piece.id]
        item.setText(0, piece.name)
        item.setIcon(0, icon(self._lookout.outlook.situation.symbol(piece), SIDES.index(piece.side)))
        item.setToolTip(0, tip(f"{piece.name}: {describe(piece)}. {word(piece, verdict)}."))
        _note(item, _mark(piece, verdict), alarm=piece.on_table and not verdict.in_supply)

    def _count(self, group: QTreeWidgetItem, pieces: list[Piece]) -> None:
        outlook = self._lookout.outlook
        present = [piece for piece in pieces if piece.on_table]
        counted = [piece for piece in present if piece.kind != "commander"] or present
        supplied = sum(outlook.verdicts[piece.id].in_supply for piece in counted)
        if not present:
            _note(group, _mark(pieces[0], outlook.verdicts[pieces[0].id]))
        elif pieces[0].side in outlook.situation.supply.sides:
            _note(group, f"{supplied}/{len(counted)}", alarm=supplied < len(counted))
        else:
            _note(group, str(len(counted)))

    def _rebuild(self) -> None:
        situation = self._lookout.outlook.situation
        opened = {key for key, group in self.groups.items() if group.isExpanded()}
        known, scroll = set(self.groups), self.tree.verticalScrollBar().value()
        with QSignalBlocker(self.tree):
            self.tree.clear()
            self.items, self.groups, self._shown = {}, {}, {}
            for side in SIDES:
                army = QTreeWidgetItem(self.tree, [side])
                army.setFont(0, sans(TEXT_SIZE, bold=True))
                army.setFlags(Qt.ItemFlag.ItemIsEnabled)
                for name, pieces in situation.formations(side).items():
                    group = self.groups[side, name] = QTreeWidgetItem(army, [name])
                    group.setData(0, _PIECES, [piece.id for piece in pieces])
                    group.setToolTip(0, tip(", ".join(filter(None, (name, pieces[0].commander)))))
                    for piece in pieces:
                        item = self.items[piece.id] = QTreeWidgetItem(group)
                        item.setData(0, _PIECES, [piece.id])
                    loose = pieces[0].is_depot or not pieces[0].formation
                    group.setExpanded((side, name) in opened or (loose and (side, name) not in known))
                army.setExpanded(True)
        self.tree.setColumnWidth(1, 58 if len(situation.pieces) < 200 else 80)
        self.tree.doItemsLayout()
        self.tree.verticalScrollBar().setValue(scroll)
        self._follow_selection(reveal=False)
        if self.search.text():
            self._filter()

    def _ids_picked(self) -> set[int]:
        return {id for item in self.tree.selectedItems() for id in item.data(0, _PIECES)}

    def _picked(self) -> None:
        self._lookout.select(self._ids_picked())
        if shown := [piece for piece in self._lookout.selection if piece.on_table]:
            self._canvas.bring_into_view(shown[0].at)

    def _follow_selection(self, reveal: bool = True) -> None:
        selected = self._lookout.looks.selected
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

    def _filter(self) -> None:
        wanted, pieces = self.search.text().strip().casefold(), self._lookout.outlook.situation.pieces
        for (_, name), group in self.groups.items():
            found = False
            for id in group.data(0, _PIECES):
                piece = pieces.get(id)
                matches = (
                    piece is not None and wanted in f"{name}\n{piece.name}\n{piece.commander}".casefold()
                )
                self.items[id].setHidden(not matches)
                found |= matches
            group.setHidden(not found)
            group.setExpanded(bool(wanted))

    def _go_to_match(self) -> None:
        text = self.search.text().strip()
        matches = [item for item in self.items.values() if not item.isHidden()]
        if text and (place := self._lookout.situation.board.tabletop.place(text)):
            x, y = place.at
            self._canvas.frame((x - 15, y - 15, x + 15, y + 15))
        elif text and matches:
            exact = [
                item
                for item in (*self.groups.values(), *matches)
                if item.text(0).casefold() == text.casefold()
            ]
            self.tree.setCurrentItem((exact or matches)[0])
        else:
            return
        self._canvas.setFocus()

    def _menu(self, where: QPoint) -> None:
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        fill_piece_menu(menu, self._lookout, self)
        menu.popup(self.tree.viewport().mapToGlobal(where))


def _note(item: QTreeWidgetItem, text: str, alarm: bool = False) -> None:
    item.setText(1, text)
    item.setTextAlignment(1, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
    item.setBackground(1, QBrush(QColor("#b3261e")) if alarm else QBrush())
    item.setData(1, Qt.ItemDataRole.ForegroundRole, QColor("white") if alarm else None)
