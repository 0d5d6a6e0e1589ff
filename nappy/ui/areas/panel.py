"""What a game's own panels are built on."""

from collections.abc import Callable
from functools import partial
from typing import Any, Generic, TypeVar

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from nappy.engine.order import Order
from nappy.ui.areas.screen import AreaScreen

S = TypeVar("S", bound=AreaScreen[Any])


class Panel(QWidget, Generic[S]):
    """It follows the game and the selection only while it can be seen."""

    def __init__(self, screen: S) -> None:
        super().__init__()
        self._screen, self._client, self._selection = screen, screen.client, screen.selection
        screen.selection.changed.connect(self._follow)

    def refresh(self) -> None:
        raise NotImplementedError

    def giving(self, order: Order) -> Callable[[], None]:
        return partial(self._client.give, order)

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()

    def _follow(self) -> None:
        if self.isVisible():
            self.refresh()
