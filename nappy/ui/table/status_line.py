"""The status line, which says whether a unit under the pointer would be in supply."""

from nappy.engine.words import spoken
from nappy.plane import Point
from nappy.ui.play.status_line import StatusLine
from nappy.ui.table.canvas import Canvas
from nappy.ui.table.snapshot import ViewSnapshot
from nappy.ui.table.view_model import TableViewModel
from nappy.ui.widgets.worker import QtWorker


def _describe(snapshot: ViewSnapshot, side: str, at: Point) -> str:
    position = snapshot.position
    pathfinder = position.supply.pathfinder(side)
    words = [position.coordinates(at), spoken(pathfinder.ground_at(at))]
    if pathfinder.passable(at):
        verdict = position.supply.probe(side, at)
        words.append(
            ("in supply" if verdict.in_supply else "out of supply") + (" (close)" if verdict.close else "")
        )
    return " · ".join(words)


class SupplyStatusLine(StatusLine):
    def __init__(self, model: TableViewModel, canvas: Canvas) -> None:
        super().__init__(model.client, canvas)
        self._model = model
        self._at: Point | None = None
        self.worker = QtWorker(self)
        canvas.hovered.connect(self._hover)
        model.text_changed.connect(self._refresh)

    def _refresh(self) -> None:
        self.warn(self._model.snapshot.warning)
        self._point()

    def _hover(self, at: Point | None) -> None:
        self._at = at
        # In a drag the next snapshot is on its way, and each new text has the whole window laid out again.
        if at is None or not (self._model.snapshot.trial and self._model.worker.busy):
            self._point()

    def _point(self) -> None:
        at, snapshot, side = self._at, self._model.snapshot, self._model.side
        if at is None or not snapshot.position.board.tabletop.holds(at):
            self.worker.forget()
            self.pointer.clear()
        elif snapshot.trial:
            # The piece in hand shows its own verdict, and a second would take a seventh of the frames.
            self.worker.forget()
            self.pointer.setText(snapshot.position.coordinates(at))
        else:
            self.worker.run_latest(lambda: _describe(snapshot, side, at), self.pointer.setText)
