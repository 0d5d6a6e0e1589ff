"""The "Check map" list. It is worked out afresh after every change, off the window's thread."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QFrame, QWidget

from nappy.drafting.check import Finding, check
from nappy.game.words import counted
from nappy.plane import Point
from nappy.table.bridges import Bridge, bridges
from nappy.table.tabletop import Tabletop
from nappy.ui.editor.easel import Easel
from nappy.ui.lanes import Lane
from nappy.ui.widgets import button, column, empty, holding, label, row, scrolling, title, toned

_MOST_LISTED = 40
_CLOSE_UP = 6
"""The inches shown on each side of a spot."""


class Entry(QFrame):
    clicked = Signal()

    def __init__(self, number: int, finding: Finding) -> None:
        super().__init__()
        self.finding = finding
        self.setFrameShape(QFrame.Shape.StyledPanel)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setToolTip("Click to see the spot")
        self.line = row(label(str(number), bold=True, wrap=False), label(finding.words), margin=5)
        self.line.setStretch(1, 1)
        self.setLayout(self.line)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.clicked.emit()


class CheckPanel(QWidget):
    checked = Signal()

    def __init__(self, easel: Easel) -> None:
        super().__init__()
        self._easel, self._bench = easel, easel.bench
        self.lane = Lane(self)
        self.findings: list[Finding] = []
        self.bridges: tuple[Bridge, ...] = ()
        self.entries: list[Entry] = []
        self._asked: tuple[Tabletop, bool] | None = None
        self._answered: Tabletop | None = None
        self._looked_at: Point | None = None
        self.verdict, self.crossings = label(), label(size=12)
        self._list = column()
        self._next_bridge = button("Show each", self.next_bridge, "Look at the bridges one by one")
        foot = row(self.crossings, self._next_bridge)
        foot.setStretch(0, 1)
        listing = scrolling(holding(column(self._list, None)))
        self.setLayout(column(title("Check map", 17), self.verdict, listing, foot, margin=8))
        self._bench.changed.connect(self._ask)
        self._ask()

    def next_finding(self) -> None:
        self._look_at_next([finding.at for finding in self.findings])

    def next_bridge(self) -> None:
        self._look_at_next([bridge.at for bridge in self.bridges])

    def _ask(self) -> None:
        table, metric = wanted = self._bench.table, self._bench.metric
        if wanted != self._asked:
            self._asked = wanted
            self.lane.run_latest(lambda: (table, check(table, metric), bridges(table)), self._show)

    def _show(self, result: tuple[Tabletop, list[Finding], tuple[Bridge, ...]]) -> None:
        self._answered, self.findings, self.bridges = result
        listed, count = self.findings[:_MOST_LISTED], len(self.findings)
        some = f"; these are the first {len(listed)}" if count > len(listed) else ""
        self.verdict.setText(
            f"{counted(count, 'thing')} to look at{some}." if count else "Nothing looks wrong."
        )
        toned(self.verdict, "wary" if count else "good")
        self.crossings.setText(f"Roads cross rivers on {counted(len(self.bridges), 'bridge')}.")
        for widget in (self.crossings, self._next_bridge):
            widget.setVisible(bool(self.bridges))
        empty(self._list)
        self.entries = [self._entry(number, finding) for number, finding in enumerate(listed, 1)]
        self._easel.findings = listed
        self._easel.update()
        self.checked.emit()

    def _entry(self, number: int, finding: Finding) -> Entry:
        entry = Entry(number, finding)
        entry.clicked.connect(partial(self._look_at, finding.at))
        if finding.mend:
            entry.line.addWidget(button(finding.remedy, partial(self._mend, finding)))
        self._list.addWidget(entry)
        return entry

    def _mend(self, finding: Finding) -> None:
        # A finding about an earlier map would bring that map back; the list is about to be replaced.
        if (mend := finding.mend) and self._answered is self._bench.table:
            self._bench.change("mend the map", lambda _: mend(), select=())
            self._easel.bring_into_view(finding.at)
            self._easel.setFocus()

    def _look_at_next(self, spots: list[Point]) -> None:
        if spots:
            last = spots.index(self._looked_at) if self._looked_at in spots else -1
            self._look_at(spots[(last + 1) % len(spots)])

    def _look_at(self, at: Point) -> None:
        self._looked_at = x, y = at
        self._easel.frame((x - _CLOSE_UP, y - _CLOSE_UP, x + _CLOSE_UP, y + _CLOSE_UP), margin=0)
        self._easel.setFocus()
