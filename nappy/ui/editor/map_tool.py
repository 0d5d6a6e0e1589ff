"""What the editor's tools have in common."""

from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from nappy.engine.scene import Scene
from nappy.engine.words import length
from nappy.mapedit.table.snapping import Snap, magnet, on_table
from nappy.table.tabletop import Tabletop
from nappy.ui.editor.canvas import EditorCanvas
from nappy.ui.editor.document import MapDocument, TableDocument
from nappy.ui.widgets.map_view import MapView
from nappy.ui.widgets.tool import Pointer, S, Tool

_REACH_PIXELS = 10


class EditTool(Tool[S]):
    cursor = Qt.CursorShape.CrossCursor

    def __init__(self, easel: MapView[S], bench: MapDocument[Any, Any]) -> None:
        self.easel: MapView[S] = easel
        self.bench = bench
        self.pointer: Pointer | None = None

    def options(self) -> list[QWidget]:
        """What goes in the strip above the map while this tool is in hand."""
        return []

    @property
    def under_way(self) -> bool:
        """Whether a line or an outline has been begun."""
        return False

    def finish(self) -> None:
        """Put down whatever is under way."""

    def step_back(self) -> None:
        """Take back the last part of whatever is under way."""

    def hover(self, pointer: Pointer | None) -> None:
        self.pointer = pointer
        self.easel.update()

    @property
    def pixel(self) -> float:
        """In the map's units."""
        return 1 / self.easel.view.scale

    @property
    def reach(self) -> float:
        """The distance within which the pointer finds a thing, at this zoom."""
        return _REACH_PIXELS * self.pixel


class MapTool(EditTool[Scene]):
    """A tool for a measured table."""

    bench: TableDocument

    def __init__(self, easel: EditorCanvas) -> None:
        super().__init__(easel, easel.bench)

    def snap(self, pointer: Pointer, shelf: str, table: Tabletop | None = None) -> Snap:
        table = table or self.bench.map
        if pointer.unsnapped:
            return Snap(on_table(table, pointer.at))
        return magnet(table, shelf).snap(pointer.at, self.reach)

    def length(self, inches: float) -> str:
        return length(inches, self.bench.metric)
