"""The "Check map" list. It is worked out afresh after every change, off the window's thread."""

from functools import partial
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QFrame, QWidget

from nappy.engine.board import Map
from nappy.engine.words import counted
from nappy.mapedit.table.check import Finding, check
from nappy.plane import Point
from nappy.table.bridges import Bridge, bridges
from nappy.table.tabletop import Tabletop
from nappy.ui.editor.canvas import EditorCanvas
from nappy.ui.editor.document import MapDocument, TableDocument
from nappy.ui.widgets.basics import button, column, empty, holding, label, row, scrolling, title, toned
from nappy.ui.widgets.map_view import MapView
from nappy.ui.widgets.worker import QtWorker

_MOST_LISTED = 40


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


class CheckList(QWidget):
    checked = Signal()

    def __init__(self, canvas: MapView[Any], bench: MapDocument[Any, Any]) -> None:
        super().__init__()
        self._canvas, self._bench = canvas, bench
        self.worker = QtWorker(self)
        self.findings: list[Finding] = []
        self.entries: list[Entry] = []
        self._answered: Map | None = None
        self._looked_at: Point | None = None
        self.verdict = label()
        self._list = column()
        listing = scrolling(holding(column(self._list, None)))
        self._parts = column(title("Check map", 17), self.verdict, listing, margin=8)
        self.setLayout(self._parts)

    @property
    def close_up(self) -> float:
        """How much of the map is shown on each side of a spot."""
        raise NotImplementedError

    def next_finding(self) -> None:
        self._look_at_next([finding.at for finding in self.findings])

    def _list_findings(self, map: Map, findings: list[Finding]) -> None:
        self._answered, self.findings = map, findings
        listed, count = findings[:_MOST_LISTED], len(findings)
        some = f"; these are the first {len(listed)}" if count > len(listed) else ""
        self.verdict.setText(
            f"{counted(count, 'thing')} to look at{some}." if count else "Nothing looks wrong."
        )
        toned(self.verdict, "wary" if count else "good")
        empty(self._list)
        self.entries = [self._entry(number, finding) for number, finding in enumerate(listed, 1)]
        self._bench.findings = listed
        self._canvas.update()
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
        if (mend := finding.mend) and self._answered is self._bench.map:
            self._bench.change("mend the map", lambda _: mend(), select=())
            self._canvas.bring_into_view(finding.at)
            self._canvas.setFocus()

    def _look_at_next(self, spots: list[Point]) -> None:
        if spots:
            last = spots.index(self._looked_at) if self._looked_at in spots else -1
            self._look_at(spots[(last + 1) % len(spots)])

    def _look_at(self, at: Point) -> None:
        self._looked_at = x, y = at
        room = self.close_up
        self._canvas.frame((x - room, y - room, x + room, y + room), margin=0)
        self._canvas.setFocus()


class CheckPanel(CheckList):
    """For a measured table, with its bridges."""

    _bench: TableDocument
    close_up = 6

    def __init__(self, easel: EditorCanvas) -> None:
        super().__init__(easel, easel.bench)
        self.bridges: tuple[Bridge, ...] = ()
        self._asked: tuple[Tabletop, bool] | None = None
        self.crossings = label(size=12)
        self._next_bridge = button("Show each", self.next_bridge, "Look at the bridges one by one")
        foot = row(self.crossings, self._next_bridge)
        foot.setStretch(0, 1)
        self._parts.addLayout(foot)
        self._bench.changed.connect(self._ask)
        self._ask()

    def next_bridge(self) -> None:
        self._look_at_next([bridge.at for bridge in self.bridges])

    def _ask(self) -> None:
        table, metric = wanted = self._bench.map, self._bench.metric
        if wanted != self._asked:
            self._asked = wanted
            self.worker.run_latest(lambda: (table, check(table, metric), bridges(table)), self._show)

    def _show(self, result: tuple[Tabletop, list[Finding], tuple[Bridge, ...]]) -> None:
        table, findings, self.bridges = result
        self.crossings.setText(f"Roads cross rivers on {counted(len(self.bridges), 'bridge')}.")
        for widget in (self.crossings, self._next_bridge):
            widget.setVisible(bool(self.bridges))
        self._list_findings(table, findings)
