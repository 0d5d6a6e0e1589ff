"""The guide's step in which a map is drawn, opened or laid out blank."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFormLayout, QWidget

from nappy.engine.board import TableBoard
from nappy.engine.scene import Scene
from nappy.engine.words import counted, listed
from nappy.errors import naming
from nappy.formats.folders import maps_folder
from nappy.formats.maps.files import board_of, load_board
from nappy.mapedit.table.edits import divided
from nappy.shipped import MAPS
from nappy.table.tabletop import Tabletop
from nappy.ui.dialogs.encoding import TextReading
from nappy.ui.editor.controller import EditorController
from nappy.ui.editor.table.sizes import check_size
from nappy.ui.table.canvas import Canvas
from nappy.ui.widgets.basics import Form, ask_file, button, column, label, number_box, row
from nappy.ui.widgets.lengths import LengthBox, UnitBox
from nappy.ui.widgets.worker import Complaint, QtWorker


class MapStep(QWidget):
    changed = Signal()

    def __init__(self, editors: EditorController, complain: Complaint) -> None:
        super().__init__()
        self.board: TableBoard | None = None
        self._path: Path | None = None
        self._editors, self._complain = editors, complain
        self.worker = QtWorker(self, complain)
        self.about, self._picture = label("No map yet.", bold=True), Canvas(Scene(Tabletop(72, 48)))
        self._picture.hide()
        self._edit = button("Change it in the editor…", self._open_editor, "Add roads, places and links")
        self._edit.hide()
        ways = row(
            button("Draw a table…", editors.ask_new, "From a photo, or from scratch"),
            button("Open a map…", self._browse),
            button("Blank tables…", lambda: BlankTablesDialog(self, self.take).show()),
            None,
            self._edit,
        )
        self.setLayout(layout := column(ways, self.about, self._picture, None))
        layout.setStretch(2, 100)

    def take(self, table: Tabletop, path: Path | None = None) -> None:
        self._load(lambda: board_of(table), path, self._complain)

    def _browse(self) -> None:
        folder = maps_folder() if maps_folder().is_dir() else MAPS
        ask_file(self, "Open a map", folder, "Maps (*.geojson *.json);;All (*)", self._open)

    def _open(self, path: Path) -> None:
        own = None if path.resolve().is_relative_to(MAPS.resolve()) else path.resolve()

        def read(encoding: str | None) -> TableBoard:
            board = load_board(path, encoding)
            with naming(path):
                return TableBoard.only(board)

        def attempt(encoding: str | None, failed: Complaint) -> None:
            self._load(lambda: read(encoding), own, failed)

        TextReading(self, attempt, self._complain, always_ask=True).start()

    def _load(self, read: Callable[[], TableBoard], path: Path | None, failed: Complaint) -> None:
        def show(board: TableBoard) -> None:
            self.board, self._path = board, path
            self._picture.show_scene(Scene(board.tabletop))
            self._picture.show()
            self._picture.fit()
            self.about.setText(_described(self.board.tabletop))
            self._edit.show()
            self.changed.emit()

        self.worker.forget()
        self.worker.run(read, show, failed)

    def _open_editor(self) -> None:
        if self.board:
            self._editors.edit(self.board.tabletop, self._path)


def _described(table: Tabletop) -> str:
    parts = {"table": table.sections, "place": table.places, "road": table.roads, "link": table.links}
    found = listed([counted(len(things), noun) for noun, things in parts.items() if things])
    size = f"{round(table.width, 1):g} × {round(table.height, 1):g} inches"
    return f"{table.name or 'The map'}: {size}, with {found or 'nothing on it'}."


class BlankTablesDialog(Form):
    def __init__(self, parent: QWidget, then: Callable[[Tabletop], object]) -> None:
        super().__init__(parent, "Blank tables")
        self._then, unit = then, UnitBox("feet")
        self.across, self.deep = LengthBox(72, unit), LengthBox(48, unit)
        self.columns, self.rows = number_box("Tables across", 1, 10, 1), number_box("Tables deep", 1, 10, 1)
        form = QFormLayout()
        form.addRow("Measure in", unit)
        form.addRow("Each table, west to east", self.across)
        form.addRow("Each table, south to north", self.deep)
        form.addRow("Tables across", self.columns)
        form.addRow("Tables deep", self.rows)
        hint = "They stand edge to edge. In the editor you can set them apart, and join them by links."
        self.lay_out(form, label(hint))
        self.setMinimumWidth(400)

    def apply(self) -> None:
        columns, rows = self.columns.value(), self.rows.value()
        each = round(self.across.inches(), 3), round(self.deep.inches(), 3)
        check_size(each)
        check_size(size := (each[0] * columns, each[1] * rows))
        table = Tabletop(*size)
        self._then(divided(table, rows, columns) if rows * columns > 1 else table)
