"""The parts of Nappy that the window opens without. Each loads on first use, or sooner in the background."""

from functools import partial
from importlib import import_module
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QObject, QTimer

from nappy.ui.widgets.worker import QtWorker

__all__ = ["editors", "exports", "import_map", "load_ahead", "printing", "set_up_sheet"]

_PAINTED, _SETTLED = 300, 6000
"""Milliseconds, by which the first screen is up, and by which a game picked at once is."""


class _Later:
    def __init__(self, name: str) -> None:
        self._name = name
        _waiting.append(name)

    def __getattr__(self, attribute: str) -> Any:
        return getattr(import_module(self._name), attribute)


_waiting: list[str] = []

if TYPE_CHECKING:
    from nappy.report import export as exports
    from nappy.ui.dialogs import import_map, printing, set_up_sheet
    from nappy.ui.editor import editors
else:
    editors = _Later("nappy.ui.editor.editors")
    exports = _Later("nappy.report.export")
    import_map = _Later("nappy.ui.dialogs.import_map")
    printing = _Later("nappy.ui.dialogs.printing")
    set_up_sheet = _Later("nappy.ui.dialogs.set_up_sheet")


def load_ahead(window: QObject) -> None:
    """scipy comes first: it can load on one core while a map is cut up on another."""
    worker = QtWorker(window)

    def load(*names: str) -> None:
        worker.run(lambda: [import_module(name) for name in names], lambda _: None)

    QTimer.singleShot(_PAINTED, worker, partial(load, "nappy.table.search.graph"))
    QTimer.singleShot(_SETTLED, worker, partial(load, *_waiting))
