"""The armies by corps, with each piece's verdict and morale, and the reinforcements that are due."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QBrush, QColor
from PySide6.QtWidgets import QTreeWidgetItem

from nappy.draw.table.symbols import MORALE_INKS
from nappy.engine.scene import worst_morale
from nappy.engine.words import listed
from nappy.table_game.explain import describe, word
from nappy.table_game.markers import morale_in_words, morale_mark
from nappy.table_game.pieces import TablePiece
from nappy.table_game.position import TablePosition
from nappy.table_game.reminders import due, due_in_words
from nappy.table_game.supply import Verdict
from nappy.ui.play.roster_tree import RosterTree, note
from nappy.ui.table.canvas import Canvas
from nappy.ui.table.piece_menu import fill_piece_menu
from nappy.ui.table.view_model import TableViewModel
from nappy.ui.widgets.basics import button, column, holding, icon, label, tip, toned

_MORALE = 2


def _mark(piece: TablePiece, verdict: Verdict, is_due: bool) -> str:
    if is_due:
        return "due"
    if piece.in_tray:
        return "tray"
    if not piece.on_table:
        return {"waiting": f"turn {piece.arrives}", "exited": "off", "transit": "on road"}.get(
            piece.where, piece.where
        )
    if verdict.basis == "always":
        return ""
    remark = {"fed": "fed ", "ruling": "ruled "}.get(verdict.basis, "close " if verdict.close else "")
    return remark + ("✓" if verdict.in_supply else "✗")


class RosterPanel(RosterTree):
    def __init__(self, model: TableViewModel, canvas: Canvas) -> None:
        super().__init__("Find a piece, corps or place", lambda menu: fill_piece_menu(menu, model, self))
        self._model, self._canvas = model, canvas
        self._shape: object = None
        self._shown: dict[int, object] = {}
        self._seen: dict[int, object] = {}
        """What each line was worded from, which is quicker to compare than to word again."""
        self._due: set[int] = set()
        self.reminder = label(size=12)
        toned(self.reminder, "wary")
        self._reminding = holding(column(self.reminder, button("Select those due first", self._select_due)))
        self._reminding.hide()
        self.parts.addWidget(self._reminding)
        self.tree.setColumnCount(3)
        self.tree.header().setMinimumSectionSize(10)
        self.tree.header().moveSection(_MORALE, 1)
        self.found.connect(canvas.setFocus)
        model.text_changed.connect(self._refresh)
        model.selection_changed.connect(lambda: self.follow(model.looks.selected))
        # Filling it takes as long as building the rest of the screen, so it has a turn of its own.
        QTimer.singleShot(1, self, self._refresh)

    def _refresh(self) -> None:
        snapshot = self._model.snapshot
        pieces = snapshot.position.state.pieces
        shape = (
            [(piece.id, piece.side, piece.formation, piece.is_depot) for piece in pieces],
            snapshot.position.colours,
        )
        if shape != self._shape and not snapshot.trial:
            self._shape = shape
            self._rebuild()
        position, changed = snapshot.position, set()
        if not snapshot.trial:
            self._remind(position)
            letters = [
                len(mark.letters) for piece in pieces if (mark := morale_mark(position.options, piece))
            ]
            self.tree.setColumnHidden(_MORALE, not letters)
            self.tree.setColumnWidth(_MORALE, 10 + 9 * max(letters, default=0))
        for piece in pieces:
            verdict, is_due = snapshot.verdicts[piece.id], piece.id in self._due
            seen = piece, verdict.in_supply, verdict.basis, verdict.close, is_due, position.options
            if seen == self._seen.get(piece.id):
                continue
            self._seen[piece.id] = seen
            morale = morale_mark(position.options, piece)
            shown = piece.name, piece.where, describe(piece), _mark(piece, verdict, is_due), morale
            if piece.id in self.items and shown != self._shown.get(piece.id):
                self._shown[piece.id] = shown
                self._describe(piece, verdict)
                changed.add(piece.id)
        for group in self.groups.values():
            if changed and changed.intersection(ids := self.ids_of(group)):
                self._count(group, [snapshot.position.pieces[id] for id in ids if id in snapshot.verdicts])

    def _remind(self, position: TablePosition) -> None:
        pieces = [] if position.state.outcome else due(position, position.state.pieces)
        self._due = {piece.id for piece in pieces}
        self.reminder.setText(f"To bring on: {listed(due_in_words(position, pieces), most=3)}.")
        self._reminding.setVisible(bool(pieces))

    def _select_due(self) -> None:
        pieces = [piece for piece in self._model.position.state.pieces if piece.id in self._due]
        pieces.sort(key=lambda piece: piece.arrives)
        corps = [(piece.side, piece.formation) for piece in pieces]
        self._model.select(piece.id for piece, own in zip(pieces, corps, strict=True) if own == corps[0])

    def _show_morale(self, item: QTreeWidgetItem, pieces: list[TablePiece]) -> None:
        """The worst among them."""
        options = self._model.snapshot.position.options
        counted = [piece for piece in pieces if piece.has_morale and piece.where != "lost"]
        worst = worst_morale([morale_mark(options, piece) for piece in counted])
        ink, ground = MORALE_INKS[worst.tone] if worst else ("", "")
        item.setText(_MORALE, worst.letters if worst else "")
        item.setToolTip(_MORALE, tip(morale_in_words(options, counted)) if counted else "")
        item.setTextAlignment(_MORALE, Qt.AlignmentFlag.AlignCenter)
        item.setBackground(_MORALE, QBrush(QColor(ground)) if worst else QBrush())
        item.setData(_MORALE, Qt.ItemDataRole.ForegroundRole, QColor(ink) if worst else None)

    def _describe(self, piece: TablePiece, verdict: Verdict) -> None:
        item = self.items[piece.id]
        item.setText(0, piece.name)
        position = self._model.snapshot.position
        item.setIcon(0, icon(position.symbol(piece), position.sides.index(piece.side), "", position.colours))
        item.setToolTip(0, tip(f"{piece.name}: {describe(piece)}. {word(piece, verdict)}."))
        is_due = piece.id in self._due
        note(item, _mark(piece, verdict, is_due), alarm=is_due or (piece.on_table and not verdict.in_supply))
        self._show_morale(item, [piece])

    def _count(self, group: QTreeWidgetItem, pieces: list[TablePiece]) -> None:
        snapshot = self._model.snapshot
        present = [piece for piece in pieces if piece.on_table]
        counted = [piece for piece in present if piece.kind != "commander"] or present
        supplied = sum(snapshot.verdicts[piece.id].in_supply for piece in counted)
        self._show_morale(group, pieces)
        if not present:
            is_due = pieces[0].id in self._due
            note(group, _mark(pieces[0], snapshot.verdicts[pieces[0].id], is_due), alarm=is_due)
        elif pieces[0].side in snapshot.position.supply.sides:
            note(group, f"{supplied}/{len(counted)}", alarm=supplied < len(counted))
        else:
            note(group, str(len(counted)))

    def _rebuild(self) -> None:
        position = self._model.snapshot.position
        armies = {
            side: {name: [piece.id for piece in corps] for name, corps in position.formations(side).items()}
            for side in position.sides
        }
        self._seen, self._shown, self.note_width = {}, {}, 58 if len(position.pieces) < 200 else 80
        self.rebuild(armies, lambda ids: (first := position.pieces[ids[0]]).is_depot or not first.formation)
        self.follow(self._model.looks.selected, reveal=False)
        self.search_again()

    def picked(self, ids: set[int]) -> None:
        self._model.select(ids)
        if shown := [piece for piece in self._model.selection if piece.on_table]:
            self._canvas.bring_into_view(shown[0].at)

    def searched_text(self, id: int) -> str:
        piece = self._model.snapshot.position.pieces.get(id)
        return f"{piece.name}\n{piece.commander}" if piece else ""

    def go_to(self, words: str) -> bool:
        if place := self._model.position.board.tabletop.place(words):
            x, y = place.at
            self._canvas.frame((x - 15, y - 15, x + 15, y + 15))
        return place is not None
