"""The strip along the bottom: the tool's hint or a warning, what is under the pointer, and the last save."""

from PySide6.QtWidgets import QSizePolicy, QWidget

from nappy.plane import Point
from nappy.rules.russia_1812.pieces import spoken
from nappy.ui.canvas import Canvas
from nappy.ui.lanes import Lane
from nappy.ui.russia_1812.lookout import Lookout
from nappy.ui.russia_1812.outlook import Outlook
from nappy.ui.widgets import label, row, toned


def _describe(outlook: Outlook, side: str, at: Point) -> str:
    situation = outlook.situation
    going = situation.supply.going(side)
    words = [situation.coordinates(at), spoken(going.ground_at(at))]
    if going.passable(at):
        verdict = situation.supply.probe(side, at)
        words.append(
            ("in supply" if verdict.in_supply else "out of supply") + (" (close)" if verdict.close else "")
        )
    return " · ".join(words)


class StatusLine(QWidget):
    def __init__(self, lookout: Lookout, canvas: Canvas) -> None:
        super().__init__()
        self._lookout, self._canvas = lookout, canvas
        self._at: Point | None = None
        self._at_rest = lookout.outlook
        """The pointer speaks of this one, since asking each frame of a drag would slow the drag."""
        self.lane = Lane(self)
        self.hint, self.pointer, self.saved = (label(size=12, wrap=False) for _ in range(3))
        self.hint.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        layout = row(self.hint, self.pointer, self.saved, margin=4)
        layout.setStretch(0, 1)
        layout.setSpacing(16)
        self.setLayout(layout)
        self.warning = label(size=14, bold=True)
        self.warning.setParent(canvas)
        self.warning.hide()
        toned(self.warning, "bad")
        canvas.hovered.connect(self._point_at)
        lookout.seen.connect(self._refresh)
        lookout.desk.saved.connect(lambda: self.saved.setText(f"saved {lookout.desk.safe_since:%H:%M}"))

    def _refresh(self) -> None:
        outlook, warning = self._lookout.outlook, self.warning
        warning.setText(outlook.warning)
        if outlook.warning:
            width = min(
                self._canvas.width() - 50, warning.fontMetrics().horizontalAdvance(outlook.warning) + 24
            )
            warning.setGeometry(34, 10, width, warning.heightForWidth(width))
        warning.setVisible(bool(outlook.warning))
        if not outlook.trial:
            self._at_rest = outlook
            self._point_at(self._at)

    def _point_at(self, at: Point | None) -> None:
        self._at = at
        outlook, side = self._at_rest, self._lookout.side
        if at is None or not outlook.situation.board.tabletop.holds(at):
            self.lane.forget()
            self.pointer.clear()
        else:
            self.lane.run_latest(lambda: _describe(outlook, side, at), self.pointer.setText)
