"""The board of fronts: each faction's room for attrition, and each power's way to a full offensive."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QBrush, QColor, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractButton, QButtonGroup, QGridLayout, QLabel, QSizePolicy, QWidget

from nappy.draw.common.fonts import sans
from nappy.draw.common.palette import BLUE, CARD, FADED_INK, GREEN, INK, RED, RULE, paled, pen
from nappy.engine.summary import Block
from nappy.games.world_at_war.rules.briefing import (
    explain_counted,
    explain_credited,
    room_for_attrition,
    way_to_offensive,
)
from nappy.games.world_at_war.rules.names import FRONTS, THEATRES, front_title
from nappy.games.world_at_war.rules.position import WorldAtWarPosition
from nappy.games.world_at_war.rules.tally import FULL_OFFENSIVE
from nappy.games.world_at_war.ui.panels import Subject
from nappy.ui.widgets.basics import button, column, empty, label

_GAP = 1 + len(THEATRES["europe"])
"""The empty column between the theatres."""
_TALL = 56
_NARROW = 96
_WIDE_BOARD = 680
_SHORT_TITLES = {"mediterranean": "Med.", "southeast-asian": "SE Asian"}
_KEY = "A faction may attrition below 15 BRPs counted. At 15 credited, a power has a full offensive."


class GaugeKind(NamedTuple):
    word: str
    verdict: Callable[[int], str]
    explain: Callable[[WorldAtWarPosition, str, str], list[Block]]
    ground: str
    inks: tuple[str, str]
    """The second is for 15 or more."""


_COUNTED = GaugeKind("counted", room_for_attrition, explain_counted, "#ece3c8", (GREEN, RED))
_CREDITED = GaugeKind("credited", way_to_offensive, explain_credited, CARD, (INK, BLUE))


class Gauge(QAbstractButton):
    """A tally on its way to 15. What the op being typed would add is hatched."""

    def __init__(self, name: str, kind: GaugeKind) -> None:
        super().__init__(checkable=True)
        self._verdict, self._ground, self._inks = kind.verdict, kind.ground, kind.inks
        self._now = self._then = 0
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Expanding)
        self.setMaximumHeight(78)

    def minimumSizeHint(self) -> QSize:
        return QSize(52, 36)

    def resizeEvent(self, event: QResizeEvent) -> None:
        """A narrow one needs a second line for its words."""
        self.setMinimumHeight(50 if self.width() < _NARROW else 0)

    def show_tally(self, now: int, then: int) -> None:
        self._now, self._then = now, then
        self.setText(f"{now}" if now == then else f"{now} → {then}")
        self.setAccessibleDescription(self._verdict(then))
        self.setToolTip(f"{self._verdict(then)}. Click for the ops behind it.")
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        is_full, is_idle = self._then >= FULL_OFFENSIVE, not (self._now or self._then)
        ink, card = self._inks[is_full], QRectF(self.rect()).adjusted(1, 1, -1, -1)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setBrush(QColor(paled(ink, 0.16, CARD) if is_full else self._ground))
            edge = (
                pen(INK, 2, (3, 2)) if self.hasFocus() else pen(INK, 2) if self.isChecked() else pen(RULE, 1)
            )
            painter.setPen(edge)
            painter.drawRoundedRect(card, 5, 5)
            inset = 3 if self.width() < _NARROW else 7
            room = card.adjusted(inset, 2, -inset, -5)
            self._paint_words(painter, room.adjusted(0, 0, 0, -6), FADED_INK if is_idle else ink, is_full)
            self._paint_bar(painter, QRectF(room.left(), room.bottom() - 5, room.width(), 5), ink)

    def _paint_words(self, painter: QPainter, room: QRectF, ink: str, is_full: bool) -> None:
        verdict, flags = self._verdict(self._then), Qt.AlignmentFlag
        painter.setPen(QColor(ink))
        small = 13 if self.height() >= _TALL and room.width() > 100 else 11 if room.width() > 52 else 10
        painter.setFont(sans(small, bold=is_full))
        words = painter.drawText(
            room.adjusted(0, 0, 2, 1), flags.AlignBottom | Qt.TextFlag.TextWordWrap, verdict
        )
        above = room.adjusted(0, -3, 0, 4 - words.height())
        large = min(24, above.height() - 3, room.width() * 1.7 / len(self.text()))
        painter.setFont(sans(round(large), bold=ink != FADED_INK))
        painter.drawText(above, flags.AlignVCenter, self.text())

    def _paint_bar(self, painter: QPainter, bar: QRectF, ink: str) -> None:
        def up_to(brps: int) -> QRectF:
            return bar.adjusted(0, 0, -bar.width() * max(0, 1 - brps / FULL_OFFENSIVE), 0)

        painter.fillRect(bar, QColor(paled(RULE, 0.7, CARD)))
        painter.fillRect(up_to(max(self._now, self._then)), QBrush(ink, Qt.BrushStyle.Dense4Pattern))
        painter.fillRect(up_to(min(self._now, self._then)), QColor(ink))


class FrontsBoard(QWidget):
    def __init__(self, explain: Callable[[Subject], None], explain_balance: Callable[[str], None]) -> None:
        super().__init__()
        self._explain, self._explain_balance = explain, explain_balance
        self.counted: dict[tuple[str, str], Gauge] = {}
        self.credited: dict[tuple[str, str], Gauge] = {}
        self.balances: dict[str, QAbstractButton] = {}
        self._factions: dict[str, tuple[str, ...]] = {}
        self._titles: dict[str, QLabel] = {}
        self._gauges, self._grid = QButtonGroup(self), QGridLayout()
        layout = column(self._grid, label(_KEY, 12), None, margin=6)
        layout.setStretch(0, 100)
        self._grid.setSpacing(2)
        self._grid.setColumnMinimumWidth(_GAP, 8)
        self.setLayout(layout)

    def show_tallies(self, now: WorldAtWarPosition, then: WorldAtWarPosition) -> None:
        if (factions := now.active | then.active) != self._factions:
            self._rebuild(factions)
        for key, gauge in self.counted.items():
            gauge.show_tally(now.tally.counted[key], then.tally.counted[key])
        for key, gauge in self.credited.items():
            gauge.show_tally(now.tally.credited[key], then.tally.credited[key])
        for power, face in self.balances.items():
            brps = now.balance(power)
            face.setText(f"{power}\n{'Set its BRPs' if brps is None else f'{brps} BRPs'}")

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_titles()

    def _fit_titles(self) -> None:
        short = _SHORT_TITLES if self.width() < _WIDE_BOARD else {}
        for front, title in self._titles.items():
            title.setText(short.get(front, front_title(front)))

    def _rebuild(self, factions: dict[str, tuple[str, ...]]) -> None:
        empty(self._grid)
        self._factions, self.counted, self.credited, self.balances = factions, {}, {}, {}
        self._titles = {front: label("", 12, bold=True) for front in FRONTS.all}
        self._add_row(0, label(), list(self._titles.values()))
        self._fit_titles()
        for faction, powers in factions.items():
            head = label(f"{faction}\nattrition", bold=True)
            self._add_gauges(head, self.counted, faction, _COUNTED)
            for power in powers:
                self.balances[power] = face = button(power, partial(self._explain_balance, power))
                face.setFont(sans(12))
                self._add_gauges(face, self.credited, power, _CREDITED)

    def _add_gauges(
        self, head: QWidget, gauges: dict[tuple[str, str], Gauge], who: str, kind: GaugeKind
    ) -> None:
        def explain(front: str) -> None:
            self._explain(lambda position: kind.explain(position, who, front))

        for front in FRONTS.all:
            gauges[who, front] = gauge = Gauge(f"{who}, {kind.word} on the {front_title(front)} front", kind)
            gauge.clicked.connect(lambda _, front=front: explain(front))
            self._gauges.addButton(gauge)
        head.setFixedWidth(104)
        row = [gauges[who, front] for front in FRONTS.all]
        self._add_row((len(self.counted) + len(self.credited)) // len(row), head, row)

    def _add_row(self, row: int, head: QWidget, cells: Sequence[QWidget]) -> None:
        self._grid.addWidget(head, row, 0)
        for index, cell in enumerate(cells, 1):
            self._grid.addWidget(cell, row, place := index + (index >= _GAP))
            self._grid.setColumnStretch(place, 1)
