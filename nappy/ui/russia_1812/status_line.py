"""The status line, which says whether a unit under the pointer would be in supply."""

from nappy.game.words import spoken
from nappy.plane import Point
from nappy.ui.canvas import Canvas
from nappy.ui.lanes import Lane
from nappy.ui.russia_1812.lookout import Lookout
from nappy.ui.russia_1812.outlook import Outlook
from nappy.ui.status_line import StatusLine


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


class SupplyStatusLine(StatusLine):
    def __init__(self, lookout: Lookout, canvas: Canvas) -> None:
        super().__init__(lookout.desk, canvas)
        self._lookout = lookout
        self._at: Point | None = None
        self.lane = Lane(self)
        canvas.hovered.connect(self._hover)
        lookout.seen.connect(self._refresh)

    def _refresh(self) -> None:
        self.warn(self._lookout.outlook.warning)
        self._point()

    def _hover(self, at: Point | None) -> None:
        self._at = at
        # In a drag the next outlook is on its way, and each new text has the whole window laid out again.
        if at is None or not (self._lookout.outlook.trial and self._lookout.lane.busy):
            self._point()

    def _point(self) -> None:
        at, outlook, side = self._at, self._lookout.outlook, self._lookout.side
        if at is None or not outlook.situation.board.tabletop.holds(at):
            self.lane.forget()
            self.pointer.clear()
        elif outlook.trial:
            # The piece in hand shows its own verdict, and a second would take a seventh of the frames.
            self.lane.forget()
            self.pointer.setText(outlook.situation.coordinates(at))
        else:
            self.lane.run_latest(lambda: _describe(outlook, side, at), self.pointer.setText)
