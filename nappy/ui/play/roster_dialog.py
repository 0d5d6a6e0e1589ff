"""Bringing in the armies from a spreadsheet, with a look at how each row was understood first."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtGui import QGuiApplication, QKeySequence, QResizeEvent, QShortcut
from PySide6.QtWidgets import QCheckBox, QRadioButton, QTableView, QWidget

from nappy.engine.game import Game
from nappy.engine.orders import ImportRoster
from nappy.engine.words import counted
from nappy.errors import NappyError
from nappy.formats.sheets.files import open_roster, pasted_roster, roster_layout
from nappy.formats.sheets.headings import Layout
from nappy.formats.sheets.rows import BadHeadings, Sheet
from nappy.ui.dialogs.encoding import TextReading
from nappy.ui.play.client import GameClient
from nappy.ui.play.roster_preview import HEADINGS, PreviewModel, RosterPreview, preview
from nappy.ui.widgets.basics import Dialog, ask_file, button, column, label, row, say, size_to_fit, toned
from nappy.ui.widgets.column_chooser import ColumnChooser
from nappy.ui.widgets.keys import native_keys
from nappy.ui.widgets.worker import Complaint, QtWorker

_INVITATION = (
    "Choose a CSV file or a workbook, or copy a spreadsheet's rows, headings too, and paste them here. "
    "It needs the columns name, side and kind. Pieces with no {where} wait in the tray."
)
_KINDS = "Rosters (*.csv *.xlsx *.xlsm *.xls *.ods *.tsv *.txt);;All files (*)"
_WIDEST_COLUMN = 190


class RosterReview(Dialog):
    """A subclass says which game the rows are tried in, and what becomes of them."""

    def __init__(self, parent: QWidget, layout: Layout, folder: Path) -> None:
        super().__init__(parent, "Import a roster")
        self._folder, self.columns = folder, ColumnChooser(layout)
        self._read_again: Callable[[], object] = lambda: None
        self._sheet: Sheet | None = None
        self._preview = RosterPreview()
        self.worker = QtWorker(self, self._refuse)
        self.source, self.verdict, self.remarks = label(), label(), label()
        self.model = PreviewModel()
        self.table = _Table(self.model)
        self.only_faulty = QCheckBox("Show only the faulty rows")
        self.leave_out = QCheckBox("Leave out the faulty rows")
        self.adding = QRadioButton("Add to the pieces in the game")
        self.replacing = QRadioButton("Replace them all")
        self.adding.setChecked(True)
        self.paste_button = button(
            "Paste", self._paste_clipboard, native_keys("Rows copied in a spreadsheet (Ctrl+V)")
        )
        self.import_button = button("Import", self.accept)
        sources = row(button("Choose a file…", self._choose_file), self.paste_button, self.source)
        self.encoding_button = button("", lambda: self._reading.ask(), "Choose another encoding")
        self.encoding_button.hide()
        sources.addWidget(self.encoding_button)
        sources.setStretch(2, 1)
        self.setLayout(
            column(
                sources,
                self.verdict,
                self.columns,
                self.table,
                self.remarks,
                row(self.leave_out, self.only_faulty, None),
                row(self.adding, self.replacing, None, self.import_button, button("Cancel", self.reject)),
                margin=10,
            )
        )
        QShortcut(QKeySequence.StandardKey.Paste, self).activated.connect(self._paste_clipboard)
        self.leave_out.toggled.connect(self._offer_import)
        self.only_faulty.toggled.connect(self._list_rows)
        self.replacing.toggled.connect(self._review)
        self.columns.changed.connect(lambda: self._read_again())
        self.columns.reset()
        self._clear(_INVITATION.format(where=" and ".join(layout.lengths) or "area"), "plain")
        size_to_fit(self, 1040, 600)

    def game_for(self, sheet: Sheet) -> Game[Any]:
        """Called off the window's thread."""
        raise NotImplementedError

    def bring_in(self, found: RosterPreview) -> bool:
        """Whether it was done."""
        raise NotImplementedError

    def load(self, path: Path) -> None:
        self._read(path.name, partial(open_roster, path))

    def paste(self, text: str) -> None:
        self._read("Pasted rows", lambda layout, _: pasted_roster(text, layout))

    def _choose_file(self) -> None:
        ask_file(self, "Choose a roster", self._folder, _KINDS, self.load)

    def _paste_clipboard(self) -> None:
        self.paste(QGuiApplication.clipboard().text())

    def _read(self, source: str, read: Callable[[Layout, str | None], Sheet]) -> None:
        def attempt(encoding: str | None, failed: Complaint) -> None:
            self._sheet, self._read_again = None, partial(attempt, encoding, failed)
            self._clear("Reading…", "plain")
            self.encoding_button.setText(f"Read as {self._reading.chosen}…")
            self.encoding_button.setVisible(bool(encoding))
            self.worker.forget()
            self.worker.run(partial(read, self.columns.chosen, encoding), self._take, failed)

        self.source.setText(source)
        self.columns.reset()
        self._reading = TextReading(self, attempt, self._refuse)
        self._reading.start()

    def _take(self, sheet: Sheet) -> None:
        self._sheet = sheet
        self.columns.offer(sheet.columns)
        self._review()

    def _review(self) -> None:
        """Whether a piece can stand depends on the map, and on the pontoons that stay in the game."""
        if (sheet := self._sheet) is not None:
            self.worker.forget()
            replacing = self.replacing.isChecked()
            self.worker.run(lambda: preview(sheet, self.game_for(sheet), replacing), self._show)
            self._offer_import()

    def _refuse(self, error: NappyError) -> None:
        columns = error.columns if isinstance(error, BadHeadings) else ()
        advice = ". Say below which column is which." if columns else ""
        self._clear(str(error)[:700] + advice, "bad")
        if columns:
            self.columns.offer(columns)

    def _clear(self, words: str, tone: str) -> None:
        self._show(RosterPreview())
        self._announce(words, tone)

    def _show(self, found: RosterPreview) -> None:
        # Consent to leave rows out covers only the rows that were seen to be faulty.
        if found.faulty != self._preview.faulty:
            self.leave_out.setChecked(False)
        self._preview = found
        for box in (self.leave_out, self.only_faulty):
            box.setVisible(bool(found.faulty))
        say(self.remarks, " ".join(found.remarks)[:900])
        self._announce(*_verdict(found))
        self._list_rows()
        self._offer_import()

    def _announce(self, words: str, tone: str) -> None:
        self.verdict.setText(words)
        toned(self.verdict, tone)

    def _list_rows(self) -> None:
        faulty = self._preview.faulty
        self.model.show(faulty if faulty and self.only_faulty.isChecked() else self._preview.readings)
        self.table.fit_columns()

    def _offer_import(self) -> None:
        sound, allowed = len(self._preview.sound), self.leave_out.isChecked() or not self._preview.faulty
        self.import_button.setEnabled(bool(sound) and allowed and not self.worker.busy)
        self.import_button.setText(f"Import {counted(sound, 'piece')}" if sound and allowed else "Import")

    def accept(self) -> None:
        if self.import_button.isEnabled() and self.bring_in(self._preview):
            super().accept()


class RosterDialog(RosterReview):
    def __init__(self, parent: QWidget, client: GameClient[Any]) -> None:
        rules = client.game.rules
        layout, details = roster_layout(rules), rules.roster(client.game.position).details
        layout = replace(layout, others={**layout.others, **dict.fromkeys(details, ())})
        super().__init__(parent, layout, client.path.parent)
        self._client = client
        client.changed.connect(self._review)

    def game_for(self, sheet: Sheet) -> Game[Any]:
        return self._client.game

    def bring_in(self, found: RosterPreview) -> bool:
        client, words = self._client, f"Imported {counted(len(found.sound), 'piece')}."
        if client.shown is not client.game:
            client.offer_return()
            return False
        client.give(
            found.order(client.game.rules.own(ImportRoster)),
            then=lambda: client.notices.tell(words, ("Undo", client.undo)),
        )
        return True


def _verdict(found: RosterPreview) -> tuple[str, str]:
    if not found.readings:
        return "There are no rows under the headings.", "bad"
    waiting = sum(reading.in_tray for reading in found.readings)
    words = f"{counted(len(found.sound), 'piece')} understood" + (
        f", {waiting} for the tray." if waiting else "."
    )
    if not found.faulty:
        return words, "good"
    faults = f"{counted(len(found.faulty), 'faulty row')}, marked ✗"
    return f"{words} {faults}: correct the sheet and bring it in again, or leave out what is faulty.", "bad"


class _Table(QTableView):
    """Measures only the rows in sight, so that ten thousand cost no more than twenty."""

    def __init__(self, model: PreviewModel) -> None:
        super().__init__()
        self.setModel(model)
        self.setAccessibleName("How each row was read")
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setTabKeyNavigation(False)
        self.verticalHeader().hide()
        self.horizontalHeader().setStretchLastSection(True)
        self.horizontalHeader().setResizeContentsPrecision(60)
        self.verticalScrollBar().valueChanged.connect(self._fit_rows)

    def fit_columns(self) -> None:
        for index in range(len(HEADINGS) - 1):
            self.resizeColumnToContents(index)
            self.setColumnWidth(index, min(self.columnWidth(index) + 8, _WIDEST_COLUMN))
        self._fit_rows()

    def _fit_rows(self) -> None:
        first = max(0, self.rowAt(0))
        in_sight = self.viewport().height() // self.fontMetrics().height() + 1
        for index in range(first, min(first + in_sight, self.model().rowCount())):
            self.resizeRowToContents(index)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit_rows()
