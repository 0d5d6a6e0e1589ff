"""What the editors' side panels share: for the whole map, for the selection, and the "Check map" list."""

from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QFrame, QLineEdit, QWidget

from nappy.engine.board import Map
from nappy.engine.words import counted
from nappy.mapedit.common import Finding
from nappy.plane import Point
from nappy.ui.editor.common.document import MapDocument
from nappy.ui.editor.common.fields import NameBox
from nappy.ui.widgets.basics import button, column, empty, holding, label, row, scrolling, title, toned
from nappy.ui.widgets.map_view import MapView
from nappy.ui.widgets.worker import QtWorker

_MOST_LISTED = 40


class MapPanel(QWidget):
    """For the map as a whole."""

    def __init__(self, document: MapDocument[Any, Any]) -> None:
        super().__init__()
        self._document = document
        self.name = NameBox("Name of the map", self._rename)
        self._remove = button("Remove the picture", self.remove_picture)
        document.changed.connect(self.refresh)

    def ask_picture(self) -> None:
        raise NotImplementedError

    def remove_picture(self) -> None:
        self._document.change("remove the picture", lambda map: replace(map, underlay=None))

    def refresh(self) -> None:
        self.name.set_to(self._document.map.name)
        self._remove.setVisible(self._document.map.underlay is not None)

    def _rename(self, name: str) -> None:
        self._document.change("rename the map", lambda map: replace(map, name=name), typing="map")


class Inspector(QWidget):
    """For what is selected."""

    named = Signal()
    """Enter has been pressed on the name."""

    def name_box(self) -> QLineEdit:
        raise NotImplementedError

    def ask_name(self) -> None:
        if (box := self.name_box()).isVisible():
            box.setFocus()
            box.selectAll()


class FindingRow(QFrame):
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
    """The map is checked afresh after every change, off the window's thread."""

    checked = Signal()

    def __init__(self, canvas: MapView[Any], document: MapDocument[Any, Any]) -> None:
        super().__init__()
        self._canvas, self._document = canvas, document
        self.worker = QtWorker(self)
        self.findings: list[Finding] = []
        self.entries: list[FindingRow] = []
        self._answered: Map | None = None
        self._looked_at: Point | None = None
        self.verdict = label()
        self._list = column()
        listing = scrolling(holding(column(self._list, None)))
        self._parts = column(title("Check map", 17), self.verdict, listing, margin=8)
        self.setLayout(self._parts)
        self._asked: object = None
        document.changed.connect(self._ask)
        self._ask()

    @property
    def close_up(self) -> float:
        """How much of the map is shown on each side of a spot."""
        raise NotImplementedError

    def job(self) -> partial[tuple[list[Finding], Any]]:
        """It gives the findings, and a result for `show_extra`. It is run whenever its arguments change."""
        raise NotImplementedError

    def show_extra(self, extra: Any) -> None:
        raise NotImplementedError

    def next_finding(self) -> None:
        self._look_at_next([finding.at for finding in self.findings])

    def _ask(self) -> None:
        if (job := self.job()).args != self._asked:
            self._asked = job.args
            self.worker.run_latest(job, partial(self._show, self._document.map))

    def _show(self, map: Map, result: tuple[list[Finding], Any]) -> None:
        findings, extra = result
        self.show_extra(extra)
        self._answered, self.findings = map, findings
        listed, count = findings[:_MOST_LISTED], len(findings)
        some = f"; these are the first {len(listed)}" if count > len(listed) else ""
        self.verdict.setText(
            f"{counted(count, 'thing')} to look at{some}." if count else "Nothing looks wrong."
        )
        toned(self.verdict, "wary" if count else "good")
        empty(self._list)
        self.entries = [self._entry(number, finding) for number, finding in enumerate(listed, 1)]
        self._document.findings = listed
        self._canvas.update()
        self.checked.emit()

    def _entry(self, number: int, finding: Finding) -> FindingRow:
        entry = FindingRow(number, finding)
        entry.clicked.connect(partial(self._look_at, finding.at))
        if finding.mend:
            entry.line.addWidget(button(finding.remedy, partial(self._mend, finding)))
        self._list.addWidget(entry)
        return entry

    def _mend(self, finding: Finding) -> None:
        # A finding about an earlier map would bring that map back; the list is about to be replaced.
        if (mend := finding.mend) and self._answered is self._document.map:
            self._document.change("mend the map", lambda _: mend(), select=())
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
