"""The Supply panel's account of the selected formation's line of communication."""

from collections.abc import Sequence

from PySide6.QtWidgets import QCheckBox, QWidget

from nappy.table_game.lines.show import in_brief, in_full
from nappy.table_game.lines.tracing import lines_of
from nappy.table_game.pieces import TablePiece
from nappy.table_game.position import TablePosition
from nappy.table_game.scene import Layer
from nappy.ui.table.view_model import TableViewModel
from nappy.ui.widgets.basics import column, label, say, title
from nappy.ui.widgets.worker import QtWorker


class LinesBox(QWidget):
    def __init__(self, model: TableViewModel) -> None:
        super().__init__()
        self._model, self._worker = model, QtWorker(self)
        self.words, self.on_map = label(), QCheckBox("Show the roads home on the map")
        self.on_map.clicked.connect(lambda: model.toggle(Layer.LINES))
        self.setLayout(column(title("Lines of communication"), self.on_map, self.words))
        model.text_changed.connect(self._refresh)

    def showEvent(self, event: object) -> None:
        self._refresh()

    def _refresh(self) -> None:
        snapshot, selection = self._model.snapshot, self._model.selection
        if self.isVisible() and not snapshot.trial:
            self.on_map.setChecked(self._model.shows(Layer.LINES))
            self._worker.run_latest(
                lambda: _words(snapshot.position, selection), lambda words: say(self.words, words)
            )


def _words(position: TablePosition, selection: Sequence[TablePiece]) -> str:
    lines = lines_of(position, selection)
    if len(lines) == 1:
        return "\n\n".join(in_full(position, lines[0]))
    briefs = "\n\n".join(f"{line.formation}: {in_brief(position, line)}." for line in lines)
    return briefs or "Select a unit of a corps that traces supply, to read its road home."
