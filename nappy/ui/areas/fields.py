"""A box in which to type the name of an area."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QStringListModel, Qt
from PySide6.QtGui import QFocusEvent
from PySide6.QtWidgets import QCompleter, QLineEdit

from nappy.errors import NappyError
from nappy.ui.play.client import GameClient
from nappy.ui.widgets.unconfirmed import needs_confirming

_MOST_OFFERED = 2000


class AreaField(QLineEdit):
    """An area by its name, or a hex by its label or town. Enter hands it on to `chosen`, if given.

    Text that is left in it holds up the end of a phase, unless it is no part of an order.
    """

    def __init__(
        self,
        client: GameClient[Any],
        hint: str,
        chosen: Callable[[str], object] | None = None,
        for_order: bool = True,
    ) -> None:
        super().__init__(placeholderText=hint)
        self._client, self._chosen = client, chosen
        self.setAccessibleName(hint)
        self._names = QStringListModel(self)
        completer = QCompleter(self._names, self, caseSensitivity=Qt.CaseSensitivity.CaseInsensitive)
        completer.setCompletionMode(QCompleter.CompletionMode.InlineCompletion)
        self.setCompleter(completer)
        self.returnPressed.connect(self._hand_on)
        if for_order:
            needs_confirming(self)

    def focusInEvent(self, event: QFocusEvent) -> None:
        # A hex's label is left alone, since completing A1 to A10 would be a trap.
        areas = self._client.shown.position.area_map.areas
        names = sorted(filter(None, (area.place if area.cell else area.name for area in areas)))
        self._names.setStringList(names[:_MOST_OFFERED])
        super().focusInEvent(event)

    def _hand_on(self) -> None:
        if self._chosen and self.text().strip():
            try:
                area = self._client.shown.position.board.area(self.text())
            except NappyError as error:
                self._client.notices.warn(str(error))
            else:
                self.clear()
                self._chosen(area.name)
